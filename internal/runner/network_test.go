package runner_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/basetest"
	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailer"
	"ldb/internal/mail/mailtest"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// online gives a player an account on the test servers.
type online struct {
	*runnertest.Player
	login *account.Account
}

func connect(t *testing.T, s *mailtest.Server, name string, startTLS bool) online {
	p := online{runnertest.New(t, name, 1), s.Account()}
	user := string(p.Config.MyAddress)
	p.Time, p.Sender = time.Now(), mailer.SMTP{Account: p.login, Server: s.At(account.SMTP, user, startTLS)}
	p.Config.IMAP = []account.Server{s.At(account.IMAP, user, startTLS)}
	return p
}

func (p online) fetch(t *testing.T) (report runner.Reading, messages int) {
	sources := p.Inbox.ServerSources(t.Context(), p.login)
	report = p.Runner.Read(sources, nil)
	return report, sources[0].Messages
}

func TestGameThroughSMTPAndIMAP(t *testing.T) {
	for _, mechanism := range []string{"PLAIN", "LOGIN", "XOAUTH2"} {
		s := mailtest.New(t, mechanism)
		alice, bob := connect(t, s, "Alice", false), connect(t, s, "Bob", true)
		id := alice.Invite(bob.Player, runnertest.Terms(0, packet.Coin))
		alice.Outgoing()
		for round := 0; alice.View(id).State != table.Over; round++ {
			for _, p := range []online{bob, alice} {
				if report, n := p.fetch(t); len(report.Problems) > 0 || n > 1 {
					t.Fatalf("%s: %d messages, %v", mechanism, n, report.Problems)
				}
				if round < 3 || !p.View(id).State.MyTurn() {
					p.Turn(id)
				} else {
					p.Do(id, "concede backgammon")
				}
				p.Outgoing()
			}
		}
		if got := s.Unread("bob@example.org"); got < 4 || slices.Max(new(alice.View(id).Score)[:]) != 3 {
			t.Errorf("%s: %d unread, score %v", mechanism, got, alice.View(id).Score)
		}
	}
}

func TestMailStaysQueuedWhileTheServerFails(t *testing.T) {
	s := mailtest.New(t, "PLAIN")
	alice, bob := connect(t, s, "Alice", true), connect(t, s, "Bob", false)
	id := alice.Invite(bob.Player, runnertest.Terms(0, packet.Coin))
	good := alice.Sender.(mailer.SMTP)
	for want, spoil := range map[string]func(*account.Account, *account.Server){
		"451 busy":          func(*account.Account, *account.Server) { s.Misbehave(mailtest.Busy) },
		"EOF":               func(*account.Account, *account.Server) { s.Misbehave(mailtest.DropAtDot) },
		"550 no more today": func(*account.Account, *account.Server) { s.Misbehave(mailtest.OverQuota) },
		"far more than was asked for": func(_ *account.Account, at *account.Server) {
			*at = s.Scripted(account.SMTP, "220 hello", func(string) ([]string, string) {
				return slices.Repeat([]string{"250-" + strings.Repeat("X", 900)}, 300_000), "250 done"
			})
		},
		"within 600ms": func(a *account.Account, _ *account.Server) {
			a.Limit, a.Patience = time.Second/2, time.Second/10
			s.Misbehave(mailtest.HangAtDot)
		},
		"within 20ms": func(a *account.Account, at *account.Server) {
			a.Limit, at.Port = 20*time.Millisecond, mailtest.Port(mailtest.Listen(t))
		},
		"unknown authority": func(a *account.Account, _ *account.Server) { a.CAFile = "" },
		"login was refused": func(a *account.Account, _ *account.Server) {
			a.Password = &account.Password{Fetch: account.FromCommand("echo wrong")}
		},
	} {
		spoilt := mailer.SMTP{Account: s.Account(), Server: good.Server}
		spoil(spoilt.Account, &spoilt.Server)
		alice.Sender = spoilt
		_, err := alice.Flush(t.Context())
		if !fault.Retryable(err) || !strings.Contains(err.Error(), want) || alice.View(id).Unsent != 1 {
			t.Errorf("got %v, want %q", err, want)
		}
		s.Misbehave(mailtest.None)
	}
	alice.Sender = good
	alice.Outgoing()
	if report, n := bob.fetch(t); n != 2 || len(report.Problems) > 0 || alice.View(id).Unsent != 0 ||
		bob.View(id).State != table.Invited {
		t.Errorf("%d messages, %v", n, report.Problems)
	}
}

func TestFetchFailuresSayWhy(t *testing.T) {
	s := mailtest.New(t, "PLAIN")
	for _, startTLS := range []bool{false, true} {
		for want, spoil := range map[string]func(online){
			"within 20ms": func(p online) {
				p.login.Limit, p.Config.IMAP[0].Port = 20*time.Millisecond, mailtest.Port(mailtest.Listen(t))
			},
			"unknown authority": func(p online) { p.login.CAFile = "" },
			"login was refused": func(p online) { p.login.Password = &account.Password{Fetch: account.FromCommand("echo wrong")} },
			"passwordcmd":       func(p online) { p.login.Password = &account.Password{Fetch: account.FromCommand("false")} },
			"folder Nowhere":    func(p online) { p.Config.IMAP[0].Folder = "Nowhere" },
		} {
			bob := connect(t, s, "Bob", startTLS)
			spoil(bob)
			report, _ := bob.fetch(t)
			if len(report.Problems) != 1 || !strings.Contains(report.Problems[0].Error(), want) || fault.Retryable(report.Err()) != (want == "within 20ms") {
				t.Errorf("got %v, want %q", report.Problems, want)
			}
		}
	}
}

func TestIMAPLooksBackOnlySoFarAndSurvivesRenumbering(t *testing.T) {
	s := mailtest.New(t, "PLAIN")
	bob := connect(t, s, "Bob", false)
	deliver := func(ages ...time.Duration) {
		for _, days := range ages {
			s.Deliver("bob@example.org", "INBOX", []byte("\r\n-----BEGIN LDB PACKET-----\r\nAAAA\r\n"), time.Now().Add(-days*config.Day))
		}
	}
	for i, step := range []struct {
		before             func()
		messages, problems int
	}{
		{func() { deliver(400, 62, 58, 1) }, 2, 1},
		{func() {}, 0, 0},
		{func() { deliver(300) }, 1, 0}, // moved in later; the same damage is told once
		{func() { s.Renumber("bob@example.org"); deliver(400, 2) }, 1, 0},
	} {
		step.before()
		if report, n := bob.fetch(t); n != step.messages || len(report.Problems) != step.problems {
			t.Errorf("step %d: %d messages, %v", i, n, report.Problems)
		}
	}
}

func TestRefusalShowsOnTheMatch(t *testing.T) {
	alice := connect(t, mailtest.New(t, "PLAIN"), "Alice", false)
	id, err := alice.Start("nobody@example.org", alice.NewChallenge())
	alice.Check(err)
	if _, err := alice.Flush(t.Context()); err == nil || alice.View(id).Trouble != "550 no such user" || alice.View(id).Unsent != 0 {
		t.Errorf("%v; %+v", err, alice.View(id).Summary)
	}
}

func TestBounceShowsOnTheMatchUntilItIsAnswered(t *testing.T) {
	const report = "Return-Path: <>\nContent-Type: multipart/report; boundary=b\n\n--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n" +
		"Action: failed\nDiagnostic-Code: smtp; 550 5.1.1 no\n  such user\n--b\nContent-Type: message/rfc822\n\n"
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
	mover, other := runnertest.OnTurn(id, alice, bob)
	mover.Turn(id)
	sent := mover.Outgoing()[0]
	raw, _ := sent.Bytes()
	read := func(text string) string {
		mover.Runner.Read([]*inbox.Source{inbox.StreamSource(strings.NewReader(text))}, nil)
		return mover.View(id).Trouble
	}
	if got := read(strings.Replace(report, "failed", "delayed", 1) + string(raw)); got != "" {
		t.Errorf("a delay shows as %q", got)
	}
	for _, returned := range []string{string(raw), "Message-ID: <" + sent.ID + ">\n", "Message-ID: <rewritten@outlook>\n\n" + sent.Text} {
		if got := read(report + returned); got != "550 5.1.1 no such user" || len(mover.Outgoing()) > 0 {
			t.Errorf("trouble %q", got)
		}
		mover.Do(id, "resend")
		mover.Outgoing()
	}
	other.Read(sent)
	runnertest.PlayTurns(id, 2, alice, bob)
	if got := read(report + string(raw)); got != "" {
		t.Errorf("an old bounce shows as %q", got)
	}
}

func TestWatchTakesMailAsItArrivesAndReconnects(t *testing.T) {
	s := mailtest.New(t, "PLAIN")
	alice, bob := connect(t, s, "Alice", false), connect(t, s, "Bob", true)
	ctx, cancel := context.WithCancel(t.Context())
	events := make(chan background.Report, 100)
	var wg sync.WaitGroup
	wg.Go(func() { bob.WatchMail(ctx, bob.login, func(e background.Report) { events <- e }) })
	defer wg.Wait()
	defer cancel()
	for _, step := range []func(){
		func() {}, func() {}, s.HangUp,
		func() { alice.Sender = mailer.Command{Template: "cat >" + bob.Config.DefaultMailFile()} },
	} {
		step()
		id := alice.Invite(bob.Player, runnertest.Terms(0, packet.Coin))
		alice.Outgoing()
		for heard := false; !heard; {
			select {
			case e := <-events:
				heard = strings.Contains(strings.Join(e.News, " "), id.Short())
			case <-time.After(30 * time.Second):
				t.Fatal("the invitation was not noticed")
			}
		}
	}
}

func TestARefusedSenderHoldsUpNoOtherMatch(t *testing.T) {
	alice := connect(t, mailtest.New(t, "PLAIN"), "Alice", false)
	for _, alice.Client.MyAddress = range []plain.Address{"forged@example.org", "", "forged@example.org", ""} {
		_, err := alice.Start("bob@example.org", alice.NewChallenge())
		alice.Check(err)
	}
	if sent, err := alice.Flush(t.Context()); len(sent) != 2 || err == nil {
		t.Errorf("%d sent, %v", len(sent), err)
	}
}

func TestAnExpiredTokenIsRenewed(t *testing.T) {
	bob := connect(t, mailtest.New(t, "XOAUTH2"), "Bob", false)
	bob.login.Password = &account.Password{Fetch: account.FromCommand("cd " + plain.Quote(bob.Home) + "; cat token || echo expired; echo " + mailtest.Password + " >token")}
	if report, _ := bob.fetch(t); len(report.Problems) > 0 {
		t.Error(report.Problems)
	}
}

func TestASlowServerIsWaitedForAfterTheDot(t *testing.T) {
	basetest.Long(t)
	s := mailtest.New(t, "PLAIN")
	s.Misbehave(mailtest.SlowAtDot)
	alice := connect(t, s, "Alice", true)
	alice.login.Limit = mailtest.Slowness * 2 / 3
	_, err := alice.Start("zoe@bücher.test", alice.NewChallenge()) // which needs no SMTPUTF8
	alice.Check(err)
	if sent, err := alice.Flush(t.Context()); len(sent) != 1 || err != nil {
		t.Errorf("%d sent, %v", len(sent), err)
	}
}

func TestCheckGoesAsFarAsTheRecipient(t *testing.T) {
	s := mailtest.New(t, "PLAIN")
	sender := connect(t, s, "Alice", true).Sender.(mailer.SMTP)
	if err := sender.Check(t.Context(), "alice@example.org"); err != nil || s.Unread("alice@example.org") > 0 {
		t.Error(err)
	}
	s.Misbehave(mailtest.NoRelay)
	if err := sender.Check(t.Context(), "alice@example.org"); err == nil || !strings.Contains(err.Error(), "554") {
		t.Errorf("got %v, want the refusal", err)
	}
}

func TestARefusedPasswordIsTriedOnce(t *testing.T) {
	s := mailtest.New(t, "PLAIN")
	bob := connect(t, s, "Bob", false)
	bob.login.Password = &account.Password{Fetch: account.FromCommand("echo wrong")}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var told error
	bob.WatchMail(ctx, bob.login, func(e background.Report) {
		told = e.Err
		cancel()
	})
	bob.fetch(t)
	if !errors.Is(told, inbox.ErrStopped) || s.Logins.Load() != 1 {
		t.Errorf("%d logins, and told %v", s.Logins.Load(), told)
	}
}
