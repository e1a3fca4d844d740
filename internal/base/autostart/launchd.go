package autostart

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"

	"ldb/internal/base/plain"
)

// Launchd is the manager of macOS, whose agents for a user lie in a folder.
type Launchd struct{ Dir string }

var (
	programArguments = plain.Pattern(`(?s)<key>ProgramArguments</key>\s*<array>(.*?)</array>`)
	plistString      = plain.Pattern(`(?s)<string>(.*?)</string>`)
)

// Entries implements [System].
func (l Launchd) Entries() map[string][]string {
	return entriesIn(l.Dir, ".plist", func(file []byte) (command []string) {
		for _, word := range plistString().FindAllSubmatch(programArguments().Find(file), -1) {
			command = append(command, html.UnescapeString(string(word[1])))
		}
		return command
	})
}

const plist = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0"><dict>
<key>Label</key><string>%s</string>
<key>ProgramArguments</key><array>%s</array>
<key>EnvironmentVariables</key><dict>%s</dict>
<key>RunAtLoad</key><true/>
<key>KeepAlive</key><dict><key>Crashed</key><true/></dict>
<key>ThrottleInterval</key><integer>60</integer>
</dict></plist>
`

func agentOf(j Job) string {
	var command, env string
	for _, word := range j.Command {
		command += "<string>" + html.EscapeString(word) + "</string>"
	}
	for _, variable := range j.Env {
		name, value, _ := strings.Cut(html.EscapeString(variable), "=")
		env += "<key>" + name + "</key><string>" + value + "</string>"
	}
	return fmt.Sprintf(plist, j.Name, command, env)
}

func (l Launchd) path(name string) string { return filepath.Join(l.Dir, name+".plist") }

func domain() string { return fmt.Sprint("gui/", os.Getuid()) }

// unload stops an agent. It fails if that is not loaded, which is as good.
func unload(name string) { _ = run("launchctl", "bootout", domain()+"/"+name) }

// IsActive implements [System]. An agent's label is mostly the name of its file.
func (Launchd) IsActive(name string) bool { return run("launchctl", "print", domain()+"/"+name) == nil }

// Add implements [System].
func (l Launchd) Add(j Job) error {
	return install(l.path(j.Name), agentOf(j), func() error {
		unload(j.Name)
		return run("launchctl", "bootstrap", domain(), l.path(j.Name))
	})
}

// Remove implements [System].
func (l Launchd) Remove(name string) error {
	unload(name)
	return os.Remove(l.path(name))
}
