package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/letter"
	"ldb/internal/words/tell"
)

// Flush sends all queued mail and returns the messages that went. A crash
// between sending a letter and noting that sends it twice, which is harmless.
func (r *Runner) Flush(ctx context.Context) (sent []*email.Message, err error) {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	list, _ := r.Current() // damaged files are reported by List
	var errs []error
	for _, s := range list {
		if s.Unsent == 0 || r.Carried != nil && r.Carried(s.Opponent.Key) {
			continue
		}
		messages, err := r.alone(s.ID, func() ([]*email.Message, error) { return r.flushMatch(ctx, s.ID) })
		sent, errs = append(sent, messages...), append(errs, err)
		if mailer.IsDown(err) {
			return sent, errors.Join(errs...)
		}
	}
	commands, err := r.alone(packet.ID{}, func() ([]*email.Message, error) { return r.flushCommands(ctx) })
	return append(sent, commands...), errors.Join(append(errs, err)...)
}

// alone empties an outbox that no other process is emptying. One that found it
// taken has left its letters to us, so we go on until there are none.
func (r *Runner) alone(id packet.ID, flush func() ([]*email.Message, error)) (sent []*email.Message, err error) {
	for more := r.hasMail(id); more; more = r.hasMail(id) {
		before := len(sent)
		err = r.store.Sending(id, func() error {
			messages, err := flush()
			sent = append(sent, messages...)
			return err
		})
		if err != nil || len(sent) == before {
			break
		}
	}
	return sent, err
}

// hasMail reports whether a match's outbox, or for no match that of the clubs, may hold anything.
func (r *Runner) hasMail(id packet.ID) bool {
	if id == (packet.ID{}) {
		clubs, err := r.Clubs()
		return err != nil || slices.ContainsFunc(clubs, func(c store.Membership) bool { return len(c.Outbox) > 0 })
	}
	m, err := r.store.Load(id)
	return err != nil || m.Summary().Unsent > 0
}

func (r *Runner) stationery() letter.Stationery {
	return letter.Stationery{Name: r.Config.MyName, Download: r.Download, Plain: r.Config.PlainMail, TextOnly: r.TextOnly}
}

// flushCommands sends what waits for the player's clubs.
func (r *Runner) flushCommands(ctx context.Context) (sent []*email.Message, err error) {
	clubs, err := r.Clubs()
	for _, club := range clubs {
		for _, data := range club.Outbox {
			p, err := packet.Restore(data)
			if err != nil {
				return sent, err
			}
			message := r.stationery().Command(p, r.Now())
			err = r.Sender.Send(ctx, message)
			if _, refused := errors.AsType[*mailer.RefusedError](err); refused {
				return sent, cmp.Or(r.CommandMailed(p), fmt.Errorf("mail to %s was refused: %w", message.To, err))
			} else if err != nil {
				return sent, unsent(message, err)
			}
			if err := r.CommandMailed(p); err != nil {
				return sent, err
			}
			sent = append(sent, message)
		}
	}
	return sent, err
}

func unsent(m *email.Message, why error) error {
	return fault.Hint(fault.Later(fmt.Errorf("cannot send to %s: %w", m.To, why)), "the mail is saved, and goes at the next run of ldb")
}

func (r *Runner) flushMatch(ctx context.Context, id packet.ID) (sent []*email.Message, err error) {
	mails, err := r.Outbox(id)
	if err != nil {
		return nil, err
	}
	for _, mail := range mails {
		message := r.stationery().Compose(mail, r.Now())
		err := r.Sender.Send(ctx, message)
		if refused, ok := errors.AsType[*mailer.RefusedError](err); ok {
			err := fault.Hint(fmt.Errorf("mail to %s was refused: %w", message.To, refused), tell.HowToResend(id))
			return sent, cmp.Or(r.Mailed(mail, refused.Reason), err)
		}
		if err != nil {
			return sent, unsent(message, err)
		}
		if err := r.Mailed(mail, ""); err != nil {
			return sent, err
		}
		sent = append(sent, message)
		if len(mail.Copy) == 0 {
			continue
		}
		message = r.stationery().Copy(mail, r.Now())
		if err := r.Sender.Send(ctx, message); err != nil {
			return sent, fault.Hint(fmt.Errorf("cannot send the copy to %s: %w", message.To, err),
				"your opponent has the mail, and your other machines catch up when the answer comes")
		}
		sent = append(sent, message)
	}
	return sent, nil
}
