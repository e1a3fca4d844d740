//go:build !windows

package autostart

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// standIn puts programs in place of the managers' own, which note their arguments in the file that is returned.
func standIn(t *testing.T, status string) (calls string) {
	dir := t.TempDir()
	calls = filepath.Join(dir, "calls")
	for _, name := range []string{"systemctl", "launchctl"} {
		script := "#!/bin/sh\necho \"$@\" >>" + calls + "\nexit " + status + "\n"
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	return calls
}

var odd = Job{Name: "ldb-1", Command: []string{"/opt/my ldb", "-rc", `/a "b" 100%h $x & <y>\z`}, Env: []string{"A=&"}}

func TestAJobIsAddedReadBackAndRemoved(t *testing.T) {
	for want, system := range map[string]System{
		"--user restart ldb-1.service": Systemd{t.TempDir(), "/home"}, "bootstrap gui/": Launchd{t.TempDir()},
	} {
		calls := standIn(t, "0")
		if err := system.Add(odd); err != nil || !slices.Equal(system.Entries()[odd.Name], odd.Command) {
			t.Errorf("%q, %v", system.Entries(), err)
		}
		if made, _ := os.ReadFile(calls); !strings.Contains(string(made), want) {
			t.Errorf("the calls are %s", made)
		}
		if err := system.Remove(odd.Name); err != nil || len(system.Entries()) > 0 {
			t.Errorf("%q is left, %v", system.Entries(), err)
		}
		standIn(t, "1")
		if err := system.Add(odd); err == nil || len(system.Entries()) > 0 {
			t.Errorf("%q is left by a failure, %v", system.Entries(), err)
		}
	}
	if err := xml.Unmarshal([]byte(agentOf(odd)), new(struct{})); err != nil {
		t.Error(err)
	}
}
