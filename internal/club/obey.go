package club

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/club/command"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/intent"
)

func (w *work) takeMembers(m *book.Member, p post) error {
	settled := book.Asked{Who: m.Who}
	stops := intent.Stops(p.Reply) && len(p.commands) == 0 // here "unsubscribe" is about the bulletin
	switch {
	case m.Quiet:
		return w.takeQuiet(m, p)
	case stops && p.Recent:
		return w.stop(m, p)
	case stops:
		return w.askFirst(m, []string{"leave"}, p.done(""))
	case len(p.commands) > 0:
		if words := p.forOrganiser(); words != "" {
			p.commands = slices.Insert(p.commands, 0, words)
		}
		if err := w.obeyAll(m, p, p.commands, false); err != nil || p.surplus == 0 {
			return err
		}
		text := fmt.Sprintf("a mail may hold %d commands, so send the last %d again", maxCommands, p.surplus)
		return w.Commit(
			append(w.WriteTo(book.Letter{Kind: book.RefusalLetter, To: m.Address, Text: text}), p.done(""))...)
	case p.Confirms && intent.Agrees(p.Reply):
		pending := strings.Split(w.Pending[m.Who].Command, "\n")
		if err := w.obeyAll(m, p, pending[:p.Confirmed], true); err != nil {
			return err
		}
		settled.Commands = strings.Join(pending[p.Confirmed:], "\n")
		if settled.Commands != "" { // the letter about the rest spoke of these too
			return w.Commit(
				append(w.WriteTo(book.Letter{Kind: book.ConfirmationLetter, To: m.Address}), settled, p.done(""))...)
		}
		return w.Commit(settled, p.done(""))
	case p.Confirms && intent.Declines(p.Reply):
		return w.Commit(settled, p.done(""))
	}
	return w.takeWords(m, p)
}

// takeWords deals with a member's mail that holds no command.
func (w *work) takeWords(m *book.Member, p post) error {
	words := p.forOrganiser()
	switch entry := w.commands.MayMeanEntry(m, p.rest); {
	case p.Recent && w.IsCalled(m.Who) && intent.Agrees(p.Reply):
		return w.obey(m, command.HereWord, packet.Hash{}, p.done(""))
	case words == "":
		return w.obey(m, p.attempt, packet.Hash{}, p.done(""))
	case entry != "":
		return cmp.Or(w.passOn(m, p, p.rest), w.askFirst(m, []string{entry}, p.done("")))
	}
	return w.obey(m, words, packet.Hash{}, p.done(""))
}

// forOrganiser returns the command that passes a mail's other words on, or "".
// Beside a command, a greeting is not worth that.
func (p post) forOrganiser() string {
	const greeting = 5 // words
	text := strings.Join(p.rest, " ")
	count := len(strings.Fields(text))
	switch {
	case count == 0, count <= greeting && len(p.commands) > 0,
		count <= 3 && p.attempt != "" && !command.ReadsAsProse(text):
		return ""
	case !p.Recent:
		text = "(This had no reference, so its sender is not proven.) " + text
	}
	return command.ForOrganiser(text)
}

// passOn forwards some lines of a mail, once, and without an answer of its own.
func (w *work) passOn(m *book.Member, p post, lines []string) error {
	if w.HasHandled(m.Who, p.digest(command.OrganiserWord), p.written) {
		return nil
	}
	return w.Commit(append(w.Forward(m, strings.Join(lines, " ")), p.done(command.OrganiserWord))...)
}

// obeyAll carries out commands in turn, and asks about the rest once one needs a yes.
func (w *work) obeyAll(m *book.Member, p post, commands []string, confirmed bool) error {
	for i, line := range commands {
		if w.HasHandled(m.Who, p.digest(line), p.written) || m.Gone {
			continue
		}
		if !confirmed && w.commands.NeedsYes(m, line, p.Recent) {
			if command.IsDoubtfulName(line) {
				return cmp.Or(w.passOn(m, p, commands[i:i+1]), w.askFirst(m, commands[i:], p.done("")))
			}
			return w.askFirst(m, commands[i:], p.done(""))
		}
		if err := w.obey(m, line, packet.Hash{}, p.done(line)); err != nil {
			return err
		}
	}
	return nil
}

func (w *work) askFirst(m *book.Member, commands []string, done book.Handled) error {
	// What waits already is kept, unless it would forfeit: nobody must say yes to that along with something else.
	earlier := slices.DeleteFunc(strings.Split(w.Pending[m.Who].Command, "\n"), func(line string) bool {
		return !command.IsMembers(line) || command.Risk(line) != "" || slices.Contains(commands, line)
	})
	commands = slices.Concat(earlier[max(0, len(earlier)-maxCommands):], commands)
	facts := w.WriteTo(book.Letter{Kind: book.ConfirmationLetter, To: m.Address})
	if len(facts) == 0 && !w.Restore.MayExplain(done.Written) {
		return w.putOff()
	}
	return w.Commit(append(facts, book.Asked{Who: m.Who, Commands: strings.Join(commands, "\n")}, done)...)
}

// obey carries out a member's command, and commits it with its answer and the fact that it is done.
func (w *work) obey(m *book.Member, text string, signed packet.Hash, done book.Handled) error {
	o, err := w.commands.OfMember(m.Who, text, done.Digest)
	switch {
	case err != nil && w.Restore.MayExplain(done.Written):
		return fault.ErrWait
	case err != nil:
		o.Answer = book.Letter{Kind: book.RefusalLetter, Text: err.Error()}
		if signed == (packet.Hash{}) && command.MayBeProse(text, err) {
			o.Answer.Text += ". In case they were no command, your words have gone to the organiser"
			o.Facts = w.Forward(m, text)
		}
	case len(o.Facts) > 0:
		w.tell("%s: %s", m.Name, text)
	}
	o.Answer.To, o.Answer.Prev = m.Address, signed
	answer := w.WriteTo(o.Answer)
	if len(answer) == 0 && len(o.Facts) == 0 {
		w.tell("%s has had %d answers today, so %q gets none.", m.Name, clerk.MaxAnswers, plain.Clip(text, 60))
	}
	if err := w.Commit(slices.Concat(answer, o.Facts, []book.Fact{done})...); err != nil {
		return err
	}
	return w.Commit(w.PairSeeks()...) // at once, so that the next command finds them gone
}
