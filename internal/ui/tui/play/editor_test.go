package play

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestCommentEditor(t *testing.T) {
	line := strings.Repeat("x", 52)
	for _, c := range []struct {
		keys, want string
		result     editResult
	}{
		{"\r", "", finished}, {"a\r", "a", editing}, {"a\rb\r", "a\nb", finished}, {"a\x1b", "a", aborted},
		{"abé\x7f\b", "a", editing}, {"a\r\bb", "ab", editing},
		{"one two \x17x\x02y", "one y", editing}, {"one two\r\x17", "one", editing},
		{"a\rb\x15c", "ac", editing}, {"ab\x18c", "c", editing},
		{line + " wrap", line + "\nwrap", editing}, {"a\r" + line + "12345", "a\n" + line + "1234", full},
	} {
		e, result := &editor{lines: []string{""}}, editing
		for _, r := range c.keys {
			result = e.Key(tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone))
		}
		if e.text() != c.want || result != c.result {
			t.Errorf("%q: got %q, %d", c.keys, e.text(), result)
		}
	}
}
