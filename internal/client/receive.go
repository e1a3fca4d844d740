package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Receipt is what a batch of packets did to one match.
type Receipt struct {
	ID       packet.ID
	Outcomes []exchange.Outcome
	Events   []table.Event
	Err      error // the match could not be read or saved, so nothing was
}

// Receive applies packets to their matches. Replies wait in the outbox.
func (c *Client) Receive(batch []*packet.Packet) []Receipt {
	var receipts []Receipt
	var strangers lobby
	for _, packets := range exchange.ByMatch(batch) {
		r := Receipt{ID: packets[0].Match}
		err := c.locked(func(t *Tx) error {
			err := t.Also(r.ID, func(t *Tx) error { return t.receive(&r, packets) })
			if errors.Is(err, store.ErrNotFound) {
				return t.blank(r.ID).run(func(t *Tx) error { return t.receiveNew(&r, packets, &strangers) })
			}
			return err
		})
		if err != nil {
			r = Receipt{ID: r.ID, Err: err}
		}
		receipts = append(receipts, r)
	}
	return receipts
}

func (t *Tx) receiveNew(r *Receipt, batch []*packet.Packet, strangers *lobby) error {
	if err := t.adopt(batch, strangers); err != nil {
		for _, p := range batch {
			r.Outcomes = append(r.Outcomes, stray(p, t.me(), err))
		}
		return ErrUnchanged
	}
	return t.receive(r, batch, t.Match.Origin)
}

// receive takes in one match's packets. Any that are adopted have just made the match.
func (t *Tx) receive(r *Receipt, batch []*packet.Packet, adopted ...*packet.Packet) error {
	m := t.Match
	if !m.BetweenLDBs() {
		for _, p := range batch {
			r.Outcomes = append(r.Outcomes, t.judgeLocal(p))
		}
		return ErrUnchanged
	}
	before, handled, aside, claimed := m.Packets, len(m.Handled), len(m.Aside), m.Claimed()
	if m.Proposal() == nil && !m.Deleted {
		t.takeSeat(batch)
	}
	batch, relays := t.splitOffRelay(batch)
	batch, refused := t.unconsented(batch)
	outcomes, err := m.Receive(t.owner(), t.expectedKey(), batch, t.Now)
	if err != nil {
		return err
	}
	heeded, timed := t.heedRelay(relays)
	r.Outcomes = slices.Concat(outcomes, refused, heeded)

	had := exchange.Shared(before, m.Packets)
	forked := len(m.Aside) != aside || had < len(before)
	applied, heard := forked, false
	for i := range r.Outcomes {
		o := &r.Outcomes[i]
		if slices.Contains(adopted, o.Packet) {
			o.Fate = exchange.Applied
		}
		applied = applied || o.Fate.ChangesLog()
		heard = heard || o.Fate == exchange.Heard
	}
	if !applied && !heard && !timed && len(m.Handled) == handled {
		return ErrUnchanged // duplicates and bad packets leave no trace
	}
	if claimed && !m.Claimed() {
		t.home().Notice = table.ClaimLifted
	}
	if forked {
		m.NoteFork(t.View(m.Home()).Viewpoint, before, r.Outcomes)
	}
	if applied {
		if err := t.advance(r.Outcomes, had); err != nil {
			return err
		}
		r.Events = m.Progress(had, len(before))
	}
	r.Events = append(r.Events, t.remarks(r.Outcomes)...)
	return nil
}

// judgeLocal judges a packet for a match that takes none from outside: it is a copy of our own, or a stranger's.
func (t *Tx) judgeLocal(p *packet.Packet) exchange.Outcome {
	if m := t.Match; m.Holds(p.Hash) || m.Deleted || m.Quit != nil && m.Quit.Hash == p.Hash {
		return exchange.Outcome{Packet: p, Fate: exchange.Duplicate}
	}
	why := fmt.Errorf("the other side of that match is played by a %s, not by an ldb", t.away().Signer)
	return exchange.Outcome{Packet: p, Fate: exchange.Rejected, Reason: why}
}

// expectedKey returns the key that the opponent must have, or zero for any.
func (t *Tx) expectedKey() packet.Key {
	if person := t.people.ByAddress(t.away().Address); person != nil {
		return cmp.Or(t.away().Key, person.Key)
	}
	return t.away().Key
}

// advance brings the seats up to date with a log that had some packets and has grown.
func (t *Tx) advance(outcomes []exchange.Outcome, had int) error {
	m, home, away := t.Match, t.home(), t.away()
	m.Moved(t.Now)
	away.Trouble = ""
	for _, o := range outcomes {
		switch p := o.Packet; {
		case o.Fate != exchange.Applied:
		case p.Kind.Abandons() || p.Kind == packet.Ruling:
			m.MakeNews(m.Home())
		case p.Key == t.me() && p.Kind.IsEvent() && t.client.policy.CopySelf:
			home.Seen = max(home.Seen, p.Seq) // whoever played this elsewhere saw what came before
		}
	}
	if m.IsPaired() {
		return t.followPairing()
	}
	if had == 0 && m.Len() > 0 {
		home.Display.Colors = m.Packets[0].Colors
		if m.Home() == 1 {
			home.Display.Colors = home.Display.Colors.Swap()
		}
	}
	if first := int(m.Home().Other()); had <= first && first < m.Len() {
		away.Key = m.Packets[first].Key
		away.Name = cmp.Or(plain.Line(m.Packets[first].Name), away.Name)
	}
	switch {
	case m.BegunSince(had):
		return t.pin(away.Player, home.Address)
	case m.StateOf(m.Home()) == table.Invited && !m.Gap():
		return t.consider()
	}
	return nil
}

// remarks tells what the opponent has said or asked for.
func (t *Tx) remarks(outcomes []exchange.Outcome) (events []table.Event) {
	id := t.Match.ID
	for _, o := range outcomes {
		if o.Fate == exchange.Heard && o.Packet.Key != t.me() {
			events = append(events, table.Event{Kind: table.Said, Match: id, Text: plain.Lines(o.Packet.Comment)})
		}
	}
	if slices.ContainsFunc(outcomes, func(o exchange.Outcome) bool { return o.Fate == exchange.Answered }) {
		events = append(events, table.Event{Kind: table.Asked, Match: id})
	}
	return events
}
