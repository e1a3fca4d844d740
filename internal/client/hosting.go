package client

import (
	"cmp"
	"errors"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// A Seating is one player of a club's match.
type Seating struct {
	store.Opponent // with a key only if remote
	Holder         store.Holder
	Asked          bool // has not asked for this match, and so must be asked
}

// A Fixture is a match that a club has paired. A lone guest has seat 1.
type Fixture struct {
	ID     packet.ID
	Seats  [2]Seating
	Terms  packet.Terms
	Event  string
	Level  int  // of the computer, if it plays
	Manual bool // guests are asked about the cube
}

// signAsClub signs a packet of the store's own.
func (t *tx) signAsClub(f packet.Fields) (*packet.Packet, error) {
	t.me.Address = t.myAddressFor(nil)
	return t.me.Sign(f, t.now)
}

// Sign signs a packet that belongs to no match.
func (c *Client) Sign(f packet.Fields) (*packet.Packet, error) {
	t, err := c.begin()
	if err != nil {
		return nil, err
	}
	return t.signAsClub(f)
}

// Host begins a club's match, unless that has been done.
func (c *Client) Host(f Fixture) error {
	return c.locked(func(t *tx) error {
		if _, err := t.store.Load(f.ID); !errors.Is(err, store.ErrNotFound) {
			return err
		}
		m := &store.Match{Heading: store.Heading{Holders: store.Holders{Ours: f.Seats[0].Holder, Theirs: f.Seats[1].Holder}, Changed: t.now}}
		m.ID, m.Level, m.Hosting = f.ID, f.Level, &store.Hosting{}
		order := packet.Fields{Kind: packet.Pairing, Match: f.ID, Name: f.Event, Terms: f.Terms, Players: f.Seats[0].Name + "\n" + f.Seats[1].Name}
		for i := range f.Seats {
			s, seat := &f.Seats[i], match.Seat(i)
			if s.Holder != store.Remote {
				s.Key = t.playerAt(m, seat).Key()
			}
			if s.Asked {
				order.Ask = s.Key
			}
			m.VisitOf(seat).Manual, m.Hosting.Delivery[seat].Owed = f.Manual, true
		}
		m.Hosting.Player, m.MyAddress, m.Opponent = f.Seats[0].Opponent, f.Seats[0].Address, f.Seats[1].Opponent
		order.To, order.ToKey, order.Invitee, order.InviteeKey = f.Seats[0].Address, f.Seats[0].Key, f.Seats[1].Address, f.Seats[1].Key
		var err error
		if m.Origin, err = t.signAsClub(order); err != nil {
			return err
		}
		return t.commit(m)
	})
}

// updateHosted changes a club's match, and commits.
func (c *Client) updateHosted(id packet.ID, change func(*tx, *store.Match) (changed bool, err error)) error {
	return c.locked(func(t *tx) error {
		m, err := t.store.Load(id)
		if err != nil {
			return err
		}
		if !m.Hosted() {
			return store.ErrNotFound
		}
		if changed, err := change(t, m); err != nil || !changed {
			return err
		}
		return t.commit(m)
	})
}

// Relay checks the players' packets for one of a club's matches, and keeps them to pass on.
func (c *Client) Relay(id packet.ID, sorted []*packet.Packet) (outcomes []exchange.Outcome, err error) {
	err = c.updateHosted(id, func(t *tx, m *store.Match) (changed bool, err error) {
		for _, p := range sorted {
			seat, plays := m.PairedSeat(p.Key)
			if p.Key == t.me.Key() || plays && m.Holder(seat) != store.Remote { // a copy of our own mail
				outcomes = append(outcomes, exchange.Outcome{Packet: p, Fate: exchange.Duplicate})
				continue
			} else if !plays {
				outcomes = append(outcomes, exchange.Outcome{Packet: p, Fate: exchange.Rejected, Reason: exchange.ErrStranger})
				continue
			}
			o, lacks := m.Relay(p)
			switch d := &m.Hosting.Delivery[seat]; {
			case lacks >= 0:
				*d = store.Delivery{Packets: lacks, Chats: max(0, d.Chats-resentChats), Owed: true}
			case o.Fate == exchange.Applied && p.Kind.Chained():
				d.Packets, d.Owed, m.Changed = m.Len(), false, t.now
			}
			outcomes = append(outcomes, o)
			changed = changed || lacks >= 0 || o.Fate == exchange.Applied || o.Fate == exchange.Heard
		}
		return changed, nil
	})
	return outcomes, err
}

// resentChats is how many of the latest messages go again with a resend.
const resentChats = 10

// Remind has a seat's turn sent again, with whatever its player may lack.
func (c *Client) Remind(id packet.ID, seat match.Seat) error {
	return c.updateHosted(id, func(_ *tx, m *store.Match) (bool, error) {
		d := &m.Hosting.Delivery[seat]
		d.Packets, d.Owed = min(d.Packets, max(0, m.Len()-1)), true
		if m.Holder(seat) == store.Guest {
			m.VisitOf(seat).Owe(store.ForReminder, "")
		}
		return true, nil
	})
}

// A Judgement is how a club's match has ended.
type Judgement struct {
	Verdict packet.Verdict
	Winner  match.Seat // or Nobody
	Words   string
	Silent  [2]bool // a player who must get no more mail
}

// Rule ends a club's match, and has both players told.
func (c *Client) Rule(id packet.ID, j Judgement) error {
	return c.updateHosted(id, func(t *tx, m *store.Match) (changed bool, err error) {
		f := packet.Fields{Kind: packet.Ruling, Match: id, Verdict: j.Verdict, Comment: j.Words, Secret: t.reveal(m)}
		if j.Winner != match.Nobody {
			f.Winner = m.Paired(j.Winner)
		}
		old := m.Ruling
		if old != nil && old.Verdict == f.Verdict && old.Winner == f.Winner {
			return false, nil
		} else if old != nil && !t.now.After(old.Time) {
			t.now = old.Time.Add(time.Second) // the later one counts
		}
		for seat := range match.Nobody {
			visit := m.VisitOf(seat)
			visit.Silenced, visit.Closed = visit.Silenced || j.Silent[seat], visit.Closed && old == nil
			m.Hosting.Delivery[seat].Owed = true
		}
		m.Ruling, err = t.signAsClub(f)
		return true, err
	})
}

// Shelve moves a finished match out of the way.
func (c *Client) Shelve(id packet.ID) error {
	return c.store.Lock(func() error { return c.store.Archive(id) })
}

// Progress is how far a club's match has got. Pairs are by seat.
type Progress struct {
	Packets  int     `json:"packets,omitzero"`
	Score    [2]int  `json:"score,omitzero"`
	Acted    [2]bool `json:"acted,omitzero"` // has accepted, or invited
	Owes     [2]bool `json:"owes,omitzero"`  // must act next
	Held     [2]bool `json:"held,omitzero"`  // has answered from another address, which the organiser must judge
	Due      [2]bool `json:"due,omitzero"`   // must be sent mail
	Quit     [2]bool `json:"quit,omitzero"`
	Finished bool    `json:"finished,omitzero"` // over the board
}

// ProgressOf reads how far a club's match has got.
func (c *Client) ProgressOf(id packet.ID) (p Progress, err error) {
	m, err := c.store.Load(id)
	if err != nil || !m.Hosted() {
		return p, cmp.Or(err, store.ErrNotFound)
	}
	p = Progress{Packets: m.Len(), Score: m.Match.Score, Finished: m.Over()}
	for seat := range match.Nobody {
		visit := m.VisitOf(seat)
		p.Acted[seat] = m.Len() > int(seat) || visit.Agreed != nil
		p.Held[seat] = visit.Held != nil && visit.Held.Question == visit.Question.Number
		p.Owes[seat] = m.StateOf(seat).MyTurn() && m.Holder(seat).ByMail() && !p.Held[seat]
		p.Quit[seat] = m.Quit != nil && m.Quit.Key == m.Paired(seat)
		p.Due[seat] = m.Holder(seat) == store.Guest && visit.Due != store.Due{} || m.Holder(seat) == store.Remote && !visit.Silenced && hasParcel(m, seat)
	}
	return p, nil
}
