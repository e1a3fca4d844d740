// Package mailtest runs an SMTP and an IMAP server on loopback for tests, and
// makes them misbehave.
package mailtest

import (
	"bytes"
	"crypto/tls"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"

	"ldb/internal/mail/account"
)

// Password is every user's password and token.
const Password = "open sesame"

// A Fault is a way for the SMTP server to misbehave.
type Fault uint8

// The faults.
const (
	None      Fault = iota
	Busy            // answers 451 to the message
	DropAtDot       // delivers, then hangs up without an answer
	HangAtDot       // never answers the message
	SlowAtDot       // answers it after [Slowness]
	OverQuota       // answers as Gmail does past its daily limit
	NoRelay         // refuses every recipient
)

// Slowness is how long [SlowAtDot] takes.
const Slowness = 1500 * time.Millisecond

// A Server has the users alice@example.org, bob@example.org and zoe@bücher.test.
type Server struct {
	CAFile    string
	Logins    atomic.Int64 // attempts, on both servers
	Served    atomic.Int64 // bytes, by the IMAP server
	DropEvery atomic.Int64 // if set, an IMAP connection is cut after that many

	tb        testing.TB
	secure    *tls.Config
	ports     map[account.Protocol][2]int // with TLS, then with STARTTLS
	users     map[string]*imapmemserver.User
	mechanism string
	closed    chan struct{}

	mu       sync.Mutex
	fault    Fault
	visitors []net.Conn
}

// New starts the servers, which offer one mechanism: PLAIN, LOGIN or XOAUTH2.
func New(tb testing.TB, mechanism string) *Server {
	s := &Server{
		tb: tb, mechanism: mechanism, closed: make(chan struct{}), CAFile: filepath.Join(tb.TempDir(), "ca.pem"),
		ports: map[account.Protocol][2]int{}, users: map[string]*imapmemserver.User{},
	}
	web := httptest.NewUnstartedServer(nil) // for its certificate, which is good for 127.0.0.1
	web.StartTLS()
	web.Close()
	secure := &tls.Config{Certificates: web.TLS.Certificates}
	s.secure = secure
	s.check(os.WriteFile(s.CAFile,
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}), 0o600))
	for _, name := range []string{"alice@example.org", "bob@example.org", "zoe@xn--bcher-kva.test"} {
		s.users[name] = imapmemserver.NewUser(name, Password)
		s.check(errors.Join(s.users[name].Create("INBOX", nil), s.users[name].Create("Spam box", nil)))
	}
	quiet := log.New(io.Discard, "", 0)
	sender := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) {
		return &submission{Server: s, conn: c}, nil
	}))
	sender.TLSConfig, sender.ErrorLog = secure, quiet
	keeper := imapserver.New(&imapserver.Options{TLSConfig: secure, Logger: quiet,
		NewSession: func(c *imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.visitors = append(s.visitors, c.NetConn())

			return &visit{server: s}, nil, nil
		}})
	for protocol, serve := range map[account.Protocol]func(net.Listener) error{account.SMTP: sender.Serve,
		account.IMAP: keeper.Serve} {
		first, second := Listen(tb), Listen(tb)
		if protocol == account.IMAP {
			first = meteredListener{first, s}
		}
		s.ports[protocol] = [2]int{Port(first), Port(second)}
		for _, l := range []net.Listener{tls.NewListener(first, secure), second} {
			go func() { _ = serve(l) }()
		}
	}
	tb.Cleanup(func() {
		close(s.closed)
		_, _ = sender.Close(), keeper.Close()
	})
	return s
}

// Listen returns a loopback listener. Left alone, it is a server that hangs.
func Listen(tb testing.TB) net.Listener {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = l.Close() })
	return l
}

// Port returns a listener's port.
func Port(l net.Listener) int { return l.Addr().(*net.TCPAddr).Port }

func (s *Server) check(err error) {
	if err != nil {
		s.tb.Error(err)
	}
}

// At returns a user's way to one of the servers.
func (s *Server) At(protocol account.Protocol, user string, startTLS bool) account.Server {
	server := account.Server{
		Protocol: protocol, StartTLS: startTLS, User: user, Host: "127.0.0.1", Port: s.ports[protocol][0],
	}
	if startTLS {
		server.Port = s.ports[protocol][1]
	}
	if protocol == account.IMAP {
		server.Folder = "INBOX"
	}
	return server
}

// Account returns a login that the servers accept.
func (s *Server) Account() *account.Account {
	return &account.Account{
		CAFile: s.CAFile, OAuth: s.mechanism == "XOAUTH2", Password: &account.Password{Ask: func() (string, error) {
			return Password, nil
		}},
	}
}

// Misbehave sets the fault from now on.
func (s *Server) Misbehave(f Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault = f
}

// HangUp cuts every IMAP connection.
func (s *Server) HangUp() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, conn := range s.visitors {
		_ = conn.Close()
	}
}

// Deliver puts a message in a folder, as received at some time.
func (s *Server) Deliver(user, folder string, raw []byte, at time.Time) {
	_, err := s.users[user].Append(folder, bytes.NewReader(raw), &imap.AppendOptions{Time: at})
	s.check(err)
}

// Renumber empties a user's inbox and changes its UIDVALIDITY.
func (s *Server) Renumber(user string) {
	s.check(errors.Join(s.users[user].Delete("INBOX"), s.users[user].Create("INBOX", nil)))
}

// Unread counts the messages of a user's inbox that are not marked as read.
func (s *Server) Unread(user string) int {
	status, err := s.users[user].Status("INBOX", &imap.StatusOptions{NumUnseen: true})
	s.check(err)
	return int(*status.NumUnseen)
}

// challenge is the server's side of the mechanism. admit is called on success.
type challenge struct {
	*Server
	answers []string
	admit   func(user string)
	refusal error
}

func (c *challenge) Next(response []byte) ([]byte, bool, error) {
	if len(response) > 0 {
		c.answers = append(c.answers, string(response))
	}
	if len(c.answers) == 0 || c.mechanism == sasl.Login && len(c.answers) == 1 {
		return []byte("Next?"), false, nil
	}
	c.Logins.Add(1)
	for user := range c.users {
		want := map[string]string{sasl.Plain: "\x00" + user + "\x00" + Password, sasl.Login: user + Password,
			"XOAUTH2": "user=" + user + "\x01auth=Bearer " + Password + "\x01\x01"}
		if strings.Join(c.answers, "") == want[c.mechanism] {
			c.admit(user)
			return nil, true, nil
		}
	}
	return nil, true, c.refusal
}

type submission struct {
	*Server
	conn *smtp.Conn
	to   string
}

func (s *submission) AuthMechanisms() []string { return []string{s.mechanism} }
func (s *submission) Auth(string) (sasl.Server, error) {
	return &challenge{Server: s.Server, admit: func(string) {}, refusal: smtp.ErrAuthFailed}, nil
}
func (*submission) Reset()        {}
func (*submission) Logout() error { return nil }

func (s *submission) Mail(from string, _ *smtp.MailOptions) error { return s.Rcpt(from, nil) }

func (s *submission) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.to = to
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !strings.ContainsAny(s.conn.Hostname(), ".["):
		return &smtp.SMTPError{Code: 504, Message: "need fully-qualified hostname"}
	case s.fault == NoRelay:
		return &smtp.SMTPError{Code: 554, Message: "relay access denied"}
	case s.users[to] == nil:
		return &smtp.SMTPError{Code: 550, Message: "no such user"}
	}
	return nil
}

func (s *submission) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	s.mu.Lock()
	fault := s.fault
	s.mu.Unlock()
	switch {
	case err != nil || fault == Busy:
		return &smtp.SMTPError{Code: 451, Message: "busy"}
	case fault == OverQuota:
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 4, 5}, Message: "no more today"}
	case fault == SlowAtDot:
		time.Sleep(Slowness)
	case fault == HangAtDot:
		<-s.closed
		return nil
	}
	s.Deliver(s.to, "INBOX", raw, time.Now())
	if fault == DropAtDot {
		return s.conn.Conn().Close()
	}
	return nil
}

type visit struct {
	*imapmemserver.UserSession
	server *Server
}

func (v *visit) Login(string, string) error       { return imapserver.ErrAuthFailed }
func (v *visit) AuthenticateMechanisms() []string { return []string{v.server.mechanism} }
func (v *visit) Authenticate(string) (sasl.Server, error) {
	return &challenge{Server: v.server, refusal: imapserver.ErrAuthFailed, admit: func(user string) {
		v.UserSession = imapmemserver.NewUserSession(v.server.users[user])
	}}, nil
}

func (v *visit) List(w *imapserver.ListWriter, _ string, _ []string, _ *imap.ListOptions) error {
	return errors.Join(w.WriteList(&imap.ListData{Mailbox: "INBOX"}),
		w.WriteList(&imap.ListData{Mailbox: "Spam box", Attrs: []imap.MailboxAttr{imap.MailboxAttrJunk}}))
}
