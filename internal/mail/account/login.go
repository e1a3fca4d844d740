package account

import (
	"errors"
	"fmt"
	"strings"

	"github.com/emersion/go-sasl"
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

// Refused words a server's refusal of the password, and forgets the password.
func (a *Account) Refused(password, reply string) error {
	a.Password.forget()
	return fmt.Errorf("%w: %s", ErrLogin, strings.ReplaceAll(reply, password, "***"))
}

// WithFreshToken runs a session, and once more if its token was refused: one
// that has been kept may have expired.
func (a *Account) WithFreshToken(session func() error) error {
	err := session()
	if a.OAuth && a.Password.Command != "" && errors.Is(err, ErrLogin) {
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
