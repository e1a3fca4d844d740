//go:build !windows

package shell

import (
	"context"
	"os/exec"
)

// Here is this system's dialect.
const Here = Posix

// Interactive is the line that opens the user's own shell.
const Interactive = `exec "${SHELL:-sh}"`

// Terminal is the file from which their keys can be read.
const Terminal = "/dev/tty"

func command(ctx context.Context, line string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", "-c", line)
}
