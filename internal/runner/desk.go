package runner

import (
	"ldb/internal/client"
	"ldb/internal/guest"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

// A desk takes a player's mail from the inbox.
type desk struct{ *Runner }

// Receive implements [inbox.Desk]. A club's reports come first, since its pairings need the key that they bring.
func (d desk) Receive(batch []*packet.Packet) (receipts []client.Receipt) {
	var reports, turns []*packet.Packet
	for _, p := range exchange.Sort(batch) {
		if p.Match == (packet.ID{}) {
			reports = append(reports, p)
		} else {
			turns = append(turns, p)
		}
	}
	if len(reports) > 0 {
		receipts = append(receipts, d.Clubs.Receive(reports))
	}
	return append(receipts, d.Client.Receive(turns)...)
}

// Marked implements [inbox.Desk].
func (desk) Marked(text []byte) bool { return seal.HasToken(text) }

// Answer implements [inbox.Desk].
func (d desk) Answer(raw []byte, _ bool) (guest.Receipt, error) { return d.guests.Take(raw) }
