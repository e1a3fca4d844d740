package store

import (
	"slices"
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/plain"
)

// A State says what a match wants from one of its players: the owner, unless said otherwise.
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
	Key     packet.Key    `json:"key,omitzero"` // zero until they accept
}

// Called returns the name, or the address if there is none.
func (o Opponent) Called() string {
	if o.Name == "" {
		return string(o.Address)
	}
	return o.Name
}

// A Heading is what a list shows that no replay could bring back.
type Heading struct {
	Opponent Opponent
	Holders  Holders
	Changed  time.Time // when a player last acted
	Trouble  string    // why our mail did not arrive
	Rematch  bool      // we owe the next invitation of a series
	Orders   Orders
	Club     Dealer
}

// Notes are the owner's choices for a match. None of them is signed.
type Notes struct {
	MyAddress plain.Address   `json:"myaddr"`
	Colors    packet.Colors   `json:"colors,omitzero"`
	Direction board.Direction `json:"direction"`
	Insisted  bool            `json:"insisted,omitzero"` // Direction beats the setting
	Inverted  bool            `json:"inverted,omitzero"`
	Rolled    int             `json:"rolled,omitzero"`    // the number of the last roll shown
	Seen      int             `json:"seen,omitzero"`      // packets that the owner has been shown
	Read      int             `json:"read,omitzero"`      // and messages
	Stopped   bool            `json:"stopped,omitzero"`   // the permanent series ends here
	Wary      bool            `json:"wary,omitzero"`      // a stranger, accepted without asking
	Shared    bool            `json:"shared,omitzero"`    // we play it on several machines
	Elsewhere bool            `json:"elsewhere,omitzero"` // another machine of ours invited, and plays any guest who answers
	Notice    string          `json:"notice,omitzero"`    // to show when next opened
	Level     int             `json:"level,omitzero"`     // the computer's
	Visit     Visit           `json:"visit,omitzero"`     // of a guest
	Hosting   *Hosting        `json:"hosting,omitzero"`
}

// A Match is one match file: all that is kept, and nothing that can be derived.
type Match struct {
	exchange.Record
	Heading
	Notes
	Previous *packet.Packet // of the match before, while a rematch is being written; not saved
	Remains  Result         // of a deleted match, which has no log to tell it
}

// Holder returns who decides for a seat.
func (m *Match) Holder(seat match.Seat) Holder {
	if seat == m.Seat {
		return m.Holders.Ours
	}
	return m.Holders.Theirs
}

// State works out what the match wants from our side.
func (m *Match) State() State { return m.StateOf(m.Seat) }

// StateOf works out what the match wants from a seat.
func (m *Match) StateOf(seat match.Seat) State {
	switch phase := m.Match.Phase; {
	case m.Ended():
		return Over
	case m.Hosted() && m.Holder(seat) == Guest && !m.Begun():
		if m.awaitsYes(seat) {
			return Invited
		}
		return Waiting
	case !m.TurnOf(seat):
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

// MayDiffer reports whether another copy of the match could have ended otherwise.
func (m *Match) MayDiffer() bool { return m.Shared || len(m.Aside) > 0 }

// Delete turns the match into a tombstone, which keeps its result.
func (m *Match) Delete(me packet.Key) {
	m.Remains = m.result()
	m.Bury(me)
}

// Unread returns the opponent's messages that the owner has not been shown.
func (m *Match) Unread() []*packet.Packet {
	fresh := slices.Clone(m.Chats[min(max(m.Read, 0), len(m.Chats)):])
	return slices.DeleteFunc(fresh, func(p *packet.Packet) bool { return int(m.Seat) < m.Len() && m.sideOf(p) == Us })
}
