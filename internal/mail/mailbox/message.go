// Package mailbox reads mail from files, folders and IMAP, and gets the text
// out of it however it was encoded. It knows no backgammon, and never changes
// a mailbox.
package mailbox

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/mail"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/textproto"

	"ldb/internal/base/plain"
	"ldb/internal/mail/email"
)

// Limits on one message. Past one, the message is skipped.
const (
	MaxSize  = 64 << 20
	MaxDepth = 40
	MaxParts = 5000
)

// maxBoundary keeps the search for parts linear. The standard allows 70 bytes.
const maxBoundary = 200

// The reasons for skipping a message.
var (
	ErrTooLarge = fmt.Errorf("the message is larger than the limit of %d MB", MaxSize>>20)
	ErrTooDeep  = fmt.Errorf("the message has more than %d levels or %d parts", MaxDepth, MaxParts)
)

// A Message is what a [Reader] found in one mail.
type Message struct {
	Where   string    // for telling a person
	Texts   [][]byte  // the decoded parts that were wanted
	Whole   []byte    // the message itself, if some text in it was marked
	Reached time.Time // its reader's mail server, if that is known
	Junk    bool      // it lies in a folder for spam
	Bounce  *Bounce
	Err     error
}

// A Reader passes each message that it reads to Visit.
type Reader struct {
	Wanted   func(text []byte) bool
	Marked   func(text []byte) bool // may be nil
	Clues    []string               // only a web page that holds one of these words is parsed, which is slow
	Visit    func(Message)
	Progress func(done, total int64) // may be nil

	filed time.Time // when the Maildir file in hand was delivered

	// Buffers are reused so that memory stays flat over a large mailbox.
	chunks, decoded, stripped []byte
	header                    bufio.Reader
}

// A walk is the search of one message.
type walk struct {
	*Reader
	Message
	parts  int
	marked bool
}

// Message reads one whole message.
func (r *Reader) Message(where string, raw []byte) {
	r.message(Message{Where: where}, raw, time.Time{})
}

// message takes what is known of its folder, and the time at which a server says that the message arrived, or zero.
func (r *Reader) message(m Message, raw []byte, reached time.Time) {
	m.Junk = m.Junk || inJunk(m.Where)
	w := walk{Reader: r, Message: m}
	h, body := w.split(raw)
	w.Bounce = r.bounceOf(h, body)
	w.entity(h, body, 0)
	if len(w.Texts) == 0 && w.Err == nil {
		w.keep(raw) // whatever its headers claim, it may be plain text
	}
	if w.Err != nil {
		w.Texts = nil
	} else if w.marked || w.Marked != nil && w.Marked(subjectOf(h)) {
		w.Whole = slices.Clone(raw)
	}
	if len(w.Texts) > 0 || w.Whole != nil {
		w.Reached = cmp.Or(reached, received(raw), r.filed)
	}
	r.Visit(w.Message)
}

// received returns the date of the topmost Received field. The last server wrote it, and the sender may have any other.
func received(raw []byte) time.Time {
	fields, _ := email.SplitHeader(raw, func(name []byte) bool { return strings.EqualFold(string(name), "Received") })
	h, _ := textproto.ReadHeader(bufio.NewReader(bytes.NewReader(append(fields, '\n')))) // it has only good lines
	last := h.Get("Received")
	date, _ := mail.ParseDate(strings.TrimSpace(last[strings.LastIndexByte(last, ';')+1:])) // zero is unknown
	return date
}

// subjectOf returns a subject that is encoded. Any other was seen with the rest of the header.
func subjectOf(h message.Header) []byte {
	subject := h.Get("Subject")
	if !strings.Contains(subject, "=?") {
		return nil
	}
	decoder := mime.WordDecoder{CharsetReader: func(_ string, in io.Reader) (io.Reader, error) { return in, nil }}
	decoded, _ := decoder.DecodeHeader(subject) // what cannot be decoded holds no mark
	return []byte(decoded)
}

func (w *walk) keep(text []byte) {
	w.marked = w.marked || w.Marked != nil && w.Marked(text)
	if w.Wanted(text) {
		w.Texts = append(w.Texts, slices.Clone(text))
	}
}

// split parts header from body.
func (w *walk) split(raw []byte) (message.Header, []byte) {
	kept, size := email.SplitHeader(raw, matters)
	if len(kept) == 0 && size > 2 {
		return message.Header{}, raw // a paste without headers
	}
	w.keep(raw[:size]) // a paste whose first paragraph only looks like headers
	w.header.Reset(bytes.NewReader(append(kept, "\n\n"...)))
	h, _ := textproto.ReadHeader(&w.header) // the fields before a fault are still good
	return message.Header{Header: h}, raw[size:]
}

func matters(name []byte) bool {
	for _, wanted := range []string{"Content-Type", "Content-Transfer-Encoding", "Content-Disposition", "Return-Path",
		"From", "Subject"} {
		if len(name) == len(wanted) && strings.EqualFold(string(name), wanted) {
			return true
		}
	}
	return false
}

func (w *walk) entity(h message.Header, body []byte, depth int) {
	w.parts++
	if depth > MaxDepth || w.parts > MaxParts {
		w.Err = ErrTooDeep
		return
	}
	kind, boundary := contentType(h)
	switch {
	case strings.HasPrefix(kind, "multipart/") && boundary != "" && len(boundary) <= maxBoundary:
		if !bytes.Contains(body, []byte("--"+boundary)) { // some gateways encode the whole, against the standard
			body = slices.Clone(w.decode(h, body))
		}
		for part := range parts(body, boundary) {
			w.nested(part, depth)
			if w.Err != nil {
				return
			}
		}
	case isTNEF(kind, h):
		w.keep(w.decode(h, body)) // Outlook's container holds a plain text as it is
	case kind == "text/html":
		w.html(w.decodeText(h, body))
	case kind == "" || kind == "text/plain" && attachedName(h) == "":
		w.text(w.decodeText(h, body))
	case mayHoldText(kind, h) && !isBinary(w.decode(h, body[:min(len(body), 1024)])):
		// An attachment may be a whole message, whatever its label says.
		w.nested(normalize(slices.Clone(w.decode(h, body))), depth)
	}
}

func (w *walk) nested(raw []byte, depth int) {
	h, body := w.split(raw)
	w.entity(h, body, depth+1)
}

// text also copes with a web page that was saved or sent as plain text.
func (w *walk) text(text []byte) {
	if start := bytes.TrimSpace(text); bytes.HasPrefix(start, []byte("<")) && bytes.HasSuffix(start, []byte(">")) {
		w.html(text)
	}
	w.keep(text)
}

func (w *walk) html(page []byte) {
	if !slices.ContainsFunc(w.Clues, func(word string) bool { return bytes.Contains(page, []byte(word)) }) {
		return
	}
	w.stripped = appendText(w.stripped[:0], page)
	w.keep(w.stripped)
}

func contentType(h message.Header) (kind, boundary string) {
	if !h.Has("Content-Type") {
		return "", ""
	}
	kind, params, err := h.ContentType()
	if err == nil {
		return kind, params["boundary"]
	}
	// Mailers write parameters that a strict parser refuses.
	kind, rest, _ := strings.Cut(h.Get("Content-Type"), ";")
	for param := range strings.SplitSeq(rest, ";") {
		if name, value, _ := strings.Cut(param, "="); strings.EqualFold(strings.TrimSpace(name), "boundary") {
			boundary = strings.Trim(value, `" `)
		}
	}
	return strings.ToLower(strings.TrimSpace(kind)), boundary
}

func attachedName(h message.Header) string {
	if _, params, _ := h.ContentDisposition(); params["filename"] != "" {
		return params["filename"]
	}
	_, params, _ := h.ContentType()
	return params["name"]
}

func isTNEF(kind string, h message.Header) bool {
	return strings.HasSuffix(kind, "ms-tnef") || strings.EqualFold(attachedName(h), "winmail.dat")
}

func mayHoldText(kind string, h message.Header) bool {
	return strings.HasPrefix(kind, "text/") || strings.HasPrefix(kind, "message/") ||
		kind == "application/octet-stream" || kind == "application/mbox" ||
		slices.Contains([]string{".txt", ".eml", ".ldb"}, strings.ToLower(path.Ext(attachedName(h))))
}

func isBinary(start []byte) bool { return bytes.IndexByte(start, 0) >= 0 && !plain.IsUTF16(start) }

// normalize makes a file UTF-8 with line feeds, if it is not.
func normalize(data []byte) []byte {
	data = plain.UTF8(data)
	if bytes.IndexByte(data, '\n') < 0 {
		return bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data
}
