package mailer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/emersion/go-smtp"

	"ldb/internal/mail/account"
	"ldb/internal/plain"
)

const authRequired = 530

// SMTP sends mail through a server. Everything is over TLS, unless the server
// is a relay on this machine that needs no login.
type SMTP struct {
	Account *account.Account
	Server  account.Server
}

// Check connects and logs in, and sends nothing.
func (s SMTP) Check(ctx context.Context) error {
	return s.session(ctx, func(*smtp.Client, *account.Conn) error { return nil })
}

// Send implements [Sender]. If the server hangs up after the final dot, nobody
// knows whether the message went, so that is an error and it is sent again.
func (s SMTP) Send(ctx context.Context, m *Message) error {
	data, err := m.Bytes()
	if err != nil {
		return err
	}
	return s.session(ctx, func(c *smtp.Client, conn *account.Conn) error {
		err := deliver(c, conn, m, data)
		reply, replied := errors.AsType[*smtp.SMTPError](err)
		switch {
		case err == nil:
			return nil
		case !replied && strings.Contains(err.Error(), "SMTPUTF8"):
			return &RefusedError{"the server takes no accents in an address", true}
		case !replied || reply.Code == authRequired:
			return conn.Fault(err)
		case reply.Temporary():
			return errors.New("the server says to try later: " + replyText(reply))
		}
		return &RefusedError{replyText(reply), errors.Is(err, errRecipient) && aboutAddress(reply)}
	})
}

var errRecipient = errors.New("naming the recipient")

// aboutAddress tells a bad address or mailbox from a quota or a policy, by the classes of RFC 3463.
func aboutAddress(e *smtp.SMTPError) bool { return e.EnhancedCode[1] <= 2 }

func replyText(e *smtp.SMTPError) string {
	return plain.Clip(plain.Line(fmt.Sprintf("%d %s", e.Code, e.Message)), 200)
}

func deliver(c *smtp.Client, conn *account.Conn, m *Message, data []byte) error {
	international := strings.ContainsFunc(string(m.From+m.To), func(r rune) bool { return r > '~' })
	if err := c.Mail(string(m.From), &smtp.MailOptions{UTF8: international}); err != nil {
		return err
	}
	conn.Step()
	if err := c.Rcpt(string(m.To), nil); err != nil {
		return fmt.Errorf("%w: %w", errRecipient, err)
	}
	conn.Step()
	w, err := c.Data()
	if err != nil {
		return err
	}
	if _, err := w.Write(data); err != nil {
		return err
	}
	conn.Step()
	return w.Close()
}

func (s SMTP) session(ctx context.Context, work func(*smtp.Client, *account.Conn) error) error {
	return s.Account.WithFreshToken(func() error { return s.attempt(ctx, work) })
}

func (s SMTP) attempt(ctx context.Context, work func(*smtp.Client, *account.Conn) error) (err error) {
	var password string
	if s.Server.User != "" {
		// First, so that the server does not wait while a person types.
		password, err = s.Account.Password.Get(ctx)
		if err != nil {
			return &account.Error{Server: s.Server, Err: err}
		}
	}
	conn, err := s.Account.Dial(ctx, s.Server)
	if err != nil {
		return err
	}
	defer conn.Close()
	c, err := s.logIn(conn, password)
	if err != nil {
		return conn.Fault(err)
	}
	conn.Step()
	if err := work(c, conn); err != nil {
		return err
	}
	conn.Step()
	_ = c.Quit() // the message has been accepted
	return nil
}

func (s SMTP) logIn(conn *account.Conn, password string) (c *smtp.Client, err error) {
	if relay := s.Server.User == "" && s.Server.Local(); !s.Server.StartTLS || relay {
		c = smtp.NewClient(conn)
	} else {
		c, err = smtp.NewClientStartTLS(conn, conn.TLS)
	}
	if err != nil {
		return nil, err
	}
	conn.Step()
	// Only now does an untrusted certificate show.
	if err := c.Hello("localhost"); err != nil || s.Server.User == "" {
		return c, err
	}
	mechanism := s.Account.Mechanism(s.Server, password, c.SupportsAuth)
	if mechanism == nil {
		return nil, fmt.Errorf("%w: the server offers neither PLAIN nor LOGIN; it may want auth=xoauth2", account.ErrLogin)
	}
	conn.Step()
	err = c.Auth(mechanism)
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok && !reply.Temporary() {
		return nil, s.Account.Refused(password, replyText(reply))
	}
	return c, err
}
