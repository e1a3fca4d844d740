// Package cli turns a command line into calls on the runner, and their results
// into output and an exit status.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/club"
	"ldb/internal/config"
	"ldb/internal/game/render"
	"ldb/internal/mail/account"
	"ldb/internal/runner"
	"ldb/internal/store"
	"ldb/internal/table"
	"ldb/internal/ui/args"
	"ldb/internal/ui/setup"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/unattended"
)

// The exit statuses.
const (
	exitDone     = 0
	exitFailed   = 1
	exitUsage    = 2
	exitTryLater = 75 // EX_TEMPFAIL, which makes a mail server try again
)

// Env is the process as ldb sees it.
type Env struct {
	Args           []string
	Stdin          *os.File
	Stdout, Stderr *os.File
	Version        string
	Download       string // where an invitee can get ldb
	BoardURL       string // the default of that setting
	Outside
}

// Outside is what ldb uses beyond its own files and the mail servers. Tests have stand-ins.
type Outside struct {
	Finder  account.Finder // of a mail account's servers
	Keepers config.Keepers
	Notify  func(text string) error
}

// A session is one run of ldb.
type session struct {
	args.Options
	Env
	out      output // for results
	ctx      context.Context
	config   *config.Config
	runner   *runner.Runner
	account  *account.Account
	records  func(name string) (*table.Record, error) // in place of the player's matches and files
	status   int
	told     map[string]bool
	trouble  error // with the mail just read, for the screen to repeat
	dialog   *setup.Dialog
	notices  *unattended.Notices          // nil while a person is there
	onScreen atomic.Pointer[tcell.Screen] // while one has the terminal
}

// Main runs ldb and returns its exit status.
func Main(ctx context.Context, env Env) int {
	s := &session{Env: env, out: output{to: env.Stdout}, ctx: ctx, told: map[string]bool{}}
	var command command
	err := s.Parse(env.Args)
	switch {
	case err == nil && s.Has("help"):
		usage(env.Stdout)
		return exitDone
	case err == nil && s.Has("version"):
		fmt.Fprintln(env.Stdout, "ldb", env.Version)
		return exitDone
	case err == nil:
		command, err = choose(&s.Options)
	}
	if err != nil {
		if fault.HintOf(err) == "" {
			err = fault.Hint(err, "ldb -help lists the options")
		}
		s.tell(err)
		return exitUsage
	}
	if command.mode == alone {
		s.fail(command.run(s))
		return s.status
	}
	err = s.connect()
	if s.config != nil {
		s.noteAll(s.config.Warnings)
	}
	switch {
	case s.config != nil && s.Unattended:
		s.unattended(command, err)
		return s.status
	case s.config != nil && err != nil && s.Has("background") && s.Background != args.On: // bad settings must not trap it
		s.fail(s.background())
		return s.status
	case err != nil:
		s.tell(err)
		if s.piped() {
			return exitTryLater // a mail server must keep the message until this is mended
		}
		return exitUsage
	}
	s.fail(s.run(command))
	if !s.piped() { // the mail is saved, so a server must not bounce it
		s.fail(s.out.err)
	}
	return s.status
}

// connect reads the settings and wires up the runner.
func (s *session) connect() error {
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	cfg := config.Default(home, os.Getenv("XDG_DATA_HOME"))
	cfg.Path = cmp.Or(s.RC, cfg.Path)
	cfg.BoardURL = s.BoardURL
	err = cfg.Load()
	if err == nil && s.RC != "" && !cfg.Exists && !s.Has("setup") {
		err = fmt.Errorf("-rc: there is no file %s", s.RC)
	}
	s.config = cfg
	s.account = cfg.Login(s.Keepers, cfg.Vault(s.Keepers), func() (string, error) {
		return s.dialog.AskSecret(string(cfg.MyAddress))
	})
	s.dialog = cmp.Or(s.dialog, &setup.Dialog{
		Ctx: s.ctx, Stdin: s.Stdin, Stderr: s.Stderr, Finder: s.Finder, Keepers: s.Keepers, Scripted: s.Has("setup"),
		Reload: s.connect,
	})
	s.dialog.Config, s.dialog.Background = cfg, s.service()
	s.runner = runner.New(cfg, s.sender(), s.machine())
	s.runner.Client.MyAddress, s.runner.Download = s.MyAddress, s.Download
	return err
}

// machine is the real one, on which a long wait for another ldb is told.
func (s *session) machine() runner.Machine {
	m := runner.ThisMachine()
	m.Waiting = func(lockFile string) {
		text := "waiting for another ldb, which holds " + lockFile
		if screen := s.onScreen.Load(); screen != nil {
			tui.Flash(*screen, render.Sentence(text))
			return
		}
		s.note("%s", text)
	}
	return m
}

func (s *session) run(command command) error {
	people, err := s.runner.People()
	if err != nil {
		s.holdPipedMail()
		return fault.Hint(err, "mend that line; ldb has changed nothing")
	}
	s.noteAll(people.Warnings)
	switch {
	case command.mode == asHost:
		return command.run(s)
	case club.InStore(s.config):
		s.holdPipedMail()
		return fault.Hint(fmt.Errorf("%s is a club's store, not a player's", s.config.DataDir), "add -host")
	case command.mode == asMember:
		return s.runMember(command)
	}
	return s.runPlayer(command)
}

func (s *session) runPlayer(command command) error {
	if s.Watch {
		s.runner.MailTurns()
	}
	if (command.run == nil || s.Staying()) && !s.Read && !s.Play {
		s.Read, s.Play = true, (s.onTerminal() || s.Plain) && !s.JSON || s.Game != ""
	}
	if s.isPlain() && s.Staying() { // news would break into a dialogue
		s.Play = false
	}
	if s.Read {
		if err := s.readMail(); err != nil {
			return err
		}
	}
	if command.run != nil {
		err := command.run(s)
		if err != nil && s.Staying() {
			return err
		}
		s.fail(err)
	}
	if s.Play {
		s.fail(s.playMatches())
	} else if s.Staying() {
		s.fail(s.keepPlaying())
	}
	if s.Read || s.Play || s.Has("control") {
		s.flush()
	}
	return nil
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// onTerminal reports whether a person is there.
func (s *session) onTerminal() bool { return isTerminal(s.Stdout) && isTerminal(s.Stdin) }

// note writes a notice to standard error.
func (s *session) note(format string, args ...any) {
	fmt.Fprintln(s.Stderr, "ldb:", plain.Line(fmt.Sprintf(format, args...)))
}

func (s *session) noteAll(warnings []string) {
	for _, warning := range warnings {
		s.note("%s", warning)
	}
}

// tell prints an error, or each of several, with its hint. Each is told once.
func (s *session) tell(err error) {
	for _, err := range fault.Split(err) {
		if s.told[err.Error()] {
			continue
		}
		s.told[err.Error()] = true
		s.note("%v", err)
		if hint := hintFor(err); hint != "" {
			s.note("hint: %s", hint)
		}
	}
}

func hintFor(err error) string {
	if server, ok := errors.AsType[*account.Error](err); ok && server.Untrusted() {
		return "if you trust this server's own certificate, name it in cafile; no mail is lost"
	} else if ok && !fault.Retryable(server) {
		return "ldb -setup renews the password or the sign-in, and says what your provider wants; no mail is lost"
	}
	if hint := fault.HintOf(err); hint != "" {
		return hint
	}
	if _, ok := errors.AsType[*store.WriteError](err); ok {
		return "nothing is lost: make room or mend the permissions, and run this again"
	}
	if errors.Is(err, store.ErrNewer) {
		return "upgrade ldb; the file is untouched"
	}
	if damaged, ok := errors.AsType[*store.FileError](err); ok && filepath.Ext(damaged.Path) != ".match" {
		return "restore the file from a backup; keep it meanwhile, since nothing else can bring it back"
	} else if ok {
		return "-do repair keeps what can be read, and regains the rest from the mail; " +
			"mail for the match is kept meanwhile"
	}
	return ""
}

// fail tells an error, if there is one, and sets the exit status by it.
func (s *session) fail(err error) {
	if err == nil {
		return
	}
	s.tell(err)
	for _, err := range fault.Split(err) {
		if !fault.Retryable(err) {
			s.status = max(s.status, exitFailed)
		} else if s.status == exitDone {
			s.status = exitTryLater
		}
	}
}

// printLines writes a result, which may hold other people's words.
func printLines(w io.Writer, lines ...string) {
	for _, line := range lines {
		if line != "" {
			fmt.Fprintln(w, plain.Lines(line))
		}
	}
}
