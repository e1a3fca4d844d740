// Package mailer sends mail: through a shell command, by SMTP, or by hand.
// It knows no backgammon.
package mailer

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"ldb/internal/plain"
)

// A Message is one mail to one person.
type Message struct {
	FromName  string
	From, To  plain.Address
	Subject   string
	Date      time.Time
	ID        string // without angle brackets
	Thread    string // the ID that every message of the conversation refers to
	Marker    string // another ID to refer to, which a reply will repeat; may be empty
	Automatic bool
	Text      string
	HTML      string // the same for the eye; if empty, the text in a fixed font
	Picture   *File  // that the HTML shows, as "cid:" and its name
	Files     []File // attached
}

// A File travels with a message.
type File struct {
	Name, MediaType string
	Data            []byte
}

// OwnHeader marks the mail that ldb has written, so that it is never taken for a reply.
const OwnHeader = "X-Ldb-Sent"

// A Sender delivers messages. After an error the message should be tried again
// later, unless the error is a [RefusedError].
type Sender interface {
	Send(ctx context.Context, m *Message) error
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
func (h ByHand) Send(_ context.Context, m *Message) error {
	_, err := fmt.Fprintf(h.Out, "To: %s\nSubject: %s\n\n%s\n", m.To, plain.Line(m.Subject), m.Text)
	return err
}

// TextOnly reports whether a sender passes on only the text of a message.
func TextOnly(s Sender) bool {
	switch s := s.(type) {
	case ByHand:
		return true
	case Command:
		line := expand(s.Template)
		return strings.Contains(line, "LDB_f") && !strings.Contains(line, "LDB_m")
	}
	return false
}
