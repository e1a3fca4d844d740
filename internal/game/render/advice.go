package render

import (
	"fmt"

	"ldb/internal/game/match"
)

// Better tells what a player should have done. PlayOn stands for not doubling, and play is already in words.
func Better(act match.Act, play string) string {
	switch act {
	case match.Double:
		return "double"
	case match.PlayOn:
		return "no double"
	case match.Take:
		return "take"
	case match.Beaver:
		return "beaver"
	case match.Drop:
		return "pass"
	default:
		return play
	}
}

// A CubeRow is what one cube action is worth to the doubler, with the margin of a rollout if it is from one.
type CubeRow struct{ Equity, Margin float32 }

func (r CubeRow) String() string {
	if r.Margin == 0 {
		return fmt.Sprintf("%+.3f", r.Equity)
	}
	return fmt.Sprintf("%+.3f %s", r.Equity, Margin(r.Margin))
}

// Margin writes half the width of an interval.
func Margin(margin float32) string { return fmt.Sprintf("+/-%.3f", margin) }

// CubeTable tells what to do about the cube. A pass is worth 1.
func CubeTable(double bool, answer match.Act, noDouble, take CubeRow) []string {
	verdict := "No double"
	if double {
		verdict = "Double"
	} else if noDouble.Equity > 1 {
		verdict = "Too good to double"
	}
	return []string{
		verdict + ", " + Better(answer, "") + ".",
		"No double     " + noDouble.String(), "Double, take  " + take.String(), "Double, pass  +1.000",
	}
}

// RankedHeading stands over the lines of [Ranked], and the depth that follows each.
const RankedHeading = "    Play                        Equity  Behind  Win% G-won G-lost Depth"

// Ranked tells one line of a list of plays. chances are those of a win, a gammon
// and a backgammon, then of losing a gammon and a backgammon.
func Ranked(rank int, play string, equity, best float32, chances [5]float32) string {
	behind := ""
	if rank > 1 {
		behind = fmt.Sprintf("%+.3f", equity-best)
	}
	return fmt.Sprintf("%2d. %-27s %+.3f %7s %5.1f %5.1f %5.1f",
		rank, play, equity, behind, 100*chances[0], 100*chances[1], 100*chances[3])
}
