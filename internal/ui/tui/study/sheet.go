package study

import (
	"slices"
	"strconv"

	"ldb/internal/table"
	"ldb/internal/ui/tui"
)

// SumUp adds to a sheet about a game's end how both sides played, as soon as the computer knows. A digit then
// opens one of the player's mistakes.
func (ps *Pages) SumUp(v *table.Record, sheet *tui.Sheet) {
	if v.MayStudy() != nil || v.Match.GamesEnded() == 0 {
		return
	}
	told := slices.Concat(sheet.Lines, []string{""})
	sheet.Lines = slices.Concat(told, []string{"The computer is going through it."})
	ps.ui.Spawn(func() {
		sum, err := ps.Coach.SheetOf(ps.ui.Lifetime, v)
		if err != nil { // the screen has closed
			return
		}
		ps.ui.Post(func() {
			sheet.Lines = slices.Concat(told, sum.Lines)
			for i, m := range sum.Worst {
				digit, help := strconv.Itoa(i+1), ""
				if i == 0 {
					help = "shows that board"
				}
				sheet.More = append(sheet.More, tui.Keyed(digit, "its number", help, func() { ps.ReplayAt(v, m) }))
			}
		})
	})
}
