package table

import (
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/plain"
)

// A Side is one of a match's players, as one of them thinks of it.
type Side string

// The two sides.
const (
	Us   Side = "you"
	Them Side = "opponent"
)

// A Result is how a match stands or ended for one seat, whose figures come first.
type Result struct {
	Terms     packet.Terms `json:"terms,omitzero"`
	Score     [2]int       `json:"score"`
	Tally     match.Tally  `json:"tally,omitzero"`
	Abandoned bool         `json:"abandoned,omitzero"`
	Left      Side         `json:"left,omitzero"`    // who forfeited, by leaving the match after it had begun
	Claimed   bool         `json:"claimed,omitzero"` // or rather by silence
}

// For turns seat 0's result into a seat's, and back.
func (r Result) For(seat match.Seat) Result {
	if seat == 0 {
		return r
	}
	figures := r.Tally.Figures()
	for _, pair := range append(figures[:], &r.Score) {
		slices.Reverse(pair[:])
	}
	r.Left = map[Side]Side{Us: Them, Them: Us}[r.Left]
	return r
}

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
		Gap: m.Gap(), Rematch: m.Rematch, Deleted: m.Deleted, Dormant: m.Elsewhere && m.OnlyInvited(),
		Claimable: m.Claimable(seat), Behind: m.Behind(),
	}
	s.AskedAt = m.askedAt(seat)
	if !m.Ended() {
		s.Queued = own.Plan.Line.Turns(seat)
	}
	if m.Begun() && m.HeldTurn() && m.Match.Phase != match.Doubled {
		_, _, s.Decided = m.Match.Decided()
	}
	s.Visitor.Unposed = s.Visitor.Unposed || m.Dealt() && m.Unasked(seat)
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

func (m *Match) result(seat match.Seat) Result {
	if m.Deleted {
		return m.Remains.For(seat)
	}
	r := Result{Score: m.Match.Score, Tally: m.Match.Tally(0), Abandoned: m.Ended() && !m.Over()}
	if r.Abandoned {
		r.Left, r.Claimed = m.leaver(), m.Claimed()
	}
	if m.Len() > 0 {
		r.Terms = m.Terms()
	} else if m.Origin != nil {
		r.Terms = m.Origin.Terms
	}
	return r.For(seat)
}

// leaver returns who has forfeited a match that ended unplayed, as seat 0 sees it.
func (m *Match) leaver() Side {
	switch {
	case m.Ruling != nil && (m.Ruling.Verdict == packet.Annulled || m.Origin == nil):
		return ""
	case m.Ruling != nil && m.Ruling.Winner == m.Paired(0):
		return Them
	case m.Ruling != nil:
		return Us
	case !m.Begun() || m.AcceptanceUnanswered() && m.Quit.Prev == m.Packets[0].Hash:
		return "" // an invitation may be withdrawn while its acceptance is in the mail
	case m.signedBy(0, m.Quit) != m.Claimed():
		return Us
	}
	return Them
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
