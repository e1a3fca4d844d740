package match

import "ldb/internal/game/board"

// ForfeitStake returns the most that a player could still lose in the game in progress.
func (s *State) ForfeitStake(loser Seat) board.Stake {
	if s.SeenBy(loser).Mine[board.Off] > 0 {
		return board.Single
	}
	return s.MaxStake()
}

// ForfeitCube returns the cube at which a player leaves. Their own double counts as taken, as it may have been by now.
func (s *State) ForfeitCube(loser Seat) int {
	if s.Phase == Doubled && s.Actor() != loser {
		return 2 * s.Cube
	}
	return s.Cube
}

// ForfeitPoints returns what leaving costs, which is never less than playing on could.
func (s *State) ForfeitPoints(loser Seat) int {
	return int(s.ForfeitStake(loser)) * s.ForfeitCube(loser)
}

// Forfeited returns a copy of a match in which a player has conceded that much.
func (m *Match) Forfeited(loser Seat) Match {
	c := m.Clone()
	if m.ForfeitCube(loser) > m.Cube {
		_ = c.AnswerDouble(true) // a double waits
	}
	_ = c.RecordResignation(loser, m.ForfeitStake(loser)) // a match that is over stays as it is
	return c
}
