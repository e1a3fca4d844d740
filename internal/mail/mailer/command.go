package mailer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/base/shell"
	"ldb/internal/mail/account"
	"ldb/internal/mail/email"
)

const commandLimit = time.Minute

// noUser is the exit status by which sendmail and its kin refuse an address for good.
// The one for an unknown host may as well be about our own server.
const noUser = 67

// A Command sends mail through a shell command in which $a, $s, $f and $m stand
// for the address, the subject, a file of the body and a file of the message.
// A command that names neither file gets the message on standard input.
type Command struct {
	Template   string
	TempPrefix string
}

// ErrHung reports a command that had to be stopped.
var ErrHung = errors.New("sendcmd did not finish in time")

// IsDown reports whether other mail would fail alike, each after its own wait.
func IsDown(err error) bool {
	_, noServer := errors.AsType[*account.Error](err)
	return noServer || errors.Is(err, ErrHung)
}

// Send implements [Sender].
func (c Command) Send(ctx context.Context, m *email.Message) error {
	whole, err := m.Bytes()
	if err != nil {
		return err
	}
	whole = bytes.ReplaceAll(whole, []byte("\r\n"), []byte("\n"))
	ctx, cancel := context.WithTimeout(ctx, commandLimit)
	defer cancel()
	line := shell.Here.Expand(c.Template)
	if to := string(m.To); strings.Contains(line, "LDB_a") && shell.Here.Value(to) != to {
		return &RefusedError{Reason: "this system's shell cannot be given that address as $a: use $m, or ldb -setup"}
	}
	cmd := shell.Command(ctx, line)
	cmd.Env = append(os.Environ(), "LDB_a="+string(m.To), "LDB_s="+shell.Here.Value(plain.Line(m.Subject)))
	cmd.Stdin = bytes.NewReader(whole)
	// Some mail programs obey a ~ at the start of a line.
	body := strings.ReplaceAll("\n"+m.Text, "\n~", "\n ~")[1:]
	for name, data := range map[string][]byte{"LDB_f": []byte(body), "LDB_m": whole} {
		if !strings.Contains(line, name) {
			continue
		}
		path, err := c.writeTemp(data)
		defer os.Remove(path)
		if err != nil {
			return fmt.Errorf("cannot write the message for sendcmd: %w", err)
		}
		cmd.Env, cmd.Stdin = append(cmd.Env, name+"="+path), nil
	}
	out, err := cmd.CombinedOutput()
	said := plain.Clip(plain.Line(string(bytes.TrimSpace(out))), 300)
	switch status := cmd.ProcessState.ExitCode(); {
	case status == noUser:
		return &RefusedError{Reason: cmp.Or(said, "sendcmd knows no such address"), Recipient: true}
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return ErrHung
	case said != "":
		return fmt.Errorf("sendcmd failed (%w): %s", err, said)
	}
	return fmt.Errorf("sendcmd failed (%w)", err)
}

func (c Command) writeTemp(data []byte) (string, error) {
	f, err := os.CreateTemp(filepath.Dir(c.TempPrefix), filepath.Base(c.TempPrefix)+".*")
	if err != nil {
		return "", err
	}
	_, err = f.Write(data)
	return f.Name(), errors.Join(err, f.Close())
}
