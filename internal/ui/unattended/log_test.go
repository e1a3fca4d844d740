package unattended

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheLogIsBoundedAndKeepsItsLastComplaint(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	keepLog(strings.NewReader(strings.Repeat("Sent a move\n", 100)+"ldb: refused\nldb: hint: mend it\n"), path, 500)
	for _, name := range []string{path, path + ".old"} {
		if data, err := os.ReadFile(name); err != nil || len(data) > 550 {
			t.Errorf("%s has %d bytes, %v", name, len(data), err)
		}
	}
	if words := lastWords(path); !strings.HasSuffix(words, "was: refused") {
		t.Errorf("the last words are %q", words)
	}
}
