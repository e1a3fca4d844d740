package club_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/clerk"
	"ldb/internal/club/clubtest"
	"ldb/internal/config"
	"ldb/internal/runner/runnertest"
)

// cold returns a mail that answers nothing.
func cold(from plain.Address, subject, text string) string {
	return fmt.Sprintf("From: %s\nTo: %s\nSubject: %s\nMessage-ID: <%x@example.org>\n\n%s\n", from, clubtest.Address, subject, subject+text, text)
}

func TestBadCommandsGetOneAnswerAndChangeNothing(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, _ *clubtest.Member) {
		w.Organise("event Cup knockout 4 1")
		for command, want := range map[string]string{
			"seeek 5":         "the nearest is seek LENGTH",
			"seek 26":         "from 1 to 25",
			"seek":            "that command is written: seek LENGTH",
			"seek 5 hyper":    "nor nackgammon or hypergammon",
			"seek 5 high":     "not a range of ratings",
			"challenge Bem 3": "the nearest is Ben",
			"challenge Ann 3": "cannot play yourself",
			"enter Cop":       "the nearest is Cup",
			"withdraw Cup":    "not playing in Cup",
			"back":            "not away",
			"show ../../etc":  "no match has the id",
		} {
			before := len(ann.Got)
			mustHave(t, w.Say(ann, command), "Nothing was done", want)
			if s := w.State(); len(ann.Got) != before+1 || len(s.Seeks)+len(s.History) > 0 {
				t.Errorf("%s: %d answers", command, len(ann.Got)-before)
			}
		}
	})
}

func TestAGuestsCommandWithoutATokenNeedsAYes(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 9)
	ben := w.Guest("Ben")
	w.Organise("bulletin")
	for _, raw := range []string{ben.Reply(ben.Last(), "seek 3"), cold(ben.Address, "seek 5", "")} {
		w.Post(ben, raw)
		w.Settle()
		mustHave(t, ben.Words(), "Reply with the word YES")
	}
	if seeks := w.State().Seeks; len(seeks) > 0 {
		t.Fatal(seeks)
	}
	w.Say(ben, "yes")
	if seeks := w.State().Seeks; len(seeks) != 2 {
		t.Fatal(seeks)
	}
}

func TestLeavingAMatchBehindNeedsAYes(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 10)
	ann, ben := w.Player("Ann"), w.Guest("Ben")
	begin(w, ann, ben, "3")
	w.Say(ben, "status")
	mustHave(t, w.Say(ben, "leave"), "That forfeits")
	w.Say(ben, "yes")
	mustHave(t, w.State().History[0].Result.Words, "Ann beat Ben by forfeit: Ben has left the club")
}

func TestACommandAppliesOnce(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, _ *clubtest.Member) {
		w.Write(ann, "standby")
		mail := w.Mailbox
		for range 2 {
			w.Mailbox = mail
			w.Settle()
		}
		if standbys := w.State().Standbys; len(standbys) != 1 {
			t.Error(standbys)
		}
	})
}

func TestStrangersGetLittleMailAndNoneOfTheirWords(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 11)
	for i := range 3 * clerk.MaxStrangerMail {
		w.Mailbox = append(w.Mailbox, cold(plain.Address(fmt.Sprintf("n%d@example.org", i/2)), "join PILLS", fmt.Sprint("PILLS ", i)))
	}
	w.Settle()
	seen := map[plain.Address]bool{}
	for _, m := range w.Sent {
		raw, err := m.Bytes()
		if err != nil || seen[m.To] || bytes.Contains(raw, []byte("PILLS")) || !bytes.Contains(raw, []byte("Auto-Submitted: auto")) {
			t.Fatalf("%v\n%s", err, raw)
		}
		seen[m.To] = true
	}
	if len(w.Sent) != clerk.MaxStrangerMail || len(w.State().Members) > 0 {
		t.Errorf("%d mails, %d members", len(w.Sent), len(w.State().Members))
	}
}

func TestRobotsCannotLoop(t *testing.T) {
	t.Parallel()
	w, other := clubtest.New(t, 12), clubtest.New(t, 13)
	other.Config.MyAddress = "rival@example.org"
	w.Organise("invite rival@example.org")
	raw, err := w.Sent[0].Bytes()
	w.Check(err)
	other.Mailbox = []string{string(raw)}
	other.Settle()
	if len(other.Sent) > 0 {
		t.Error("one club answers another")
	}

	// This robot does not own up to being one.
	ben := w.Guest("Ben")
	for range 3 * clerk.MaxAnswers {
		w.Say(ben, "I am out of the office.")
	}
	if len(ben.Got) > clerk.MaxAnswers+2 {
		t.Errorf("%d mails in a day", len(ben.Got))
	}
}

func TestAKeyIsBoundOnlyByTheOwnerOfTheAddress(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 14)
	ann := w.Player("Ann")
	key := w.State().Members[ann.Who()].Key
	mallory := w.Stranger("Mallory")
	mallory.LDB = runnertest.New(t, "Mallory", 0)
	mallory.LDB.Config.MyAddress = ann.Address
	w.Write(mallory, "join")
	w.Check(w.Try())
	ann.LDB.Read(ann.Last())
	if sent := ann.LDB.Outgoing(); len(sent) > 0 || w.State().Members[ann.Who()].Key != key {
		t.Error("Ann's ldb confirms a key that is not hers")
	}
}

func TestOnlyTheInvitedJoinAClosedClub(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 15)
	w.Config.Club.InvitedOnly = true
	ann, ben := w.Stranger("Ann"), w.Stranger("Ben")
	mustHave(t, w.Say(ann, "join"), "Only someone whom the organiser has invited")
	w.Organise("invite Benjamin Bell <ben@example.org>")
	mustHave(t, w.Say(ben, "Yes please"), "Welcome to Harbour Backgammon, Benjamin Bell")
	w.Organise("remove benjamin")
	if members := w.State().Ranking(); len(members) > 0 {
		t.Error(members)
	}
}

func TestAnLDBThatInvitesTheClubIsToldHowToJoin(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 16)
	ann, old := w.Stranger("Ann"), runnertest.New(t, "Ann", 0)
	_, err := old.Start(string(clubtest.Address), old.NewChallenge())
	w.Check(err)
	raw, err := old.Outgoing()[0].Bytes()
	w.Check(err)
	w.Post(ann, string(raw))
	w.Settle()
	mustHave(t, ann.Words(), "does not play matches itself", "-do join")
	mustHave(t, w.Say(ann, "yes"), "Welcome")
}

func TestACommandBesideAMoveIsCarriedOut(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 17)
	ann, ben := w.Player("Ann"), w.Guest("Ben")
	begin(w, ann, ben, "5")
	play := awaitPlay(w, ben)
	before := w.State().History[0].Progress.Packets
	w.Say(ben, play+"\naway 14")
	if s := w.State(); s.History[0].Progress.Packets == before || s.Members[ben.Who()].AwayDays != 14 {
		t.Errorf("%+v, %d days", s.History[0].Progress, s.Members[ben.Who()].AwayDays)
	}
}

func TestAReplyFromAnotherAddressStopsTheClock(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 18)
	ann, ben := w.Player("Ann"), w.Guest("Ben")
	id := begin(w, ann, ben, "5").ID
	play := awaitPlay(w, ben)
	w.Post(ben, w.Stranger("Alias").Reply(ben.Last(), play))
	w.Wait(14 * config.Day)
	s := w.State()
	mustHave(t, s.Standing(s.History[0], w.Time), "allow or ignore")
	w.Organise("allow " + id.Short())
	if w.State().History[0].Progress.Packets == s.History[0].Progress.Packets {
		t.Error("the reply was not played")
	}
}

func TestOneYesConfirmsAllOfAMail(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 19)
	ben := w.Guest("Ben")
	w.Organise(`event "Spring Cup!" round robin 4 1`)
	w.Post(ben, cold(ben.Address, "hello", "enter Spring Cup!\naway 7"))
	w.Settle()
	w.Say(ben, "yes")
	if s := w.State(); len(s.Event("Spring Cup").Entrants) != 1 || s.Members[ben.Who()].AwayDays != 7 {
		t.Error(ben.Words())
	}
}

func TestMailInAMembersNameCannotShutThemOut(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 20)
	ben := w.Guest("Ben")
	welcome := ben.Last()
	for i := range 120 {
		w.Post(ben, "Date: Thu, 1 Jan 2099 12:00:00 +0000\n"+cold(ben.Address, fmt.Sprint(i), "status"))
		if i%12 == 0 {
			w.Time = w.Time.Add(config.Day)
		}
		w.Settle()
	}
	w.Post(ben, strings.Replace(ben.Reply(welcome, "away 3"), "Thu, 1 Jan 2026 12:00:00 +0000", w.Time.Format(time.RFC1123Z), 1))
	w.Settle()
	mustHave(t, ben.Words(), "Your clocks are stopped")
}

func TestAMemberWithLDBCanAlsoReply(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 21)
	ann := w.Player("Ann")
	w.Post(ann, ann.Reply(ann.Last(), "away 10"))
	w.Settle()
	mustHave(t, ann.Words(), "Your clocks are stopped")
}

func TestAChallengeWaitsForTheStrangersNextMail(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 22)
	ann := w.Stranger("Ann")
	w.Say(ann, "What is this?")
	ann.LDB = runnertest.New(t, "Ann", 0)
	w.Say(ann, "join")
	if len(ann.Got) != 1 {
		t.Fatalf("%d mails in a day", len(ann.Got))
	}
	w.Wait(config.Day)
	mustHave(t, ann.Words(), "Welcome")
}

// awaitPlay goes on until a guest has a roll to play, and returns a play.
func awaitPlay(w *clubtest.World, m *clubtest.Member) string {
	m.Absent = true
	w.PlayOut()
	if strings.Contains(m.Words(), "roll or double") {
		w.Say(m, "roll")
	}
	return runnertest.Answers(m.Last().Subject, m.Last().Text)[0]
}
