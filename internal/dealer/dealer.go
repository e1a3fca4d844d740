// Package dealer holds a match for two others. It checks and passes on the packets
// of a player who has ldb, signs for a guest or the computer, and ends the match by a ruling.
package dealer

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// A Dealer holds the matches of one store.
type Dealer struct{ client *client.Client }

// New returns the dealer of a client's store.
func New(c *client.Client) *Dealer { return &Dealer{client: c} }

// A Fixture is a match to be held.
type Fixture struct {
	ID    packet.ID
	Seats [2]table.Seat // with a key only if remote; a lone guest has seat 1
	Asked match.Seat    // who has not asked for this match, and so must be asked; or Nobody
	Terms packet.Terms
	Event string
}

// Open begins a match, unless that has been done.
func (d *Dealer) Open(f Fixture) error {
	return d.client.Create(f.ID, func(t *client.Tx) (err error) {
		m := t.Match
		m.Seats = f.Seats
		for seat := range match.Nobody {
			s := &m.Seats[seat]
			s.Feed.Owed = true
			if s.Signer != table.Remote {
				s.Key = t.Keys.For(m, seat).Key()
			}
		}
		first, second := m.Seats[0].Player, m.Seats[1].Player
		pairing := packet.Fields{
			Kind: packet.Pairing, Match: f.ID, Name: f.Event, Terms: f.Terms, Players: first.Name + "\n" + second.Name,
			To: first.Address, ToKey: first.Key, Invitee: second.Address, InviteeKey: second.Key,
		}
		if f.Asked != match.Nobody {
			pairing.Ask = m.Seats[f.Asked].Key
		}
		m.Origin, err = d.client.Sign(pairing)
		return err
	})
}

// update changes a match that is dealt here.
func (d *Dealer) update(id packet.ID, change func(*client.Tx) error) error {
	return d.client.Update(id, func(t *client.Tx) error {
		if !t.Match.Dealt() {
			return store.ErrNotFound
		}
		return change(t)
	})
}

// Relay checks the players' packets for one match, and keeps them to pass on.
func (d *Dealer) Relay(id packet.ID, sorted []*packet.Packet) (outcomes []exchange.Outcome, err error) {
	err = d.update(id, func(t *client.Tx) error {
		result := client.ErrUnchanged
		if log, lost := lostTurns(t.Match, sorted); lost {
			t.Match.Regain(log, t.Now)
			result = nil
		}
		for _, p := range sorted {
			o, changed := relay(t, p)
			outcomes = append(outcomes, o)
			if changed {
				result = nil
			}
		}
		return result
	})
	return outcomes, err
}

// lostTurns returns a longer log, if some packets hold one that this store signed and no longer has.
func lostTurns(m *table.Match, sorted []*packet.Packet) (exchange.Log, bool) {
	signedHere := func(p *packet.Packet) bool {
		seat, plays := m.PairedSeat(p.Key)
		return plays && m.Seats[seat].Signer != table.Remote && p.Kind.Chained() && !m.Holds(p.Hash)
	}
	if m.Ended() || !slices.ContainsFunc(sorted, signedHere) {
		return exchange.Log{}, false
	}
	log, joins := m.Joined(sorted)
	return log, joins && log.Len() > m.Len() && m.Fits(log.Packets[0])
}

// resentChats is how many of the latest messages go again with a resend.
const resentChats = 10

func relay(t *client.Tx, p *packet.Packet) (o exchange.Outcome, changed bool) {
	m := t.Match
	seat, plays := m.PairedSeat(p.Key)
	if p.Key == t.Keys.Owner.Key() || plays && m.Seats[seat].Signer != table.Remote { // a copy of our own mail
		return exchange.Outcome{Packet: p, Fate: exchange.Duplicate}, false
	} else if !plays {
		return exchange.Outcome{Packet: p, Fate: exchange.Rejected, Reason: exchange.ErrStranger}, false
	}
	o, lacks := m.Relay(p)
	switch feed := &m.Seats[seat].Feed; {
	case lacks >= 0:
		feed.Packets, feed.Owed = lacks, true
		feed.Chats = max(0, feed.Chats-resentChats)
	case o.Fate == exchange.Applied && p.Kind.Chained():
		feed.Packets, feed.Owed = m.Len(), false
		m.Moved(t.Now)
	}
	return o, lacks >= 0 || o.Fate == exchange.Applied || o.Fate == exchange.Heard
}

// Remind has a seat's turn sent again, with whatever its player may lack.
func (d *Dealer) Remind(id packet.ID, seat match.Seat) error {
	return d.update(id, func(t *client.Tx) error {
		feed := &t.Match.Seats[seat].Feed
		feed.Packets, feed.Owed = min(feed.Packets, max(0, t.Match.Len()-1)), true
		t.Match.Remind(seat)
		if t.Match.Seats[seat].Signer != table.Remote { // if it is this store that lags, the other's ldb says so
			t.Match.Seats[seat.Other()].Feed.Owed = true
		}
		return nil
	})
}

// Resend has a seat's turn sent again, because it has not arrived.
func (d *Dealer) Resend(id packet.ID, seat match.Seat) error {
	return d.update(id, func(t *client.Tx) error {
		s := &t.Match.Seats[seat]
		s.Feed.Packets, s.Feed.Owed = min(s.Feed.Packets, max(0, t.Match.Len()-1)), true
		if s.AskedByMail() {
			s.Visit.Owe(visit.ForTurn, "")
		}
		return nil
	})
}

// Readdress has a seat's mail go to another address, and be taken from there alone.
func (d *Dealer) Readdress(id packet.ID, seat match.Seat, address plain.Address) error {
	return d.update(id, func(t *client.Tx) error {
		s := &t.Match.Seats[seat]
		if err := t.KeepLanguage(address, t.Language(s.Address)); err != nil {
			return err
		}
		s.Address = address
		if s.Visit != nil {
			s.Visit.ForgetAddresses()
		}
		return nil
	})
}

// CutShort notes that a match has had more packets than its file holds.
func (d *Dealer) CutShort(id packet.ID, had int) error {
	return d.update(id, func(t *client.Tx) error {
		if had <= max(t.Match.Len(), t.Match.Had) {
			return client.ErrUnchanged
		}
		t.Match.CutShort(had)
		return nil
	})
}

// Resume lets a match go on without the turns that it lacks.
func (d *Dealer) Resume(id packet.ID) error {
	return d.update(id, func(t *client.Tx) error { return t.Act(0, table.Action{Verb: table.Resume}) })
}

// A Ruling is how a match has ended.
type Ruling struct {
	Verdict packet.Verdict
	Winner  match.Seat // or Nobody
	Words   string
	Silent  [2]bool // a player who must get no more mail
}

// Rule ends a match, and has both players told.
func (d *Dealer) Rule(id packet.ID, r Ruling) error {
	return d.update(id, func(t *client.Tx) (err error) {
		m, old := t.Match, t.Match.Ruling
		f := packet.Fields{
			Kind: packet.Ruling, Match: id, Verdict: r.Verdict, Comment: r.Words, Secret: t.Keys.Reveal(m),
		}
		if r.Winner != match.Nobody {
			f.Winner = m.Paired(r.Winner)
		}
		if old != nil && old.Verdict == f.Verdict && old.Winner == f.Winner {
			return client.ErrUnchanged
		} else if old != nil && !t.Now.After(old.Time) {
			f.Time = old.Time.Add(time.Second) // the later one counts
		}
		for seat := range match.Nobody {
			s := &m.Seats[seat]
			s.Feed.Owed = true
			s.Feed.Silenced = s.Feed.Silenced || r.Silent[seat]
			if v := s.Visit; v != nil && r.Silent[seat] && !v.Silenced() {
				v.Stop("")
			}
			if s.Visit != nil && old != nil {
				s.Visit.Reopen()
			}
		}
		m.Ruling, err = d.client.Sign(f)
		return err
	})
}
