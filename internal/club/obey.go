package club

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/intent"
)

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

// forOrganiser returns the command that passes a mail's other words on, or "".
// Beside a command, a greeting is not worth that.
func (p post) forOrganiser() string {
	const greeting = 5 // words
	text := strings.Join(p.rest, " ")
	count := len(strings.Fields(text))
	switch {
	case count == 0, count <= greeting && len(p.commands) > 0,
		count <= 3 && p.attempt != "" && !smallWords().MatchString(text):
		return ""
	case !p.recent:
		text = "(This had no reference, so its sender is not proven.) " + text
	}
	return organiserWord + " " + plain.Clip(text, maxNewsText)
}

// passOn forwards some lines of a mail, once, and without an answer of its own.
func (c *Club) passOn(m *Member, p post, lines []string) error {
	if c.has(m.Who, p.digest(organiserWord), p.written) {
		return nil
	}
	return c.commit(append(c.forward(m, strings.Join(lines, " ")), p.done(organiserWord))...)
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
