package coach

import (
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// A Kind is a kind of position, as players name them. A position may be of several, or of none.
type Kind string

// The kinds.
const (
	BackGame    Kind = "back games"
	Prime       Kind = "primes"
	Blitz       Kind = "blitzes"
	HoldingGame Kind = "holding games"
	Race        Kind = "races"
	Crawford    Kind = "Crawford games"
)

// fits reports whether a moment is of a kind, for either side.
func (k Kind) fits(s *match.State) bool {
	forEither := func(is func(*board.Position) bool) bool {
		return s.Position.Contact() && (is(&s.Position) || is(new(s.Position.Flip())))
	}
	switch k {
	case BackGame:
		return forEither(playsBack)
	case Prime:
		return forEither(primes)
	case Blitz:
		return forEither(blitzes)
	case HoldingGame:
		return forEither(holds)
	case Race:
		return !s.Position.Contact()
	default:
		return s.CrawfordGame
	}
}

// pointsHeld counts a side's among some.
func pointsHeld(s *board.Side, low, high board.Point) (n int) {
	for _, checkers := range s[low : high+1] {
		if checkers >= 2 {
			n++
		}
	}
	return n
}

func anchors(s *board.Side) int { return pointsHeld(s, board.HomeTop.Opposite(), board.Bar-1) }

// playsBack reports whether we have two anchors, and are far behind in the race.
func playsBack(p *board.Position) bool {
	const farBehind = 40
	return anchors(&p.Mine) >= 2 && p.Mine.Pips() >= p.Theirs.Pips()+farBehind
}

// primes reports whether we have five points in a row, with a checker behind them.
func primes(p *board.Position) bool {
	const length = 5
	for low := p.Theirs.Rearmost().Opposite() + 1; low+length <= board.Bar; low++ {
		if pointsHeld(&p.Mine, low, low+length-1) == length {
			return true
		}
	}
	return false
}

// blitzes reports whether, with checkers still back, we have three home points against one on the bar and no anchor.
func blitzes(p *board.Position) bool {
	return p.Theirs[board.Bar] > 0 && anchors(&p.Theirs) == 0 && pointsHeld(&p.Mine, 1, board.HomeTop) >= 3 &&
		p.Mine.Rearmost() > 13 && p.Theirs[board.Off] == 0
}

// holds reports whether we have one high anchor, against a side whose back checkers have gone.
func holds(p *board.Position) bool {
	return pointsHeld(&p.Mine, 18, 22) >= 1 && anchors(&p.Mine) <= 1 && p.Theirs.Rearmost() < 18
}

// A Weakness is a kind of position, and what our marked mistakes in it have cost.
type Weakness struct {
	Kind     Kind
	Mistakes int
	Loss     float32
}

// weakness returns the kind that has cost most in some matches, or zero.
func weakness(reports []Report) (worst Weakness) {
	for _, kind := range []Kind{BackGame, Prime, Blitz, HoldingGame, Race, Crawford} {
		w := Weakness{Kind: kind}
		for _, m := range marksIn(reports, Query{Kinds: []Kind{kind}}) {
			w.Mistakes, w.Loss = w.Mistakes+1, w.Loss+m.Loss
		}
		if w.Loss > worst.Loss {
			worst = w
		}
	}
	return worst
}

func marksIn(reports []Report, q Query) (marks []Mark) {
	for i := range reports {
		r := &reports[i]
		marks = append(marks, slices.DeleteFunc(r.Faults(), func(m Mark) bool { return !q.fitsMark(&m, r.Seat) })...)
	}
	return marks
}

// WeakestProblems returns our mistakes in the kind of position that costs most, to be drilled.
func (p Progress) WeakestProblems() []Problem {
	return worstFirst(marksIn(p.Reports, Query{Kinds: []Kind{p.Weakness.Kind}}))
}
