//go:build !windows

package mailer

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ldb/internal/mail/email"
)

func testMessage() *email.Message {
	return &email.Message{
		FromName: "Zoë\r\nBcc: x@y", From: "zoe@example.org", To: "o'neil&co@example.org", ID: "1@ldb.invalid", Thread: "0@ldb.invalid",
		Subject: "Bob's \"move\" $(touch pwned) `touch pwned`; *", Text: "~!touch pwned\n<b>\n",
	}
}

func TestValuesStayTextInAnyQuoting(t *testing.T) {
	t.Chdir(t.TempDir())
	m := testMessage()
	for template, want := range map[string]string{
		`printf '%s|' $a $s`:                 string(m.To) + "|" + m.Subject + "|",
		`printf '%s|' "$s" '<$a>' ${a}x`:     m.Subject + "|<" + string(m.To) + ">|" + string(m.To) + "x|",
		`printf '%s|' "$(printf '%s' '$s')"`: m.Subject + "|",
		`about=1; printf '%s|' $about \$a`:   "1|$a|",
		`cat $f`:                             " ~!touch pwned\n<b>\n",
		`ls -l $m | cut -c1-10`:              "-rw-------\n",
		`grep -ci '^bcc' ; true`:             "0\n",
		`grep -c '^&lt;b&gt;$' <$m`:          "1\n",
	} {
		err := Command{"(" + template + ") >out", "ldb.tmp"}.Send(t.Context(), m)
		got, _ := os.ReadFile("out")
		if left, _ := filepath.Glob("*"); err != nil || string(got) != want || len(left) != 1 {
			t.Errorf("%s: got %q, %v; files %v", template, got, err, left)
		}
	}
}

func TestFailingCommandSaysWhy(t *testing.T) {
	err := Command{Template: `printf 'no \033[2Jroute\n' >&2; exit 3`}.Send(t.Context(), testMessage())
	if err == nil || err.Error() != "sendcmd failed (exit status 3): no  [2Jroute" {
		t.Error(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := (Command{Template: "exec sleep 60"}).Send(ctx, testMessage()); err == nil || !strings.Contains(err.Error(), "in time") {
		t.Error(err)
	}
}
