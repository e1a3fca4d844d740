package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

// MailTo returns an empty mail to a seat, with the addresses by which it goes.
func (s *Snapshot) MailTo(reader match.Seat) (table.Mail, error) {
	m, to := s.Match, &s.Match.Seats[reader]
	mail := table.Mail{Match: m, Keys: s.Keys, Reader: reader, From: s.home().Address, To: to.MailAddress()}
	if m.Dealt() || store.IsStandIn(mail.From) {
		mail.From = cmp.Or(s.client.myAddressFor(nil), mail.From)
	}
	if to.Relay != nil && m.TurnOf(reader) {
		mail.Deadline = to.Relay.Deadline
	}
	if to.Visit != nil {
		mail.Language = s.Language(mail.To)
	}
	if to.AskedByMail() {
		return mail, nil
	}
	if person := s.people.ByKey(to.Key); person != nil {
		mail.To = person.Address
	}
	if relay := m.Seats[reader.Other()].Relay; relay != nil {
		mail.To = relay.Address
	}
	if store.IsStandIn(mail.To) {
		err := fmt.Errorf("%s (%s) has no mail address, so the move waits for your next live link",
			to.Called(), m.ID.Short())
		return mail, fault.Hint(fault.Later(err), "to go on by mail, put the address in "+s.people.Path)
	}
	return mail, nil
}

// Bounced notes on a match that the owner's mail came back, unless the opponent has answered since.
func (c *Client) Bounced(id packet.ID, last packet.Hash, reason string) (events []table.Event, err error) {
	err = c.Update(id, func(t *Tx) error {
		if !unanswered(t.Match, last) {
			return ErrUnchanged
		}
		t.away().Trouble = reason
		events = []table.Event{{Kind: table.Bounced, Match: id}}
		return nil
	})
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	return events, nil
}

// unanswered reports whether a packet of the owner's could still be awaited.
func unanswered(m *table.Match, h packet.Hash) bool {
	isChat := slices.ContainsFunc(m.Chats, func(p *packet.Packet) bool { return p.Hash == h })
	return isChat || !m.Deleted && !m.TurnOf(m.Home()) && (h == m.Head() || !m.Holds(h))
}
