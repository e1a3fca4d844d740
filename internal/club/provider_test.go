package club_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/club/command"
	"ldb/internal/config"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
	"ldb/internal/runner/runnertest"
)

func TestAddressesThatFailHoldUpNobodyElse(t *testing.T) {
	t.Parallel()
	for _, failure := range []error{
		&mailer.RefusedError{Reason: "no such user", Recipient: true}, errors.New("no such user"),
	} {
		w := clubtest.New(t, 9)
		for i := range 8 {
			w.Guest(fmt.Sprint("Dead", i))
		}
		ann := w.Guest("Ann")
		w.Refuse = func(m *email.Message) error {
			if m.To != ann.Address {
				return failure
			}
			return nil
		}
		_, err := w.Do("bulletin")
		w.Check(err)
		w.Tend(t.Context())
		w.Tend(t.Context())
		mustHave(t, ann.Words(), "bulletin")
		mustHave(t, w.State().Troubles["dead0@example.org"].Reason, "no such user")
	}
}

// bounceOf returns a provider's report on a mail whose Message-ID it has rewritten.
func bounceOf(w *clubtest.World, m *email.Message, action, reason string) string {
	rewritten := *m
	rewritten.ID = "rewritten@example.org"
	raw, err := rewritten.Bytes()
	w.Check(err)
	header, _, _ := strings.Cut(string(raw), "\r\n\r\n")
	return fmt.Sprintf("From: mailer-daemon@example.org\nContent-Type: multipart/report; boundary=b\n\n--b\n\n"+
		"Final-Recipient: rfc822; %s\nAction: %s\nDiagnostic-Code: smtp; "+
		"%s\n--b\nContent-Type: text/rfc822-headers\n\n%s\n--b--\n",
		m.To, action, reason, header)
}

func TestOnlyABounceAboutTheAddressLetsTheClockRun(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	for _, c := range []struct {
		action, reason string
		loses          bool
	}{
		{"failed", "550 5.4.5 Daily sending limit", false}, {"delayed", "451 try later", false},
		{"failed", "550 5.1.1 no", true},
	} {
		for moves := range 2 { // so that it is the ldb's turn, and the guest's
			w, _ := playing(t)
			var bounced int
			for range moves + 1 {
				w.Move()
				bounced = len(w.Sent)
				w.Check(w.Try())
			}
			for range 40 {
				for _, m := range w.Sent[bounced:] {
					w.Mailbox = append(w.Mailbox, bounceOf(w, m, c.action, c.reason))
				}
				bounced, w.Time = len(w.Sent), w.Time.Add(12*time.Hour)
				w.Check(w.Try())
			}
			mustHave(t, strings.Join(w.Told, " "), c.reason)
			if m := w.State().History[0]; m.Over() != c.loses {
				t.Errorf("%s: %q", c.reason, m.Result.Words)
			}
		}
	}
}

func TestTheLimitCountsTheLast24HoursAndMailWaitsForRoom(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 9)
	ben := w.Guest("Ben")
	w.Config.Club.SendLimit = len(w.Sent)
	w.Post(ben, cold(ben.Address, "away 14", ""))
	for hours, want := range []int{0, 0, 0, 1} { // the club was founded at noon, so midnight passes first
		sent := len(w.Sent)
		w.Settle()
		if len(w.Sent)-sent != want {
			t.Fatalf("after %d hours, %d mails go", 8*hours, len(w.Sent)-sent)
		}
		w.Time = w.Time.Add(8 * time.Hour)
	}
	mustHave(t, w.Say(ben, "yes"), "Your clocks are stopped")
}

func TestOneFreshMailDoesNotEraseAnother(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 9)
	ben := w.Guest("Ben")
	w.Post(ben, cold(ben.Address, "away 14", ""))
	w.Settle()
	first := ben.Last()
	w.Post(ben, cold(ben.Address, "seek 5", ""))
	w.Settle()
	w.Post(ben, ben.Reply(first, "yes"))
	w.Settle()
	if s := w.State(); s.Members[ben.Who()].AwayDays != 14 || len(s.Seeks) > 0 {
		t.Fatalf("%d days away, and the seeks %v", s.Members[ben.Who()].AwayDays, s.Seeks)
	}
	mustHave(t, w.Say(ben, "yes"), "Your seek")
}

func TestAnInvitationThatBouncesGoesAgain(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 9)
	ann := w.Stranger("Ann")
	w.Organise("invite " + string(ann.Address))
	w.Mailbox = []string{bounceOf(w, ann.Last(), "failed", "550 5.4.5 Daily sending limit")}
	w.Wait(config.Day)
	if len(ann.Got) != 2 {
		t.Errorf("%d invitations have gone", len(ann.Got))
	}
}

// failFor has the mail to one address fail for some days, by a bounce or at the club's own server.
// It returns how often that was tried.
func failFor(w *clubtest.World, address plain.Address, days int, refusal error) (tries int) {
	w.Refuse = func(m *email.Message) error {
		if m.To != address {
			return nil
		}
		if tries++; refusal == nil {
			w.Posted = append(w.Posted, bounceOf(w, m, "failed", "550 5.5.0 mailbox unavailable"))
		}
		return refusal
	}
	for range 12 * days {
		w.Posted = nil
		_ = w.Try() // a round reports a mail that has not gone
		w.Mailbox, w.Time = w.Posted, w.Time.Add(2*time.Hour)
	}
	return tries
}

var refusals = []error{nil, &mailer.RefusedError{Reason: "550 5.4.1 Access denied"}, errors.New("450 host not found")}

func TestTheTriesOfAMistypedInvitationEnd(t *testing.T) {
	t.Parallel()
	for _, refusal := range refusals {
		w := clubtest.New(t, 9)
		_, err := w.Do("invite ann@exmaple.org")
		w.Check(err)
		if tries := failFor(w, "ann@exmaple.org", 30, refusal); tries < book.FairTries || tries > 10 {
			t.Errorf("%v: %d tries", refusal, tries)
		}
		mustHave(t, fmt.Sprint(command.Attention(w.State(), w.Time)), "The invitation has not reached ann@exmaple.org")
		mustHave(t, w.Organise("remove ann@exmaple.org"), "is taken back")
		if needs := command.Attention(w.State(), w.Time); len(needs) > 0 {
			t.Errorf("afterwards: %v", needs)
		}
	}
}

func TestAnAddressThatAloneKeepsFailingLosesOnTime(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	for _, refusal := range refusals {
		w := clubtest.New(t, 9)
		ann, ben := w.Guest("Ann"), w.Guest("Ben")
		w.Event("Cup", "knockout 3 1", ann, ben)
		_, err := w.Do("start Cup")
		w.Check(err)
		ben.Absent = true
		failFor(w, ben.Address, 1, refusal)
		w.Move()
		tries := failFor(w, ben.Address, 13, refusal)
		if m := w.State().History[0]; m.Over() {
			t.Errorf("%v: too soon, %s", refusal, m.Result.Words)
		}
		tries += failFor(w, ben.Address, 16, refusal)
		mustHave(t, w.State().History[0].Result.Words, "Ann beat Ben by forfeit")
		if tries > 25 {
			t.Errorf("%v: %d tries", refusal, tries)
		}
	}
}

func TestFailuresWithMailArrivingInBetweenAreNoRun(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 9)
	ben := w.Guests("Ann", "Ben")[1]
	for week := range 9 {
		w.Organise("bulletin")
		if week%2 == 0 {
			w.Mailbox = []string{bounceOf(w, ben.Last(), "failed", "550 5.7.1 blocked")}
		}
		w.Settle()
		w.Time = w.Time.Add(7 * config.Day)
	}
	if trouble := w.State().Troubles[ben.Who()]; trouble.Tries != 1 {
		t.Errorf("%+v", trouble)
	}
}

func TestAnInviteeWhoUnsubscribesIsNotInvitedAgain(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 9)
	ann, ben := w.Stranger("Ann"), w.Guest("Ben")
	w.Organise("invite " + string(ann.Address))
	w.Organise("event Cup knockout 4 1")
	if ann.Last().Unsubscribe == "" || ben.Last().Unsubscribe == "" {
		t.Error("bulk mail has no way to unsubscribe")
	}
	w.Post(ann, "Auto-Submitted: auto-replied\n"+cold(ann.Address, "unsubscribe", ""))
	w.Settle()
	mustHave(t, w.Organise("invite "+string(ann.Address)), "has asked for no more mail")
	if len(ann.Got) != 1 {
		t.Errorf("%d mails have gone", len(ann.Got))
	}
}

func TestMailThatMayBeForgedGetsNoAnswer(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 9)
	ben, sent := w.Guest("Ben"), len(w.Sent)
	junk := filepath.Join(t.TempDir(), "Junk")
	w.Check(os.WriteFile(junk, []byte(cold("cy@example.org", "join", "")), 0o600))
	sources, err := w.Inbox.NamedSources(junk)
	w.Check(err)
	w.Round(t.Context(), sources)
	const failed = "Authentication-Results: mx.example.org; spf=fail; dmarc=fail\n"
	w.Mailbox = []string{
		failed + cold("dee@example.org", "join", ""), failed + cold(ben.Address, "seek 3", ""),
		cold("no-reply@example.org", "join", ""),
	}
	w.Settle()
	if len(w.Sent) != sent {
		t.Fatalf("%s gets an answer", w.Sent[sent].To)
	}
	mustHave(t, strings.Join(w.Told, " "), `Ben's name is not answered, as it may be forged: "seek 3"`)
	w.Post(ben, failed+ben.Reply(ben.Last(), "seek 3"))
	w.Settle()
	mustHave(t, ben.Words(), "Your seek")
}

func TestAnInvitedMemberMayWriteFromAnAlias(t *testing.T) {
	t.Parallel()
	for invited, writes := range map[plain.Address]plain.Address{
		"ann.ames@gmail.com": "AnnAmes@googlemail.com", "ann@me.com": "ann@icloud.com",
		"ann+club@example.org": "ann@example.org",
	} {
		w := clubtest.New(t, 9)
		w.Config.Club.InvitedOnly = true
		ann := w.Stranger("Ann")
		ann.Address = invited
		w.Organise("invite " + string(invited))
		alias := runnertest.Guest{Name: "Ann", Address: writes}
		for _, words := range []string{"yes", "seek 3"} {
			w.Post(ann, alias.Reply(ann.Last(), words))
			w.Settle()
		}
		if seeks := w.State().Seeks; len(seeks) != 1 || seeks[0].Who != ann.Who() {
			t.Errorf("%s: %v", writes, seeks)
		}
	}
}

func TestUnsubscribeEndsOnlyTheBulletin(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 9)
	ann, ben := w.Guest("Ann"), w.Guest("Ben")
	w.Organise("bulletin")
	raw, err := ann.Last().Bytes()
	w.Check(err)
	mustHave(t, string(raw), "List-Unsubscribe: <mailto:club@example.org?subject=unsubscribe>")
	w.Post(ann, "Auto-Submitted: auto-replied\n"+cold(ann.Address, "Unsubscribe", "This mail was sent by a button."))
	mustHave(t, w.Say(ben, "Unsubscribe"), "no more bulletins")
	sent := len(w.Sent)
	if w.Organise("bulletin"); len(w.Sent) != sent || len(w.State().Ranking()) != 2 {
		t.Errorf("%d bulletins go", len(w.Sent)-sent)
	}
}
