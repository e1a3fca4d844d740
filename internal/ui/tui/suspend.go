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
func (ui *Screen) suspended(run func() error) {
	if ui.listener != nil {
		ui.listener.awaitQuiet()
	}
	ui.settings.Graphics.AwaitAnswers()
	ui.takeDown()
	if err := ui.terminal.Suspend(); err != nil {
		ui.Fail(err)
		return
	}
	if err := run(); err != nil {
		ui.Fail(err)
	}
	// A Ctrl-C was meant for what ran, but the terminal signals us too.
	select {
	case <-ui.interrupts:
	case <-time.After(signalDelay):
	}
	ui.err = ui.terminal.Resume()
	ui.done = ui.err != nil
}

// hide answers the superkey with a shell or the supercmd.
func (ui *Screen) hide() {
	ui.suspended(func() error {
		cmd := shell.Command(ui.Lifetime, cmp.Or(ui.settings.SuperCmd, shell.Interactive))
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
		err := cmd.Run()
		if _, ran := errors.AsType[*exec.ExitError](err); ran {
			return nil // how it ended is its own business
		}
		return err
	})
}
