package table

import (
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
)

// A Score is our record against one opponent.
type Score struct {
	Opponent plain.Address `json:"opponent"`
	Name     string        `json:"name"`
	match.Tally
	Forfeits [2]int `json:"forfeits"` // matches that they left, and that we left
}

// Add sums another score into s.
func (s *Score) Add(other Score) {
	s.Tally.Add(other.Tally)
	s.Forfeits[0] += other.Forfeits[0]
	s.Forfeits[1] += other.Forfeits[1]
}
