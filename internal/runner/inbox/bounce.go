package inbox

import (
	"cmp"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/mail/mailbox"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/store"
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
		if b.Failed || b.Delayed {
			ours = append(ours, b)
		}
	}
	return ours
}

// A Bounce is a report that a mail of ours has not arrived, with whatever tells which.
type Bounce struct {
	*mailbox.Bounce
	Match  packet.ID   // zero if only a token names it
	Last   packet.Hash // of the mail's packets, or of the log
	Tokens []seal.Token
	Digest mailbox.Digest
}

func (in *intake) bounced(b bounce) {
	ours := Bounce{Bounce: b.Bounce, Tokens: slices.Collect(seal.Tokens(b.Text)), Digest: mailbox.DigestOf(b.Text)}
	for _, p := range b.packets {
		ours.Match, ours.Last = p.Match, p.Hash
	}
	for _, text := range b.MessageIDs {
		if id, hash, ok := letter.ParseMessageID(text); ok {
			ours.Match, ours.Last = id, hash
		}
	}
	ours.Match = cmp.Or(ours.Match, letter.ThreadIn(b.Text)) // some providers rewrite the Message-ID
	if ours.Match == (packet.ID{}) && len(ours.Tokens) == 0 {
		return
	}
	b.source.Packets++
	if b.source.Once && !in.firstTime(ours.Digest) {
		return
	}
	events, err := in.desk.Bounced(ours)
	if err != nil {
		b.source.unsaved = !store.IsMatchDamage(err) || b.source.unsaved // a timeout finds the loss later
		in.report.Problems = append(in.report.Problems, fault.Later(err))
	}
	in.tell(events)
}
