package tournament

import (
	"cmp"
	"slices"
)

// A Standing is one player's line of the table.
type Standing struct {
	Player    int
	Won, Lost int
	Points    int // scored less given
}

// Standings ranks the players. In a round robin that is by matches won, then by
// those among the tied, then by points. In a knockout it is by how far each got.
func (d Draw) Standings() []Standing {
	table := make([]Standing, d.Players)
	for i := range table {
		table[i].Player = i
	}
	for _, g := range d.Games {
		for side, player := range g.Players {
			switch s := &table[player]; g.Winner {
			case Unknown, Nobody:
			case player:
				s.Won, s.Points = s.Won+1, s.Points+g.Score[side]-g.Score[1-side]
			default:
				s.Lost, s.Points = s.Lost+1, s.Points+g.Score[side]-g.Score[1-side]
			}
		}
	}
	first, second := d.roundRobinKeys(table)
	if d.Format == Knockout {
		first, second = d.reach(), make([]int, d.Players)
	}
	slices.SortStableFunc(table, func(a, b Standing) int {
		return cmp.Or(first[b.Player]-first[a.Player], second[b.Player]-second[a.Player], b.Points-a.Points)
	})
	return table
}

func (d Draw) roundRobinKeys(table []Standing) (won, amongTied []int) {
	amongTied = make([]int, d.Players)
	for _, s := range table {
		won = append(won, s.Won)
	}
	for _, g := range d.Games {
		if g.Winner >= 0 && won[g.Players[0]] == won[g.Players[1]] {
			amongTied[g.Winner]++
		}
	}
	return won, amongTied
}

// reach returns how many rounds each player has come through.
func (d Draw) reach() []int {
	rounds := make([]int, d.Players)
	for _, tie := range slices.Concat(d.Bracket()...) {
		if winner := tie.Winner(); winner >= 0 {
			rounds[winner]++
		}
	}
	return rounds
}
