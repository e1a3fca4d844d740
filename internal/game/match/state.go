// Package match holds the rules above the checkers: turns, the cube,
// concessions, scoring and the Crawford rule. Dice are an input.
//
// A [State] is one moment of a match. A [Match] is a State that remembers how
// it came about, as a list of games and their events.
package match

import (
	"errors"
	"fmt"

	"ldb/internal/game/board"
)

// Limits on a match.
const (
	MaxLength      = 99
	MaxCube        = 4096
	MaxAutoDoubles = 12 // which take the cube to MaxCube
)

// A Seat is one of the two players: 0 or 1.
type Seat uint8

// Nobody owns a centred cube.
const Nobody Seat = 2

// Other returns the opponent's seat.
func (s Seat) Other() Seat { return 1 - s }

// Rules are the options that both players agreed on.
type Rules struct {
	Length      int           `json:"length"` // 0 is a single money game
	Crawford    bool          `json:"crawford,omitzero"`
	Jacoby      bool          `json:"jacoby,omitzero"`
	European    bool          `json:"european,omitzero"`
	Variant     board.Variant `json:"variant,omitzero"`
	Beavers     bool          `json:"beavers,omitzero"` // for money only
	AutoDoubles int           `json:"-"`                // the limit on automatic doubles, for money only
}

// A Phase says what the match is waiting for.
type Phase uint8

// The phases of a match.
const (
	Opening  Phase = iota // the opening roll of a game
	Rolling               // Turn rolls, doubles or concedes
	Moving                // Turn plays Roll or concedes
	Doubled               // Turn's opponent takes or drops; after a beaver, Turn does
	Conceded              // Turn's opponent accepts Offer or plays on
	Over
)

// A State is one moment of a match.
type State struct {
	Rules
	Score        [2]int
	CrawfordGame bool
	Phase        Phase
	Turn         Seat
	Position     board.Position // from Turn's side
	Roll         board.Roll     // zero until Turn has rolled
	Cube         int
	Owner        Seat
	Offer        board.Stake
	Redoubles    uint8 // beavers and raccoons on the double that waits for an answer
}

// Actor returns the player who must act next, once a game is open.
func (s *State) Actor() Seat {
	if s.Phase == Doubled && !s.Beavered() || s.Phase == Conceded {
		return s.Turn.Other()
	}
	return s.Turn
}

// Beavered reports whether the doubler must answer a beaver.
func (s *State) Beavered() bool { return s.Redoubles%2 == 1 }

// CanBeaver says why the player who is doubled may not redouble at once, or returns nil.
func (s *State) CanBeaver() error {
	switch {
	case s.Phase != Doubled:
		return errors.New("there is no double to answer")
	case !s.Beavers || s.Length > 0:
		return errors.New("beavers are not among the terms")
	case s.Redoubles > 0:
		return errors.New("a beaver can only be taken or passed")
	case 4*s.Cube > MaxCube:
		return fmt.Errorf("the cube stops at %d", MaxCube)
	}
	return nil
}

// SeenBy returns the position from one player's side.
func (s *State) SeenBy(seat Seat) board.Position {
	if seat == s.Turn {
		return s.Position
	}
	return s.Position.Flip()
}

// Wins reports whether a player would win the match by scoring points.
func (s *State) Wins(seat Seat, points int) bool {
	return s.Length > 0 && s.Score[seat]+points >= s.Length
}

// CanDouble says why Turn may not double now, or returns nil.
func (s *State) CanDouble() error {
	switch {
	case s.Phase != Rolling:
		return errors.New("a double must come on your own turn, before the roll")
	case s.Owner == s.Turn.Other():
		return errors.New("your opponent owns the cube")
	case s.CrawfordGame:
		return errors.New("this is the Crawford game")
	case s.Cube >= MaxCube:
		return fmt.Errorf("the cube stops at %d", MaxCube)
	case s.Wins(s.Turn, s.Cube):
		return errors.New("winning this game already wins you the match")
	}
	return nil
}

// MaxStake returns the largest win that the rules count now.
func (s *State) MaxStake() board.Stake {
	switch {
	case s.Jacoby && s.Owner == Nobody:
		return board.Single
	case s.European:
		return board.Gammon
	}
	return board.Backgammon
}

// ConcessionLimit returns the most that Turn could still lose.
func (s *State) ConcessionLimit() board.Stake { return s.ForfeitStake(s.Turn) }

// Binding reports whether Turn's concession of stake ends the game at once,
// because the opponent has nothing to gain by playing on.
func (s *State) Binding(stake board.Stake) bool {
	return stake >= s.ConcessionLimit() || s.Wins(s.Turn.Other(), int(stake)*s.Cube)
}

// Capped returns a score without the points beyond a match's length, as a club counts it.
func (r Rules) Capped(score [2]int) [2]int {
	if r.Length == 0 {
		return score
	}
	return [2]int{min(score[0], r.Length), min(score[1], r.Length)}
}
