package mailbox

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/emersion/go-message"

	"ldb/internal/plain"
)

// A Bounce is a mail system's report on a message that we sent.
type Bounce struct {
	Failed     bool // and not a delay, a receipt or a holiday reply
	Reason     string
	MessageIDs []string // those that it quotes
}

var (
	reportField = regexp.MustCompile(`(?im)^(action|status|diagnostic-code|message-id):[ \t]*(.*(?:\n[ \t]+.*)*)`)
	smtpReply   = regexp.MustCompile(`\b5[0-5]\d(?: |-(?:5\.|\D)).*`) // and not a telephone number

	// These are for reports in prose.
	delayWords   = regexp.MustCompile(`(?i)\bdelay|warning|still (?:being |in the )?(?:queue|retr|tr)|will (?:be )?retr|keep trying|not yet been delivered`)
	failureWords = regexp.MustCompile(`(?i)fail|undeliver|returned|not (?:be )?delivered|permanent|given up|gave up`)
	finalWords   = regexp.MustCompile(`(?i)permanent|given up|gave up|giving up`)
)

// bounceOf returns nil for ordinary mail.
func bounceOf(h message.Header, body []byte) *Bounce {
	kind, _ := contentType(h)
	from := strings.ToLower(h.Get("From"))
	daemon := strings.Contains(from, "mailer-daemon") || strings.Contains(from, "postmaster@")
	daemon = daemon || strings.HasSuffix(strings.TrimSpace(from), "<>")
	if kind != "multipart/report" && !daemon && strings.TrimSpace(h.Get("Return-Path")) != "<>" {
		return nil
	}
	body = body[:min(len(body), 1<<16)]
	b, fields := &Bounce{}, map[string]string{}
	for _, m := range reportField.FindAllSubmatch(body, -1) {
		name, value := strings.ToLower(string(m[1])), strings.Join(strings.Fields(string(m[2])), " ")
		fields[name] = cmp.Or(fields[name], value)
		if name == "message-id" {
			b.MessageIDs = append(b.MessageIDs, strings.Trim(value, "<>"))
		}
	}
	reply := string(bytes.TrimSpace(smtpReply.Find(body)))
	b.Failed = strings.EqualFold(fields["action"], "failed") || fields["action"] == "" && soundsFinal(h.Get("Subject"), body, daemon)
	reason := cmp.Or(strings.TrimPrefix(fields["diagnostic-code"], "smtp; "), reply, fields["status"], "the mail came back")
	b.Reason = plain.Clip(plain.Line(reason), 200)
	return b
}

// soundsFinal tells a failure from a delay or a holiday reply, in a report that has no Action field.
func soundsFinal(subject string, body []byte, daemon bool) bool {
	const opening = 600 // what follows is the mail that it quotes
	text := subject + "\n" + string(body[:min(len(body), opening)])
	text, _, _ = strings.Cut(text, "\nSubject:")
	switch {
	case delayWords.MatchString(subject):
		return false
	case delayWords.MatchString(text):
		return finalWords.MatchString(text)
	}
	return daemon || failureWords.MatchString(subject) || smtpReply.MatchString(text) && failureWords.MatchString(text)
}
