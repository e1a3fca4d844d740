package club

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"time"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/guest"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/tell"
)

// A post is an ordinary mail to the club.
type post struct {
	store.Reply
	proof
	who      Who
	written  time.Time
	commands []string
	attempt  string // the line that is most likely a mistyped command
}

// Answer implements [inbox.Desk].
func (d desk) Answer(raw []byte, hasPackets bool) (guest.Receipt, error) {
	parsed := reply.Parse(raw, guest.Closing)
	if hasPackets || parsed.Automatic || parsed.From.Is(d.config.MyAddress) {
		return guest.Receipt{}, nil
	}
	return guest.Receipt{Ours: true}, d.with(false, func() error { return d.takePost(parsed) })
}

func (c *Club) takePost(parsed reply.Reply) error {
	p := c.readPost(parsed)
	if p.others {
		letter, err := guest.Identify(c.client, parsed)
		if err != nil {
			return err
		}
		if letter != nil {
			if forMatch, err := c.sortOut(letter, &p); err != nil {
				return err
			} else if forMatch {
				return c.takeReply(letter)
			}
		}
	}
	switch m := c.member(p.who); {
	case p.From == "" || p.written.Before(c.Founded.Add(-config.Day)): // what the mailbox held before was not for the club
		return nil
	case m == nil:
		return c.takeStrangers(p)
	default:
		return c.takeMembers(m, p)
	}
}

func (c *Club) readPost(parsed reply.Reply) post {
	p := post{Reply: guest.ReplyOf(parsed), who: whoOf(parsed.From), written: c.now()}
	p.proof = c.proofIn(parsed.Context, p.who)
	if date, err := mail.ParseDate(parsed.Date); err == nil {
		p.written = date
	}
	lines := p.Lines
	// A subject of ours, or a reply's, begins with something that is no command.
	if subject := parsed.Context[0]; !strings.Contains(subject, "[ldb]") && !slices.ContainsFunc(lines, isCommand) {
		lines = append([]string{subject}, lines...)
	}
	for _, line := range lines {
		if isCommand(line) && len(p.commands) < maxCommands {
			p.commands = append(p.commands, line)
		}
		if v, _, err := lookUp(memberVerbs(), line); p.attempt == "" && err != nil && (v.word != "" || errors.Is(err, errNear)) {
			p.attempt = line
		}
	}
	return p
}

func isCommand(line string) bool {
	_, _, err := lookUp(memberVerbs(), line)
	return err == nil
}

// sortOut reports whether a reply to a match's mail is for that match. If it is
// a command for the club instead, the match's token vouches for it.
func (c *Club) sortOut(letter *guest.Letter, p *post) (forMatch bool, err error) {
	v, err := c.client.GuestView(letter.Match, letter.Seat)
	if v == nil || whoOf(v.Opponent.Address) != p.who {
		return true, err
	}
	p.recent = true
	// Prose is common here, so only a command that changes nothing, or that would work, counts.
	p.commands = slices.DeleteFunc(p.commands, func(line string) bool {
		if c.member(p.who) == nil || guest.IsCommand(line) || strings.HasPrefix(strings.ToLower(line), client.JoinWord) {
			return true
		}
		_, err := c.carryOut(memberVerbs(), p.who, line)
		return err != nil
	})
	return !guest.Stops(p.Reply) && (len(p.commands) == 0 || slices.ContainsFunc(p.Lines, guest.IsCommand)), nil
}

func (c *Club) takeReply(letter *guest.Letter) error {
	receipt, err := letter.Take(c.client)
	if err != nil {
		return err
	}
	if v, _ := c.client.GuestView(letter.Match, letter.Seat); v != nil && v.Visit.Held != nil && len(receipt.Events) > 0 {
		c.tell("%s: %s", letter.Match.Short(), tell.HeldReply(v))
	}
	return c.sync(letter.Match)
}

// takeStrangers answers someone who is no member, without repeating a word of theirs.
func (c *Club) takeStrangers(p post) error {
	word, name, _ := strings.Cut(cmp.Or(p.commands...), " ")
	joining := strings.EqualFold(strings.Trim(word, ".,:!"), client.JoinWord)
	if p.confirms && guest.Agrees(p.Reply) {
		_, name, _ = strings.Cut(c.Pending[p.who].Command, " ")
		joining = true
	}
	digest, old := p.digest(0), c.Members[p.who]
	switch {
	case old.has(digest, p.written):
		return nil
	case guest.Stops(p.Reply) || p.confirms && guest.Declines(p.Reply), old != nil && old.Quiet && len(p.commands) == 0 && !joining:
		return nil
	case joining && p.recent && c.admits(p.who) == nil:
		done := fact{Kind: handled, Who: p.who, Text: digest, Until: p.written}
		return c.commit(append(c.admission(p.From, cmp.Or(name, p.Name), packet.Key{}), done)...)
	case !joining:
		name = ""
	}
	return c.commit(c.approach(p.From, outsider, cmp.Or(name, p.Name))...)
}

// digest tells the nth command of a mail from all others, however often the mail is delivered.
func (p post) digest(n int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d", p.Yes, p.Lines, p.commands, n))
	return hex.EncodeToString(sum[:8])
}

func (c *Club) takeMembers(m *Member, p post) error {
	done := func(n int) fact { return fact{Kind: handled, Who: m.Who, Text: p.digest(n), Until: p.written} }
	settled := fact{Kind: asked, Who: m.Who}
	switch {
	case len(p.commands) == 0 && m.has(p.digest(0), p.written):
		return nil
	case guest.Stops(p.Reply) && p.recent:
		c.tell("%s has left, and asks for no more mail.", m.Name)
		return c.commit(fact{Kind: left, Who: m.Who, On: true}, settled, done(0))
	case guest.Stops(p.Reply):
		return c.askFirst(m, "leave", done(0))
	case len(p.commands) > 0:
	case p.confirms && guest.Agrees(p.Reply):
		return c.obey(m, c.Pending[m.Who].Command, packet.Hash{}, settled, done(0))
	case p.confirms && guest.Declines(p.Reply):
		return c.commit(settled, done(0))
	default:
		return c.obey(m, p.attempt, packet.Hash{}, done(0))
	}
	for n, command := range p.commands {
		if m.has(p.digest(n), p.written) || m.Gone {
			continue
		}
		if c.needsYes(m, command, p.recent) {
			return c.askFirst(m, command, done(n))
		}
		if err := c.obey(m, command, packet.Hash{}, done(n)); err != nil {
			return err
		}
	}
	return nil
}

// needsYes reports whether a command that would work must be confirmed: for want of a token, or because it forfeits.
func (c *Club) needsYes(m *Member, command string, vouched bool) bool {
	v, _, _ := lookUp(memberVerbs(), command)
	o, err := c.carryOut(memberVerbs(), m.Who, command)
	if !v.changes || err != nil || len(o.facts) == 0 {
		return false
	}
	forfeits := func(match *Match) bool {
		return o.facts[0].Kind == left || o.facts[0].Kind == withdrew && match.Event == o.facts[0].Event
	}
	return !vouched || slices.ContainsFunc(c.matchesOf(m.Who), forfeits)
}

func (c *Club) askFirst(m *Member, command string, done fact) error {
	facts := c.writeTo(Letter{Kind: confirmation, To: m.Address})
	if len(facts) > 0 {
		facts = append(facts, fact{Kind: asked, Who: m.Who, Text: command})
	}
	return c.commit(append(facts, done)...)
}
