package account

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/emersion/go-sasl"

	"ldb/internal/base/plain"
)

// Mechanism picks a way of logging in that a server offers, or returns nil.
// It must be used only over TLS.
func (a *Account) Mechanism(s Server, password string, offers func(mechanism string) bool) sasl.Client {
	switch {
	case a.OAuth:
		return xoauth2{s.User, password}
	case offers(sasl.Plain):
		return sasl.NewPlainClient("", s.User, password)
	case offers(sasl.Login):
		return &login{answers: []string{s.User, password}}
	}
	return nil
}

// Secret returns the password, unless the server has refused that very one:
// providers lock an account after a few such logins.
func (a *Account) Secret(ctx context.Context, s Server) (string, error) {
	password, err := a.Password.Get(ctx)
	if err == nil {
		err = a.Password.refusal(s, password)
	}
	if err != nil {
		return "", &Error{s, err}
	}
	return password, nil
}

// Refused words a server's refusal of a login. Unless the server is only busy,
// that password is not tried there again.
func (a *Account) Refused(s Server, password, reply string) error {
	reply = strings.TrimSuffix(strings.ReplaceAll(reply, password, "***"), ".")
	if Busy(reply) {
		return errors.New("the server says to try later: " + reply)
	}
	err := fmt.Errorf("%w: %s", ErrLogin, reply)
	a.Password.refuse(s, password, err)
	return err
}

var (
	busyWords = plain.Pattern(`(?i)too many (?:simultaneous|concurrent|connections|sessions|messages)|maximum number of connections|` +
		`try (?:again )?later|temporar|(?:sending|rate|daily|bandwidth)\b.{0,20}(?:limit|quota)`)
)

// Busy reports whether a refusal that is marked as final says in words that it will pass.
func Busy(reply string) bool { return busyWords().MatchString(reply) }

// WithFreshToken runs a session, and once more if its token was refused: one
// that has been kept may have expired.
func (a *Account) WithFreshToken(session func() error) error {
	err := session()
	if a.OAuth && a.Password.Fetch != nil && errors.Is(err, ErrLogin) {
		return session()
	}
	return err
}

type xoauth2 struct{ user, token string }

func (x xoauth2) Start() (string, []byte, error) {
	return "XOAUTH2", []byte("user=" + x.user + "\x01auth=Bearer " + x.token + "\x01\x01"), nil
}

// Next acknowledges the details of a failure, after which the server refuses.
func (xoauth2) Next([]byte) ([]byte, error) { return []byte{}, nil }

// login answers whatever the prompts say; go-sasl's client wants exact words.
type login struct{ answers []string }

func (*login) Start() (string, []byte, error) { return sasl.Login, nil, nil }

func (l *login) Next([]byte) ([]byte, error) {
	if len(l.answers) == 0 {
		return nil, sasl.ErrUnexpectedServerChallenge
	}
	answer := l.answers[0]
	l.answers = l.answers[1:]
	return []byte(answer), nil
}
