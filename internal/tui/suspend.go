package tui

import (
	"cmp"
	"errors"
	"os"
	"os/exec"

	"ldb/internal/shell"
)

// suspended gives the terminal back while run runs.
func (a *app) suspended(run func() error) {
	if err := a.screen.Suspend(); err != nil {
		a.fail(err)
		return
	}
	if err := run(); err != nil {
		a.fail(err)
	}
	a.err = a.screen.Resume()
	if a.err != nil {
		a.done = true
	}
}

// hide answers the superkey with a shell or the supercmd.
func (a *app) hide() {
	a.suspended(func() error {
		cmd := shell.Command(a.ctx, cmp.Or(a.Runner.Config.SuperCmd, `exec "${SHELL:-sh}"`))
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		err := cmd.Run()
		if _, ran := errors.AsType[*exec.ExitError](err); ran {
			return nil // how it ended is its own business
		}
		return err
	})
}
