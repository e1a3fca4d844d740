// Package mailer sends mail: through a shell command, by SMTP, or by hand.
// It knows no backgammon.
package mailer

import (
	"context"
	"fmt"
	"io"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/base/shell"
	"ldb/internal/mail/email"
)

// A Sender delivers messages. After an error the message should be tried again
// later, unless the error is a [RefusedError].
type Sender interface {
	Send(ctx context.Context, m *email.Message) error
}

// A RefusedError reports a message that will never be accepted as it is.
type RefusedError struct {
	Reason    string
	Recipient bool // the address is at fault, not our account or the content
}

func (e *RefusedError) Error() string { return e.Reason }

// ByHand prints messages for a person to paste into any mail or chat program.
type ByHand struct{ Out io.Writer }

// Send implements [Sender].
func (h ByHand) Send(_ context.Context, m *email.Message) error {
	_, err := fmt.Fprintf(h.Out, "To: %s\nSubject: %s\n\n%s\n", m.To, plain.Line(m.Subject), m.Text)
	return err
}

// TextOnly reports whether a sender passes on only the text of a message.
func TextOnly(s Sender) bool {
	switch s := s.(type) {
	case ByHand:
		return true
	case Command:
		line := shell.Here.Expand(s.Template)
		return strings.Contains(line, "LDB_f") && !strings.Contains(line, "LDB_m")
	}
	return false
}
