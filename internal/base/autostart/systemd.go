package autostart

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"ldb/internal/base/plain"
)

// Systemd is a user's own manager, whose units lie in a folder.
type Systemd struct{ Dir, Home string }

var (
	execStart = plain.Pattern(`(?m)^\s*ExecStart\s*=(.*)`)
	unitWord  = plain.Pattern(`"(?:[^"\\]|\\.)*"|'[^']*'|\S+`)
)

// Entries implements [System].
func (s Systemd) Entries() map[string][]string {
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`, "%%", "%", "$$", "$", "%h", s.Home).Replace
	return entriesIn(s.Dir, ".service", func(file []byte) (command []string) {
		if found := execStart().FindStringSubmatch(strings.ReplaceAll(string(file), "\\\n", " ")); found != nil {
			for _, word := range unitWord().FindAllString(found[1], -1) {
				if len(word) > 1 && strings.ContainsAny(word[:1], `"'`) {
					word = word[1 : len(word)-1]
				}
				command = append(command, unescape(word))
			}
		}
		return command
	})
}

func unitOf(j Job) string {
	quote := func(word string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "%", "%%", "\n", `\n`).Replace(word) + `"`
	}
	text := "[Unit]\nDescription=" + strings.ReplaceAll(plain.Line(j.About), "%", "%%") + "\n\n[Service]\nExecStart="
	for _, word := range j.Command {
		text += quote(strings.ReplaceAll(word, "$", "$$")) + " "
	}
	text = strings.TrimSpace(text) + "\n"
	for _, variable := range j.Env {
		text += "Environment=" + quote(variable) + "\n"
	}
	// A job that has given up, as on a refused password, must stay down. 75 means "try again later".
	return text + "Restart=on-abnormal\nRestartForceExitStatus=75\nRestartSec=60\n\n" +
		"[Install]\nWantedBy=default.target\n"
}

func (s Systemd) path(name string) string { return filepath.Join(s.Dir, name+".service") }

func systemctl(args ...string) error { return run("systemctl", append([]string{"--user"}, args...)...) }

// IsActive implements [System].
func (Systemd) IsActive(name string) bool { return systemctl("is-active", name+".service") == nil }

// Add implements [System].
func (s Systemd) Add(j Job) error {
	return install(s.path(j.Name), unitOf(j), func() error {
		if err := systemctl("daemon-reload"); err != nil {
			return err
		}
		return cmp.Or(systemctl("enable", j.Name+".service"), systemctl("restart", j.Name+".service"))
	})
}

// Remove implements [System].
func (s Systemd) Remove(name string) error {
	if err := systemctl("disable", "--now", name+".service"); err != nil {
		return err
	}
	return cmp.Or(os.Remove(s.path(name)), systemctl("daemon-reload"))
}
