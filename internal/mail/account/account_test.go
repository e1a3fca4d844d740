package account

import (
	"testing"
)

func TestParseServer(t *testing.T) {
	for text, want := range map[string]Server{
		"imaps://a@b.org@host":                   {IMAP, false, "a@b.org", "host", 993, "INBOX"},
		"IMAP://a%40b.org@host/[Gmail]/All Mail": {IMAP, true, "a@b.org", "host", 143, "[Gmail]/All Mail"},
		"imaps://a@[::1]:99/100%":                {IMAP, false, "a", "::1", 99, "100%"},
		"smtp://localhost:25":                    {SMTP, true, "", "localhost", 25, ""},
		"smtps://a@host":                         {SMTP, false, "a", "host", 465, ""},
	} {
		got, err := ParseServer(want.Protocol, text)
		if again, _ := ParseServer(want.Protocol, got.String()); err != nil || got != want || again != want {
			t.Errorf("%s: %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"host", "smtps://a@host", "imaps://host", "imaps://a:secret@host", "imaps://a@host:0", "imaps://a@"} {
		if _, err := ParseServer(IMAP, text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestProviders(t *testing.T) {
	for address, want := range map[string]string{
		"a@GMail.com":   "imaps://a@GMail.com@imap.gmail.com:993 smtps://a@GMail.com@smtp.gmail.com:465",
		"a@icloud.com":  "imaps://a@imap.mail.me.com:993 smtp://a@icloud.com@smtp.mail.me.com:587",
		"a@example.org": "imaps://a@example.org@imap.example.org:993 smtps://a@example.org@smtp.example.org:465",
	} {
		if p := (Finder{}).Find(t.Context(), address); p.IMAP.String()+" "+p.SMTP.String() != want {
			t.Errorf("%s: %v %v", address, p.IMAP, p.SMTP)
		}
	}
}
