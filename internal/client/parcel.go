package client

import (
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// Times are what a club tells a player of the clocks.
type Times struct {
	Deadline  time.Time     // of the player's turn, if it is their turn
	Allowance time.Duration // of the opponent's
}

func hasParcel(m *store.Match, seat match.Seat) bool {
	d := m.Hosting.Delivery[seat]
	return d.Owed || d.Packets < m.Len() || len(chatsFor(m, seat)) > 0
}

func chatsFor(m *store.Match, seat match.Seat) []*packet.Packet {
	fresh := slices.Clone(m.Chats[min(m.Hosting.Delivery[seat].Chats, len(m.Chats)):])
	return slices.DeleteFunc(fresh, func(p *packet.Packet) bool { return p.Key == m.Paired(seat) })
}

// Parcel returns what a club must send to one seat of a match: a guest's mail, or a remote player's packets.
func (c *Client) Parcel(id packet.ID, seat match.Seat, times Times) (mail Mail, err error) {
	m, err := c.store.Load(id)
	if err != nil {
		return mail, err
	}
	t, err := c.begin()
	if err != nil {
		return mail, err
	}
	m.Face(seat)
	mail = Mail{From: t.myAddressFor(nil), To: m.Opponent.Address, Record: &m.Record}
	mail.Automatic, mail.Deadline = true, times.Deadline
	if m.Holder(seat) == store.Guest {
		mail.Guest, err = c.guestMail(m)
		return mail, err
	}
	last := m.Ruling
	if last == nil {
		last, err = t.signAsClub(packet.Fields{Kind: packet.Clock, Match: id, Prev: m.Head(), Deadline: times.Deadline, Allowance: times.Allowance})
	}
	// The pairing comes first until the player has shown, by writing, that it has arrived.
	sent := min(m.Hosting.Delivery[seat].Packets, m.Len())
	if sent == 0 || m.Len() <= int(seat) {
		mail.Packets, sent = []*packet.Packet{m.Origin}, 0
	}
	mail.Packets = slices.Concat(mail.Packets, m.Packets[sent:], chatsFor(m, seat))
	if m.Quit != nil {
		mail.Packets = append(mail.Packets, m.Quit)
	}
	mail.Packets = append(mail.Packets, last)
	return mail, err
}

// Delivered notes that a parcel has gone, or never will.
func (c *Client) Delivered(mail Mail) error {
	if mail.Guest != nil {
		return c.Mailed(mail, "")
	}
	return c.update(mail.Record.ID, func(_ *tx, m *store.Match) error {
		m.Hosting.Delivery[mail.Record.Seat.Other()] = store.Delivery{Packets: mail.Record.Len(), Chats: len(mail.Record.Chats)}
		return nil
	})
}
