// Package tournament works out who plays whom, and who leads. Players are
// numbered from 0, the first seed.
package tournament

import "slices"

// A Format is a kind of event.
type Format string

// The formats.
const (
	RoundRobin Format = "roundrobin"
	Knockout   Format = "knockout"
)

// Limits on the players of an event.
const (
	MinPlayers = 2
	MaxPlayers = 64
)

// What stands in a player's place.
const (
	Nobody  = -1 // a bye, or no winner
	Unknown = -2 // the winner of a match that goes on
)

// A Game is one match of an event.
type Game struct {
	Players [2]int
	Score   [2]int
	Winner  int // a player, Unknown while it goes on, or Nobody if it is void
}

// A Draw is an event that has started.
type Draw struct {
	Format  Format
	Players int
	Games   []Game
}

// Between returns the game of two players, or nil. No two meet twice.
func (d Draw) Between(a, b int) *Game {
	i := slices.IndexFunc(d.Games, func(g Game) bool { return g.Players == [2]int{a, b} || g.Players == [2]int{b, a} })
	if i < 0 {
		return nil
	}
	return &d.Games[i]
}

// Due returns the pairs whose match should start now.
func (d Draw) Due() (pairs [][2]int) {
	if d.Format == Knockout {
		for _, tie := range slices.Concat(d.Bracket()...) {
			if tie.Game == nil && tie.Players[0] >= 0 && tie.Players[1] >= 0 {
				pairs = append(pairs, tie.Players)
			}
		}
		return pairs
	}
	// All at once, since rounds would wait for the slowest.
	met := make([]bool, d.Players*d.Players)
	for _, g := range d.Games {
		met[min(g.Players[0], g.Players[1])*d.Players+max(g.Players[0], g.Players[1])] = true
	}
	for a := range d.Players {
		for b := a + 1; b < d.Players; b++ {
			if !met[a*d.Players+b] {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	return pairs
}

// Over reports whether every match has been played.
func (d Draw) Over() bool {
	return !slices.ContainsFunc(d.Games, func(g Game) bool { return g.Winner == Unknown }) && len(d.Due()) == 0
}

// A Tie is one place in a knockout's bracket.
type Tie struct {
	Players [2]int
	Game    *Game // nil for a bye, and before both players are known
}

// Winner returns who goes on from a tie.
func (t Tie) Winner() int {
	switch {
	case t.Players[1] == Nobody:
		return t.Players[0]
	case t.Game == nil:
		return Unknown
	}
	return t.Game.Winner
}

// Bracket returns a knockout's rounds. The best seeds meet last, and all byes are theirs in round one.
func (d Draw) Bracket() (rounds [][]Tie) {
	places := []int{0}
	for len(places) < d.Players {
		var wider []int
		for _, seed := range places {
			wider = append(wider, seed, 2*len(places)-1-seed)
		}
		places = wider
	}
	for i, seed := range places {
		if seed >= d.Players {
			places[i] = Nobody
		}
	}
	for len(places) > 1 {
		var round []Tie
		var winners []int
		for pair := range slices.Chunk(places, 2) {
			tie := Tie{Players: [2]int(pair), Game: d.Between(pair[0], pair[1])}
			round, winners = append(round, tie), append(winners, tie.Winner())
		}
		rounds, places = append(rounds, round), winners
	}
	return rounds
}
