package tell

import "ldb/internal/table"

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
