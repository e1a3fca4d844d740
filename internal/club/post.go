package club

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/club/command"
	"ldb/internal/guest"
	"ldb/internal/mail/reply"
	"ldb/internal/runner/inbox"
	"ldb/internal/table/visit"
	"ldb/internal/words/intent"
)

// maxCommands is how many one mail may hold.
const maxCommands = 5

// A post is an ordinary mail to the club.
type post struct {
	visit.Reply
	clerk.Proof
	who       book.Who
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
	if parsed.Subject == command.CopySubject {
		err = d.club.with(false, func(w *work) error {
			c := command.ReadCopy(w.Identity, parsed.Context())
			receipt.Ours = c != nil
			if c != nil && !w.Commands[c.ID()] { // it does not fit yet
				return fault.ErrWait
			}
			return nil
		})
		return receipt, err
	}
	if parsed.From.Is(d.club.config.MyAddress) || parsed.Automatic && !unsubscribes(parsed) {
		return guest.Receipt{}, nil
	}
	err = d.club.with(false, func(w *work) (err error) {
		receipt.Ours, err = w.TakeMail(parsed, a)
		return err
	})
	return receipt, err
}

// unsubscribes recognises what a mail app sends for its button, which may be marked as automatic.
func unsubscribes(parsed reply.Reply) bool {
	return strings.EqualFold(parsed.Subject, command.UnsubscribeWord)
}

// TakeMail takes a person's mail, and reports whether it is one.
func (w *work) TakeMail(parsed reply.Reply, a inbox.Arrival) (bool, error) {
	parsed.From = w.Spelling(parsed.From)
	p := w.readPost(parsed)
	p.suspect = a.Junk || parsed.Bulk || parsed.Forged || noReply().MatchString(string(parsed.From))
	// With a token it is a person's reply, which only quotes our packet.
	if a.Quotes && !p.Recent {
		return false, nil
	}
	return true, w.takePost(parsed, p)
}

var noReply = plain.Pattern(`(?i)^(no|do[-_.]?not)[-_.]?reply\b`)

func (w *work) takePost(parsed reply.Reply, p post) error {
	if w.wasAMembers(p) {
		return nil
	}
	if p.Others {
		if done, err := w.takeForMatch(parsed, &p); done || err != nil {
			return err
		}
	}
	switch m := w.Member(p.who); {
	// What the mailbox held before was not for the club.
	case p.From == "" || p.written.Before(w.Founded.Add(-plain.Day)):
		return nil
	case w.HasHandled(p.who, p.digest(""), p.written):
		return nil
	case p.suspect && !p.Recent && !p.Asked:
		if m == nil {
			return nil
		}
		w.tell("A mail in %s's name is not answered, as it may be forged: %q", m.Name, plain.Clip(p.summary(), 80))
		return w.Commit(p.done(""))
	case m == nil && w.Invited[p.who] && (unsubscribes(parsed) || p.Recent && intent.Stops(p.Reply)):
		w.tell("%s wants no mail, and is not invited again.", p.From)
		return w.Commit(book.Uninvited{Who: p.who, Quiet: true}, p.done(""))
	case m == nil && unsubscribes(parsed):
		return nil
	case m == nil:
		return w.takeStrangers(p)
	case unsubscribes(parsed) && parsed.Automatic:
		return w.Commit(book.Subscribed{Who: m.Who}, p.done(""))
	case !p.Recent && !w.HeedsUnproven(m):
		return w.putOff()
	default:
		if err := w.hearFrom(m); err != nil {
			return err
		}
		return w.takeMembers(m, p)
	}
}

func (w *work) readPost(parsed reply.Reply) post {
	p := post{
		Reply: guest.ReplyOf(
			parsed,
			reply.Ours{From: w.Settings.Address},
		),
		who:     book.WhoOf(parsed.From),
		written: w.Now(),
	}
	p.Language = w.client.Language(parsed.From)
	p.Proof = w.ProofIn(parsed.Context(), p.who)
	if date, err := mail.ParseDate(parsed.Date); err == nil {
		p.written = w.NotAhead(date)
	}
	if len(p.Lines) == 0 {
		p.Lines = p.Signature
	}
	lines, isCommand := p.Lines, func(line string) bool { return w.commands.CommandIn(p.who, line) != "" }
	// A subject of ours, or a reply's, begins with something that is no command.
	if subject := parsed.Subject; !strings.Contains(subject, "[ldb]") && !slices.ContainsFunc(lines, isCommand) {
		lines = append([]string{subject}, lines...)
	}
	for _, line := range lines {
		switch command := w.commands.CommandIn(p.who, line); {
		case command == "":
			p.rest = append(p.rest, line)
		case len(p.commands) < maxCommands:
			p.commands = append(p.commands, command)
		default:
			p.surplus++
		}
		if p.attempt == "" && command.IsAttempt(line) {
			p.attempt = line
		}
	}
	return p
}

func (p post) summary() string {
	return cmp.Or(strings.Join(p.commands, "; "), strings.Join(p.Lines, " "))
}

// digest tells one command of a mail from all others, however often the mail is delivered.
func (p post) digest(command string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", p.Yes, p.Lines, command))
	return hex.EncodeToString(sum[:8])
}

func (p post) done(command string) book.Handled {
	return book.Handled{Who: p.who, Digest: p.digest(command), Written: p.written}
}
