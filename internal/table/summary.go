package table

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// A Summary is what a list shows a seat of a match, and what start-up must know to
// leave it alone. It is all derived: changing one changes nothing.
type Summary struct {
	ID       packet.ID     `json:"id"`
	Opponent Player        `json:"opponent"`
	Against  Signer        `json:"against,omitzero"` // who signs for the opponent
	State    State         `json:"state"`
	Queued   int           `json:"queued,omitzero"`  // turns that have been played ahead
	AskedAt  plain.Address `json:"askedat,omitzero"` // where the seat's open question has been mailed
	Result

	Changed   time.Time    `json:"changed"`
	Packets   int          `json:"packets,omitzero"`
	Chats     int          `json:"chats,omitzero"` // messages, from both sides
	Orders    Orders       `json:"orders,omitzero"`
	Relay     Relay        `json:"club,omitzero"`
	Visitor   VisitSummary `json:"guest,omitzero"`     // the opponent, if ordinary mail reaches them
	Unsent    int          `json:"unsent,omitzero"`    // mails
	Trouble   string       `json:"trouble,omitzero"`   // why one did not reach the opponent
	Expecting time.Time    `json:"expecting,omitzero"` // since when, if a timeout may follow
	Looked    time.Time    `json:"vigil,omitzero"`     // when we last ran, if a claim could turn on that
	Claimable time.Time    `json:"claimable,omitzero"` // see [Match.Claimable]

	Unseen  bool `json:"unseen,omitzero"`
	Untold  bool `json:"untold,omitzero"`  // a game has ended unseen, though it is not the seat's turn
	Unread  bool `json:"unread,omitzero"`  // a message is new
	Decided bool `json:"decided,omitzero"` // no dice can change the game, and it is for this store to end it
	Gap     bool `json:"gap,omitzero"`
	Behind  bool `json:"behind,omitzero"` // see [Match.Behind]
	Rematch bool `json:"rematch,omitzero"`
	Deleted bool `json:"deleted,omitzero"`
	Dormant bool `json:"dormant,omitzero"` // another machine's invitation, which a guest may have accepted there
}

// Summary sums the match up for a seat.
func (m *Match) Summary(seat match.Seat) Summary {
	own, other := &m.Seats[seat], &m.Seats[seat.Other()]
	s := Summary{
		ID: m.ID, Opponent: other.Player, Against: other.Signer, State: m.StateOf(seat), Result: m.result(seat),
		Changed: m.Changed, Packets: m.Len(), Chats: len(m.Chats), Orders: own.Plan.Orders,
		Visitor: m.visitSummary(seat.Other()), Unsent: len(m.Outbox), Trouble: other.Trouble,
		Unseen: own.Seen < m.Len(), Unread: len(m.chatsFor(seat, own.Read)) > 0,
		Gap: m.Gap(), Rematch: m.Rematch, Deleted: m.Deleted || m.Discarded && m.Claimed(),
		Dormant:   m.Elsewhere && m.OnlyInvited(),
		Claimable: m.Claimable(seat), Behind: m.Behind(),
	}
	s.AskedAt = m.askedAt(seat)
	if !m.Ended() {
		s.Queued = own.Plan.Line.Turns(seat)
	}
	if m.Begun() && m.HeldTurn() && m.Match.Phase != match.Doubled {
		_, _, s.Decided = m.Match.Decided()
	}
	s.Visitor.Unposed = s.Visitor.Unposed || m.Dealt() && m.Unposed(seat)
	if own.Relay != nil {
		s.Relay = *own.Relay
	}
	for seat := range match.Nobody {
		if m.Owes(seat) {
			s.Unsent++
		}
	}
	if m.needsLooks(seat) {
		s.Looked = slices.MaxFunc([]time.Time{m.Looked.Time, m.Changed}, time.Time.Compare)
	}
	s.Untold = s.State == Waiting && m.Match.EndedAGame(exchange.Events(m.Packets, own.Seen))
	strangerIsSilent := m.Wary && (!m.Begun() || m.AcceptanceUnanswered())
	if m.Expecting(seat) && other.GetsMail() && !s.Dormant && !strangerIsSilent && !s.Visitor.Silenced && !s.Behind {
		s.Expecting = m.Nudged
	}
	return s
}

// chatsFor returns the other seat's messages, but for the first so many of the match.
func (m *Match) chatsFor(seat match.Seat, skip int) []*packet.Packet {
	fresh := slices.Clone(m.Chats[min(max(skip, 0), len(m.Chats)):])
	return slices.DeleteFunc(fresh, func(p *packet.Packet) bool {
		return m.signedBy(seat, p) || p.Key == m.Seats[seat].Key
	})
}

// Begun reports whether the invitation has been accepted.
func (s *Summary) Begun() bool { return s.Packets >= 2 }

// OnlyInvited reports whether there is an invitation and no more.
func (s *Summary) OnlyInvited() bool { return s.Packets == 1 }

// AcceptanceUnanswered reports whether nothing has followed the acceptance.
func (s *Summary) AcceptanceUnanswered() bool { return s.Packets == 2 }

// Listed reports whether a match belongs in lists, which keep a finished one for a while.
func (s *Summary) Listed(now time.Time, keep time.Duration) bool {
	alive := s.State != Over || s.Gap || s.Behind || s.Unread || now.Sub(s.Changed) < keep
	return s.Unsent > 0 || alive && !s.Deleted && !s.Dormant
}

// NeedsALook reports whether a match waits for its seat, or has news for it.
func (s *Summary) NeedsALook() bool {
	return s.State.MyTurn() || s.Unread || s.Visitor.Held || s.Untold || s.Unseen && s.State == Over
}
