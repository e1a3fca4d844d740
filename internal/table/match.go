// Package table is a match with its two seats: whose turn it is, what each
// seat may do and see, and what each is owed. It knows no files, mail or clock.
//
// No seat is "the opponent". Whoever asks names a seat, and gets that seat's
// [State], [Summary] or [View].
package table

import (
	"cmp"
	"slices"
	"time"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// A Match is all that is kept of one, and nothing that can be derived.
type Match struct {
	exchange.Record
	Seats [2]Seat
	Notes
	Previous *packet.Packet // the last of the match before, while a rematch is being written; not saved
}

// Notes are what a store keeps of a match as a whole. None of them is signed.
type Notes struct {
	Changed   time.Time `json:"changed"`            // when a player last acted
	Rolled    int       `json:"rolled,omitzero"`    // the number of the last roll shown
	RolledFor int       `json:"rolledfor,omitzero"` // and of the last before which nobody was asked about the cube
	Had       int       `json:"had,omitzero"`       // packets, before the file was damaged
	Rematch   bool      `json:"rematch,omitzero"`   // this store owes the next invitation of a series
	Stopped   bool      `json:"stopped,omitzero"`   // the series ends here
	Wary      bool      `json:"wary,omitzero"`      // a stranger was accepted without asking
	Shared    bool      `json:"shared,omitzero"`    // the owner plays it on several machines
	Elsewhere bool      `json:"elsewhere,omitzero"` // another of them invited, and plays any guest who answers
	Discarded bool      `json:"discarded,omitzero"` // it is deleted, but for a log that a mail or a claim needs
	Remains   Result    `json:"remains,omitzero"`   // seat 0's result, once there is no log to tell it
}

// Home returns the owner's seat, from whose side a store lists the match, or else seat 0.
func (m *Match) Home() match.Seat {
	if m.Seats[1].Signer == Owner {
		return 1
	}
	return 0
}

// Dealt reports whether this store holds the match for two others.
func (m *Match) Dealt() bool { return m.Seats[m.Home()].Signer != Owner }

// BetweenLDBs reports whether the owner plays another ldb, so that packets must travel.
func (m *Match) BetweenLDBs() bool { return !m.Dealt() && m.Seats[m.Home().Other()].Signer == Remote }

// HeldTurn reports whether this store writes the next packet.
func (m *Match) HeldTurn() bool { return m.TurnOf(m.Writer()) && m.Seats[m.Writer()].Signer != Remote }

// MayDiffer reports whether another copy of the match could have ended otherwise.
func (m *Match) MayDiffer() bool { return m.Shared || len(m.Aside) > 0 }

// Proposal returns the invitation, remote start or pairing that a match waits on.
func (m *Match) Proposal() *packet.Packet { return cmp.Or(m.Last(), m.Origin) }

// Cause returns the packet that the next one follows from, or nil.
func (m *Match) Cause() *packet.Packet { return cmp.Or(m.Proposal(), m.Previous) }

// signedBy reports whether a packet is a seat's, once that seat has written one.
func (m *Match) signedBy(seat match.Seat, p *packet.Packet) bool {
	return int(seat) < m.Len() && p.Key == m.Packets[seat].Key
}

// Moved notes that the log has changed.
func (m *Match) Moved(now time.Time) {
	m.Changed = now
	m.Rematch = m.Over() && m.Terms().Permanent && m.Seats[m.Writer()].Signer != Remote
}

// MakeNews has an ending that is outside the log count as unseen by a seat.
func (m *Match) MakeNews(seat match.Seat) { m.Seats[seat].Seen = min(m.Seats[seat].Seen, m.Len()-1) }

// RollIfFree shows the dice to a seat that gives up no double by seeing them.
func (m *Match) RollIfFree() {
	if m.HeldTurn() && m.StateOf(m.Writer()) == ToRoll && m.Match.CanDouble() != nil {
		m.Rolled = m.RollNumber()
	}
}

// Mailed notes that a mail has left for a seat. refusal is why it will never arrive, if it will not.
func (m *Match) Mailed(mail Mail, refusal string, now time.Time) {
	to, sent := mail.Reader, mail.Bundle
	v := m.Seats[to].Visit
	if v != nil && mail.Prints != nil {
		v.Worded(mail.Prints)
	}
	if own := &m.Seats[to]; own.Signer == Owner { // that mail is no part of the exchange with the opponent
		if refusal != "" {
			own.Notice = "The mail to " + string(mail.To) + " was refused: " + refusal
		}
		return
	}
	m.Outbox = slices.DeleteFunc(m.Outbox, sent.Same)
	if now.After(m.Nudged) && !sent.IsChat() {
		m.Nudged = now // a timeout counts from when the mail left
	}
	m.Seats[to].Trouble = cmp.Or(refusal, m.Seats[to].Trouble)
	if !sent.IsChat() && (v == nil || v.Due().Occasion.ShowsTheTurn()) {
		m.Delivered(to, now)
	}
}

// Settle draws what follows from any change, for both seats alike.
func (m *Match) Settle(owner packet.Key) {
	if !m.BetweenLDBs() {
		m.Outbox = nil
	}
	m.awaitVisitor()
	for seat := range match.Nobody {
		m.lapseOrders(seat)
		m.tendVisit(seat)
		if s := &m.Seats[seat]; s.Trouble != "" && !s.Visit.Silenced() {
			m.Wait = exchange.Wait{Renewed: m.Wait.Renewed}
		}
	}
	m.Discarded = m.Discarded && m.Ended() // a claim that is lifted brings its match back
	mailNeedsLog := m.Begun() && (m.Seats[0].Owed() || m.Seats[1].Owed())
	if m.Discarded && !m.Deleted && !mailNeedsLog && !m.Claimed() {
		m.Remains = m.result(0)
		m.Bury(owner)
	}
}

// A Mail is one that is due to a seat, before it is worded.
type Mail struct {
	exchange.Bundle // empty in an ordinary mail
	Match           *Match
	Keys            Keyring
	Reader          match.Seat
	From, To        plain.Address
	Language        lang.Code // of a reader who may answer by ordinary mail
	Prints          []byte    // of its words, once it has been worded
	Deadline        time.Time // of the reader's turn, in a club
	LastCall        bool      // the deadline is near, and no further reminder comes
}

// Clone returns a match that can be played on without changing m.
func (m *Match) Clone() *Match {
	c := *m
	c.Log, _ = m.Continued() // which adds nothing, and so cannot fail
	c.Outbox, c.Chats = slices.Clone(m.Outbox), slices.Clip(m.Chats)
	for i := range c.Seats {
		s := &c.Seats[i]
		s.RolledFor = slices.Clip(s.RolledFor)
		if s.Visit != nil {
			s.Visit = new(*s.Visit)
		}
	}
	return &c
}
