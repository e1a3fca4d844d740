package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// TestImports holds the packages to the layers of docs/architecture.md.
func TestImports(t *testing.T) {
	pure := map[string]string{
		"plain": "", "board": "", "neural": "", "match": "board", "dice": "board", "render": "board match",
		"packet": "board match dice plain", "exchange": "board match dice plain packet",
		"matfile": "board match plain", "bot": "board match neural",
	}
	others := map[string]string{
		"shell": "", "account": "plain shell", "mailbox": "plain account", "mailer": "plain shell account",
		"config": "plain board match packet account", "store": "plain board match packet exchange",
		"train": "board match bot neural",
		"live":  "plain match packet exchange store client fault background",
		"tui":   "plain shell board match packet render bot config store client fault background",
	}
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.Name}} {{join .Imports " "}}`, "../../internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		name, imports, _ := strings.Cut(line, " ")
		allowed, isPure := pure[name]
		allowed, isLimited := allowed+others[name], isPure || name == "shell" || others[name] != ""
		for path := range strings.FieldsSeq(imports) {
			inner, ours := path[strings.LastIndex(path, "/")+1:], strings.HasPrefix(path, "ldb/internal/")
			if ours && isLimited && !slices.Contains(strings.Fields(allowed), inner) ||
				isPure && slices.Contains([]string{"os", "net", "os/exec", "crypto/rand", "log"}, path) {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}
