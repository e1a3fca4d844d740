package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

var errUnknownMatch = fault.Hint(errors.New("it belongs to a match that is not here, with someone you have not played"),
	"read the invitation first; after restoring an old backup, have your opponent run ldb -export match.ldb, and read that with ldb -read match.ldb")

// A Receipt is what a batch of packets did to one match.
type Receipt struct {
	ID       packet.ID
	Outcomes []exchange.Outcome
	Events   []Event
	Err      error // the match could not be read or saved, so nothing was
}

// Receive applies packets to their matches. Replies wait in the outbox.
func (c *Client) Receive(batch []*packet.Packet) []Receipt {
	var receipts []Receipt
	var strangers lobby
	for _, packets := range exchange.ByMatch(batch) {
		r := Receipt{ID: packets[0].Match}
		err := c.locked(func(t *tx) error {
			if r.ID == (packet.ID{}) {
				return t.receiveReports(&r, packets)
			}
			return t.receive(&r, packets, &strangers)
		})
		if err != nil {
			r = Receipt{ID: r.ID, Err: err}
		}
		receipts = append(receipts, r)
	}
	return receipts
}

func (t *tx) receive(r *Receipt, batch []*packet.Packet, strangers *lobby) error {
	m, err := t.store.Load(r.ID)
	isNew := errors.Is(err, store.ErrNotFound)
	if isNew {
		m, err = t.adopt(batch, strangers)
		if err != nil {
			for _, p := range batch {
				r.Outcomes = append(r.Outcomes, stray(p, t.me.Key(), err))
			}
			return nil
		}
	} else if err != nil {
		return err
	}
	if m.Holders.AllHere() { // so any packet is a copy of our own, or a stranger's
		for _, p := range batch {
			r.Outcomes = append(r.Outcomes, local(m, p))
		}
		return nil
	}
	before, handled, aside := m.Packets, len(m.Handled), len(m.Aside)
	if m.Len() == 0 && m.Origin == nil {
		t.seat(m, batch)
	}
	batch, fromClub := splitOffClub(m, batch)
	followClub(m, fromClub, t.now)
	batch, refused := t.unconsented(m, batch)
	outcomes, err := m.Receive(t.player(m), t.expectedKey(m), batch, t.now)
	if err != nil {
		return err
	}
	clubs, timed := heedClub(m, fromClub)
	r.Outcomes = slices.Concat(outcomes, refused, clubs)
	if isNew && m.Origin != nil {
		r.Outcomes[slices.IndexFunc(r.Outcomes, func(o exchange.Outcome) bool { return o.Packet == m.Origin })].Fate = exchange.Applied
	}
	had := exchange.Shared(before, m.Packets)
	forked := len(m.Aside) != aside || had < len(before)
	applied := forked || slices.ContainsFunc(r.Outcomes, func(o exchange.Outcome) bool { return o.Fate.ChangesLog() })
	heard := slices.ContainsFunc(r.Outcomes, func(o exchange.Outcome) bool { return o.Fate == exchange.Heard })
	if !applied && !heard && !timed && len(m.Handled) == handled {
		return nil // duplicates and bad packets leave no trace
	}
	if forked {
		noteFork(m, before, r.Outcomes)
	}
	if applied {
		if err := t.advance(m, r.Outcomes, had); err != nil {
			return err
		}
		r.Events = progress(m, had, len(before))
	}
	r.Events = append(r.Events, t.remarks(m, r.Outcomes)...)
	return t.commit(m)
}

// stray judges a packet for a match that we will not take on.
func stray(p *packet.Packet, me packet.Key, why error) exchange.Outcome {
	if p.Key == me && !p.Kind.Chained() {
		return exchange.Outcome{Packet: p, Fate: exchange.Duplicate}
	}
	return exchange.Outcome{Packet: p, Fate: exchange.Rejected, Reason: why}
}

// local judges a packet for a match that takes none from outside.
func local(m *store.Match, p *packet.Packet) exchange.Outcome {
	if m.Holds(p.Hash) || m.Deleted || m.Quit != nil && m.Quit.Hash == p.Hash {
		return exchange.Outcome{Packet: p, Fate: exchange.Duplicate}
	}
	return exchange.Outcome{Packet: p, Fate: exchange.Rejected, Reason: fmt.Errorf("the other side of that match is played by a %s, not by an ldb", m.Holders.Theirs)}
}

// adopt makes a record for packets of a match that we do not hold.
func (t *tx) adopt(batch []*packet.Packet, strangers *lobby) (*store.Match, error) {
	p, me := batch[0], t.me.Key()
	m := &store.Match{Heading: store.Heading{Holders: store.Against(store.Remote), Changed: t.now}}
	m.ID = p.Match
	switch {
	case p.Kind == packet.Pairing:
		return m, t.adoptPairing(m, p)
	case opens(p) && p.Key == me: // from another machine, or from before a restore
		m.Opponent, m.MyAddress = store.Opponent{Address: p.To, Key: p.ToKey}, p.From
		m.Elsewhere = t.policy.CopySelf && p.ToKey == packet.Key{}
		return m, nil
	case opens(p), p.Kind == packet.RemoteStart && p.Key != me:
		if t.people.ByKey(p.Key) == nil && !slices.ContainsFunc(batch, func(p *packet.Packet) bool { return p.Key == me }) {
			if err := strangers.admit(t, p); err != nil {
				return nil, err
			}
		}
		m.Opponent = store.Opponent{Address: p.From, Key: p.Key}
	default:
		i := slices.IndexFunc(batch, func(p *packet.Packet) bool { return t.people.ByKey(p.Key) != nil })
		if i < 0 {
			return nil, errUnknownMatch
		}
		m.Opponent.Key = batch[i].Key
	}
	if p.Kind == packet.RemoteStart {
		m.Origin, m.Colors, m.Direction = p, p.Colors, p.Direction
		m.Opponent = store.Opponent{Address: p.Invitee}
		if person := t.people.ByAddress(p.Invitee); person != nil {
			m.Opponent = person.Opponent
		}
	} else if person := t.people.ByKey(m.Opponent.Key); person != nil {
		m.Opponent = person.Opponent
	}
	m.MyAddress = cmp.Or(t.myAddressFor(t.people.Of(m.Opponent)), p.To)
	if m.MyAddress == "" {
		return nil, fault.Hint(ErrNoAddress, "set myaddr in "+t.policy.Path)
	}
	return m, nil
}

// opens reports whether a packet is a sound invitation.
func opens(p *packet.Packet) bool { return new(exchange.Log).Append(p) == nil }

// unconsented removes what a stranger says beyond the invitation. It would count
// as a gap, and make us write to an address of their choosing.
func (t *tx) unconsented(m *store.Match, batch []*packet.Packet) (rest []*packet.Packet, refused []exchange.Outcome) {
	if m.Begun() || m.Deleted || m.Seat == 0 || m.Club != (store.Dealer{}) || t.people.ByKey(m.Opponent.Key) != nil ||
		slices.ContainsFunc(batch, func(p *packet.Packet) bool { return p.Key == t.me.Key() }) {
		return batch, nil
	}
	for _, p := range batch {
		if p.Seq > 0 || p.Kind == packet.Chat {
			refused = append(refused, stray(p, t.me.Key(), errors.New("the invitation has not been accepted")))
		} else {
			rest = append(rest, p)
		}
	}
	return rest, refused
}

// seat works out which side of an empty log is ours.
func (t *tx) seat(m *store.Match, batch []*packet.Packet) {
	for _, p := range batch {
		if mine := p.Key == t.me.Key(); p.Kind.Chained() && (mine || p.Key == m.Opponent.Key) {
			m.Seat = match.Seat(p.Seq % 2)
			if !mine {
				m.Seat = m.Seat.Other()
			}
			return
		}
	}
}

// expectedKey returns the key that the opponent must have, or zero for any.
func (t *tx) expectedKey(m *store.Match) packet.Key {
	if person := t.people.ByAddress(m.Opponent.Address); person != nil {
		return cmp.Or(m.Opponent.Key, person.Key)
	}
	return m.Opponent.Key
}

// advance brings the notes up to date with a log that had some packets and has grown.
func (t *tx) advance(m *store.Match, outcomes []exchange.Outcome, had int) error {
	m.Changed, m.Trouble = t.now, ""
	for _, o := range outcomes {
		switch p := o.Packet; {
		case o.Fate != exchange.Applied:
		case p.Kind == packet.Quit || p.Kind == packet.Ruling:
			m.Seen = min(m.Seen, m.Len()-1)
		case p.Key == t.me.Key() && p.Kind.IsEvent() && t.policy.CopySelf:
			m.Seen = max(m.Seen, p.Seq) // whoever played this elsewhere saw what came before
		}
	}
	if had == 0 && m.Len() > 0 && m.Club == (store.Dealer{}) {
		invite := m.Packets[0]
		m.Colors, m.Direction = invite.Colors, invite.Direction
		if m.Seat == 1 {
			m.Colors, m.Direction = m.Colors.Swap(), m.Direction.Opposite()
		}
	}
	if theirs := int(m.Seat.Other()); had <= theirs && theirs < m.Len() && m.Club == (store.Dealer{}) {
		m.Opponent.Key, m.Opponent.Name = m.Packets[theirs].Key, cmp.Or(plain.Line(m.Packets[theirs].Name), m.Opponent.Name)
	}
	m.Rematch = m.Over() && m.Terms().Permanent && m.Writer() == m.Seat
	switch {
	case m.Club != store.Dealer{}:
		return t.followPairing(m)
	case had < 2 && m.Begun():
		m.Visit = store.Visit{} // an ldb has answered first
		return t.pin(m.Opponent, m.MyAddress)
	case m.State() == store.Invited && !m.Gap():
		return t.consider(m)
	}
	return nil
}
