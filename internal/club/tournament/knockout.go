package tournament

import (
	"fmt"
	"slices"
)

// A Tie is one place in a knockout's bracket.
type Tie struct {
	Players [2]int
	Game    *Game // nil for a bye, and before both players are known
	Winner  int   // who goes on from it
	awaits  bool  // its only player must show up first
}

// Bracket returns a knockout's rounds. The best seeds meet last, and all byes are theirs in round one.
func (d Draw) Bracket() [][]Tie { return d.rounds(seeded(Group{0, len(d.Players)}.players()), 0) }

// seeded returns the places of a bracket for some players, the best first.
func seeded(players []int) []int {
	places := []int{0}
	for len(places) < len(players) {
		var wider []int
		for _, seed := range places {
			wider = append(wider, seed, 2*len(places)-1-seed)
		}
		places = wider
	}
	for i, seed := range places {
		places[i] = Nobody
		if seed < len(players) {
			places[i] = players[seed]
		}
	}
	return places
}

// rounds follows the winners from the first places of a bracket.
func (d Draw) rounds(places []int, playOff int) (rounds [][]Tie) {
	for len(places) > 1 {
		var round []Tie
		var winners []int
		for pair := range slices.Chunk(places, 2) {
			tie := d.tie([2]int(pair), playOff, len(rounds) == 0)
			round, winners = append(round, tie), append(winners, tie.Winner)
		}
		rounds, places = append(rounds, round), winners
	}
	return rounds
}

func (d Draw) tie(players [2]int, playOff int, firstRound bool) Tie {
	t := Tie{Players: players, Winner: Unknown}
	switch at := slices.Index(players[:], Nobody); {
	case at >= 0:
		t.Winner = players[1-at]
		// nobody gets further on empty places alone
		if t.Winner >= 0 && !firstRound && playOff == 0 && d.Players[t.Winner].Idle {
			t.Winner, t.awaits = Unknown, true
			if d.Players[players[1-at]].Left {
				t.Winner, t.awaits = Nobody, false
			}
		}
	case !slices.Contains(players[:], Unknown):
		t.Game = d.Between(players[0], players[1], playOff)
		if t.Game != nil {
			t.Winner = t.Game.Winner
		}
	}
	return t
}

// ConsolationBracket returns the rounds of the flight for those who lose their first match over the board.
func (d Draw) ConsolationBracket() [][]Tie {
	isThirdPlace := d.ThirdPlace && len(d.Players) == 4 // the same two would meet twice
	if !d.Consolation || len(d.Players) <= MinPlayers || isThirdPlace {
		return nil
	}
	main := d.Bracket()
	places := make([]int, len(main[0]))
	for i, first := range main[0] {
		bye := slices.Contains(first.Players[:], Nobody)
		if !bye {
			places[i] = first.consoled()
			continue
		}
		places[i] = main[1][i/2].consoled()
		if places[i] >= 0 && places[i] != first.Winner {
			places[i] = Nobody
		}
	}
	return d.rounds(places, 0)
}

// ThirdPlaceBracket returns the tie of those who have lost the semi-finals over the board, as a round.
func (d Draw) ThirdPlaceBracket() [][]Tie {
	if !d.ThirdPlace || len(d.Players) < 4 {
		return nil
	}
	main := d.Bracket()
	semis := main[len(main)-2]
	return d.rounds([]int{semis[0].consoled(), semis[1].consoled()}, firstPlayOff)
}

// ties returns all those of a knockout.
func (d Draw) ties() []Tie {
	if d.Format != Knockout {
		return nil
	}
	return slices.Concat(slices.Concat(d.Bracket(), d.ConsolationBracket(), d.ThirdPlaceBracket())...)
}

// consoled returns the loser of a tie, unless they have forfeited it.
func (t Tie) consoled() int {
	switch {
	case t.Winner == Unknown:
		return Unknown
	case t.Game == nil || t.Winner == Nobody || t.Game.By == Forfeit:
		return Nobody
	}
	return t.Game.loser()
}

// Awaited returns the players who have no opponent, and go on once they have done something in person.
func (d Draw) Awaited() (players []int) {
	for _, tie := range d.ties() {
		if tie.awaits {
			players = append(players, max(tie.Players[0], tie.Players[1]))
		}
	}
	return players
}

// Feeder reports whether a knockout's player waits for an opponent, and returns the game whose winner that will be,
// if it has begun.
func (d Draw) Feeder(player int) (feeder *Game, waits bool) {
	if d.Format != Knockout {
		return nil, false
	}
	for _, rounds := range [][][]Tie{d.Bracket(), d.ConsolationBracket(), d.ThirdPlaceBracket()} {
		for i, round := range rounds {
			for j, tie := range round {
				side := slices.Index(tie.Players[:], player)
				switch {
				case side < 0 || tie.Players[1-side] != Unknown:
				case i == 0:
					return nil, true
				default:
					return rounds[i-1][2*j+1-side].Game, true
				}
			}
		}
	}
	return nil, false
}

// RoundName names a round of a knockout that has so many.
func RoundName(round, rounds int) string {
	if names := []string{"final", "semi-final", "quarter-final"}; rounds-round <= len(names) {
		return names[rounds-round-1]
	}
	return fmt.Sprint("round ", round+1)
}

func (d Draw) knockoutDue() []Fixture {
	due := unplayed(d.Bracket(), Fixture{})
	for _, f := range unplayed(d.ConsolationBracket(), Fixture{}) {
		f.Name, f.ToCome = "consolation "+f.Name, Unknown
		due = append(due, f)
	}
	for _, f := range unplayed(d.ThirdPlaceBracket(), Fixture{Stage: Stage{PlayOff: firstPlayOff}}) {
		f.Name, f.ToCome = "match for third place", 1 // as long as a semi-final
		due = append(due, f)
	}
	return due
}

// unplayed returns the ties of a bracket that lack only their game.
func unplayed(rounds [][]Tie, like Fixture) (due []Fixture) {
	for i, round := range rounds {
		for _, tie := range round {
			if tie.Game == nil && tie.Players[0] >= 0 && tie.Players[1] >= 0 {
				like.Players, like.Name, like.ToCome = tie.Players, RoundName(i, len(rounds)), len(rounds)-1-i
				due = append(due, like)
			}
		}
	}
	return due
}

// winnerOf returns who has won a bracket. Someone who has left does not, without a match in the final.
func (d Draw) winnerOf(rounds [][]Tie) int {
	if len(rounds) == 0 {
		return Nobody
	}
	final := rounds[len(rounds)-1][0]
	if final.Winner >= 0 && final.Game == nil && d.Players[final.Winner].Left {
		return Nobody
	}
	return final.Winner
}
