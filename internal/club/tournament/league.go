package tournament

import (
	"cmp"
	"slices"
)

// The sizes of a league's divisions.
const (
	MinDivision   = 3
	UsualDivision = 6
	MaxDivision   = 20
)

// A Group is the players who share a table: the seeds from First up to End.
type Group struct{ First, End int }

func (g Group) has(player int) bool { return g.First <= player && player < g.End }

func (g Group) players() (players []int) {
	for player := g.First; player < g.End; player++ {
		players = append(players, player)
	}
	return players
}

// Groups returns a league's divisions from the top, or else all players as one. The lowest takes any who are left over.
func (d Draw) Groups() (groups []Group) {
	n, first := len(d.Players), 0
	for size := cmp.Or(d.Division, UsualDivision); d.Format == League && n-first >= size+MinDivision; first += size {
		groups = append(groups, Group{first, first + size})
	}
	return append(groups, Group{first, n})
}

func (d Draw) groupOf(player int) Group {
	groups := d.Groups()
	return groups[slices.IndexFunc(groups, func(g Group) bool { return g.has(player) })]
}

// markMoves notes who goes up and down between a league's finished tables: two each way, or one in a small division.
func markMoves(tables []Table) {
	const smallest = 5 // that exchanges two
	for i := 1; i < len(tables); i++ {
		upper, lower := tables[i-1].Lines, tables[i].Lines
		n := 2
		if min(len(upper), len(lower)) < smallest {
			n = 1
		}
		for j := range n {
			if up := &lower[j]; !up.Left && up.Won > 0 {
				up.Move, upper[len(upper)-1-j].Move = Up, Down
			}
		}
	}
	for _, table := range tables {
		for i := 1; i < len(table.Lines); i++ {
			if above, line := &table.Lines[i-1], &table.Lines[i]; above.Place == line.Place && above.Move != line.Move {
				above.Ahead, line.Place = BySeeding, i+1
			}
		}
	}
}

// A Move is where a league's player goes for the next season.
type Move int

// The moves, as steps in the number of the division.
const (
	Up   Move = -1
	Stay Move = 0
	Down Move = 1
)

// NextSeason returns the order in which a finished league's players are seeded again. Those who have left are not.
func NextSeason(tables []Table) (players []int) {
	var lines []Standing
	division := map[int]int{}
	for i, table := range tables {
		for _, line := range table.Lines {
			if !line.Left {
				lines, division[line.Player] = append(lines, line), i+int(line.Move)
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b Standing) int { return division[a.Player] - division[b.Player] })
	for _, line := range lines {
		players = append(players, line.Player)
	}
	return players
}
