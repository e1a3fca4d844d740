package bot

import (
	"cmp"
	"context"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

const (
	// Doubtful is the loss from which a decision is worth marking.
	Doubtful = 0.04
	// closeCube is how near a double must be to count as a decision, and
	// farCube how far off it must be at 0 plies to need no search.
	closeCube = 0.16
	farCube   = 0.25
)

// A Mistake is a decision that gave up equity.
type Mistake struct {
	Game, Event int
	Seat        match.Seat
	Loss        float32
	Better      match.Act  // Play, Double, Take, Drop or Beaver; PlayOn stands for not doubling
	Play        board.Play // the better one, for Play
}

// A Grade is a size of mistake, as books name it.
type Grade string

// The grades.
const (
	Slip    Grade = "doubtful"
	Error   Grade = "error"
	Blunder Grade = "blunder"
)

// Least returns the loss from which a mistake has some grade.
func (g Grade) Least() float32 { return Doubtful * map[Grade]float32{Slip: 1, Error: 2, Blunder: 4}[g] }

// GradeOf returns the grade of a loss that is worth marking.
func GradeOf(loss float32) Grade {
	switch {
	case loss >= Blunder.Least():
		return Blunder
	case loss >= Error.Least():
		return Error
	}
	return Slip
}

// A Turn is what an analysis finds about one event.
type Turn struct {
	Luck               float32
	Chance             float32      // that seat 0 has after it, of winning the match, or for money the game
	Plays              []Choice     // the best few and the one made, if there was a choice
	Cube               *CubeVerdict // if a double was made, answered or near
	PlayLoss, CubeLoss float32
}

// An Analysis is the verdict on a match.
type Analysis struct {
	Ratings  [2]Rating
	Mistakes []Mistake // that are at least Doubtful, in the order made
	Turns    []Turn    // by event, through all games
}

// Worst returns a seat's n greatest mistakes.
func (a *Analysis) Worst(seat match.Seat, n int) []Mistake {
	own := slices.DeleteFunc(slices.Clone(a.Mistakes), func(m Mistake) bool { return m.Seat != seat })
	slices.SortStableFunc(own, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	return own[:min(n, len(own))]
}

// A verdict is the work on one event.
type verdict struct {
	Mistake // where, and who
	event   *match.Event
	rating  Rating
	found   []Mistake
	turn    Turn
	after   *match.State // the event, before the next roll
}

// Analyze rates every decision of a match, on all cores. progress, if not nil, is called
// from one goroutine at a time. If ctx ends, the result is incomplete.
func Analyze(ctx context.Context, m *match.Match, level Level, progress func(done, total int64)) *Analysis {
	var verdicts []verdict
	for i := range m.Games {
		for j := range m.Games[i].Events {
			e := &m.Games[i].Events[j]
			where := Mistake{Game: i, Event: j, Seat: e.Seat()}
			verdicts = append(verdicts, verdict{Mistake: where, event: e, after: m.After(i, j)})
		}
	}
	onAllCores(ctx, len(verdicts), progress, func(e *Engine, i int) { e.reviewTwice(&verdicts[i], level) })
	a := &Analysis{}
	for _, v := range verdicts {
		v.rating.ByPhase[PhaseOf(&v.event.Before.Position, v.Event)] = v.rating.Overall()
		a.Ratings[v.Seat].Add(v.rating)
		v.turn.PlayLoss, v.turn.CubeLoss = v.rating.PlayLoss, v.rating.CubeLoss
		a.Mistakes, a.Turns = append(a.Mistakes, v.found...), append(a.Turns, v.turn)
	}
	return a
}

// lose notes a loss, if it is one, and returns it.
func (v *verdict) lose(loss float32, better match.Act, play board.Play) float32 {
	if m := v.Mistake; loss >= Doubtful {
		m.Loss, m.Better, m.Play = loss, better, play
		v.found = append(v.found, m)
	}
	return max(loss, 0)
}

func (v *verdict) cube(loss float32, better match.Act) {
	v.rating.CubeDecisions, v.rating.CubeLoss = 1, v.lose(loss, better, board.Play{})
}

// reviewTwice spends the highest level only on decisions with which a search finds fault.
func (e *Engine) reviewTwice(v *verdict, level Level) {
	const trifle = 0.005
	if level == WorldClass {
		first := *v
		if e.review(&first, Expert); first.rating.Overall().Loss < trifle {
			*v = first
			return
		}
	}
	e.review(v, level)
}

func (e *Engine) review(v *verdict, level Level) {
	s := &v.event.Before
	p := Cubeful(s)
	v.turn.Chance = e.outlook(v.after, s)
	switch v.event.Act {
	case match.Double:
		c := e.Cube(p, level)
		v.turn.Cube = &c
		v.cube(c.NoDouble-c.Doubled(), match.PlayOn)
	case match.Take, match.Drop, match.Beaver:
		if s.Redoubles < 2 { // what follows a raccoon is not rated
			v.turn.Cube = new(e.Cube(p, level))
			worth := v.turn.Cube.Answers(s)
			best := BestAnswer(worth)
			if made, rated := worth[v.event.Act]; rated {
				v.cube(worth[best]-made, best)
			}
		}
	case match.Play:
		opening := v.Event == 0 && s.Position == s.Variant.Start()
		if !opening && !v.event.Unasked && p.ladder.up != nil {
			e.reviewNoDouble(v, p, level)
		}
		v.turn.Luck = e.Luck(p, s.Roll, opening)
		v.rating.Luck = v.turn.Luck
		if !v.event.Illegal && !v.event.Aided {
			e.reviewPlay(v, p, level)
		}
	default: // concessions are not rated
	}
}

func (e *Engine) reviewPlay(v *verdict, p Problem, level Level) {
	s, played := &v.event.Before, &v.event.Play.Result
	search := Search{Level: level, Lazy: true, Also: played}
	if level == WorldClass { // this is the second look already
		search = Hint(level, played)
	}
	choices := e.Rank(p, s.Roll, search)
	if len(choices) < 2 {
		return
	}
	// If it may be marked, the figure must be the hint's.
	if Behind(choices, played) >= Doubtful/2 && search.Lazy {
		choices = e.Rank(p, s.Roll, Hint(level, played))
	}
	v.turn.Plays = shortList(choices, played)
	v.rating.Plays, v.rating.PlayLoss = 1, v.lose(Behind(choices, played), match.Play, choices[0].Sorted(s.Position))
}

func (e *Engine) reviewNoDouble(v *verdict, p Problem, level Level) {
	if c := e.Cube(p, 0); c.Doubled() < c.NoDouble-farCube {
		return
	}
	if c := e.Cube(p, level); c.Doubled() > c.NoDouble-closeCube {
		v.turn.Cube = &c
		v.cube(c.Doubled()-c.NoDouble, match.Double)
	}
}

// shortList copies the best few plays and the one made, without the trees of their search.
func shortList(choices []Choice, made *board.Position) (few []Choice) {
	for i, c := range choices {
		if i <= HintRows || c.Result == *made {
			c.node = node{}
			few = append(few, c)
		}
	}
	return few
}

// outlook returns seat 0's chance of the match, or for money of the game, at the moment after some event.
func (e *Engine) outlook(s, before *match.State) (chance float32) {
	switch over := s.Phase == match.Over; {
	case over && s.Length == 0 && s.Score[0] > before.Score[0]:
		return 1
	case over && s.Length == 0:
		return 0
	case over:
		crawfordToCome := stakesOf(before, 0).crawford
		return (1 + matchEquities().at(s.Length-s.Score[0], s.Length-s.Score[1], crawfordToCome)) / 2
	}
	n, l := e.root(s.Position), Cubeful(s).ladder
	switch {
	case s.Length == 0:
		chance = n.chances.Win()
	case s.Phase == match.Doubled && l.up != nil:
		chance = (1 + min(e.rolled(n, l.up, 0), l.won[0])) / 2
	default:
		chance = (1 + e.cubeful(n, l, 0)) / 2
	}
	if s.Turn == 1 {
		return 1 - chance
	}
	return chance
}
