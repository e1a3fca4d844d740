package dealer

import (
	"slices"
	"time"

	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Times are what a player is told of the clocks.
type Times struct {
	Deadline  time.Time     // of the player's turn, if it is their turn
	LastCall  bool          // no further reminder comes before it
	Allowance time.Duration // of the opponent's
}

// Owes reports whether a seat must be sent mail, of either kind.
func Owes(m *table.Match, seat match.Seat) bool {
	s := &m.Seats[seat]
	if s.Signer != table.Remote {
		return m.Owes(seat)
	}
	return !s.Feed.Silenced && (s.Feed.Owed || s.Feed.Packets < m.Len() || len(m.Unfed(seat)) > 0)
}

// Parcel returns what must be sent to one seat: packets for an ldb, and none for a guest.
func (d *Dealer) Parcel(id packet.ID, seat match.Seat, times Times) (table.Mail, error) {
	s, err := d.client.Inspect(id)
	if err != nil {
		return table.Mail{}, err
	}
	m := s.Match
	mail, err := s.MailTo(seat)
	mail.Automatic = true
	mail.Deadline, mail.LastCall = times.Deadline, times.LastCall
	if err != nil || m.Seats[seat].AskedByMail() {
		return mail, err
	}
	last := m.Ruling
	if last == nil {
		last, err = d.client.Sign(packet.Fields{
			Kind: packet.Clock, Match: id, Prev: m.Head(), Deadline: times.Deadline, Allowance: times.Allowance,
		})
	}
	// The pairing comes first until the player has shown, by writing, that it has arrived.
	sent := min(m.Seats[seat].Feed.Packets, m.Len())
	if sent == 0 || m.Len() <= int(seat) {
		mail.Packets, sent = []*packet.Packet{m.Origin}, 0
	}
	mail.Packets = slices.Concat(mail.Packets, m.Packets[sent:], m.Unfed(seat))
	if m.Quit != nil {
		mail.Packets = append(mail.Packets, m.Quit)
	}
	mail.Packets = append(mail.Packets, last)
	return mail, err
}

// Fed notes that a parcel of packets has gone, or never will.
func (d *Dealer) Fed(mail table.Mail) error {
	return d.update(mail.Match.ID, func(t *client.Tx) error {
		feed := &t.Match.Seats[mail.Reader].Feed
		*feed = table.Feed{Packets: mail.Match.Len(), Chats: len(mail.Match.Chats), Silenced: feed.Silenced}
		return nil
	})
}
