package match

import "ldb/internal/game/board"

// ForfeitStake returns the most that a player could still lose in the game in progress.
func (s *State) ForfeitStake(loser Seat) board.Stake {
	if s.SeenBy(loser).Mine[board.Off] > 0 {
		return board.Single
	}
	return s.MaxStake()
}

// ForfeitPoints returns that at the present cube. So leaving is never cheaper than playing on.
func (s *State) ForfeitPoints(loser Seat) int { return int(s.ForfeitStake(loser)) * s.Cube }

// Forfeited returns a copy of a match in which a player has conceded that much.
func (m *Match) Forfeited(loser Seat) Match {
	c := m.Clone()
	_ = c.RecordResignation(loser, m.ForfeitStake(loser)) // a match that is over stays as it is
	return c
}
