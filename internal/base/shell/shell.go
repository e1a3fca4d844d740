// Package shell runs the command lines that users put in their settings.
package shell

import (
	"context"
	"os/exec"
	"time"
)

// Command returns a command that runs line in sh, and ends when ctx does.
func Command(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sh", "-c", line)
	// Without this, a child that keeps the pipes open would outlast the time limit.
	cmd.WaitDelay = time.Second
	return cmd
}
