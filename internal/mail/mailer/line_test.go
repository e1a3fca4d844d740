package mailer

import (
	"errors"
	"testing"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/mail/account"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailtest"
)

func TestNoMinuteSeesMoreThanThirtyMailsToAProvider(t *testing.T) {
	var elapsed time.Duration
	offered := 0
	for ; elapsed+pause(account.Server{Host: "smtp.example.org"}, offered) <= time.Minute; offered++ {
		elapsed += pause(account.Server{Host: "smtp.example.org"}, offered)
	}
	if offered != 30 || pause(account.Server{Host: "127.0.0.1"}, 1000) != 0 {
		t.Errorf("%d mails go in the first minute", offered)
	}
}

func TestOneLoginServesManyMailsAndOutlivesARefusal(t *testing.T) {
	server := mailtest.New(t, "PLAIN")
	l := Open(SMTP{Account: server.Account(), Server: server.At(account.SMTP, "alice@example.org", false)})
	defer l.Close()
	for _, to := range []plain.Address{"bob@example.org", "nobody@example.org", "bob@example.org"} {
		err := l.Send(t.Context(), &email.Message{From: "alice@example.org", To: to, ID: "1@x", Thread: "0@x"})
		refusal, refused := errors.AsType[*RefusedError](err)
		if dead := to == "nobody@example.org"; dead != (refused && refusal.Recipient) || !dead && err != nil {
			t.Errorf("to %s: %v", to, err)
		}
	}
	if logins, got := server.Logins.Load(), server.Unread("bob@example.org"); logins != 1 || got != 2 {
		t.Errorf("%d logins for %d mails", logins, got)
	}
}

func TestSendmailsStatusForNoSuchUserIsFinal(t *testing.T) {
	for status, final := range map[string]bool{"67": true, "68": false, "75": false, "1": false} {
		err := Command{Template: "exit " + status}.Send(t.Context(), &email.Message{From: "a@x", To: "b@x"})
		if refusal, refused := errors.AsType[*RefusedError](err); err == nil ||
			final != (refused && refusal.Recipient) {
			t.Errorf("exit %s: %v", status, err)
		}
	}
}
