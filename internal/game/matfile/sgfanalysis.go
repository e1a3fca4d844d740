package matfile

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// A Verdict is an analysis of one event, as GNU Backgammon keeps it.
type Verdict struct {
	Luck                 float32
	LuckMark             int           // from -2 for a very unlucky roll to 2
	Plays                []Alternative // the best first, and among them the one that was made
	Cube                 *CubeFigures
	PlayFault, CubeFault Fault
}

// Figures are the chances of a win, a gammon and a backgammon, then of losing the last two, and the
// depth of their search.
type Figures struct {
	Chances [5]float32
	Plies   int
}

// An Alternative is a play, and its equity where a single game at the present cube is 1.
type Alternative struct {
	Figures
	Play   board.Play
	Equity float32
}

// CubeFigures are the doubler's: chances of the match, or for money equities like an alternative's.
type CubeFigures struct {
	Figures
	NoDouble, Take float32
}

// A Fault is how bad a decision was, from 0 for not at all to 3.
type Fault int

var (
	playFaults = [...]string{"", "DO[]", "BM[1]", "BM[2]"}
	cubeFaults = [...]string{"", "DC[]", "BC[1]", "BC[2]"}
)

func (f Figures) chances() string {
	c := f.Chances
	return fmt.Sprintf("%.6f %.6f %.6f %.6f %.6f", c[0], c[1], c[2], c[3], c[4])
}

func (f Figures) cubeless() float32 {
	c := f.Chances
	return 2*c[0] - 1 + c[1] + c[2] - c[3] - c[4]
}

// write adds the properties of an event's node. The numbers after a depth say: exact, without noise, and pruned.
func (v *Verdict) write(b *strings.Builder, e *match.Event) {
	if c := v.Cube; c != nil && e.Act != match.Beaver {
		line := fmt.Sprintf("%s %.6f", c.chances(), c.cubeless())
		fmt.Fprintf(b, "DA[E ver 3 %dC 1 0.000000 1 %s %.6f %s %.6f]", c.Plies, line, c.NoDouble, line, c.Take)
	}
	if e.Act != match.Play {
		b.WriteString(playFaults[v.CubeFault]) // there the cube is the move
		return
	}
	isMade := func(a Alternative) bool { return a.Play.Result == e.Play.Result }
	if made := slices.IndexFunc(v.Plays, isMade); made >= 0 {
		fmt.Fprintf(b, "A[%d]", made)
		for _, a := range v.Plays {
			fmt.Fprintf(b, "[%s E ver 3 %s %.6f %dC 0 1 0.000000 1]",
				sgfPlay(e.Seat(), a.Play), a.chances(), a.Equity, a.Plies)
		}
	}
	fmt.Fprintf(b, "%s%sLU[%.5f]", playFaults[v.PlayFault], cubeFaults[v.CubeFault], v.Luck)
	if v.LuckMark > 0 { // good for one side
		fmt.Fprintf(b, "G%c[%d]", sgfSeats[e.Seat()], v.LuckMark)
	} else if v.LuckMark < 0 {
		fmt.Fprintf(b, "G%c[%d]", sgfSeats[e.Seat().Other()], -v.LuckMark)
	}
}
