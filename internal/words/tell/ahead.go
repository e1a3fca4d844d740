package tell

import (
	"fmt"

	"ldb/internal/game/render"
	"ldb/internal/table"
)

// Guesses tells what a view of the end of a line assumes, or returns nothing for a board that is real.
func Guesses(v *table.View) []string {
	if !v.Imagined() {
		return nil
	}
	lines := []string{"PLAYING AHEAD: this board is not real yet. What you play here is final, and counts if:"}
	for _, e := range v.Foreseen.Guessed {
		lines = append(lines, "  "+v.Opponent.Called()+": "+v.Viewpoint.Brief(e))
	}
	if len(v.Foreseen.Guessed) == 0 {
		lines = append(lines, "  "+v.Opponent.Called()+" plays on.")
	}
	return lines
}

// Parting tells that a line has been dropped, or returns "". It follows the story of what was played instead.
func Parting(v *table.View) string {
	if v.Dropped == nil {
		return ""
	}
	if *v.Dropped == 0 {
		return v.Opponent.Called() + " did not play as guessed, so the board that you saw ahead has not come about."
	}
	return fmt.Sprintf("%s did not play as guessed, so the %s that you had played ahead from there "+
		"will not count, and the dice are new.", v.Opponent.Called(), render.Count(*v.Dropped, "turn"))
}
