package config

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/plain"
)

// A Line is a setting to be written.
type Line struct{ Name, Value string }

// Template returns a first .ldbrc, with every setting explained.
func Template() []byte {
	b := []byte("# Settings for ldb, one name=value a line. Remove a # to use the line after it.\n")
	for _, s := range Settings() {
		b = fmt.Appendf(b, "\n# %s\n#%s=%s\n", s.Help, s.Name, s.Example)
	}
	return b
}

// Edit returns the file with some settings changed. An old value that differs
// stays behind as a comment, and every other line is kept.
func Edit(file []byte, changes ...Line) []byte {
	newline := "\n"
	if bytes.Contains(file, []byte("\r\n")) {
		newline = "\r\n"
	}
	lines := plain.FileLines(file)
	for i, line := range lines {
		name, value, _ := parseLine(line)
		at := slices.Index(changes, Line{name, value})
		if at < 0 && slices.ContainsFunc(changes, func(c Line) bool { return c.Name == name }) {
			lines[i] = "#" + line
		}
	}
	for _, change := range changes {
		at, present := len(lines), change.Value == ""
		for i, line := range lines {
			if name, value, _ := parseLine(line); change == (Line{name, value}) {
				present = true
			}
			if name, _, _ := parseLine(strings.TrimPrefix(line, "#")); name == change.Name {
				at = i + 1
			}
		}
		if !present {
			lines = slices.Insert(lines, at, change.Name+"="+plain.Line(change.Value))
		}
	}
	return []byte(strings.Join(lines, newline) + newline)
}
