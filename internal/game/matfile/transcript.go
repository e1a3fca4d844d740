package matfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

const (
	maxWarnings = 20      // as many as anyone would read
	maxTurns    = 100_000 // some 2,000 games; it bounds the memory that a file can take
)

// A File is a match and who played it. Seat 0 has the left column, or White.
type File struct {
	Names    [2]string
	Date     time.Time
	Match    match.Match
	Warnings []string                  // about what was read, each beginning with its place
	Verdicts map[*match.Event]*Verdict // to be written with the events of Match
	Note     string                    // what is said of a position, in a file that holds no more
	Partial  bool                      // some of its moves could not be followed, and are not in the match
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
	places   []string // by line, in a format that has no lines to show
	open     bool     // a game has begun, and is not closed
	game     int      // its index
	before   [2]int   // the score at its start
	ties     int      // its automatic doubles
	turns    int      // in the whole file
	claims   []claim
	derailed bool // its moves cannot be followed any further
	lenient  bool // a gammon was scored as a single game, as the Jacoby rule would
}

func (t *transcript) warn(line int, format string, args ...any) {
	if len(t.Warnings) < maxWarnings {
		t.Warnings = append(t.Warnings, t.place(line)+": "+fmt.Sprintf(format, args...))
	}
}

func (t *transcript) place(line int) string {
	if t.places != nil {
		return t.places[line]
	}
	return fmt.Sprint("line ", line)
}

func (t *transcript) name(seat match.Seat) string {
	return cmp.Or(t.Names[seat], [...]string{"the first player", "the second player"}[seat])
}

func (t *transcript) count() error {
	if t.turns++; t.turns > maxTurns {
		return fmt.Errorf("ldb reads at most %d turns from one file", maxTurns)
	}
	return nil
}

// decided reports whether the game that is being read has its result.
func (t *transcript) decided() bool {
	return t.game < len(t.Match.Games) && t.Match.Games[t.game].Result.Points > 0
}

// startGame ends the game before, and begins one at the score that the file gives.
func (t *transcript) startGame(score [2]int) error {
	m := &t.Match
	if err := t.count(); err != nil {
		return err
	}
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
		t.warn(t.line, "the score is given as %d-%d, but the games add up to %d-%d; play goes on from the score given",
			score[0], score[1], m.Score[0], m.Score[1])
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
	source, followed := "the moves", 0
	if !t.decided() {
		best, from, found := t.bestClaim(next)
		if !found {
			return nil
		}
		source, followed = from, best.line
		if err := t.resign(best); err != nil {
			return err
		}
		t.Match.LastEvent().Unread = t.derailed
	} else if len(t.claims) > 0 {
		t.revalue(t.claims[0])
	}
	result := t.Match.Games[t.game].Result
	for _, c := range t.claims {
		switch {
		case c.vague || t.agrees(c, result):
		case c.line == followed && c.winner == result.Winner:
			t.warn(c.line, "this line gives %s %s, which no game is worth with the cube at %d; ldb gives %d",
				t.name(c.winner), points(c.points), t.Match.Games[t.game].End.Cube, result.Points)
		default:
			t.warn(c.line, "this line gives %s %s, but ldb follows %s, and gives %s %d",
				t.name(c.winner), points(c.points), source, t.name(result.Winner), result.Points)
		}
	}
	i := slices.IndexFunc(t.claims, func(c claim) bool { return c.whole })
	if i >= 0 && next == nil && t.Match.Phase != match.Over {
		t.warn(t.claims[i].line, "the games do not reach %s, so ldb takes the rest of the match as resigned",
			points(t.Match.Length))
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
		t.warn(best.line, "only the column of this line tells who lost; ldb takes it to be %s",
			t.name(best.winner.Other()))
	}
	return best, t.place(best.line), true
}

func (t *transcript) resign(c claim) error {
	m := &t.Match
	if m.Phase == match.Doubled && c.winner != m.Actor() && c.points <= m.Cube && !t.derailed {
		return m.AnswerDouble(false)
	}
	if settled := c.points%m.Cube != 0 && c.points < int(board.Backgammon)*m.Cube; settled && m.Length == 0 {
		return m.RecordSettlement(c.winner.Other(), c.points)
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
	return c.winner == r.Winner &&
		(c.points == r.Points || c.points == 0 || needed > 0 && r.Points >= needed && (c.points >= needed || c.whole))
}

// revalue believes a file that scores a gammon for less, as under a Jacoby rule that it does not mention.
func (t *transcript) revalue(c claim) {
	m := &t.Match
	g := &m.Games[t.game]
	if g.Result.By != match.Play || c.winner != g.Result.Winner || c.points < g.End.Cube ||
		c.points >= g.Result.Points {
		return
	}
	t.lenient = g.End.Owner == match.Nobody && c.points == g.End.Cube
	if m.Length == 0 {
		t.warn(c.line, "the moves make %s, but ldb follows this line, which gives %d",
			points(g.Result.Points), c.points)
		m.Score[c.winner] -= g.Result.Points - c.points
		g.Result.Points, g.Result.Stake, g.End.Score = c.points, board.Stake(c.points/g.End.Cube), m.Score
	}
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
	return 0, fmt.Errorf("the variation %q is not backgammon, nackgammon or hypergammon with three checkers",
		plain.Clip(name, 40))
}
