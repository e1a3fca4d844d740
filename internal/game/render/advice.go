package render

import (
	"fmt"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// Better tells what a player should have done. PlayOn stands for not doubling.
func Better(act match.Act, play board.Play) string {
	switch act {
	case match.Double:
		return "double"
	case match.PlayOn:
		return "no double"
	case match.Take:
		return "take"
	case match.Drop:
		return "pass"
	default:
		return play.Book()
	}
}

// CubeAdvice tells what to do about the cube, from the doubler's equities.
// A pass is worth 1.
func CubeAdvice(double bool, noDouble, take float32) []string {
	verdict, answer := "No double", "take"
	if take >= 1 {
		answer = "pass"
	}
	if double {
		verdict = "Double"
	} else if noDouble > 1 {
		verdict = "Too good to double"
	}
	return []string{
		verdict + ", " + answer + ".",
		fmt.Sprintf("No double     %+.3f", noDouble), fmt.Sprintf("Double, take  %+.3f", take), "Double, pass  +1.000",
	}
}

// RankedHeading stands over the lines of [Ranked].
const RankedHeading = "    Play                          Equity  Behind   Win%  Gammon% won, lost"

// Ranked tells one line of a list of plays. chances are those of a win, a gammon
// and a backgammon, then of losing a gammon and a backgammon.
func Ranked(rank int, play string, equity, best float32, chances [5]float32) string {
	behind := ""
	if rank > 1 {
		behind = fmt.Sprintf("%+.3f", equity-best)
	}
	return fmt.Sprintf("%2d. %-29s %+.3f %7s  %5.1f  %10.1f  %5.1f", rank, play, equity, behind, 100*chances[0], 100*chances[1], 100*chances[3])
}
