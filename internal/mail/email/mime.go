package email

import (
	"bytes"
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/mail"

	"ldb/internal/base/plain"
)

// A part is a node of a message's tree: it has a body, or else more parts.
type part struct {
	header message.Header
	body   []byte
	parts  []part
}

// Bytes returns the whole message.
func (m *Message) Bytes() ([]byte, error) {
	root := m.content()
	h := mail.Header{Header: root.header}
	h.Set("From", header(m.FromName, m.From))
	h.Set("To", header("", m.To))
	h.SetSubject(plain.Line(m.Subject))
	h.SetDate(m.Date)
	h.SetMessageID(m.ID)
	h.SetMsgIDList("References", slices.DeleteFunc([]string{m.Thread, m.Marker}, func(id string) bool {
		return id == ""
	}))
	h.SetMsgIDList("In-Reply-To", []string{m.Thread})
	h.Set(OwnHeader, "yes")
	h.Set("Content-Language", m.Language.String())
	if m.Automatic {
		h.Set("Auto-Submitted", "auto-generated")
	}
	if m.Unsubscribe != "" {
		h.Set("List-Unsubscribe", "<"+m.Unsubscribe+">")
	}
	if m.Trace != "" { // with spaces, at which it is folded
		h.Set(TraceHeader, string(bytes.Join(slices.Collect(slices.Chunk([]byte(m.Trace), 60)), []byte(" "))))
	}
	var b bytes.Buffer
	w, err := message.CreateWriter(&b, h.Header)
	if err != nil {
		return nil, err
	}
	err = root.write(w)
	return b.Bytes(), err
}

func (m *Message) content() part {
	page := m.HTML
	if page == "" { // in <pre>, a phone keeps the columns
		page = "<html><body><pre style=\"font-family:monospace\">\n" + html.EscapeString(m.Text) +
			"</pre></body></html>\n"
	}
	rich := textPart("text/html", page)
	if len(m.Pictures) > 0 {
		rich = multipart("related", rich)
	}
	for _, f := range m.Pictures {
		picture := filePart(f, "inline")
		picture.header.Set("Content-ID", "<"+f.Name+">")
		rich.parts = append(rich.parts, picture)
	}
	root := multipart("alternative", textPart("text/plain", m.Text), rich)
	if len(m.Files) == 0 {
		return root
	}
	root = multipart("mixed", root)
	for _, f := range m.Files {
		root.parts = append(root.parts, filePart(f, "attachment"))
	}
	return root
}

func multipart(kind string, parts ...part) part {
	p := part{parts: parts}
	params := map[string]string{"boundary": "=_ldb_" + kind + "_="}
	if kind == "related" {
		params["type"] = "text/html"
	}
	p.header.SetContentType("multipart/"+kind, params)
	return p
}

func textPart(mediaType, text string) part {
	p := part{body: []byte(strings.ReplaceAll(text, "\n", "\r\n"))}
	p.header.SetContentType(mediaType, map[string]string{"charset": "utf-8"})
	p.header.Set("Content-Transfer-Encoding", "7bit")
	// Quoted-printable cannot hold a boundary, so it is also the escape for that.
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) || strings.Contains(text, "=_") ||
		hasLongLine(text) {
		p.header.Set("Content-Transfer-Encoding", "quoted-printable")
	}
	return p
}

func filePart(f File, disposition string) part {
	p := part{body: f.Data}
	if strings.HasPrefix(f.MediaType, "text/") {
		p = textPart(f.MediaType, string(f.Data))
	} else {
		p.header.SetContentType(f.MediaType, nil)
		p.header.Set("Content-Transfer-Encoding", "base64")
	}
	name, _, _ := strings.Cut(f.Name, "@")
	p.header.SetContentDisposition(disposition, map[string]string{"filename": name})
	return p
}

func (p part) write(w *message.Writer) error {
	for _, inner := range p.parts {
		innerWriter, err := w.CreatePart(inner.header)
		if err != nil {
			return err
		}
		if err := inner.write(innerWriter); err != nil {
			return err
		}
	}
	if len(p.parts) == 0 {
		if _, err := w.Write(p.body); err != nil {
			return err
		}
	}
	return w.Close()
}

func header(name string, address plain.Address) string {
	if !strings.Contains(string(address), "@") {
		return string(address) // a local user, whom the mailer will qualify
	}
	return (&mail.Address{Name: plain.Line(name), Address: string(address.Punycode())}).String()
}

func hasLongLine(text string) bool {
	for line := range strings.Lines(text) {
		if len(line) > 900 {
			return true
		}
	}
	return false
}
