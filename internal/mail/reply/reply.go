// Package reply reads a mail that a person wrote in answer to ours, and finds
// the words that are new in it. It knows no backgammon.
package reply

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/charset"
	"github.com/emersion/go-message/mail"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"ldb/internal/base/plain"
	"ldb/internal/mail/email"
)

// Replies come in any character set. Phones label some by Windows's numbers, which no registry has.
func init() {
	for _, prefix := range []string{"cp", "ms", "windows-"} {
		charset.RegisterEncoding(prefix+"932", japanese.ShiftJIS)
		charset.RegisterEncoding(prefix+"936", simplifiedchinese.GBK)
		charset.RegisterEncoding(prefix+"949", korean.EUCKR)
		charset.RegisterEncoding(prefix+"950", traditionalchinese.Big5)
	}
}

// MaxText is the most text that a reply may hold, quotes and markup included.
const MaxText = 512 << 10

// A Reply is a mail. [Reply.Words] finds what is new in it.
type Reply struct {
	From       plain.Address // empty if it is missing or unusable
	FromName   string
	ID, Date   string // as written
	Subject    string
	References string   // the mails that it answers, by Message-ID
	whole      []string // all its text, quotes too

	Pasted    bool // it has no header of a delivered mail
	Automatic bool // a program wrote it
	Own       bool // namely ours
	Bulk      bool // it has marks that robots use, and so do some people's providers
	Forged    bool // the server that took it in doubts its sender
	TooLong   bool // past MaxText, so it has no words

	text string
}

// Parse reads a message, or text that was pasted without its header.
func Parse(raw []byte) Reply {
	head, body := splitHeader(raw)
	r := Reply{}
	reader, _ := mail.CreateReader(io.MultiReader(bytes.NewReader(head), bytes.NewReader(body)))
	var text, page string
	if reader != nil { // even with an error, if only the charset is unknown
		r.readHeader(reader.Header)
		text, page = readTexts(reader)
	}
	if strings.TrimSpace(text+page) == "" && (reader == nil || len(head) <= len("\n")) {
		text = string(body)
	}
	r.TooLong = max(len(text), len(page)) > MaxText
	if strings.TrimSpace(text) == "" || r.Pasted && looksLikeHTML(text) || page != "" && isJoined(text) {
		text = fromHTML(cmp.Or(page, text))
	}
	r.whole = []string{text, page}
	r.text = text
	return r
}

// isJoined reports whether a text has lost the breaks of the mail that it quotes.
func isJoined(text string) bool {
	const longer = 300 // than any line of ours
	for line := range strings.Lines(text) {
		if strings.Contains(line, "ldb-") && !strings.Contains(line, "mailto:") &&
			len(link().ReplaceAllString(line, "")) > longer {
			return true
		}
	}
	return false
}

var link = plain.Pattern(`\S+://\S+`)

// firstField is how a header begins, as opposed to a text like "Move: 13/7".
var firstField = plain.Pattern(`(?im)^(from|to|subject|date|message-id|received|return-path|mime-version|content-type):`)

// splitHeader returns the good lines of the header with the empty line after them, and the body.
func splitHeader(raw []byte) (head, body []byte) {
	head, size := email.SplitHeader(raw, func([]byte) bool { return true })
	startsWell := len(email.FieldName(raw)) > 0 || bytes.HasPrefix(raw, []byte("From "))
	if !startsWell || !firstField().Match(head) {
		return []byte("\n"), raw
	}
	return append(head, '\n'), raw[size:]
}

func (r *Reply) readHeader(h mail.Header) {
	r.ID = plain.Clip(plain.Line(strings.Trim(h.Get("Message-Id"), "<> \t")), maxField)
	r.Date = plain.Clip(plain.Line(strings.TrimSpace(h.Get("Date"))), maxField)
	r.Pasted = !h.Has("From") && !h.Has("Received") && !h.Has("Message-Id")
	if from, err := h.AddressList("From"); err == nil && len(from) == 1 {
		r.From, _ = plain.ParseAddress(from[0].Address) // an odd address is as good as none
		r.FromName = plain.Line(strings.ToValidUTF8(from[0].Name, ""))
	} else {
		r.From, _ = plain.ParseAddress(bareAddress(h.Get("From")))
	}
	subject, _ := h.Subject() // on an error it is the subject undecoded
	r.Subject, r.References = subject, strings.TrimSpace(h.Get("In-Reply-To")+" "+h.Get("References"))
	r.Automatic, r.Own = automatic(h, subject), h.Has(email.OwnHeader)
	r.Bulk = h.Has("List-Unsubscribe") || strings.EqualFold(strings.TrimSpace(h.Get("Precedence")), "bulk")
	r.Forged = failsChecks(h.Values("Authentication-Results"))
}

// maxField bounds what is kept of a header field.
const maxField = 256

// bareAddress reads a From that a strict parser refuses, such as a local user's.
func bareAddress(from string) string {
	if i := strings.LastIndexByte(from, '<'); i >= 0 {
		from = from[i+1:]
	}
	address, _, _ := strings.Cut(strings.TrimSpace(from), " ")
	return strings.TrimSuffix(address, ">")
}

var robotSubject = plain.Pattern(`(?i)^\W*(auto(matic|mated)?[ -]?(reply|response|antwort)|auto:|out of (the )?office|` +
	`automatische antwort|abwesen|r.ponse automatique|respuesta autom|risposta automatica|automatisch antwoord|undeliver)`)

func automatic(h mail.Header, subject string) bool {
	value := func(name string) string { return strings.ToLower(strings.TrimSpace(h.Get(name))) }
	submitted, from := value("Auto-Submitted"), value("From")
	marks := []string{email.OwnHeader, "List-Id", "X-Autoreply", "X-Autorespond", "X-Autoresponder"}
	return submitted != "" && !strings.HasPrefix(submitted, "no") ||
		slices.ContainsFunc(marks, h.Has) ||
		slices.Contains([]string{"list", "junk", "auto_reply"}, value("Precedence")) ||
		value("Return-Path") == "<>" || strings.HasPrefix(value("Content-Type"), "multipart/report") ||
		strings.Contains(from, "mailer-daemon") || strings.Contains(from, "postmaster@") ||
		robotSubject().MatchString(subject)
}

// readTexts returns the plain and the HTML text of a message. Apple Mail splits
// either round a picture, so each may have several parts.
func readTexts(reader *mail.Reader) (text, page string) {
	const maxParts = 50
	for range maxParts {
		part, err := reader.NextPart()
		if part == nil || err != nil && !message.IsUnknownCharset(err) {
			break
		}
		var h message.Header
		switch header := part.Header.(type) {
		case *mail.InlineHeader:
			h = header.Header
		case *mail.AttachmentHeader: // as which the library also counts a part without a type
			h = header.Header
		}
		if disposition, _, _ := h.ContentDisposition(); disposition == "attachment" {
			continue
		}
		switch kind, params, _ := h.ContentType(); {
		case kind == "text/html" && len(page) <= MaxText:
			page += readPart(part)
		case strings.HasPrefix(kind, "text/plain") && len(text) <= MaxText:
			text += unflow(readPart(part), params) + "\n"
		}
	}
	return text, page
}

func readPart(part *mail.Part) string {
	data, _ := io.ReadAll(io.LimitReader(part.Body, MaxText+1)) // the bytes before a fault are good
	return string(plain.UTF8(data))
}

// unflow joins the lines of format=flowed text that were broken only to fit.
func unflow(text string, params map[string]string) string {
	if !strings.EqualFold(params["format"], "flowed") {
		return text
	}
	var b strings.Builder
	lines := plain.FileLines([]byte(text))
	for i, line := range lines {
		flows := strings.HasSuffix(line, " ") && line != "-- " && i+1 < len(lines) && !isQuoted(line) &&
			!isQuoted(lines[i+1])
		switch {
		case !flows:
			line += "\n"
		case strings.EqualFold(params["delsp"], "yes"):
			line = strings.TrimSuffix(line, " ")
		}
		b.WriteString(line)
	}
	return b.String()
}

// Context returns all in which a mark of the mail that is answered may be, the likeliest first.
func (r *Reply) Context() string {
	return strings.Join(append([]string{r.Subject, r.References}, r.whole...), "\n")
}
