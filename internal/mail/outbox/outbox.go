// Package outbox is the one path by which mail leaves. Whatever has something to
// tell is a [Channel], and a [Post] sends what is due in it.
//
// A mail is noted as sent only after it has gone, so a crash can at worst send it twice.
package outbox

import (
	"context"
	"errors"
	"fmt"

	"ldb/internal/base/fault"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
)

// A Channel is one way in which someone is told of things.
type Channel interface {
	// Due words the mail that waits, in the order in which it must go.
	Due() ([]Mail, error)
}

// A Mail is a message that is due.
type Mail struct {
	*email.Message
	// Done notes that it has gone or, with a refusal, that it never will. It is nil
	// for a mail that is not kept, and then IfLost says what losing it means.
	Done   func(*mailer.RefusedError) error
	IfLost string
}

// A Post is the sending of one round.
type Post struct {
	Sent []*email.Message
	line mailer.Line
}

// Open begins a round's sending, which [Post.Close] must end.
func Open(sender mailer.Sender) *Post { return &Post{line: mailer.Open(sender)} }

// Close ends the connection, if there is one.
func (p *Post) Close() { p.line.Close() }

// Drain sends what is due in some channels, and stops at the first mail that does not go.
func (p *Post) Drain(ctx context.Context, channels ...Channel) error {
	for _, channel := range channels {
		mails, err := channel.Due()
		if err != nil {
			return err
		}
		for _, m := range mails {
			if err := p.send(ctx, m); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Post) send(ctx context.Context, m Mail) error {
	err := p.line.Send(ctx, m.Message)
	refusal, refused := errors.AsType[*mailer.RefusedError](err)
	switch {
	case err != nil && m.Done == nil:
		return fault.Hint(fmt.Errorf("cannot send to %s: %w", m.To, err), m.IfLost)
	case refused:
		return m.Done(refusal)
	case err != nil:
		return Unsent(m.Message, err)
	}
	p.Sent = append(p.Sent, m.Message)
	if m.Done == nil {
		return nil
	}
	return m.Done(nil)
}

// Unsent explains that a mail has not gone, and is kept.
func Unsent(m *email.Message, why error) error {
	return fault.Hint(fault.Later(fmt.Errorf("cannot send to %s: %w", m.To, why)),
		"the mail is saved, and goes at the next run of ldb")
}

// Refused explains that a mail will never go.
func Refused(m *email.Message, why *mailer.RefusedError) error {
	return fmt.Errorf("mail to %s was refused: %w", m.To, why)
}
