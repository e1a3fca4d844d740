package runner

import (
	"ldb/internal/client"
	"ldb/internal/guest"
	"ldb/internal/member"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/runner/inbox"
	"ldb/internal/table"
)

// A desk takes a player's mail from the inbox.
type desk struct {
	client *client.Client
	clubs  *member.Clubs
	guests *guest.Desk
}

func (r *Runner) desk() desk { return desk{r.Client, r.Clubs, r.guests} }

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
		receipts = append(receipts, d.clubs.Receive(reports))
	}
	return append(receipts, d.client.Receive(turns)...)
}

// Marked implements [inbox.Desk].
func (desk) Marked(text []byte) bool { return seal.HasToken(text) }

// Answer implements [inbox.Desk].
func (d desk) Answer(a inbox.Arrival) (guest.Receipt, error) { return d.guests.Take(a.Raw, a.Stamp) }

// Survey implements [inbox.Desk].
func (d desk) Survey(arrivals []inbox.Arrival) ([]table.Event, error) {
	return d.guests.Survey(inbox.Marked(arrivals))
}

// Bounced implements [inbox.Desk]. A delay changes nothing, since the mail is still on its way.
func (d desk) Bounced(b inbox.Bounce) ([]table.Event, error) {
	if !b.Failed {
		return nil, nil
	}
	if b.Last == (packet.Hash{}) && len(b.Tokens) > 0 {
		id, head, err := d.guests.Asking(b.Tokens)
		if err != nil || head == (packet.Hash{}) {
			return nil, err
		}
		b.Match, b.Last = id, head
	}
	return d.client.Bounced(b.Match, b.Last, b.Reason)
}
