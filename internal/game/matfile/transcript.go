package matfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/plain"
)

// maxWarnings is as many as anyone would read.
const maxWarnings = 20

// A File is a match and who played it. Seat 0 has the left column, or White.
type File struct {
	Names    [2]string
	Date     time.Time
	Match    match.Match
	Warnings []string // about what was read, each beginning with its line
}

// A claim is one line's word on how a game ended.
type claim struct {
	line   int
	winner match.Seat
	points int
	whole  bool // "and the match"
	vague  bool // its winner is told only by a column that may have shifted
}

// A transcript turns what a file says, in any format, into a match. Files
// contradict the rules and themselves; wherever it must choose, it warns.
type transcript struct {
	File
	line     int
	open     bool   // a game has begun, and is not closed
	game     int    // its index
	before   [2]int // the score at its start
	ties     int    // its automatic doubles
	claims   []claim
	derailed bool // its moves cannot be followed any further
	lenient  bool // a gammon was scored as a single game, as the Jacoby rule would
}

func (t *transcript) warn(line int, format string, args ...any) {
	if len(t.Warnings) < maxWarnings {
		t.Warnings = append(t.Warnings, fmt.Sprintf("line %d: ", line)+fmt.Sprintf(format, args...))
	}
}

func (t *transcript) name(seat match.Seat) string {
	return cmp.Or(t.Names[seat], [...]string{"the first player", "the second player"}[seat])
}

// decided reports whether the game that is being read has its result.
func (t *transcript) decided() bool {
	return t.game < len(t.Match.Games) && t.Match.Games[t.game].Result.Points > 0
}

// startGame ends the game before, and begins one at the score that the file gives.
func (t *transcript) startGame(score [2]int) error {
	m := &t.Match
	if t.open && m.Length == 0 && score == [2]int{} { // some keep no running score
		if err := t.closeGame(nil); err != nil {
			return err
		}
		score = m.Score
	} else if err := t.closeGame(&score); err != nil {
		return err
	}
	switch {
	case len(m.Games) > 0 && m.Games[len(m.Games)-1].Result.Points == 0:
		return errors.New("the game before this one has no result")
	case m.Length > 0 && max(score[0], score[1]) >= m.Length:
		return errors.New("the match is already over at this score")
	case len(m.Games) > 0 && score != m.Score:
		t.warn(t.line, "the score is given as %d-%d, but the games add up to %d-%d; play goes on from the score given", score[0], score[1], m.Score[0], m.Score[1])
	}
	m.RecordScore(score)
	t.open, t.game, t.before, t.claims, t.derailed = true, len(m.Games), score, nil, false
	return nil
}

// closeGame settles the result. Best is the word of the moves, then that of the
// next game's score if there is one, then that of the lines which name a winner.
func (t *transcript) closeGame(next *[2]int) error {
	if !t.open {
		return nil
	}
	t.open = false
	slices.SortStableFunc(t.claims, func(a, b claim) int { return cmp.Compare(rank(a), rank(b)) })
	source := "the moves"
	if !t.decided() {
		best, from, found := t.bestClaim(next)
		if !found {
			return nil
		}
		source = from
		if err := t.resign(best); err != nil {
			return err
		}
	} else if len(t.claims) > 0 {
		t.revalue(t.claims[0])
	}
	result := t.Match.Games[t.game].Result
	for _, c := range t.claims {
		if !c.vague && !t.agrees(c, result) {
			t.warn(c.line, "this line gives %s %s, but ldb follows %s, and gives %s %d",
				t.name(c.winner), points(c.points), source, t.name(result.Winner), result.Points)
		}
	}
	if i := slices.IndexFunc(t.claims, func(c claim) bool { return c.whole }); i >= 0 && next == nil && t.Match.Phase != match.Over {
		t.warn(t.claims[i].line, "the games do not reach %s, so ldb takes the rest of the match as resigned", points(t.Match.Length))
		return t.Match.RecordForfeit(t.claims[i].winner.Other())
	}
	return nil
}

func rank(c claim) int {
	if c.vague {
		return 1
	}
	return 0
}

func points(n int) string {
	if n == 1 {
		return "1 point"
	}
	return fmt.Sprint(n, " points")
}

// bestClaim returns the result of a game whose moves do not end it, and what says so.
func (t *transcript) bestClaim(next *[2]int) (best claim, source string, found bool) {
	for winner := range match.Seat(2) {
		if next != nil && next[winner] > t.before[winner] && next[winner.Other()] == t.before[winner.Other()] {
			if len(t.claims) == 0 {
				t.warn(t.line, "the game before this one has no result; ldb takes it from this score")
			}
			return claim{winner: winner, points: next[winner] - t.before[winner]}, "the next game's score", true
		}
	}
	if len(t.claims) == 0 {
		return best, "", false
	}
	best = t.claims[0]
	best.whole = next == nil && slices.ContainsFunc(t.claims, func(c claim) bool { return c.whole })
	if best.vague {
		t.warn(best.line, "only the column of this line tells who lost; ldb takes it to be %s", t.name(best.winner.Other()))
	}
	return best, fmt.Sprint("line ", best.line), true
}

func (t *transcript) resign(c claim) error {
	m := &t.Match
	if m.Phase == match.Doubled && c.winner != m.Actor() && c.points <= m.Cube && !t.derailed {
		return m.AnswerDouble(false)
	}
	// Some programs write thousands for a resigned match.
	stake := min(max((c.points+m.Cube-1)/m.Cube, int(board.Single)), int(board.Backgammon))
	if (c.whole || m.Wins(c.winner, c.points)) && m.Length > 0 && !m.Wins(c.winner, stake*m.Cube) {
		return m.RecordForfeit(c.winner.Other())
	}
	return m.RecordResignation(c.winner.Other(), board.Stake(stake))
}

// agrees allows for programs that count only the points needed, or any number beyond them.
func (t *transcript) agrees(c claim, r match.Result) bool {
	needed := t.Match.Length - t.before[r.Winner]
	return c.winner == r.Winner && (c.points == r.Points || c.points == 0 || needed > 0 && r.Points >= needed && (c.points >= needed || c.whole))
}

// revalue believes a file that scores a gammon for less, as under a Jacoby rule that it does not mention.
func (t *transcript) revalue(c claim) {
	m := &t.Match
	g := &m.Games[t.game]
	if g.Result.By != match.Play || c.winner != g.Result.Winner || c.points < g.End.Cube || c.points >= g.Result.Points {
		return
	}
	t.lenient = g.End.Owner == match.Nobody && c.points == g.End.Cube
	if m.Length == 0 {
		t.warn(c.line, "the moves make %s, but ldb follows this line, which gives %d", points(g.Result.Points), c.points)
		m.Score[c.winner] -= g.Result.Points - c.points
		g.Result.Points, g.Result.Stake, g.End.Score = c.points, board.Stake(c.points/g.End.Cube), m.Score
	}
}

// cube applies a double or an answer. A double on a double is a beaver.
func (t *transcript) cube(act match.Act) error {
	switch m := &t.Match; {
	case t.derailed:
		return t.cubeAlone(act)
	case t.decided():
		return errors.New("the game is already over")
	case act == match.Beaver || act == match.Double && m.Phase == match.Doubled:
		return m.RecordBeaver()
	case act == match.Double:
		return m.RecordDouble()
	default:
		return m.AnswerDouble(act == match.Take)
	}
}

// cubeAlone keeps the cube's value, which the result needs, where the moves are lost.
func (t *transcript) cubeAlone(act match.Act) error {
	if m := &t.Match; (act == match.Take || act == match.Beaver) && m.Cube < match.MaxCube {
		m.Cube *= 2
	}
	return nil
}

// move applies a roll and its play. The seat counts only for the opening; an empty text is no play.
func (t *transcript) move(seat match.Seat, roll board.Roll, text string) error {
	if t.derailed {
		return nil
	}
	if err := t.throw(seat, roll.Sorted()); err != nil {
		return err
	}
	m := &t.Match
	if text == "" && len(m.Position.Plays(nil, roll)) > 0 {
		return nil // the player rolled, and then resigned or the record stops
	}
	err := m.Move(text)
	if ambiguous, ok := errors.AsType[board.AmbiguousError](err); ok {
		// Those who shorten a play write out any hit on the way.
		return m.Move(slices.MinFunc(ambiguous.Choices, func(a, b board.Play) int { return a.Hits() - b.Hits() }).String())
	} else if err == nil {
		return nil
	}
	if play, impossible := board.Literal(m.Position, text); impossible == nil {
		t.warn(t.line, "%q is an illegal play of %v (%v); it stands as written, and is not analysed", plain.Clip(text, 40), m.Roll, err)
		return m.RecordIllegal(play)
	}
	t.warn(t.line, "%q cannot be played with %v (%v), so the rest of this game's moves are left out", plain.Clip(text, 40), m.Roll, err)
	t.derailed = true
	return nil
}

func (t *transcript) throw(seat match.Seat, roll board.Roll) (err error) {
	switch m := &t.Match; {
	case t.decided():
		return errors.New("the game is already over")
	case m.Phase == match.Opening:
		if seat == 1 {
			roll[0], roll[1] = roll[1], roll[0]
		}
		return m.Open(roll, max(t.ties, 0))
	case m.Phase == match.Doubled && m.Redoubles > 0: // most programs do not write that a beaver was taken
		err = m.AnswerDouble(true)
	case m.Phase == match.Moving:
		t.warn(t.line, "the roll before, %v, was not played, though it could be; that turn is not analysed", m.Roll)
		err = m.RecordIllegal(board.Play{Result: m.Position})
	}
	if err != nil {
		return err
	}
	return t.Match.Throw(roll)
}

// parseVariation reads a variant as other programs name it.
func parseVariation(name string) (board.Variant, error) {
	switch strings.NewReplacer(" ", "", "(", "", ")", "").Replace(strings.ToLower(name)) {
	case "", "backgammon", "standard":
		return board.Standard, nil
	case "nackgammon":
		return board.Nackgammon, nil
	case "hypergammon", "hypergammon3":
		return board.Hypergammon, nil
	}
	return 0, fmt.Errorf("the variation %q is not backgammon, nackgammon or hypergammon with three checkers", plain.Clip(name, 40))
}
