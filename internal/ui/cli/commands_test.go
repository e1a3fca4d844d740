package cli

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ldb/internal/ui/args"
)

func chosenBy(line string) (command, error) {
	var o args.Options
	if err := o.Parse(strings.Fields(line)); err != nil {
		return command{}, err
	}
	return choose(&o)
}

// values has one for each flag that needs any.
var values = map[string]string{
	"start": "computer", "remotestart": "a@example.org b@example.org", "match": "3", "variant": "nackgammon",
	"dice": "strict", "color": "rw", "direction": "up", "myaddr": "me@example.org", "game": "computer", "do": "invert",
	"decline": "strangers", "comment": "hi", "as": "Me", "find": "blunders", "export": "out.sgf", "rollout": "2",
	"hint": "4HPwATDgc/ABMA:cIkFAAAAAAAA", "bookmark": "note", "level": "0", "club": "club@example.org", "clone": "dir",
	"pr": "9", "scores": "3", "lang": "de", "boardpage": "page.html", "background": "on", "rc": "rc", "listen": "0", "connect": "0",
}

func lineOf(names string) (line string) {
	for name := range strings.FieldsSeq(names) {
		line += " -" + name + " " + values[name]
	}
	if strings.Contains(names, "lang") {
		return strings.Replace(line, "-start computer", "-start gus@example.org", 1)
	}
	return line
}

func TestEachCommandTakesItsFlagsAndRefusesAnyOtherByName(t *testing.T) {
	for _, c := range commands()[1:] {
		for _, f := range new(args.Options).Flags() {
			if slices.Contains(strings.Fields(c.name+" help version"), f.Name) {
				continue
			}
			line := lineOf(c.name + " " + f.Name)
			got, err := chosenBy(line)
			switch takes := c.reads(f.Name, &args.Options{}); {
			case takes && (err != nil || got.name != c.name):
				t.Errorf("ldb%s gives %q, and %v", line, got.name, err)
			case !takes && err == nil && got.name == c.name:
				t.Errorf("ldb%s ignores -%s", line, f.Name)
			case !takes && err != nil && !strings.Contains(err.Error(), "-"+f.Name):
				t.Errorf("ldb%s gives %v", line, err)
			}
		}
	}
	for _, line := range []string{
		"-start friend@example.org -level 4", "-export a.mat -level 1", "-read -game bob", "-game bob -json",
		"-game bob -export a.mat -variant nackgammon", "-game bob -board -beavers",
	} {
		if _, err := chosenBy(line); err == nil {
			t.Errorf("ldb %s ignores a flag", line)
		}
	}
}

func TestEveryLineInTheDocsIsAccepted(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	quoted, lines := regexp.MustCompile(`'[^']*'|"[^"]*"`), 0
	for _, page := range append(pages, "../../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range regexp.MustCompile(`(?m)^    ldb( -[^#|<>\n]*)`).FindAllStringSubmatch(string(text), -1) {
			var names string
			for _, word := range strings.Fields(quoted.ReplaceAllString(found[1], "")) {
				if name, isFlag := strings.CutPrefix(word, "-"); isFlag && name != "" {
					names += " " + name
				}
			}
			if _, err := chosenBy(lineOf(names)); err != nil {
				t.Errorf("%s: ldb%s: %v", page, found[1], err)
			}
			lines++
		}
	}
	if lines < 20 {
		t.Errorf("only %d lines were found", lines)
	}
}

// run returns what ldb prints on standard output, and its status.
func run(t *testing.T, line string) (string, int) {
	var files [3]*os.File
	for i := range files {
		f, err := os.CreateTemp(t.TempDir(), "")
		if err != nil {
			t.Fatal(err)
		}
		defer f.Close()
		files[i] = f
	}
	status := Main(t.Context(), Env{Args: strings.Fields(line), Stdin: files[0], Stdout: files[1], Stderr: files[2]})
	out, _ := io.ReadAll(io.NewSectionReader(files[1], 0, 1<<20))
	return string(out), status
}

func TestWithJSONEveryCommandPrintsNothingElse(t *testing.T) {
	home := t.TempDir()
	t.Chdir(home)
	t.Setenv("HOME", home)
	t.Setenv("XDG_DATA_HOME", "")
	for name, text := range map[string]string{
		".ldbrc": "myaddr=me@example.org\nsendcmd=\nmailfile=none\n",
		"rc":     "myaddr=club@example.org\nsendcmd=\nmailfile=none\nclubname=Club\ndatadir=" + home + "/club\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run(t, "-rc rc -host -do found")
	printed := 0
	for _, c := range commands() {
		names := c.name + " json"
		if c.mode == asHost {
			names += " rc"
		}
		if !c.reads("json", &args.Options{}) || c.name == "host watch" { // which stays
			continue
		}
		out, status := run(t, lineOf(names))
		if status == exitUsage || out != "" && !json.Valid([]byte(out)) {
			t.Errorf("ldb%s has status %d, and prints:\n%s", lineOf(names), status, out)
		}
		printed += min(len(out), 1)
	}
	if printed < 15 {
		t.Errorf("only %d commands have printed anything", printed)
	}
}
