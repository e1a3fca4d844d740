// Package shell runs the command lines that users put in their settings, and keeps other people's text out of them.
package shell

import (
	"context"
	"os/exec"
	"time"
)

// Command returns a command that runs line in this system's shell, and ends when ctx does.
func Command(ctx context.Context, line string) *exec.Cmd {
	cmd := command(ctx, line)
	// Without this, a child that keeps the pipes open would outlast the time limit.
	cmd.WaitDelay = time.Second
	return cmd
}
