package mailer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/emersion/go-smtp"

	"ldb/internal/base/plain"
	"ldb/internal/mail/account"
	"ldb/internal/mail/email"
)

const authRequired = 530

// afterTheDot is how long RFC 5321 lets a server think about a message. Giving
// up sooner would send it again at every run.
const afterTheDot = 10 * time.Minute

// overQuota is the code of Gmail's daily limit, which comes marked as final.
var overQuota = smtp.EnhancedCode{5, 4, 5}

// SMTP sends mail through a server. Everything is over TLS, unless the server
// is a relay on this machine that needs no login.
type SMTP struct {
	Account *account.Account
	Server  account.Server
}

// Check goes as far as naming an address as sender and recipient, since servers
// keep their objections until then. It sends nothing.
func (s SMTP) Check(ctx context.Context, address plain.Address) error {
	l := &line{SMTP: s}
	if err := l.open(ctx); err != nil {
		return err
	}
	defer l.Close()
	err := name(l.client, l.conn, address, address)
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok {
		err = fmt.Errorf("it would not take mail from %s to the same address: %s", address, replyText(reply))
	}
	if err != nil {
		return l.conn.Fault(err)
	}
	return nil
}

// Send implements [Sender].
func (s SMTP) Send(ctx context.Context, m *email.Message) error {
	l := Open(s)
	defer l.Close()
	return l.Send(ctx, m)
}

// explain says what a failure to deliver means for the message.
func explain(conn *account.Conn, err error) error {
	reply, replied := errors.AsType[*smtp.SMTPError](err)
	switch {
	case !replied && strings.Contains(err.Error(), "SMTPUTF8"):
		return &RefusedError{"the server takes no accents in an address", true}
	case !replied || reply.Code == authRequired:
		return conn.Fault(err)
	case reply.Temporary() || reply.EnhancedCode == overQuota || account.Busy(reply.Message):
		return errors.New("the server says to try later: " + replyText(reply))
	}
	code := reply.EnhancedCode
	theirs := email.BlamesRecipient(fmt.Sprintf("%d.%d.%d %s", code[0], code[1], code[2], reply.Message))
	return &RefusedError{replyText(reply), errors.Is(err, errRecipient) && theirs}
}

var errRecipient = errors.New("naming the recipient")

func replyText(e *smtp.SMTPError) string {
	return plain.Clip(plain.Line(fmt.Sprintf("%d %s", e.Code, e.Message)), 200)
}

// name gives the sender and the recipient of a message.
func name(c *smtp.Client, conn *account.Conn, from, to plain.Address) error {
	from, to = from.Punycode(), to.Punycode()
	international := strings.ContainsFunc(string(from+to), func(r rune) bool { return r > '~' })
	if err := c.Mail(string(from), &smtp.MailOptions{UTF8: international}); err != nil {
		return err
	}
	conn.Step()
	if err := c.Rcpt(string(to), nil); err != nil {
		return fmt.Errorf("%w: %w", errRecipient, err)
	}
	return nil
}

func (s SMTP) deliver(c *smtp.Client, conn *account.Conn, m *email.Message, data []byte) error {
	if err := name(c, conn, m.From, m.To); err != nil {
		return err
	}
	conn.Step()
	w, err := c.Data()
	if err != nil {
		return err
	}
	if _, err := w.Write(data); err != nil {
		return err
	}
	conn.Allow(cmp.Or(s.Account.Patience, afterTheDot))
	return w.Close()
}

func (s SMTP) logIn(conn *account.Conn, password string) (c *smtp.Client, err error) {
	var line net.Conn = conn
	if relay := s.Server.User == "" && s.Server.Local(); s.Server.StartTLS && !relay {
		line, err = startTLS(conn)
		if err != nil {
			return nil, err
		}
	}
	c = smtp.NewClient(line)
	conn.Step()
	// Only now does an untrusted certificate show.
	if err := c.Hello(literalOf(conn)); err != nil || s.Server.User == "" {
		return c, err
	}
	mechanism := s.Account.Mechanism(s.Server, password, c.SupportsAuth)
	if mechanism == nil {
		return nil, fmt.Errorf("%w: the server offers neither PLAIN nor LOGIN; it may want auth=xoauth2",
			account.ErrLogin)
	}
	conn.Step()
	err = c.Auth(mechanism)
	if reply, ok := errors.AsType[*smtp.SMTPError](err); ok && !reply.Temporary() {
		return nil, s.Account.Refused(s.Server, password, replyText(reply))
	}
	return c, err
}
