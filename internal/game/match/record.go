package match

import (
	"errors"

	"ldb/internal/game/board"
)

// Other programs allow some things that ldb's players cannot do. These methods
// are for reading their records.

// RecordDouble is [Match.Double] even where the cube is dead.
func (m *Match) RecordDouble() error {
	if m.Phase != Rolling || m.Owner == m.Turn.Other() || m.Cube >= MaxCube {
		return m.CanDouble()
	}
	m.record(Event{Act: Double})
	m.Phase = Doubled
	return nil
}

// RecordResignation ends the game for a stake, whoever is on turn.
func (m *Match) RecordResignation(loser Seat, stake board.Stake) error {
	if m.Phase == Over {
		return errors.New("the match is over")
	}
	if m.Phase == Opening {
		m.Games = append(m.Games, Game{Start: m.State})
	}
	if m.Turn != loser {
		m.Position, m.Turn, m.Roll = m.Position.Flip(), loser, board.Roll{}
	}
	m.Phase = Rolling
	m.record(Event{Act: Concede, Stake: stake, Final: true})
	m.finish(loser.Other(), stake, Concede)
	return nil
}

// RecordScore sets the score of a record that begins in mid-match.
func (m *Match) RecordScore(score [2]int) {
	m.Score = score
	m.NextGame()
}
