package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// A Mail is a letter of an outbox, with its addresses and the match that it is
// about. One for a guest has no packets.
type Mail struct {
	exchange.Bundle
	From, To plain.Address
	Record   *exchange.Record
	Guest    *GuestMail       // if the reader is a guest, or may become one
	Deadline time.Time        // of the reader's turn, in a club
	Copy     []*packet.Packet // for our other machines, once it has gone
}

// Outbox returns a match's letters, in the order in which they must go.
func (c *Client) Outbox(id packet.ID) ([]Mail, error) {
	m, err := c.store.Load(id)
	if err != nil {
		return nil, err
	}
	people, err := c.store.People()
	if err != nil {
		return nil, fault.Later(err)
	}
	from, to := m.MyAddress, m.Opponent.Address
	if store.IsStandIn(from) {
		from = cmp.Or(c.myAddressFor(nil), from)
	}
	if person := people.ByKey(m.Opponent.Key); person != nil {
		to = person.Address
	}
	to = cmp.Or(m.Club.Address, to)
	if store.IsStandIn(to) && len(m.Outbox) > 0 {
		err := fmt.Errorf("%s (%s) has no mail address, so the move waits for your next live link", m.Opponent.Called(), id.Short())
		return nil, fault.Hint(fault.Later(err), "to go on by mail, put the address in "+people.Path)
	}
	var mails []Mail
	guest, err := c.guestMail(m)
	if err != nil {
		return nil, fault.Later(err)
	}
	for _, letter := range m.Outbox {
		mails = append(mails, Mail{Bundle: letter, From: from, To: to, Record: &m.Record, Guest: guest, Copy: c.copyOf(m, letter)})
	}
	if guest != nil && m.Visit.Due != (store.Due{}) {
		mails = append(mails, Mail{From: from, To: to, Record: &m.Record, Guest: guest})
	}
	return mails, nil
}

// copyOf returns what our other machines need to know of a letter: a new packet of
// ours, with the one that it answers.
func (c *Client) copyOf(m *store.Match, l exchange.Bundle) []*packet.Packet {
	last := l.Packets[len(l.Packets)-1]
	switch {
	case !c.policy.CopySelf || m.Holders.Theirs != store.Remote || last.Key == m.Opponent.Key:
		return nil
	case last.Kind == packet.Chat || last.Kind == packet.Quit:
		return l.Packets
	case last.Kind.Chained() && len(l.Packets) == 1 && m.Holds(last.Hash):
		return m.Packets[max(last.Seq-1, 0) : last.Seq+1]
	}
	return nil
}

// Mailed takes a letter out of its outbox. refusal is why it will never arrive, if it will not.
func (c *Client) Mailed(mail Mail, refusal string) error {
	return c.update(mail.Record.ID, func(t *tx, m *store.Match) error {
		m.Face(mail.Record.Seat.Other())
		m.Outbox = slices.DeleteFunc(m.Outbox, mail.Same)
		if len(mail.Packets) == 0 {
			mailedToGuest(m, mail.Guest)
		}
		if t.now.After(m.Nudged) && !mail.IsChat() {
			m.Nudged = t.now // a timeout counts from when the mail left
		}
		m.Trouble = cmp.Or(refusal, m.Trouble)
		return nil
	})
}

// Bounced notes on a match that our mail came back, unless the opponent has answered since.
func (c *Client) Bounced(id packet.ID, last packet.Hash, reason string) ([]Event, error) {
	m, err := c.store.Load(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && !unanswered(&m.Record, last) {
		return nil, nil
	}
	err = c.update(id, func(_ *tx, m *store.Match) error {
		m.Trouble = reason
		return nil
	})
	if err != nil {
		return nil, err
	}
	return []Event{{Kind: Bounced, Match: id}}, nil
}

// unanswered reports whether a packet of ours could still be awaited.
func unanswered(r *exchange.Record, h packet.Hash) bool {
	isChat := slices.ContainsFunc(r.Chats, func(p *packet.Packet) bool { return p.Hash == h })
	return isChat || !r.Deleted && !r.MyTurn() && (h == r.Head() || !r.Holds(h))
}
