package tui

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"time"

	"ldb/internal/base/shell"
)

// signalDelay is ample for a signal to reach us after it has ended a child.
const signalDelay = 50 * time.Millisecond

// suspended gives the terminal back while run runs.
func (a *Screen) suspended(run func() error) {
	if a.listener != nil {
		a.listener.awaitQuiet()
	}
	if err := a.terminal.Suspend(); err != nil {
		a.Fail(err)
		return
	}
	if err := run(); err != nil {
		a.Fail(err)
	}
	// A Ctrl-C was meant for what ran, but the terminal signals us too.
	select {
	case <-a.interrupts:
	case <-time.After(signalDelay):
	}
	a.err = a.terminal.Resume()
	a.done = a.err != nil
}

// hide answers the superkey with a shell or the supercmd.
func (a *Screen) hide() {
	a.suspended(func() error {
		cmd := shell.Command(a.Lifetime, cmp.Or(a.settings.SuperCmd, `exec "${SHELL:-sh}"`))
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		err := cmd.Run()
		if _, ran := errors.AsType[*exec.ExitError](err); ran {
			return nil // how it ended is its own business
		}
		return err
	})
}
