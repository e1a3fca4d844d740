package club

import (
	"crypto/hmac"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/member/report"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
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

// writeTo returns the fact of a letter, unless its reader has had enough today.
func (c *Club) writeTo(l Letter) []Fact {
	who, now := whoOf(l.To), c.now()
	m, free := c.member(who), c.Strangers[who].Add(plain.Day)
	switch {
	case l.To.Is(c.config.MyAddress), m != nil && (m.Quiet || m.Answers.On(now) >= MaxAnswers):
		return nil
	case m != nil:
	case c.isCrowded() && !c.Invited[who]:
		return nil
	case now.Before(free) && (l.Kind != challenge || c.Strangers[who].After(now)):
		return nil
	case now.Before(free):
		l.After = free // an ldb asks only once, so its challenge waits its turn
	}
	return []Fact{Wrote{Letter: l}}
}

// heedsUnproven reports whether to answer mail now that anyone could have sent in a
// member's name. Such mail must leave room for the moves, and for the member's own.
func (c *Club) heedsUnproven(m *Member) bool {
	const reserved = 5
	now, limit := c.now(), c.config.Club.SendLimit
	if c.mailed(now)+len(c.Letters) <= limit/2 {
		return m.Answers.On(now) < MaxAnswers-reserved
	}
	return m.Answers.On(now) == 0 && c.Confirming.On(now) <= limit/20 // a busy club keeps a little room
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

// approach answers someone who may not be a member, and lets a yes to that answer join them.
func (c *Club) approach(address plain.Address, kind LetterKind, name string) []Fact {
	who := whoOf(address)
	facts := c.writeTo(Letter{Kind: kind, To: address})
	_, asking := c.Pending[who]
	if len(facts) == 0 || c.member(who) != nil || c.admits(who) != nil || asking && c.Invited[who] ||
		c.arriving(who) != nil {
		return facts
	}
	return append(facts, Asked{Who: who, Commands: report.JoinWord + " " + plain.Clip(name, packet.MaxName)})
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

// has reports whether someone's mail has been dealt with, or is too old to tell.
func (s *State) has(who Who, digest string, written time.Time) bool {
	holds := func(list []Receipt, most int) bool {
		older := func(h Receipt) bool { return h.Written <= written.Unix() }
		return slices.ContainsFunc(list, func(h Receipt) bool { return h.Digest == digest }) ||
			len(list) == most && !slices.ContainsFunc(list, older)
	}
	return holds(s.Heard, maxHeard) || s.Members[who] != nil && holds(s.Members[who].Handled, maxHandled)
}

// isCrowded reports whether strangers have had all their mail for today.
func (c *Club) isCrowded() bool { return c.StrangerMail.On(c.now()) >= MaxStrangerMail }

// putOff keeps a mail whose answer must wait for room among the day's.
func (c *Club) putOff() error {
	c.waiting++
	return fault.ErrWait
}

// spelling returns the address by which the club knows someone who writes from an alias of it.
func (s *State) spelling(address plain.Address) plain.Address {
	who := whoOf(address)
	if s.Members[who] != nil || s.Invited[who] {
		return address
	}
	var fitting []plain.Address
	for _, known := range slices.Concat(slices.Collect(maps.Keys(s.Members)), slices.Collect(maps.Keys(s.Invited))) {
		if address.IsAlias(plain.Address(known)) && !slices.Contains(fitting, s.Address(known)) {
			fitting = append(fitting, s.Address(known))
		}
	}
	if len(fitting) != 1 {
		return address
	}
	return fitting[0]
}

// challengeFor returns what a key must send back to be bound to an address.
func (c *Club) challengeFor(address plain.Address, key packet.Key) packet.Salt {
	me, _ := c.client.Identity() // it was read before the ledger
	proof := me.Derive(fmt.Sprint("member ", whoOf(address), " ", key)).Dice
	return packet.Salt(proof[:len(packet.Salt{})])
}

// obey carries out a member's command, and commits it with its answer and the fact that it is done.
func (c *Club) obey(m *Member, text string, signed packet.Hash, done Handled) error {
	o, err := c.carryOut(memberVerbs(), m.Who, text, done.Digest)
	switch {
	case err != nil && c.Restore.mayExplain(done.Written):
		return fault.ErrWait
	case err != nil:
		o.answer = Letter{Kind: refusal, Text: err.Error()}
		if signed == (packet.Hash{}) && mayBeProse(text, err) {
			o.answer.Text += ". In case they were no command, your words have gone to the organiser"
			o.facts = c.forward(m, text)
		}
	case len(o.facts) > 0:
		c.tell("%s: %s", m.Name, text)
	}
	o.answer.To, o.answer.Prev = m.Address, signed
	answer := c.writeTo(o.answer)
	if len(answer) == 0 && len(o.facts) == 0 {
		c.tell("%s has had %d answers today, so %q gets none.", m.Name, MaxAnswers, plain.Clip(text, 60))
	}
	if err := c.commit(slices.Concat(answer, o.facts, []Fact{done})...); err != nil {
		return err
	}
	return c.commit(c.pairSeeks()...) // at once, so that the next command finds them gone
}
