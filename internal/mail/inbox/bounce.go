package inbox

import (
	"fmt"
	"slices"

	"ldb/internal/mail/mailbox"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/letter"
)

type bounce struct {
	origin
	*mailbox.Bounce
	packets []*packet.Packet
}

// sortBounces returns the reports on our own mail. Mail that only looked like
// one, as an opponent's robot may send, joins the batch.
func (in *intake) sortBounces() (ours []bounce) {
	for _, b := range in.bounces {
		mine := len(b.packets) == 0
		if !mine {
			identity, _ := in.client.Identity() // if this fails, so will saving
			mine = identity.Signing != nil && slices.ContainsFunc(b.packets, func(p *packet.Packet) bool {
				return p.Key == identity.Key()
			})
		}
		if !mine {
			in.add(b.origin, b.packets)
			continue
		}
		b.source.keep = true
		if b.Failed {
			ours = append(ours, b)
		}
	}
	return ours
}

func (in *intake) bounced(b bounce) {
	var id packet.ID
	var last packet.Hash
	for _, p := range b.packets {
		id, last = p.Match, p.Hash
	}
	for _, text := range b.MessageIDs {
		if inID, hash, ok := letter.ParseMessageID(text); ok {
			id, last = inID, hash
		}
	}
	if id == (packet.ID{}) {
		return
	}
	b.source.Packets++
	if b.source.Once && !in.firstTime(mailbox.DigestOf(fmt.Append(last[:], b.MessageIDs))) {
		return
	}
	events, err := in.client.Bounced(id, last, b.Reason)
	if err != nil {
		b.source.unsaved = !store.IsMatchDamage(err) || b.source.unsaved // a timeout finds the loss later
		in.report.Problems = append(in.report.Problems, fault.Later(err))
	}
	in.tell(events)
}
