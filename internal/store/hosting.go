package store

import "ldb/internal/game/match"

// Hosting is what a club keeps of a match that it deals, beside what a player would.
// The rest of the match speaks of "their" side; this holds the same for ours.
type Hosting struct {
	Player   Opponent    `json:"player"`
	Visit    Visit       `json:"visit,omitzero"`
	Delivery [2]Delivery `json:"delivery"` // by seat
}

// A Delivery is how much of a match a remote player has been sent.
type Delivery struct {
	Packets int  `json:"packets,omitzero"`
	Chats   int  `json:"chats,omitzero"`
	Owed    bool `json:"owed,omitzero"` // a mail is due even if nothing is new
}

// Hosted reports whether the store is a club's, and plays no side of the match for itself.
func (m *Match) Hosted() bool { return m.Hosting != nil }

// Face turns a hosted match so that a seat is "their" side. Whatever is written
// for an opponent then serves either player. Other matches have only one way round.
func (m *Match) Face(seat match.Seat) {
	if !m.Hosted() || seat != m.Seat {
		return
	}
	h := m.Hosting
	m.Seat = m.Seat.Other()
	m.Holders = Holders{Ours: m.Holders.Theirs, Theirs: m.Holders.Ours}
	m.Opponent, h.Player = h.Player, m.Opponent
	m.Visit, h.Visit = h.Visit, m.Visit
	m.MyAddress = h.Player.Address
}

// VisitOf returns the notes of the mail with a seat's guest.
func (m *Match) VisitOf(seat match.Seat) *Visit {
	if m.Hosted() && seat == m.Seat {
		return &m.Hosting.Visit
	}
	return &m.Visit
}

// awaitsYes reports whether a club's guest has yet to accept. A lone guest is asked
// once the invitation is there to be sealed; two are asked together.
func (m *Match) awaitsYes(seat match.Seat) bool {
	return m.VisitOf(seat).Agreed == nil && (m.Len() > 0 || m.Holder(0) == Guest)
}
