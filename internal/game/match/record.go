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

// RecordBeaver is [Match.Beaver] on any terms, and also a raccoon.
func (m *Match) RecordBeaver() error {
	if m.Phase != Doubled || 4*m.Cube > MaxCube {
		return m.CanBeaver()
	}
	m.Beavers = true
	m.redouble()
	return nil
}

// RecordIllegal makes a play that the rules forbid, and the opponent has let pass.
func (m *Match) RecordIllegal(play board.Play) error {
	if err := m.expect(Moving); err != nil {
		return err
	}
	m.play(Event{Act: Play, Play: play, Illegal: true})
	return nil
}

// RecordMissingTurn gives the roll to the other player, where a record leaves a turn out.
func (m *Match) RecordMissingTurn() {
	m.Position, m.Turn = m.Position.Flip(), m.Turn.Other()
}

// RecordResignation ends the game for a stake, whoever is on turn.
func (m *Match) RecordResignation(loser Seat, stake board.Stake) error {
	return m.resign(loser, Result{Points: int(stake) * m.Cube, Stake: stake})
}

// RecordSettlement ends a money game for some points on which the players have agreed.
func (m *Match) RecordSettlement(loser Seat, points int) error {
	return m.resign(loser, Result{Points: points, Stake: board.Single})
}

// RecordForfeit ends the match, which a player resigns as a whole.
func (m *Match) RecordForfeit(loser Seat) error {
	return m.resign(loser, Result{Points: m.Length - m.Score[loser.Other()], Stake: board.Single, Whole: true})
}

func (m *Match) resign(loser Seat, result Result) error {
	if m.Phase == Over {
		return errors.New("the match is over")
	}
	if m.Phase == Opening {
		m.Games = append(m.Games, Game{Start: m.State})
	}
	if m.Turn != loser {
		m.Position, m.Turn, m.Roll = m.Position.Flip(), loser, board.Roll{}
	}
	m.Phase, m.Redoubles = Rolling, 0
	m.record(Event{Act: Concede, Stake: result.Stake, Final: true})
	result.Winner, result.By = loser.Other(), Concede
	m.end(result)
	return nil
}

// RecordScore sets the score of a record that begins in mid-match.
func (m *Match) RecordScore(score [2]int) {
	m.Score = score
	m.NextGame()
}

// RecordPostCrawford says that the game in hand is not the Crawford game, though its score alone would make it so.
func (m *Match) RecordPostCrawford() {
	m.CrawfordGame = false
	if m.Phase == Opening {
		return
	}
	g := &m.Games[len(m.Games)-1]
	g.Start.CrawfordGame = false
	for i := range g.Events {
		g.Events[i].Before.CrawfordGame = false
	}
}

// RecordSetUp begins a game at some moment, in place of an opening roll.
func (m *Match) RecordSetUp(s State) {
	m.State = s
	m.Games = append(m.Games, Game{Start: s})
}
