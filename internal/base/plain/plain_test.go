package plain

import (
	"slices"
	"strings"
	"testing"
)

func TestLine(t *testing.T) {
	if got := Line("a\x1b[2J\r\nBcc: \u202eé\u009b\xff"); got != "a [2J  Bcc: é \ufffd" {
		t.Errorf("got %q", got)
	}
	if got := Clip("naïve", 3); got != "na" {
		t.Errorf("got %q", got)
	}
}

func TestParseAddress(t *testing.T) {
	for _, s := range []string{"bob", "host!bob", "o'neil+bg@example.org", "zoë@example.org"} {
		if _, err := ParseAddress(s); err != nil {
			t.Error(err)
		}
	}
	for _, s := range []string{"", "-x@y.org", "/etc/passwd", "./x", "a|b", "a@b,c@d", "a b", "a\nb", "$(id)@x", "a@", "a@b@c", "'a@b'"} {
		if _, err := ParseAddress(s); err == nil {
			t.Errorf("%q was accepted", s)
		}
	}
}

func TestFileLines(t *testing.T) {
	for _, saved := range []string{
		"a=é\nb\n", "\ufeffa=é\r\nb\r\n", "a=é\rb", "a=\xe9\nb\n",
		"\xff\xfea\x00=\x00\xe9\x00\n\x00b\x00", "\xfe\xff\x00a\x00=\x00\xe9\x00\n\x00b",
	} {
		if got := FileLines([]byte(saved)); !slices.Equal(got, []string{"a=é", "b"}) {
			t.Errorf("%q read as %q", saved, got)
		}
	}
}

func TestUTF16WithoutAMarkIsRefusedByName(t *testing.T) {
	if err := CheckText([]byte("a\x00=\x00b\x00")); err == nil || !strings.Contains(err.Error(), "UTF-16") {
		t.Errorf("got %v", err)
	}
	if err := CheckText([]byte("\xff\xfea\x00=\x00b\x00")); err != nil {
		t.Error(err)
	}
}
