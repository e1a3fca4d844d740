package mailbox

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/emersion/go-message"

	"ldb/internal/base/plain"
)

// A Bounce is a mail system's report on a message that we sent.
type Bounce struct {
	Failed     bool // and not a delay, a receipt or a holiday reply
	Delayed    bool
	Reason     string
	Text       []byte   // the start of each of its parts
	MessageIDs []string // those that it quotes
}

var (
	reportField  = plain.Pattern(`(?im)^(action|status|diagnostic-code|message-id):[ \t]*(.*(?:\n[ \t]+.*)*)`)
	failedAction = plain.Pattern(`(?i)^(?:failed|failure|expired)\b`)
	smtpReply    = plain.Pattern(`\b5[0-5]\d(?: |-(?:5\.|\D)).*`) // and not a telephone number

	// These are for reports in prose.
	delayWords   = plain.Pattern(`(?i)\bdelay|warning|still (?:being |in the )?(?:queue|retr|tr)|will (?:be )?retr|keep trying|not yet been delivered`)
	failureWords = plain.Pattern(`(?i)fail|undeliver|returned|not (?:be )?delivered|permanent|given up|gave up`)
	finalWords   = plain.Pattern(`(?i)permanent|given up|gave up|giving up`)
)

func fromDaemon(h message.Header) bool {
	from := strings.ToLower(h.Get("From"))
	return strings.Contains(from, "mailer-daemon") || strings.Contains(from, "postmaster@") ||
		strings.HasSuffix(strings.TrimSpace(from), "<>")
}

func fromMailSystem(h message.Header) bool {
	kind, _ := contentType(h)
	return kind == "multipart/report" || fromDaemon(h) || strings.TrimSpace(h.Get("Return-Path")) == "<>"
}

// bounceOf returns nil for ordinary mail.
func (r *Reader) bounceOf(h message.Header, body []byte) *Bounce {
	if !fromMailSystem(h) {
		return nil
	}
	text := r.reportText(nil, h, body, 0)
	b, fields := &Bounce{}, map[string]string{}
	for _, m := range reportField().FindAllSubmatch(text, -1) {
		name, value := strings.ToLower(string(m[1])), strings.Join(strings.Fields(string(m[2])), " ")
		fields[name] = cmp.Or(fields[name], value)
		if name == "message-id" {
			b.MessageIDs = append(b.MessageIDs, strings.Trim(value, "<>"))
		}
	}
	reply := string(bytes.TrimSpace(smtpReply().Find(text)))
	b.Failed = failedAction().MatchString(fields["action"]) ||
		fields["action"] == "" && soundsFinal(h.Get("Subject"), text, fromDaemon(h))
	b.Delayed = !b.Failed && fromDaemon(h) && delayWords().MatchString(fields["action"]+" "+h.Get("Subject"))
	b.Text = text
	reason := cmp.Or(strings.TrimPrefix(fields["diagnostic-code"], "smtp; "), reply, fields["status"],
		"the mail came back")
	if status, _, _ := strings.Cut(fields["status"], " "); !strings.Contains(reason, status) {
		reason = status + " " + reason
	}
	b.Reason = plain.Clip(plain.Line(reason), 200)
	return b
}

// reportText appends the beginning of each part of a report, decoded.
func (r *Reader) reportText(text []byte, h message.Header, body []byte, depth int) []byte {
	const eachPart, whole, deepest = 1 << 16, 1 << 20, 4
	kind, boundary := contentType(h)
	if !strings.HasPrefix(kind, "multipart/") || boundary == "" || len(boundary) > maxBoundary || depth == deepest {
		return append(append(text, r.decode(h, body[:min(len(body), eachPart)])...), '\n')
	}
	w := walk{Reader: &Reader{Wanted: func([]byte) bool { return false }}}
	for part := range parts(body, boundary) {
		if len(text) > whole {
			break
		}
		inner, rest := w.split(part)
		text = r.reportText(text, inner, rest, depth+1)
	}
	return text
}

// soundsFinal tells a failure from a delay or a holiday reply, in a report that has no Action field.
func soundsFinal(subject string, body []byte, daemon bool) bool {
	const opening = 600 // what follows is the mail that it quotes
	text := subject + "\n" + string(body[:min(len(body), opening)])
	text, _, _ = strings.Cut(text, "\nSubject:")
	switch {
	case delayWords().MatchString(subject):
		return false
	case delayWords().MatchString(text):
		return finalWords().MatchString(text)
	}
	return daemon || failureWords().MatchString(subject) ||
		smtpReply().MatchString(text) && failureWords().MatchString(text)
}
