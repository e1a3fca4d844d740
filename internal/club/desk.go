package club

import (
	"crypto/hmac"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/client"
	"ldb/internal/club/member"
	"ldb/internal/config"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// Limits on the mail that only answers, so that nobody can make the club a nuisance.
const (
	MaxAnswers      = 20 // to a member in a day
	MaxStrangerMail = 50 // to all who are not members in a day; each gets one at most
	maxCommands     = 5  // in one mail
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
			if r.ID == (packet.ID{}) {
				r.Outcomes, err = d.takeCommands(packets)
			} else {
				r.Outcomes, err = d.relay(packets)
			}
			return err
		})
		receipts = append(receipts, r)
	}
	return receipts
}

// writeTo returns the fact of a letter, unless its reader has had enough today.
func (c *Club) writeTo(l Letter) []fact {
	who, now := whoOf(l.To), c.now()
	m, free := c.member(who), c.Strangers[who].Add(config.Day)
	switch {
	case l.To.Is(c.config.MyAddress), m != nil && (m.Quiet || m.Answers.On(now) >= MaxAnswers):
		return nil
	case m != nil:
	case c.StrangerMail.On(now) >= MaxStrangerMail && !c.Invited[who]:
		return nil
	case now.Before(free) && (l.Kind != challenge || c.Strangers[who].After(now)):
		return nil
	case now.Before(free):
		l.After = free // an ldb asks only once, so its challenge waits its turn
	}
	return []fact{{Kind: wrote, Letter: l}}
}

// heedsUnproven reports whether to answer mail that anyone could have sent in a
// member's name. Such mail must leave room for the moves, and for the member's own.
func (c *Club) heedsUnproven(m *Member) bool {
	const reserved = 5
	return m.Answers.On(c.now()) < MaxAnswers-reserved && c.Mail.On(c.now())+len(c.Letters) <= c.config.Club.SendLimit/2
}

// notAhead holds a writer's clock to ours, so that no date can make later commands look old.
func (c *Club) notAhead(written time.Time) time.Time {
	if written.After(c.now()) {
		return c.now()
	}
	return written
}

func refused(p *packet.Packet, why string) exchange.Outcome {
	return exchange.Outcome{
		Packet: p, Fate: exchange.Rejected, Reason: fault.Hint(errors.New(why), "the club is unchanged"),
	}
}

func (c *Club) relay(packets []*packet.Packet) ([]exchange.Outcome, error) {
	outcomes, err := c.dealer.Relay(packets[0].Match, packets)
	if err == nil {
		return outcomes, c.sync(packets[0].Match)
	} else if !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	// -start is an easy slip for -club.
	if p := packets[0]; p.Kind == packet.Invite && p.To.Is(c.config.MyAddress) {
		return []exchange.Outcome{{Packet: p, Fate: exchange.Answered}},
			c.commit(c.approach(p.From, misdirected, "")...)
	}
	for _, p := range packets {
		outcomes = append(outcomes, refused(p, "the club has not paired that match"))
	}
	return outcomes, nil
}

// approach answers someone who may not be a member, and lets a yes to that answer join them.
func (c *Club) approach(address plain.Address, kind LetterKind, name string) []fact {
	who := whoOf(address)
	facts := c.writeTo(Letter{Kind: kind, To: address})
	_, asking := c.Pending[who]
	if len(facts) == 0 || c.member(who) != nil || c.admits(who) != nil || asking && c.Invited[who] {
		return facts
	}
	return append(facts, fact{Kind: asked, Who: who, Text: member.JoinWord + " " + plain.Clip(name, packet.MaxName)})
}

// takeCommands carries out the signed commands of members who have ldb.
func (c *Club) takeCommands(packets []*packet.Packet) (outcomes []exchange.Outcome, err error) {
	slices.SortStableFunc(packets, func(a, b *packet.Packet) int { return a.Time.Compare(b.Time) })
	for _, p := range packets {
		o := exchange.Outcome{Packet: p, Fate: exchange.Answered}
		switch {
		case p.Kind != packet.Command:
			o.Fate = exchange.Duplicate // a report, ours or another club's, is never answered
		case !p.To.Is(c.config.MyAddress):
			o = refused(p, "it is for another club")
		default:
			if err := c.takeCommand(p); err != nil {
				return nil, err
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}

func (c *Club) takeCommand(p *packet.Packet) error {
	who, digest := whoOf(p.From), hex.EncodeToString(p.Hash[:8])
	for _, m := range c.Members {
		if m.Key == p.Key && (c.Members[who] == nil || c.Members[who].Key != p.Key) {
			who = m.Who
		}
	}
	if c.Members[who].has(digest, p.Time) {
		return nil
	}
	done := fact{Kind: handled, Who: who, Text: digest, Until: c.notAhead(p.Time)}
	word, rest, _ := strings.Cut(p.Comment, " ")
	proof, name, _ := strings.Cut(rest, " ")
	m := c.member(who)
	switch salt := c.challengeFor(p.From, p.Key); {
	case word == member.ConfirmWord && hmac.Equal([]byte(proof), hex.AppendEncode(nil, salt[:])) &&
		c.admits(whoOf(p.From)) == nil:
		done.Who = whoOf(p.From)
		return c.commit(append(c.admission(p.From, name, p.Key), done)...)
	case m != nil && m.Key == p.Key:
		if err := c.resume(m, p.Time); err != nil {
			return err
		}
		return c.obey(m, p.Comment, p.Hash, done)
	case strings.EqualFold(word, member.JoinWord) && (m == nil || c.heedsUnproven(m)):
		// Whoever reads that address's mail must show that the key is theirs.
		l := Letter{Kind: challenge, To: p.From, Key: p.Key, Prev: p.Hash}
		return c.commit(c.writeTo(l)...)
	case m == nil && !c.isQuiet(who):
		return c.commit(c.writeTo(Letter{Kind: outsider, To: p.From, Key: p.Key})...)
	}
	return nil
}

// has reports whether a command has been carried out, or is too old to tell.
func (m *Member) has(digest string, written time.Time) bool {
	if m == nil {
		return false
	}
	older := func(h Handled) bool { return h.Written <= written.Unix() }
	return slices.ContainsFunc(m.Handled, func(h Handled) bool { return h.Digest == digest }) ||
		len(m.Handled) == maxHandled && !slices.ContainsFunc(m.Handled, older)
}

// challengeFor returns what a key must send back to be bound to an address.
func (c *Club) challengeFor(address plain.Address, key packet.Key) packet.Salt {
	me, _ := c.client.Identity() // it was read before the ledger
	proof := me.Derive(fmt.Sprint("member ", whoOf(address), " ", key)).Dice
	return packet.Salt(proof[:len(packet.Salt{})])
}

// obey carries out a member's command, and commits it with its answer and some more facts.
func (c *Club) obey(m *Member, text string, signed packet.Hash, more ...fact) error {
	o, err := c.carryOut(memberVerbs(), m.Who, text)
	if err != nil {
		o.answer = Letter{Kind: refusal, Text: err.Error()}
	} else if len(o.facts) > 0 {
		c.tell("%s: %s", m.Name, text)
	}
	o.answer.To, o.answer.Prev = m.Address, signed
	if err := c.commit(slices.Concat(c.writeTo(o.answer), o.facts, more)...); err != nil {
		return err
	}
	return c.commit(c.pairSeeks()...) // at once, so that the next command finds them gone
}
