package account

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"ldb/internal/base/plain"
	"ldb/internal/base/shell"
)

// commandLimit leaves a person time to unlock a keychain.
const commandLimit = 2 * time.Minute

// ErrNoPassword reports that there was no way to get the password.
var ErrNoPassword = errors.New("there is no password")

// A Password is fetched once, when first needed, and only ever kept in memory.
type Password struct {
	Command string
	Ask     func() (string, error) // used if there is no Command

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
	case p.Command != "":
		p.secret, p.err = run(ctx, p.Command)
	case p.err == nil: // a person is asked only once, for the screen may be open by now
		p.secret, p.err = p.Ask()
		if p.err == nil && p.secret == "" {
			p.err = errors.New("none was typed")
		}
	}
	if p.err != nil {
		return "", fmt.Errorf("%w: %w", ErrNoPassword, p.err)
	}
	return p.secret, nil
}

// An attempt is one password at one server.
type attempt struct{ address, user, password string }

// refuse also makes the command run again, since tokens expire.
func (p *Password) refuse(s Server, password string, why error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Command != "" {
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

// hasSessionBus reports whether there is a D-Bus, without which secret-tool is of no use.
func hasSessionBus() bool {
	if os.Getenv("DBUS_SESSION_BUS_ADDRESS") != "" {
		return true
	}
	dir := os.Getenv("XDG_RUNTIME_DIR")
	_, err := os.Stat(filepath.Join(dir, "bus"))
	return dir != "" && err == nil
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

// A Keychain is a program of the system's that keeps passwords.
type Keychain struct {
	Program string
	Command string // for passwordcmd

	args  []string
	input func(password string) string // so that it is never on a command line
}

// FindKeychain returns the first keychain that is installed, if there is one.
func FindKeychain(user string) (Keychain, bool) {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	for _, k := range []Keychain{
		{"security", "security find-generic-password -w -s ldb -a " + plain.Quote(user), []string{"-i"},
			func(password string) string {
				return `add-generic-password -U -s ldb -a "` + quote(user) + `" -w "` + quote(password) + "\"\n"
			}},
		{"secret-tool", "secret-tool lookup service ldb user " + plain.Quote(user),
			[]string{"store", "--label=ldb mail password", "service", "ldb", "user", user},
			func(password string) string { return password }},
		{"pass", "pass show " + plain.Quote("ldb/"+user),
			[]string{"insert", "--multiline", "--force", "ldb/" + user}, func(password string) string {
				return password + "\n"
			}},
	} {
		if _, err := exec.LookPath(k.Program); err == nil && (k.Program != "secret-tool" || hasSessionBus()) {
			return k, true
		}
	}
	return Keychain{}, false
}

// Store keeps a password, and checks that Command gives it back.
func (k Keychain) Store(ctx context.Context, password string) error {
	ctx, cancel := context.WithTimeout(ctx, commandLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, k.Program, k.args...)
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(k.input(password)), os.Stderr, time.Second
	cmd.Env = environment(ctx)
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s failed: %w", k.Program, err)
	}
	if got, err := run(ctx, k.Command); err != nil || got != password {
		return fmt.Errorf("%s did not give the password back", k.Program)
	}
	return nil
}
