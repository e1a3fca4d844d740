package cli

import (
	goflag "flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"ldb/internal/config"
	"ldb/internal/table"
	"ldb/internal/ui/args"
)

var update = goflag.Bool("update", false, "rewrite the shell completions")

// wordsAfter returns what can follow a flag, and whether a file name can.
func wordsAfter(f args.Flag) (words string, files bool) {
	if f.Name == "do" {
		return strings.Trim(fmt.Sprint(table.Verbs()), "[]"), false
	}
	if strings.Contains(f.Args, "|") {
		return strings.ReplaceAll(f.Args, "|", " "), false
	}
	return "", f.Args == "FILE" || f.Name == "game"
}

func completions() map[string]string {
	const origin = "# Generated from the flag declarations: go test ./internal/ui/cli -update\n"
	var names, cases, zsh, fish string
	for _, f := range new(args.Options).Flags() {
		words, files := wordsAfter(f)
		zshHelp := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`).Replace(f.Help)
		names += " -" + f.Name
		zshValue, fishValue := "", ""
		switch {
		case words != "":
			cases += fmt.Sprintf("\t-%s) COMPREPLY=($(compgen -W '%s' -- \"$word\")); return ;;\n", f.Name, words)
			zshValue, fishValue = ":value:("+words+")", " -x -a '"+words+"'"
		case files:
			zshValue, fishValue = ":file:_files", " -r"
		case f.Args == "DIR":
			zshValue, fishValue = ":folder:_files -/", " -x -a '(__fish_complete_directories)'"
		case strings.HasSuffix(f.Args, "]"):
			zshValue = "::value:"
		case f.Args != "":
			zshValue, fishValue = ":value:", " -x"
		}
		zsh += fmt.Sprintf("\t'-%s[%s]%s' \\\n", f.Name, zshHelp, zshValue)
		fish += fmt.Sprintf("complete -c ldb -o %s%s -d '%s'\n", f.Name, fishValue, strings.ReplaceAll(f.Help, "'", `\'`))
	}
	return map[string]string{
		"ldb.bash": origin + "_ldb() {\n\tlocal word=${COMP_WORDS[COMP_CWORD]}\n\tcase ${COMP_WORDS[COMP_CWORD - 1]} in\n" + cases +
			"\tesac\n\tif [[ $word == -* ]]; then\n\t\tCOMPREPLY=($(compgen -W '" + names[1:] + "' -- \"$word\"))\n\tfi\n}\n" +
			"complete -o default -F _ldb ldb\n",
		"_ldb":     "#compdef ldb\n" + origin + "_arguments \\\n" + zsh + "\t'*:mail file:_files'\n",
		"ldb.fish": origin + fish,
	}
}

func TestCompletionsAreCurrent(t *testing.T) {
	for name, want := range completions() {
		path := "../../../docs/completions/" + name
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s is out of date (%v): run go test ./internal/ui/cli -update", name, err)
		}
	}
}

func TestManPageHasEveryFlagAndSetting(t *testing.T) {
	page, err := os.ReadFile("../../../docs/ldb.1")
	if err != nil {
		t.Fatal(err)
	}
	var entries []string
	for _, f := range new(args.Options).Flags() {
		entries = append(entries, ".It Fl "+f.Name)
	}
	for _, s := range config.Settings() {
		entries = append(entries, ".It Cm "+s.Name)
	}
	for _, entry := range entries {
		if text := strings.ReplaceAll(string(page), "\n", " "); !strings.Contains(text, entry+" ") {
			t.Errorf("the man page lacks %q", entry)
		}
	}
}
