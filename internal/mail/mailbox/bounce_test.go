package mailbox_test

import (
	"slices"
	"strings"
	"testing"

	"ldb/internal/mail/email"
	"ldb/internal/mail/mailbox"
	"ldb/internal/protocol/packet"
)

func TestOnlyAFailureIsABounce(t *testing.T) {
	const robot, daemon = "Return-Path: <>\nFrom: bob@example.org\n", "From: MAILER-DAEMON@example.org\n"
	for mail, want := range map[string]bool{
		robot + "Subject: Out of office\n\nBack in May. Call 555-0100.":               false,
		robot + "Subject: Away\n\nI am cycling 500 miles.":                            false,
		robot + "Subject: Undeliverable: your move\n\nNo such user.":                  true,
		daemon + "Subject: Warning: message delayed 24 hours\n\nNo action is needed.": false,
		daemon + "Subject: Notice\n\nThe server is busy, and we will keep trying.":    false,
		daemon + "Subject: Notice\n\nAfter a long delay we have given up.":            true,
		daemon + "Subject: Notice\n\n550 5.1.1 no such user":                          true,
		daemon + "Subject: Failure\n\nAction: delayed\n":                              false,
		"From: <>\nSubject: Report\n\nAction: failed\nStatus: 5.1.1\n":                true,
	} {
		var got *mailbox.Bounce
		r := mailbox.Reader{
			Wanted: packet.Present, Clues: packet.Clues(), Visit: func(m mailbox.Message) { got = m.Bounce },
		}
		if r.Message("mail", []byte(mail)); got == nil || got.Failed != want {
			t.Errorf("%+v for:\n%s", got, mail)
		}
	}
}

func TestReportsAreReadInEveryEncoding(t *testing.T) {
	const returned = "Content-Type: text/rfc822-headers\nContent-Transfer-Encoding: "
	for i, c := range []struct {
		prose, action, headers string
		failed                 bool
	}{
		{"Sorry.", "failed (permanent failure)", returned + "base64\n\n" + asBase64("Message-ID: <our@id>\n"), true},
		{"Sorry.", "expired", returned + "quoted-printable\n\n" + asQuotedPrintable("Message-ID: <our@id>\n"), true},
		{strings.Repeat("Sorry.\n", 20_000), "delayed", returned + "7bit\n\nMessage-ID: <our@id>\n", false},
	} {
		var got *mailbox.Bounce
		r := mailbox.Reader{
			Wanted: packet.Present, Clues: packet.Clues(), Visit: func(m mailbox.Message) { got = m.Bounce },
		}
		status := "Content-Type: message/delivery-status\n\nAction: " + c.action
		r.Message("mail", []byte("From: MAILER-DAEMON@example.org\n"+multipart("report", "\n"+c.prose, status, c.headers)))
		if got.Failed != c.failed || !slices.Equal(got.MessageIDs, []string{"our@id"}) {
			t.Errorf("report %d: %+v", i, got)
		}
	}
}

func TestAReportsStatusCountsBesideTheServersWords(t *testing.T) {
	for fields, theirs := range map[string]bool{
		"Status: 5.4.4\nDiagnostic-Code: X-Postfix; Host or domain name not found": true,
		"Status: 5.1.1\nDiagnostic-Code: smtp; 550 5.5.0 mailbox unavailable":      true,
		"Status: 5.0.0\nDiagnostic-Code: smtp; 550 5.1.1 no":                       true,
		"Status: 5.7.1\nDiagnostic-Code: smtp; 550 blocked":                        false,
	} {
		var got *mailbox.Bounce
		r := mailbox.Reader{Wanted: packet.Present, Visit: func(m mailbox.Message) { got = m.Bounce }}
		r.Message("mail", []byte("From: <>\nSubject: Report\n\nAction: failed\n"+fields+"\n"))
		if email.BlamesRecipient(got.Reason) != theirs {
			t.Errorf("%q should be %v", got.Reason, theirs)
		}
	}
}
