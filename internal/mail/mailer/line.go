package mailer

import (
	"context"
	"time"

	"github.com/emersion/go-smtp"

	"ldb/internal/base/background"
	"ldb/internal/mail/account"
	"ldb/internal/mail/email"
)

// A Line sends many messages after one login, when it is first needed.
type Line interface {
	Sender
	Close()
}

// Open returns a line for a sender.
func Open(s Sender) Line {
	if server, ok := s.(SMTP); ok {
		return &line{SMTP: server}
	}
	return unconnected{s}
}

type unconnected struct{ Sender }

func (unconnected) Close() {}

// After a burst, mail to a provider is paced, so that no minute sees more than the 30 that Microsoft 365 takes.
const (
	burst = 10
	pace  = 3 * time.Second
)

// pause returns how long to wait before a message, once so many have been offered to a server.
func pause(server account.Server, offered int) time.Duration {
	if offered < burst || server.Local() { // a relay here has a queue of its own
		return 0
	}
	return pace
}

type line struct {
	SMTP
	client  *smtp.Client // nil while it is closed
	conn    *account.Conn
	offered int
}

// Send implements [Sender]. If the server hangs up after the final dot, nobody
// knows whether the message went, so that is an error and it is sent again.
func (l *line) Send(ctx context.Context, m *email.Message) error {
	data, err := m.Bytes()
	if err != nil {
		return err
	}
	if !background.Sleep(ctx, pause(l.Server, l.offered)) {
		return &account.Error{Server: l.Server, Err: ctx.Err()}
	}
	l.offered++
	if l.client != nil {
		l.conn.Step()
		if l.client.Reset() != nil { // a server may take only so many on one connection
			l.hangUp()
		}
	}
	if err := l.open(ctx); err != nil {
		return err
	}
	if err := l.deliver(l.client, l.conn, m, data); err != nil {
		err = explain(l.conn, err)
		if IsDown(err) {
			l.hangUp()
		} else {
			l.conn.Step()
		}
		return err
	}
	l.conn.Step()
	return nil
}

// open logs in, unless that has been done.
func (l *line) open(ctx context.Context) error {
	if l.client != nil {
		return nil
	}
	return l.Account.WithFreshToken(func() (err error) {
		var password string
		if l.Server.User != "" {
			// First, so that the server does not wait while a person types.
			password, err = l.Account.Secret(ctx, l.Server)
			if err != nil {
				return err
			}
		}
		l.conn, err = l.Account.Dial(ctx, l.Server)
		if err != nil {
			return err
		}
		l.client, err = l.logIn(l.conn, password)
		if err != nil {
			defer l.hangUp()
			return l.conn.Fault(err)
		}
		l.conn.Step()
		return nil
	})
}

func (l *line) hangUp() {
	_ = l.conn.Close() // nothing more is to be said
	l.client = nil
}

// Close implements [Line].
func (l *line) Close() {
	if l.client != nil {
		l.conn.Step()
		_ = l.client.Quit() // the messages have been accepted
		l.hangUp()
	}
}
