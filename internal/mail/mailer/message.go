// Package mailer sends mail: through a shell command, by SMTP, or by hand.
// It knows no backgammon.
package mailer

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"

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
	Automatic bool
	Text      string
}

// A Sender delivers messages. After an error the message should be tried again
// later, unless the error is a [RefusedError].
type Sender interface {
	Send(ctx context.Context, m *Message) error
}

// A RefusedError reports a message that will never be accepted as it is.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return e.Reason }

// Bytes returns the whole message, with the text also as HTML in <pre> so that
// a phone keeps its columns.
func (m *Message) Bytes() ([]byte, error) {
	var h mail.Header
	h.Set("From", header(m.FromName, m.From))
	h.Set("To", header("", m.To))
	h.SetSubject(plain.Line(m.Subject))
	h.SetDate(m.Date)
	h.SetMessageID(m.ID)
	h.SetMsgIDList("References", []string{m.Thread})
	h.SetMsgIDList("In-Reply-To", []string{m.Thread})
	if m.Automatic {
		h.Set("Auto-Submitted", "auto-generated")
	}
	h.SetContentType("multipart/alternative", map[string]string{"boundary": "=_ldb_="})
	var b bytes.Buffer
	w, err := message.CreateWriter(&b, h.Header)
	if err != nil {
		return nil, err
	}
	page := "<html><body><pre style=\"font-family:monospace\">\n" + html.EscapeString(m.Text) + "</pre></body></html>\n"
	for _, part := range [][2]string{{"text/plain", m.Text}, {"text/html", page}} {
		if err := writePart(w, part[0], part[1]); err != nil {
			return nil, err
		}
	}
	err = w.Close()
	return b.Bytes(), err
}

func header(name string, address plain.Address) string {
	if !strings.Contains(string(address), "@") {
		return string(address) // a local user, whom the mailer will qualify
	}
	return (&mail.Address{Name: plain.Line(name), Address: string(address)}).String()
}

func writePart(w *message.Writer, mediaType, text string) error {
	var h message.Header
	h.SetContentType(mediaType, map[string]string{"charset": "utf-8"})
	h.Set("Content-Transfer-Encoding", "7bit")
	// Quoted-printable cannot hold the boundary, so it is also the escape for that.
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) || strings.Contains(text, "=_") || hasLongLine(text) {
		h.Set("Content-Transfer-Encoding", "quoted-printable")
	}
	part, err := w.CreatePart(h)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(part, strings.ReplaceAll(text, "\n", "\r\n")); err != nil {
		return err
	}
	return part.Close()
}

func hasLongLine(text string) bool {
	for line := range strings.Lines(text) {
		if len(line) > 900 {
			return true
		}
	}
	return false
}

// ByHand prints messages for a person to paste into any mail or chat program.
type ByHand struct{ Out io.Writer }

// Send implements [Sender].
func (h ByHand) Send(_ context.Context, m *Message) error {
	_, err := fmt.Fprintf(h.Out, "To: %s\nSubject: %s\n\n%s\n", m.To, plain.Line(m.Subject), m.Text)
	return err
}
