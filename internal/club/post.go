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

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/guest"
	"ldb/internal/mail/reply"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/inbox"
	"ldb/internal/table/visit"
	"ldb/internal/words/intent"
)

// A post is an ordinary mail to the club.
type post struct {
	visit.Reply
	proof
	who       Who
	written   time.Time
	commands  []string
	rest      []string // the lines that are none
	suspect   bool     // of a forged sender, or of one that takes no mail
	premature bool     // it holds a command that may work once a restore is settled
	surplus   int      // commands beyond the most
	attempt   string   // the line that is most likely a mistyped command
}

// Answer implements [inbox.Desk].
func (d desk) Answer(a inbox.Arrival) (receipt guest.Receipt, err error) {
	parsed := reply.Parse(a.Raw)
	if parsed.From.Is(d.config.MyAddress) || parsed.Automatic && !unsubscribes(parsed) {
		return guest.Receipt{}, nil
	}
	err = d.with(false, func() (err error) {
		receipt.Ours, err = d.takeMail(parsed, a)
		return err
	})
	return receipt, err
}

// unsubscribes recognises what a mail app sends for its button, which may be marked as automatic.
func unsubscribes(parsed reply.Reply) bool {
	return strings.EqualFold(parsed.Subject, unsubscribeWord)
}

// takeMail takes a person's mail, and reports whether it is one.
func (c *Club) takeMail(parsed reply.Reply, a inbox.Arrival) (bool, error) {
	parsed.From = c.spelling(parsed.From)
	p := c.readPost(parsed)
	p.suspect = a.Junk || parsed.Bulk || parsed.Forged || noReply().MatchString(string(parsed.From))
	// With a token it is a person's reply, which only quotes our packet.
	if a.Quotes && !p.recent {
		return false, nil
	}
	return true, c.takePost(parsed, p)
}

var noReply = plain.Pattern(`(?i)^(no|do[-_.]?not)[-_.]?reply\b`)

func (c *Club) takePost(parsed reply.Reply, p post) error {
	if p.others {
		if done, err := c.takeForMatch(parsed, &p); done || err != nil {
			return err
		}
	}
	switch m := c.member(p.who); {
	// What the mailbox held before was not for the club.
	case p.From == "" || p.written.Before(c.Founded.Add(-plain.Day)):
		return nil
	case c.has(p.who, p.digest(""), p.written):
		return nil
	case p.suspect && !p.recent && !p.asked:
		if m == nil {
			return nil
		}
		c.tell("A mail in %s's name is not answered, as it may be forged: %q", m.Name, plain.Clip(p.summary(), 80))
		return c.commit(p.done(""))
	case m == nil:
		return c.takeStrangers(p)
	case unsubscribes(parsed) && parsed.Automatic:
		return c.commit(Subscribed{Who: m.Who}, p.done(""))
	case !p.recent && !c.heedsUnproven(m):
		return c.putOff()
	default:
		if err := c.hearFrom(m); err != nil {
			return err
		}
		return c.takeMembers(m, p)
	}
}

func (c *Club) readPost(parsed reply.Reply) post {
	p := post{
		Reply: guest.ReplyOf(parsed, reply.Ours{From: c.config.MyAddress}), who: whoOf(parsed.From), written: c.now(),
	}
	p.proof = c.proofIn(parsed.Context(), p.who)
	if date, err := mail.ParseDate(parsed.Date); err == nil {
		p.written = c.notAhead(date)
	}
	if len(p.Lines) == 0 {
		p.Lines = p.Signature
	}
	lines, isCommand := p.Lines, func(line string) bool { return c.commandIn(p.who, line) != "" }
	// A subject of ours, or a reply's, begins with something that is no command.
	if subject := parsed.Subject; !strings.Contains(subject, "[ldb]") && !slices.ContainsFunc(lines, isCommand) {
		lines = append([]string{subject}, lines...)
	}
	for _, line := range lines {
		switch command := c.commandIn(p.who, line); {
		case command == "":
			p.rest = append(p.rest, line)
		case len(p.commands) < maxCommands:
			p.commands = append(p.commands, command)
		default:
			p.surplus++
		}
		v, _, err := lookUp(memberVerbs(), line)
		if p.attempt == "" && err != nil && (v.word != "" || errors.Is(err, errNear)) {
			p.attempt = line
		}
	}
	return p
}

func (p post) summary() string {
	return cmp.Or(strings.Join(p.commands, "; "), strings.Join(p.Lines, " "))
}

// takeStrangers answers someone who is no member, without repeating a word of theirs.
func (c *Club) takeStrangers(p post) error {
	word, name, _ := strings.Cut(cmp.Or(p.commands...), " ")
	joining := strings.EqualFold(strings.Trim(word, ".,:!"), report.JoinWord)
	if m := c.arriving(p.who); m != nil && p.confirms && intent.Agrees(p.Reply) {
		return c.arrive(m, p)
	} else if c.Pending[p.who].Mover != "" && (p.confirms || p.asked) {
		return c.commit(p.done("")) // that was no invitation to join
	}
	if m := c.member(c.Former[p.who]); m != nil && !joining && c.Pending[p.who].Command == "" {
		return c.takeFormer(m, p)
	}
	return c.takeOutsider(p, joining, name)
}

// takeOutsider answers someone whose mail has nothing to do with a member's change of address.
func (c *Club) takeOutsider(p post, joining bool, name string) error {
	old := c.Members[p.who]
	// Someone who was never a member can only have been asked to join, though a restore may have lost that.
	if (p.confirms || p.asked && old == nil) && intent.Agrees(p.Reply) {
		_, name, _ = strings.Cut(c.Pending[p.who].Command, " ")
		joining, p.recent = true, true
	}
	switch {
	case intent.Stops(p.Reply) || p.confirms && intent.Declines(p.Reply),
		old != nil && old.Quiet && len(p.commands) == 0 && !joining:
		return nil
	case joining && p.recent && c.admits(p.who) == nil:
		return c.commit(append(c.admission(p.From, cmp.Or(name, p.Name), packet.Key{}), p.done(""))...)
	case (p.recent || p.asked) && c.Restore.mayExplain(p.written):
		return fault.ErrWait
	case joining && c.isCrowded() && !c.Invited[p.who]:
		return c.putOff()
	case !joining:
		name = ""
	}
	return c.commit(append(c.approach(p.From, outsider, cmp.Or(name, p.Name)), p.done(""))...)
}

// digest tells one command of a mail from all others, however often the mail is delivered.
func (p post) digest(command string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", p.Yes, p.Lines, command))
	return hex.EncodeToString(sum[:8])
}

func (p post) done(command string) Handled {
	return Handled{Who: p.who, Digest: p.digest(command), Written: p.written}
}

func (c *Club) takeMembers(m *Member, p post) error {
	settled := Asked{Who: m.Who}
	stops := intent.Stops(p.Reply) && len(p.commands) == 0 // here "unsubscribe" is about the bulletin
	switch {
	case m.Quiet:
		return c.takeQuiet(m, p)
	case stops && p.recent:
		return c.stop(m, p)
	case stops:
		return c.askFirst(m, []string{"leave"}, p.done(""))
	case len(p.commands) > 0:
		if words := p.forOrganiser(); words != "" {
			p.commands = slices.Insert(p.commands, 0, words)
		}
		if err := c.obeyAll(m, p, p.commands, false); err != nil || p.surplus == 0 {
			return err
		}
		text := fmt.Sprintf("a mail may hold %d commands, so send the last %d again", maxCommands, p.surplus)
		return c.commit(append(c.writeTo(Letter{Kind: refusal, To: m.Address, Text: text}), p.done(""))...)
	case p.confirms && intent.Agrees(p.Reply):
		pending := strings.Split(c.Pending[m.Who].Command, "\n")
		if err := c.obeyAll(m, p, pending[:p.confirmed], true); err != nil {
			return err
		}
		settled.Commands = strings.Join(pending[p.confirmed:], "\n")
		if settled.Commands != "" { // the letter about the rest spoke of these too
			return c.commit(append(c.writeTo(Letter{Kind: confirmation, To: m.Address}), settled, p.done(""))...)
		}
		return c.commit(settled, p.done(""))
	case p.confirms && intent.Declines(p.Reply):
		return c.commit(settled, p.done(""))
	}
	return c.takeWords(m, p)
}

// takeWords deals with a member's mail that holds no command.
func (c *Club) takeWords(m *Member, p post) error {
	words := p.forOrganiser()
	switch entry := c.mayMeanEntry(m, p.rest); {
	case p.recent && c.isCalled(m.Who) && intent.Agrees(p.Reply):
		return c.obey(m, hereWord, packet.Hash{}, p.done(""))
	case words == "":
		return c.obey(m, p.attempt, packet.Hash{}, p.done(""))
	case entry != "":
		return cmp.Or(c.passOn(m, p, p.rest), c.askFirst(m, []string{entry}, p.done("")))
	}
	return c.obey(m, words, packet.Hash{}, p.done(""))
}

// obeyAll carries out commands in turn, and asks about the rest once one needs a yes.
func (c *Club) obeyAll(m *Member, p post, commands []string, confirmed bool) error {
	for i, command := range commands {
		if c.has(m.Who, p.digest(command), p.written) || m.Gone {
			continue
		}
		if !confirmed && c.needsYes(m, command, p.recent) {
			if isDoubtfulName(command) {
				return cmp.Or(c.passOn(m, p, commands[i:i+1]), c.askFirst(m, commands[i:], p.done("")))
			}
			return c.askFirst(m, commands[i:], p.done(""))
		}
		if err := c.obey(m, command, packet.Hash{}, p.done(command)); err != nil {
			return err
		}
	}
	return nil
}

// needsYes reports whether a command that would work must be confirmed:
// for want of a token, or because much is at stake.
func (c *Club) needsYes(m *Member, command string, vouched bool) bool {
	v, _, _ := lookUp(memberVerbs(), command)
	o, err := c.carryOut(memberVerbs(), m.Who, command, "")
	if !v.changes || err != nil || len(o.facts) == 0 {
		return false
	}
	forfeits := func(match *Match) bool {
		return o.facts[0] == Left{Who: m.Who} || o.facts[0] == Withdrew{Event: match.Event, Who: m.Who}
	}
	return !vouched || v.word == "move" || isDoubtfulName(command) || slices.ContainsFunc(c.matchesOf(m.Who), forfeits)
}

func (c *Club) askFirst(m *Member, commands []string, done Handled) error {
	// What waits already is kept, unless it would forfeit: nobody must say yes to that along with something else.
	earlier := slices.DeleteFunc(strings.Split(c.Pending[m.Who].Command, "\n"), func(line string) bool {
		v, _, err := lookUp(memberVerbs(), line)
		return err != nil || v.word == "leave" || v.word == "withdraw" || v.word == "move" ||
			slices.Contains(commands, line)
	})
	commands = slices.Concat(earlier[max(0, len(earlier)-maxCommands):], commands)
	facts := c.writeTo(Letter{Kind: confirmation, To: m.Address})
	if len(facts) == 0 && !c.Restore.mayExplain(done.Written) {
		return c.putOff()
	}
	return c.commit(append(facts, Asked{Who: m.Who, Commands: strings.Join(commands, "\n")}, done)...)
}
