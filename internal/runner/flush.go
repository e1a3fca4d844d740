package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"ldb/internal/fault"
	"ldb/internal/letter"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailer"
	"ldb/internal/protocol/packet"
	"ldb/internal/tell"
)

// Flush sends all queued mail and returns the messages that went. A crash
// between sending a letter and noting that sends it twice, which is harmless.
func (r *Runner) Flush(ctx context.Context) (sent []*mailer.Message, err error) {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	list, _ := r.Current() // damaged files are reported by List
	var errs []error
	for _, s := range list {
		if s.Unsent == 0 || r.Carried != nil && r.Carried(s.Opponent.Key) {
			continue
		}
		messages, err := r.flushMatch(ctx, s.ID)
		sent, errs = append(sent, messages...), append(errs, err)
		if _, down := errors.AsType[*account.Error](err); down {
			break // the rest would fail alike, each after its own wait
		}
	}
	return sent, errors.Join(errs...)
}

func (r *Runner) flushMatch(ctx context.Context, id packet.ID) (sent []*mailer.Message, err error) {
	mails, err := r.Outbox(id)
	if err != nil {
		return nil, err
	}
	stationery := letter.Stationery{Name: r.Config.MyName, Download: r.Download, Plain: r.Config.PlainMail, TextOnly: r.TextOnly}
	for _, mail := range mails {
		message := stationery.Compose(mail, r.Now())
		err := r.Sender.Send(ctx, message)
		if refused, ok := errors.AsType[*mailer.RefusedError](err); ok {
			err := fault.Hint(fmt.Errorf("mail to %s was refused: %w", message.To, refused), tell.HowToResend(id))
			return sent, cmp.Or(r.Mailed(mail, refused.Reason), err)
		}
		if err != nil {
			return sent, fault.Hint(fault.Later(fmt.Errorf("cannot send to %s: %w", message.To, err)),
				"the mail is saved, and goes at the next run of ldb")
		}
		if err := r.Mailed(mail, ""); err != nil {
			return sent, err
		}
		sent = append(sent, message)
	}
	return sent, nil
}
