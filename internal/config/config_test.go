package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ldb/internal/game/board"
)

func load(t *testing.T, text string) (*Config, error) {
	t.Helper()
	c := Default("/home/a", "")
	c.Path = filepath.Join(t.TempDir(), "rc")
	if err := os.WriteFile(c.Path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return c, c.Load()
}

func TestAsPeopleSaveIt(t *testing.T) {
	const clean = "myname=Zoë Z\nautoroll=no\ntimeout=010\nmailfile=~/a\nmailfile=b*\ndirection=up\n"
	for _, text := range []string{
		clean,
		strings.Replace(clean, "Zoë Z", "Zoë\u00a0Z  # me", 1),
		"\ufeff# note=1\r\n\r\n; more\r\n" + strings.ReplaceAll(clean, "\n", " \r\n"),
		strings.NewReplacer("=", " = ", "autoroll", "  AutoRoll", "no", "NO # for now", "up", "Up", "Zoë Z", "\"Zo\xeb Z\"", "\n", "\r").Replace(clean),
	} {
		c, err := load(t, text)
		if err != nil || len(c.Warnings) > 0 || c.MyName != "Zoë Z" || c.AutoRoll || c.Timeout != 10*Day ||
			c.Direction != board.Up ||
			!slices.Equal(c.MailFiles, []string{"/home/a/a", "/home/a/b*"}) {
			t.Errorf("%q: %+v, %v", text, c, err)
		}
	}
}

func TestCommandsAreVerbatim(t *testing.T) {
	for _, command := range []string{"`which mail` $a; echo #x", `"my mail" -s "$s"`, `a %(b)s \`, `x """ y=z`, "'q'"} {
		if c, err := load(t, "sendcmd = "+command+"\nmyname=x\n"); err != nil || c.SendCmd != command {
			t.Errorf("%q read as %q, %v", command, c.SendCmd, err)
		}
	}
}

func TestFaultsHaveALineAndChoices(t *testing.T) {
	c, err := load(t, "\ncolour=rw\nautomove=often\njunk\n[ldb]\ncolors=rR\nsuperkey=300\n")
	got := strings.Join(c.Warnings, "\n") + err.Error()
	for _, want := range []string{`rc:2: unknown setting "colour"`, "rc:3: automove", "no, yes or send", "rc:4: this line", "rc:5: this", "rc:6: colors", "rc:7: superkey"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestEveryExampleInTheTemplateIsValid(t *testing.T) {
	text := string(Template())
	for _, s := range Settings() {
		text = strings.Replace(text, "#"+s.Name+"=", s.Name+"=", 1)
	}
	if c, err := load(t, text); err != nil || len(c.Warnings) > 0 {
		t.Error(err, c.Warnings)
	}
}

func TestEditDisturbsNothing(t *testing.T) {
	got := Edit([]byte("# hi\r\nMyName = Old\r\nodd line\r\nmyaddr=a@x\r\n"), Line{"myname", "New"}, Line{"myaddr", "a@x"}, Line{"timeout", "3"})
	if want := "# hi\r\n#MyName = Old\r\nmyname=New\r\nodd line\r\nmyaddr=a@x\r\ntimeout=3\r\n"; string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestAWholeCommandMayBeInQuotes(t *testing.T) {
	if c, err := load(t, `sendcmd="mail $a <$f"`); err != nil || c.SendCmd != "mail $a <$f" {
		t.Errorf("%q, %v", c.SendCmd, err)
	}
}
