package match

import (
	"slices"

	"ldb/internal/game/board"
)

// A Tally is a player's record, each figure as won then lost.
type Tally struct {
	Games       [2]int `json:"games"`
	Points      [2]int `json:"points"`
	Gammons     [2]int `json:"gammons"`
	Backgammons [2]int `json:"backgammons"`
	Matches     [2]int `json:"matches"`
}

// Figures returns the five pairs in the order of a people file's score line.
func (t *Tally) Figures() [5]*[2]int {
	return [...]*[2]int{&t.Games, &t.Points, &t.Gammons, &t.Backgammons, &t.Matches}
}

// Add sums another tally into t.
func (t *Tally) Add(other Tally) {
	for i, pair := range other.Figures() {
		t.Figures()[i][0] += pair[0]
		t.Figures()[i][1] += pair[1]
	}
}

// Tally counts the finished games for one player. A money game is not a match.
func (m *Match) Tally(seat Seat) Tally {
	var t Tally
	for _, g := range m.Games {
		r := g.Result
		if r.Points == 0 {
			continue
		}
		side := r.Winner ^ seat
		t.Games[side]++
		t.Points[side] += r.Points
		if r.Stake == board.Gammon {
			t.Gammons[side]++
		}
		if r.Stake == board.Backgammon {
			t.Backgammons[side]++
		}
		if g.End.Wins(r.Winner, 0) {
			t.Matches[side]++
		}
	}
	return t
}

// RollStats describes the dice that one player has played.
type RollStats struct {
	Rolls    int    `json:"rolls"`
	Openings int    `json:"openings"` // of the Rolls; these cannot be doubles
	Doubles  int    `json:"doubles"`
	Pips     int    `json:"pips"`
	Faces    [6]int `json:"faces"`
}

// ExpectedDoubles returns the doubles that fair dice give on average.
func (s RollStats) ExpectedDoubles() float64 { return float64(s.Rolls-s.Openings) / 6 }

// ExpectedFace returns how often fair dice show each face on average.
func (s RollStats) ExpectedFace() float64 { return float64(s.Rolls) / 3 }

// ExpectedPips returns the pips that fair dice give on average.
func (s RollStats) ExpectedPips() float64 {
	return float64(s.Rolls-s.Openings)*49/6 + float64(s.Openings)*7
}

// RollStats counts the dice of both seats.
func (m *Match) RollStats() (stats [2]RollStats) {
	for _, g := range m.Games {
		opening := true
		for _, e := range g.Events {
			if e.Act != Play {
				continue
			}
			s, roll := &stats[e.Seat()], e.Before.Roll
			s.Rolls++
			s.Faces[roll[0]-1]++
			s.Faces[roll[1]-1]++
			for _, die := range roll.Dice() {
				s.Pips += int(die)
			}
			if roll.Double() {
				s.Doubles++
			}
			if opening {
				s.Openings++
			}
			opening = false
		}
	}
	return stats
}

// GamesEnded counts the games that have a result.
func (m *Match) GamesEnded() int {
	n := len(m.Games)
	if n > 0 && m.Games[n-1].Result.Points == 0 {
		return n - 1
	}
	return n
}

// EndedAGame reports whether one of the last n events ended a game.
func (m *Match) EndedAGame(n int) bool {
	for _, g := range slices.Backward(m.Games) {
		if n > 0 && g.Result.Points > 0 {
			return true
		}
		n -= len(g.Events)
	}
	return false
}
