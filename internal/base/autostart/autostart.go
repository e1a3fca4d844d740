// Package autostart has a program run from a user's login, without an administrator: under systemd, under launchd,
// or by Windows's Run key.
package autostart

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"ldb/internal/base/plain"
)

// A Job is a program to keep running.
type Job struct {
	Name    string   // in letters, digits and dashes
	About   string   // for a person
	Command []string // the program's whole path, and its arguments
	Env     []string // as NAME=value
}

// A System starts jobs at login.
type System interface {
	// Entries returns the command line of everything that it starts, ours or not, by name.
	Entries() map[string][]string
	// IsActive reports whether one of those is running, as far as the system knows.
	IsActive(name string) bool
	// Add has a job start at each login, and now, in place of any of its name.
	Add(Job) error
	// Remove ends that. Where the system has started the job, it also stops it.
	Remove(name string) error
}

func run(program string, args ...string) error {
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		said := plain.Clip(plain.Line(strings.TrimSpace(string(out))), 200)
		return fmt.Errorf("%s %s failed (%w) %s", program, strings.Join(args, " "), err, said)
	}
	return nil
}

// entriesIn reads the files of a folder that have some ending.
func entriesIn(dir, ending string, commandIn func(file []byte) []string) map[string][]string {
	entries := map[string][]string{}
	files, _ := os.ReadDir(dir) // there may be none yet
	for _, f := range files {
		if name, fits := strings.CutSuffix(f.Name(), ending); fits {
			data, _ := os.ReadFile(filepath.Join(dir, f.Name())) // one that cannot be read starts nothing
			entries[name] = commandIn(data)
		}
	}
	return entries
}

// install writes a job's file and runs what activates it. A failure leaves no new file.
func install(path, text string, activate func() error) error {
	_, absent := os.Stat(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return err
	}
	err := activate()
	if err != nil && absent != nil {
		_ = os.Remove(path) // the error that matters is the first
	}
	return err
}
