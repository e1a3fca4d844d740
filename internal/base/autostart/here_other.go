//go:build !windows

package autostart

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

// Here returns this machine's system, for a user's home.
func Here(home string) System {
	if runtime.GOOS == "darwin" {
		return Launchd{filepath.Join(home, "Library", "LaunchAgents")}
	}
	settings := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	return Systemd{filepath.Join(settings, "systemd", "user"), home}
}

// Detach lets go of the window in which a job was started. Only Windows gives it one.
func Detach() {}
