package shell

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"syscall"
)

// Here is this system's dialect.
const Here = Cmd

// Interactive is the line that opens the user's own shell.
const Interactive = "cmd"

// Terminal is the file from which their keys can be read.
const Terminal = "CONIN$"

func command(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	// Go would quote the line by rules that cmd.exe does not know. In the background, no window must flash up.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`, HideWindow: true}
	return cmd
}
