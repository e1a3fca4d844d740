package study

import (
	"fmt"
	"math"
	"strings"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
)

// StatsCommand returns the key that shows a match's roll statistics.
func (ps *Pages) StatsCommand(v *table.Record) tui.Command {
	return tui.Keyed(
		"%#",
		"% or #",
		"roll statistics",
		func() { ps.ui.Popup = statsSheet(ps.ui.Theme, &v.Match, v.Viewpoint) },
	)
}

// statsSheet compares both players' dice with what fair dice give.
func statsSheet(t tui.Theme, m *match.Match, v render.Viewpoint) *tui.Sheet {
	const columns = 24
	all := m.RollStats()
	stats := [2]match.RollStats{all[v.Seat], all[v.Seat.Other()]}
	most := 1.0
	for _, s := range stats {
		for _, n := range s.Faces {
			most = max(most, float64(n), s.ExpectedFace())
		}
	}
	row := func(label string, cell func(match.RollStats) string) string {
		return fmt.Sprintf("%-9s%-32s%s", label, cell(stats[0]), cell(stats[1]))
	}
	lines := []string{
		fmt.Sprintf("%-9s%-32s%s", "", tui.Fit(v.Subject(v.Seat), 30), tui.Fit(v.Name(v.Seat.Other()), 30)),
		row("Rolls", func(s match.RollStats) string { return fmt.Sprint(s.Rolls) }),
		row("Doubles", func(s match.RollStats) string {
			return fmt.Sprintf("%d (expected %.1f)", s.Doubles, s.ExpectedDoubles())
		}),
		row("Pips", func(s match.RollStats) string {
			return fmt.Sprintf("%d (expected %.0f)", s.Pips, s.ExpectedPips())
		}),
		row("Each face", func(s match.RollStats) string {
			return fmt.Sprintf(" expected %.1f, at the |", s.ExpectedFace())
		}),
		"",
	}
	for face := range 6 {
		lines = append(lines, row(fmt.Sprintf("%ds", face+1), func(s match.RollStats) string {
			size := func(n float64) int { return int(math.Round(n * columns / most)) }
			n := size(float64(s.Faces[face]))
			bar := []rune(strings.Repeat(t.Glyph("■", "#"), n) + strings.Repeat(" ", columns+1-n))
			bar[size(s.ExpectedFace())] = '|'
			return fmt.Sprintf("%3d %s", s.Faces[face], string(bar))
		}))
	}
	return &tui.Sheet{Title: "Roll statistics", Lines: lines}
}
