package mailbox

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"ldb/internal/base/plain"
	"ldb/internal/mail/account"
)

// IMAP is one folder on a server. It is opened read-only, and nothing is marked as read.
type IMAP struct {
	Account *account.Account
	Server  account.Server
}

type imapSession struct {
	*imapclient.Client
	conn *account.Conn
}

func (f IMAP) session(
	ctx context.Context, handler *imapclient.UnilateralDataHandler, work func(imapSession) error,
) error {
	return f.Account.WithFreshToken(func() error { return f.attempt(ctx, handler, work) })
}

func (f IMAP) attempt(
	ctx context.Context, handler *imapclient.UnilateralDataHandler, work func(imapSession) error,
) error {
	password, err := f.Account.Secret(ctx, f.Server)
	if err != nil {
		return err
	}
	conn, err := f.Account.Dial(ctx, f.Server)
	if err != nil {
		return err
	}
	defer conn.Close()
	s, options := imapSession{conn: conn}, &imapclient.Options{TLSConfig: conn.TLS, UnilateralDataHandler: handler}
	if f.Server.StartTLS {
		s.Client, err = imapclient.NewStartTLS(conn, options)
	} else {
		s.Client = imapclient.New(conn, options)
	}
	if err != nil {
		return conn.Fault(err)
	}
	defer s.Close()
	if err := f.logIn(s, password); err != nil {
		return conn.Fault(err)
	}
	conn.Step()
	if s.Caps().Has(imap.CapIMAP4rev2) {
		// The library then writes names in UTF-8, which a server takes only once this is on.
		_, _ = s.Enable(imap.CapIMAP4rev2).Wait() // a refusal shows when a name needs it
	}
	err = work(s)
	if reply, refused := errors.AsType[*imap.Error](err); refused {
		return fmt.Errorf("IMAP folder %s: %s", f.Server.Folder, plain.Line(reply.Text))
	} else if err != nil {
		return conn.Fault(err)
	}
	conn.Step()
	_ = s.Logout().Wait() // everything has been read
	return nil
}

// passingCodes refuse a login, but not for its password.
var passingCodes = []imap.ResponseCode{
	imap.ResponseCodeUnavailable, imap.ResponseCodeLimit, imap.ResponseCodeInUse, imap.ResponseCodeServerBug,
}

func (f IMAP) logIn(s imapSession, password string) error {
	if err := s.WaitGreeting(); err != nil {
		return err
	}
	s.conn.Step()
	// Unlike Caps, this reports a failed handshake.
	caps, err := s.Capability().Wait()
	if err != nil || s.State() == imap.ConnStateAuthenticated {
		return err
	}
	s.conn.Step()
	mechanism := f.Account.Mechanism(f.Server, password, func(name string) bool { return caps.Has(imap.AuthCap(name)) })
	if mechanism != nil {
		err = s.Authenticate(mechanism)
	} else {
		err = s.Login(f.Server.User, password).Wait()
	}
	if reply, ok := errors.AsType[*imap.Error](err); ok && !slices.Contains(passingCodes, reply.Code) {
		return f.Account.Refused(f.Server, password, reply.Text)
	}
	return err
}

// Check logs in and opens the folder, and reads nothing.
func (f IMAP) Check(ctx context.Context) error {
	return f.session(ctx, nil, func(s imapSession) error {
		_, err := f.open(s)
		return err
	})
}

func (f IMAP) open(s imapSession) (*imap.SelectData, error) {
	defer s.conn.Step()
	return s.Select(f.Server.Folder, &imap.SelectOptions{ReadOnly: true}).Wait()
}
