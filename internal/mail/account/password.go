package account

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/base/shell"
)

// commandLimit leaves a person time to unlock a keychain.
const commandLimit = 2 * time.Minute

// ErrNoPassword reports that there was no way to get the password.
var ErrNoPassword = errors.New("there is no password")

// A Password is fetched once, when first needed, and again after a refusal.
type Password struct {
	Fetch Source
	Ask   func() (string, error) // used if there is no Fetch

	mu      sync.Mutex
	secret  string
	err     error
	refused map[attempt]error
}

// Get returns the password.
func (p *Password) Get(ctx context.Context) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.secret != "":
		return p.secret, nil
	case p.Fetch != nil:
		p.secret, p.err = p.Fetch(ctx)
	case p.err == nil: // a person is asked only once, for the screen may be open by now
		p.secret, p.err = p.Ask()
		if p.err == nil && p.secret == "" {
			p.err = errors.New("none was typed")
		}
	}
	if fault.Retryable(p.err) {
		return "", p.err
	} else if p.err != nil {
		return "", fmt.Errorf("%w: %w", ErrNoPassword, p.err)
	}
	return p.secret, nil
}

// An attempt is one password at one server.
type attempt struct{ address, user, password string }

// refuse also has it fetched again, since tokens expire.
func (p *Password) refuse(s Server, password string, why error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Fetch != nil {
		p.secret = ""
	}
	if p.refused == nil {
		p.refused = map[attempt]error{}
	}
	p.refused[attempt{s.Address(), s.User, password}] = why
}

func (p *Password) refusal(s Server, password string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.refused[attempt{s.Address(), s.User, password}]
}

// environment tells gpg on which terminal to ask for a locked key's passphrase.
func environment(ctx context.Context) []string {
	if os.Getenv("GPG_TTY") != "" {
		return os.Environ()
	}
	for _, f := range []*os.File{os.Stdin, os.Stderr} {
		if !term.IsTerminal(int(f.Fd())) {
			continue
		}
		tty := exec.CommandContext(ctx, "tty")
		tty.Stdin = f
		if name, err := tty.Output(); err == nil {
			return append(os.Environ(), "GPG_TTY="+strings.TrimSpace(string(name)))
		}
	}
	return os.Environ()
}

// A Source gives a password or a token, with nobody there to type it.
type Source func(context.Context) (string, error)

// FromCommand returns the source that passwordcmd is.
func FromCommand(command string) Source {
	return func(ctx context.Context) (string, error) { return run(ctx, command) }
}

func run(ctx context.Context, command string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandLimit)
	defer cancel()
	var complaint bytes.Buffer
	cmd := shell.Command(ctx, command)
	cmd.Stderr, cmd.Env = &complaint, environment(ctx)
	out, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) { // an agent that it started may linger
		return "", fmt.Errorf("passwordcmd failed (%w) %s", err, plain.Clip(plain.Line(complaint.String()), 200))
	}
	if lines := plain.FileLines(out); len(lines) > 0 && lines[0] != "" {
		return lines[0], nil
	}
	return "", errors.New("passwordcmd printed nothing")
}
