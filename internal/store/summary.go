package store

import (
	"cmp"
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// A Side is one of a match's players, as its owner thinks of them.
type Side string

// The two sides.
const (
	Us   Side = "you"
	Them Side = "opponent"
)

// A Result is how a match stands or ended. Pairs of figures have ours first.
type Result struct {
	Terms     packet.Terms
	Score     [2]int
	Tally     match.Tally
	Abandoned bool
	Left      Side // who forfeited, by leaving the match after it had begun
}

// A Summary is what a list shows of a match, and what start-up must know to
// leave it alone. It is all derived: changing one changes nothing.
type Summary struct {
	ID packet.ID
	Heading
	Result
	State     State
	Packets   int
	Unsent    int
	Unseen    bool
	Untold    bool      // a game has ended unseen, though it is not our turn
	Chats     int       // messages, from both sides
	Unread    bool      // one of them is new
	Expecting time.Time // since when, if a timeout may follow
	Gap       bool
	Deleted   bool
	Dormant   bool // another machine's invitation, which a guest may have accepted there
	Guest     GuestSummary
}

// Summary sums the match up.
func (m *Match) Summary() Summary {
	s := Summary{
		ID: m.ID, Heading: m.Heading, Result: m.result(), State: m.State(),
		Packets: m.Len(), Unsent: len(m.Outbox), Unseen: m.Seen < m.Len(), Gap: m.Gap(), Deleted: m.Deleted,
		Chats: len(m.Chats), Unread: len(m.Unread()) > 0,
	}
	s.Guest, s.Dormant = m.guestSummary(), m.Elsewhere && m.Len() == 1
	if m.Visit.Due != (Due{}) {
		s.Unsent++
	}
	s.Untold = s.State == Waiting && m.Match.EndedAGame(exchange.Events(m.Packets, m.Seen))
	if m.Expecting() && m.Holders.Theirs.ByMail() && !s.Dormant && (!m.Wary || m.Len() > 2) {
		s.Expecting = m.Nudged
	}
	return s
}

func (m *Match) result() Result {
	if m.Deleted {
		return m.Remains
	}
	r := Result{
		Score:     [2]int{m.Match.Score[m.Seat], m.Match.Score[m.Seat.Other()]},
		Tally:     m.Match.Tally(m.Seat),
		Abandoned: (m.Quit != nil || m.Ruling != nil) && !m.Over(),
	}
	if r.Abandoned {
		r.Left = m.leaver()
	}
	if m.Len() > 0 {
		r.Terms = m.Terms()
	} else if m.Origin != nil {
		r.Terms = m.Origin.Terms
	}
	return r
}

// leaver returns who has forfeited a match that ended unplayed, if anyone has.
func (m *Match) leaver() Side {
	switch {
	case m.Ruling != nil && (m.Ruling.Verdict == packet.Annulled || m.Origin == nil):
		return ""
	case m.Ruling != nil && m.Ruling.Winner == m.Paired(m.Seat):
		return Them
	case m.Ruling != nil:
		return Us
	case !m.Begun() || m.Len() == 2 && m.Quit.Prev == m.Packets[0].Hash:
		return "" // an invitation may be withdrawn while its acceptance is in the mail
	}
	return m.sideOf(m.Quit)
}

// sideOf returns who signed a packet, once our side has written one.
func (m *Match) sideOf(p *packet.Packet) Side {
	if p.Key == m.Packets[m.Seat].Key {
		return Us
	}
	return Them
}

// recallLeaver completes a tombstone from before it was noted who left.
// Deleting marks the whole log as seen, and only our own quit is a farewell.
func (m *Match) recallLeaver() {
	if !m.Remains.Abandoned || m.Remains.Left != "" || m.Seen < 2 {
		return
	}
	if slices.ContainsFunc(m.Farewell, func(p *packet.Packet) bool { return p.Kind == packet.Quit }) {
		m.Remains.Left = Us
	} else if m.Seen > 2 {
		m.Remains.Left = Them
	}
}

// Listed reports whether a match belongs in lists, which keep a finished one for a while.
func (s *Summary) Listed(now time.Time, keep time.Duration) bool {
	return s.Unsent > 0 || !s.Deleted && !s.Dormant && (s.State != Over || s.Gap || s.Unread || now.Sub(s.Changed) < keep)
}

// summaryLine is the JSON of a match file's second line. It holds the heading
// and a tombstone's result, and caches the rest.
type summaryLine struct {
	ID        packet.ID    `json:"id"`
	Opponent  Opponent     `json:"opponent"`
	Computer  bool         `json:"computer,omitzero"`
	Holders   Holders      `json:"holders,omitzero"` // unless the owner plays a remote ldb or the computer
	Changed   time.Time    `json:"changed"`
	Trouble   string       `json:"trouble,omitzero"`
	Rematch   bool         `json:"rematch,omitzero"`
	Orders    Orders       `json:"orders,omitzero"`
	Club      Dealer       `json:"club,omitzero"`
	State     State        `json:"state"`
	Terms     packet.Terms `json:"terms,omitzero"`
	Score     [2]int       `json:"score"`
	Tally     match.Tally  `json:"tally,omitzero"`
	Packets   int          `json:"packets,omitzero"`
	Unsent    int          `json:"unsent,omitzero"`
	Unseen    bool         `json:"unseen,omitzero"`
	Untold    bool         `json:"untold,omitzero"`
	Chats     int          `json:"chats,omitzero"`
	Unread    bool         `json:"unread,omitzero"`
	Expecting time.Time    `json:"expecting,omitzero"`
	Gap       bool         `json:"gap,omitzero"`
	Abandoned bool         `json:"abandoned,omitzero"`
	Left      Side         `json:"left,omitzero"`
	Deleted   bool         `json:"deleted,omitzero"`
	Dormant   bool         `json:"dormant,omitzero"`
	Guest     GuestSummary `json:"guest,omitzero"`
}

func newSummaryLine(s Summary) summaryLine {
	l := summaryLine{
		ID: s.ID, Opponent: s.Opponent, Computer: s.Holders.Theirs == Computer,
		Changed: s.Changed, Trouble: s.Trouble, Rematch: s.Rematch, Orders: s.Orders, Club: s.Club,
		Terms: s.Terms, Score: s.Score, Tally: s.Tally, Abandoned: s.Abandoned, Left: s.Left,
		State: s.State, Packets: s.Packets, Unsent: s.Unsent, Unseen: s.Unseen,
		Guest: s.Guest, Untold: s.Untold, Chats: s.Chats, Unread: s.Unread,
		Expecting: s.Expecting, Gap: s.Gap, Deleted: s.Deleted, Dormant: s.Dormant,
	}
	if s.Holders != l.holders() {
		l.Holders = s.Holders
	}
	return l
}

func (l *summaryLine) holders() Holders {
	if l.Computer {
		return cmp.Or(l.Holders, Against(Computer))
	}
	return cmp.Or(l.Holders, Against(Remote))
}

func (l *summaryLine) summary() Summary {
	return Summary{
		ID:      l.ID,
		Heading: Heading{Opponent: l.Opponent, Holders: l.holders(), Changed: l.Changed, Trouble: l.Trouble, Rematch: l.Rematch, Orders: l.Orders, Club: l.Club},
		Result:  Result{Terms: l.Terms, Score: l.Score, Tally: l.Tally, Abandoned: l.Abandoned, Left: l.Left},
		State:   l.State, Packets: l.Packets, Unsent: l.Unsent, Unseen: l.Unseen,
		Guest: l.Guest, Untold: l.Untold, Chats: l.Chats, Unread: l.Unread,
		Expecting: l.Expecting, Gap: l.Gap, Deleted: l.Deleted, Dormant: l.Dormant,
	}
}
