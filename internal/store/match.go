package store

import (
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// A State says what a match wants from its owner.
type State string

// The states of a match.
const (
	Invited  State = "invited"
	ToRoll   State = "roll"
	ToMove   State = "move"
	Doubled  State = "doubled"
	Conceded State = "conceded"
	Waiting  State = "waiting"
	Over     State = "over"
)

// MyTurn reports whether the owner can act.
func (s State) MyTurn() bool { return s != Waiting && s != Over }

// An Opponent is the other player of a match.
type Opponent struct {
	Name    string        `json:"name,omitzero"`
	Address plain.Address `json:"address"`
	Key     packet.Key    `json:"key,omitzero"` // zero until he accepts
}

// Called returns the name, or the address if there is none.
func (o Opponent) Called() string {
	if o.Name == "" {
		return string(o.Address)
	}
	return o.Name
}

// A Summary is what a list shows of a match, and what start-up must know to
// leave it alone. Pairs of figures have the owner's first.
type Summary struct {
	ID       packet.ID `json:"id"`
	Opponent Opponent  `json:"opponent"`
	Computer bool      `json:"computer,omitzero"`
	Changed  time.Time `json:"changed"`          // when a player last acted
	Trouble  string    `json:"trouble,omitzero"` // why our mail did not arrive
	Rematch  bool      `json:"rematch,omitzero"` // we owe the next invitation of a series

	// Saving derives the rest from the match.
	State     State        `json:"state"`
	Terms     packet.Terms `json:"terms,omitzero"`
	Score     [2]int       `json:"score"`
	Tally     match.Tally  `json:"tally,omitzero"`
	Packets   int          `json:"packets,omitzero"`
	Unsent    int          `json:"unsent,omitzero"`
	Unseen    bool         `json:"unseen,omitzero"`
	Expecting time.Time    `json:"expecting,omitzero"` // since when, if a timeout may follow
	Gap       bool         `json:"gap,omitzero"`
	Abandoned bool         `json:"abandoned,omitzero"`
	Deleted   bool         `json:"deleted,omitzero"`
}

// Notes are the owner's choices for a match. None of them is signed.
type Notes struct {
	MyAddress plain.Address   `json:"myaddr"`
	Colors    packet.Colors   `json:"colors,omitzero"`
	Direction board.Direction `json:"direction"`
	Insisted  bool            `json:"insisted,omitzero"` // Direction beats the setting
	Inverted  bool            `json:"inverted,omitzero"`
	Rolled    int             `json:"rolled,omitzero"`  // the number of the last roll shown
	Seen      int             `json:"seen,omitzero"`    // packets that the owner has been shown
	Stopped   bool            `json:"stopped,omitzero"` // the permanent series ends here
	Wary      bool            `json:"wary,omitzero"`    // a stranger, accepted without asking
	Notice    string          `json:"notice,omitzero"`  // to show when next opened
	Level     int             `json:"level,omitzero"`   // the computer's
}

// A Match is one match file.
type Match struct {
	exchange.Record
	Notes
	Summary Summary
}

// State works out what the match wants from its owner.
func (m *Match) State() State {
	switch phase := m.Match.Phase; {
	case m.Ended():
		return Over
	case !m.MyTurn():
		return Waiting
	case !m.Begun():
		return Invited
	case phase == match.Doubled:
		return Doubled
	case phase == match.Conceded:
		return Conceded
	case m.Committed() || m.Rolled == m.RollNumber() && !m.MustAsk():
		return ToMove
	}
	return ToRoll
}

// Summarize brings the derived part of the summary up to date.
func (m *Match) Summarize() {
	s := &m.Summary
	s.ID, s.State, s.Unsent, s.Deleted, s.Gap = m.ID, m.State(), len(m.Outbox), m.Deleted, m.Gap()
	s.Packets, s.Unseen, s.Expecting = m.Len(), m.Seen < m.Len(), time.Time{}
	if m.Deleted {
		return // a tombstone keeps the result that it had
	}
	if m.Expecting() && (!m.Wary || m.Len() > 2) {
		s.Expecting = m.Nudged
	}
	if m.Len() > 0 {
		s.Terms = m.Terms()
	} else if m.Order != nil {
		s.Terms = m.Order.Terms
	}
	s.Abandoned = m.Quit != nil && !m.Over()
	s.Score = [2]int{m.Match.Score[m.Seat], m.Match.Score[m.Seat.Other()]}
	s.Tally = m.Match.Tally(m.Seat)
}
