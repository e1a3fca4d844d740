package tell

import (
	"fmt"

	"ldb/internal/table"
)

// Scores returns a heading, a row for each opponent and the total.
func Scores(scores []table.Score) [][]string {
	row := func(name string, s table.Score) []string {
		cells := []string{name}
		figures := s.Figures()
		for _, pair := range append(figures[:], &s.Forfeits) {
			cells = append(cells, fmt.Sprintf("%d-%d", pair[0], pair[1]))
		}
		return cells
	}
	rows := [][]string{{"WON-LOST AGAINST", "GAMES", "POINTS", "GAMMONS", "BACKGAMMONS", "MATCHES", "FORFEITS"}}
	var total table.Score
	for _, s := range scores {
		rows = append(rows, row(Who(table.Player{Name: s.Name, Address: s.Opponent}), s))
		total.Add(s)
	}
	return append(rows, row("Total", total))
}
