package club

import (
	"crypto/hmac"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/member/report"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A desk takes the club's mail from its inbox.
type desk struct{ *Club }

// Marked implements [inbox.Desk]: any mail may hold a command.
func (desk) Marked([]byte) bool { return true }

// Receive implements [inbox.Desk].
func (d desk) Receive(batch []*packet.Packet) (receipts []client.Receipt) {
	for _, packets := range exchange.ByMatch(batch) {
		r := client.Receipt{ID: packets[0].Match}
		r.Err = d.with(false, func() (err error) {
			r.Outcomes, err = d.takePackets(packets)
			return err
		})
		receipts = append(receipts, r)
	}
	return receipts
}

// takePackets takes those of one match, or commands.
func (c *Club) takePackets(packets []*packet.Packet) ([]exchange.Outcome, error) {
	if packets[0].Match == (packet.ID{}) {
		return c.takeCommands(packets)
	}
	return c.relay(packets)
}

func refused(p *packet.Packet, why string) exchange.Outcome {
	return exchange.Outcome{
		Packet: p, Fate: exchange.Rejected, Reason: fault.Hint(errors.New(why), "the club is unchanged"),
	}
}

func (c *Club) relay(packets []*packet.Packet) ([]exchange.Outcome, error) {
	id := packets[0].Match
	if _, missing := c.Restore.Missing[id.Short()]; missing {
		return nil, fault.ErrWait
	}
	outcomes, err := c.dealer.Relay(id, packets)
	switch {
	case err == nil:
		return outcomes, c.sync(id)
	case !errors.Is(err, store.ErrNotFound):
		return nil, err
	case c.byID[id] != nil: // its file is missing
		return nil, fault.ErrWait
	case slices.Contains(c.Restore.GivenUp, id.Short()):
		return nil, c.commit(c.aboutLost(packets[0], lostMatch)...)
	}
	// -start is an easy slip for -club.
	if p := packets[0]; p.Kind == packet.Invite && p.To.Is(c.config.MyAddress) {
		done := Handled{Digest: hex.EncodeToString(p.Hash[:8]), Written: c.notAhead(p.Time)}
		if c.has(whoOf(p.From), done.Digest, p.Time) {
			return nil, nil
		}
		return []exchange.Outcome{{Packet: p, Fate: exchange.Answered}},
			c.commit(append(c.approach(p.From, misdirected, ""), done)...)
	}
	for _, p := range packets {
		outcomes = append(outcomes, refused(p, "the club has not paired that match"))
	}
	return outcomes, nil
}

// takeCommands carries out the signed commands of members who have ldb.
func (c *Club) takeCommands(packets []*packet.Packet) (outcomes []exchange.Outcome, err error) {
	slices.SortStableFunc(packets, func(a, b *packet.Packet) int { return a.Time.Compare(b.Time) })
	var waiting error
	for _, p := range packets {
		o := exchange.Outcome{Packet: p, Fate: exchange.Answered}
		switch {
		case p.Kind != packet.Command:
			o.Fate = exchange.Duplicate // a report, ours or another club's, is never answered
		case !p.To.Is(c.config.MyAddress):
			o = refused(p, "it is for another club")
		default:
			if err := c.takeCommand(p); errors.Is(err, fault.ErrWait) {
				waiting = err
				continue
			} else if err != nil {
				return nil, err
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, waiting
}

func (c *Club) takeCommand(p *packet.Packet) error {
	from := p.From
	if invitee := c.spelling(from); c.Invited[whoOf(invitee)] {
		from = invitee
	}
	who, digest := whoOf(from), hex.EncodeToString(p.Hash[:8])
	for _, m := range c.Members {
		if m.Key == p.Key && (c.Members[who] == nil || c.Members[who].Key != p.Key) {
			who = m.Who
		}
	}
	if c.has(who, digest, p.Time) {
		return nil
	}
	done := Handled{Who: who, Digest: digest, Written: c.notAhead(p.Time)}
	word, rest, _ := strings.Cut(p.Comment, " ")
	proof, name, _ := strings.Cut(rest, " ")
	m := c.member(who)
	switch salt := c.challengeFor(from, p.Key); {
	case word == report.ConfirmWord && hmac.Equal([]byte(proof), hex.AppendEncode(nil, salt[:])) &&
		c.admits(whoOf(from)) == nil:
		done.Who = whoOf(from)
		return c.commit(append(c.admission(from, name, p.Key), done)...)
	case m != nil && m.Key == p.Key:
		if err := c.resume(m, p.Time); err != nil {
			return err
		}
		return c.obey(m, c.signedCommand(m, p.Comment), p.Hash, done)
	case strings.EqualFold(word, report.JoinWord):
		// Whoever reads that address's mail must show that the key is theirs.
		facts := c.writeTo(Letter{Kind: challenge, To: from, Key: p.Key, Prev: p.Hash})
		if m != nil && !c.heedsUnproven(m) || m == nil && len(facts) == 0 && c.isCrowded() {
			return c.putOff()
		}
		return c.commit(append(facts, done)...)
	case c.Restore.mayExplain(p.Time):
		return fault.ErrWait
	case m == nil && !c.isQuiet(who):
		return c.commit(append(c.writeTo(Letter{Kind: outsider, To: from, Key: p.Key}), done)...)
	}
	return nil
}

// putOff keeps a mail whose answer must wait for room among the day's.
func (c *Club) putOff() error {
	c.waiting++
	return fault.ErrWait
}

// Survey implements [inbox.Desk].
func (d desk) Survey(arrivals []inbox.Arrival) ([]table.Event, error) {
	var found survey
	var open bool
	err := d.with(false, func() (err error) {
		found, err = d.survey(arrivals)
		open = d.Restore.Open()
		return err
	})
	if err != nil || !found.ahead && len(found.unknown) == 0 && !open {
		return nil, err
	}
	return nil, d.with(true, func() error { return d.rebuild(arrivals, found) })
}
