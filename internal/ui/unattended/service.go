// Package unattended is an ldb that runs from login with nobody watching: its service, its log and its notifications.
package unattended

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"ldb/internal/base/autostart"
	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
)

// A Service keeps ldb running for one file of settings.
type Service struct {
	Config   *config.Config
	System   autostart.System
	Host     bool // it runs a club
	Password bool // can be had without asking
}

func (s Service) settings() string {
	path, _ := filepath.Abs(s.Config.Path) // that fails only without a working folder
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (s Service) name() string { return fmt.Sprintf("ldb-%.4x", sha256.Sum256([]byte(s.settings()))) }

func (s Service) file(ending string) string { return filepath.Join(s.Config.DataDir, s.name()+ending) }

// LogFile returns where the service tells what it does.
func (s Service) LogFile() string { return s.file(".log") }

// obstacle says why ldb could not work alone.
func (s Service) obstacle() error {
	switch {
	case !s.Config.Exists || s.Config.ByHand():
		return fault.Hint(errors.New("ldb has no way to send mail by itself"), "ldb -setup gives it one")
	case len(s.Config.Servers()) > 0 && !s.Password:
		return fault.Hint(errors.New("ldb would have to ask for your password"), "ldb -setup keeps it")
	}
	return nil
}

// Possible reports whether it makes sense to turn the service on.
func (s Service) Possible() bool { return s.obstacle() == nil && s.handWritten() == "" }

// IsOn reports whether it starts at login.
func (s Service) IsOn() bool { return s.System.Entries()[s.name()] != nil }

// handWritten returns the name of a service of the user's own that watches for the same settings, or "".
func (s Service) handWritten() string {
	entries := s.System.Entries()
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if name != s.name() && s.watchesForUs(entries[name]) {
			return name
		}
	}
	return ""
}

func (s Service) checkActive(handWritten string) error {
	if s.System.IsActive(handWritten) {
		return nil
	}
	return fault.Hint(fmt.Errorf("your own service %s is not running", handWritten),
		"start it, or remove it and give -background on")
}

// Command returns how a person runs ldb with these settings.
func (s Service) Command() string {
	command := "ldb"
	if s.Config.Path != s.Config.Expand(".ldbrc") {
		command += " -rc " + plain.Quote(s.Config.Path)
	}
	if s.Host {
		command += " -host"
	}
	return command
}

func (s Service) watchesForUs(command []string) bool {
	if n := len(command); n > 0 && slices.Contains(command, "-c") { // a line for a shell
		command = strings.Fields(command[n-1])
	}
	var isLDB, watches bool
	rc := s.Config.Expand(".ldbrc")
	for i, word := range command {
		flag, value, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
		switch {
		case strings.TrimSuffix(filepath.Base(word), ".exe") == "ldb":
			isLDB = true
		case flag == "watch":
			watches = true
		case flag == "rc" && joined:
			rc = value
		case flag == "rc" && i+1 < len(command):
			rc = command[i+1]
		}
	}
	theirs, err := os.Stat(s.Config.Expand(rc))
	ours, _ := os.Stat(s.Config.Path)
	fromItsFolder := err != nil && !filepath.IsAbs(rc) && filepath.Base(rc) == filepath.Base(s.Config.Path)
	return isLDB && watches && (fromItsFolder || err == nil && os.SameFile(theirs, ours))
}

func (s Service) job() (autostart.Job, error) {
	program, err := os.Executable()
	if err != nil {
		return autostart.Job{}, err
	}
	j := autostart.Job{Name: s.name(), About: "Backgammon by mail, for " + s.settings()}
	j.Command = []string{program, "-rc", s.settings(), "-read", "-watch", "-unattended"}
	if s.Host {
		j.Command = append(j.Command, "-host")
	}
	for _, name := range []string{"PATH", "XDG_DATA_HOME"} { // or it might find another store, or no sendcmd
		if value := os.Getenv(name); value != "" {
			j.Env = append(j.Env, name+"="+value)
		}
	}
	return j, nil
}

// TurnOn starts the service, now and at each login, and returns what to tell.
func (s Service) TurnOn() (string, error) {
	if name := s.handWritten(); name != "" {
		return "Your own service " + name + " does that already, so nothing has changed.", s.checkActive(name)
	}
	job, err := s.job()
	if err := errors.Join(s.obstacle(), err); err != nil {
		return "", err
	}
	s.stop()
	if err := s.System.Add(job); err != nil {
		return "", fault.Hint(err, "without that, keep this running yourself: "+strings.Join(job.Command, " "))
	}
	said := "ldb now runs in the background, whenever you are logged in. Its log is " + s.LogFile() + "."
	if _, isSystemd := s.System.(autostart.Systemd); isSystemd && s.Host {
		said += " To keep it running after you log out, run: loginctl enable-linger"
	}
	return said, nil
}

// TurnOff ends the service, and returns what to tell.
func (s Service) TurnOff() (string, error) {
	if s.IsOn() {
		if err := s.System.Remove(s.name()); err != nil {
			return "", err
		}
		s.stop()
	}
	if name := s.handWritten(); name != "" {
		return "Your own service " + name + " is left as it is.", nil
	}
	return "ldb does not run in the background.", nil
}

// Status tells how the service stands. The error is for one that should run, and does not.
func (s Service) Status() (string, error) {
	switch name := s.handWritten(); {
	case s.IsOn() && s.obstacle() != nil:
		return "", s.obstacle()
	case s.IsOn() && s.isRunning():
		return "on, and running; its log is " + s.LogFile(), nil
	case s.IsOn():
		stopped := fmt.Errorf("the background is on, but has stopped%s", lastWords(s.LogFile()))
		return "", fault.Hint(stopped, "mend the cause, and give -background on again")
	case name != "":
		return "left to your own service, " + name, s.checkActive(name)
	}
	return "off, so mail waits until you run ldb; -background on changes that", nil
}

// isRunning goes by the lock that the running process holds, which is the same on every system.
func (s Service) isRunning() bool {
	if _, err := os.Stat(s.file(".lock")); err != nil {
		return false
	}
	lock := flock.New(s.file(".lock"))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// stop ends a process that no manager has, by taking away its note that it is wanted, and waits for that.
func (s Service) stop() {
	const patience, pause = 100, 100 * time.Millisecond
	_ = os.Remove(s.file(".pid")) // mostly there is none
	for i := 0; i < patience && s.isRunning(); i++ {
		time.Sleep(pause)
	}
}

// claim makes this process the service's one. Its result is false if there is another.
func (s Service) claim() (release func(), free bool, err error) {
	if err := os.MkdirAll(s.Config.DataDir, 0o700); err != nil {
		return nil, false, err
	}
	lock := flock.New(s.file(".lock"))
	ctx, cancel := context.WithTimeout(context.Background(), time.Second) // a look at the status holds it for a moment
	defer cancel()
	free, _ = lock.TryLockContext(ctx, time.Second/20)
	if !free {
		return nil, false, nil
	}
	return func() { _ = lock.Close() }, true, os.WriteFile(s.file(".pid"), []byte(strconv.Itoa(os.Getpid())), 0o600)
}
