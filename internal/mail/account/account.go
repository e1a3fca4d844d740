package account

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"ldb/internal/base/bounded"
	"ldb/internal/base/plain"
)

// StepLimit is how long a server may take over one step, unless an Account says otherwise.
const StepLimit = 30 * time.Second

// usualBudget is how much a server may send, unless [Conn.Expect] allows more.
const usualBudget = 4 << 20

var errFlood = errors.New("it sends far more than was asked for")

// An Account is how to log in to a user's servers.
type Account struct {
	Password *Password
	OAuth    bool   // the password is an XOAUTH2 token
	CAFile   string // certificates to trust beside the system's
	Limit    time.Duration
	Patience time.Duration // for a server to accept a whole message, in place of ten minutes
}

// ErrLogin reports a password that a server refused.
var ErrLogin = errors.New("the login was refused")

// An Error is a failure of a server as a whole, not of one message.
type Error struct {
	Server Server
	Err    error
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s server %s: %s",
		strings.ToUpper(string(e.Server.Protocol)), e.Server.Address(), plain.Line(e.Err.Error()))
}

func (e *Error) Unwrap() error { return e.Err }

// Untrusted reports whether the server's certificate is the trouble.
func (e *Error) Untrusted() bool {
	_, ok := errors.AsType[*tls.CertificateVerificationError](e.Err)
	return ok
}

// Retryable reports whether trying again can help without any change.
func (e *Error) Retryable() bool {
	return !e.Untrusted() && !errors.Is(e.Err, ErrLogin) && !errors.Is(e.Err, ErrNoPassword)
}

// A Conn is a connection that is cut if a step takes too long or its context
// ends. Neither mail library does that by itself.
type Conn struct {
	net.Conn             // with TLS, unless the server wants STARTTLS
	TLS      *tls.Config // for STARTTLS

	server  Server
	ctx     context.Context
	limit   time.Duration
	timer   *time.Timer
	allowed atomic.Int64 // the time for the present step
	budget  atomic.Int64 // the bytes that may still come
	expired atomic.Bool
	release func() bool
}

// meter counts a long transfer as many steps, so that only a stalled one is cut,
// and keeps a server from filling the memory.
type meter struct {
	net.Conn
	of    *Conn
	bytes atomic.Int64
}

func (m *meter) count(n int, err error) (int, error) {
	if m.bytes.Add(int64(n)) > 32<<10 {
		m.bytes.Store(0)
		m.of.timer.Reset(time.Duration(m.of.allowed.Load()))
	}
	return n, err
}

func (m *meter) Read(b []byte) (int, error) {
	n, err := m.count(m.Conn.Read(b))
	if m.of.budget.Add(-int64(n)) < 0 {
		return 0, errFlood
	}
	return n, err
}

func (m *meter) Write(b []byte) (int, error) { return m.count(m.Conn.Write(b)) }

// Dial connects to a server.
func (a *Account) Dial(ctx context.Context, s Server) (*Conn, error) {
	c := &Conn{server: s, ctx: ctx, limit: cmp.Or(a.Limit, StepLimit), TLS: &tls.Config{ServerName: s.Host}}
	var err error
	c.TLS.RootCAs, err = a.roots()
	if err != nil {
		return nil, &Error{s, err}
	}
	raw, err := (&net.Dialer{Timeout: c.limit}).DialContext(ctx, "tcp", s.Address())
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return nil, &Error{s, op.Err} // without the address a second time
	} else if err != nil {
		return nil, &Error{s, err}
	}
	c.timer = time.AfterFunc(c.limit, func() {
		c.expired.Store(true)
		_ = raw.Close()
	})
	c.release = context.AfterFunc(ctx, func() { _ = raw.Close() })
	c.Conn = &meter{Conn: raw, of: c}
	c.Step()
	c.Expect(0)
	if !s.StartTLS {
		secure := tls.Client(c.Conn, c.TLS)
		c.Conn, err = secure, secure.HandshakeContext(ctx)
		if err != nil {
			_ = c.Close()
			return nil, c.Fault(err)
		}
	}
	return c, nil
}

func (a *Account) roots() (*x509.CertPool, error) {
	if a.CAFile == "" {
		return nil, nil // the system's
	}
	pem, err := bounded.ReadFile(a.CAFile, 16)
	if err != nil {
		return nil, fmt.Errorf("cafile: %w", err)
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	if !pool.AppendCertsFromPEM(plain.UTF8(pem)) {
		return nil, fmt.Errorf("cafile: %s holds no PEM certificate", a.CAFile)
	}
	return pool, nil
}

// Step gives the server the whole time limit again.
func (c *Conn) Step() { c.Allow(0) }

// Allow is Step for a step that includes a wait.
func (c *Conn) Allow(wait time.Duration) {
	c.allowed.Store(int64(c.limit + wait))
	c.timer.Reset(c.limit + wait)
}

// Expect lets the server send some bytes from now on, beside its usual replies.
func (c *Conn) Expect(bytes int64) { c.budget.Store(usualBudget + bytes) }

// Close ends the connection.
func (c *Conn) Close() error {
	c.timer.Stop()
	c.release()
	return c.Conn.Close()
}

// Fault turns an error on the connection into an [Error] with its true cause.
func (c *Conn) Fault(err error) error {
	switch {
	case c.expired.Load():
		err = fmt.Errorf("no answer within %v", time.Duration(c.allowed.Load()))
	case c.budget.Load() < 0:
		err = errFlood
	case c.ctx.Err() != nil:
		err = c.ctx.Err()
	}
	return &Error{c.server, err}
}
