package club_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

func mustHave(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is not in: %s", want, text)
		}
	}
}

// kinds runs a test for each pair of kinds of member.
func kinds(t *testing.T, test func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member)) {
	t.Helper()
	type joiner func(*clubtest.World, string) *clubtest.Member
	player, guest := (*clubtest.World).Player, (*clubtest.World).Guest
	for name, join := range map[string][2]joiner{"ldbs": {player, player}, "guest second": {player, guest}, "guest first": {guest, player}, "guests": {guest, guest}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := clubtest.New(t, 3)
			ann := join[0](w, "Ann")
			test(t, w, ann, join[1](w, "Ben"))
		})
	}
}

// begin pairs two members by their seeks, and plays a few turns.
func begin(w *clubtest.World, a, b *clubtest.Member, length string) *book.Match {
	w.Say(a, "seek "+length)
	w.Say(b, "seek "+length)
	for range 5 {
		w.Move()
		w.Settle()
	}
	history := w.State().History
	return history[len(history)-1]
}

func TestSeeksArePairedPlayedAndRated(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member) {
		begin(w, ann, ben, "1")
		w.PlayOut()
		w.Settle()
		s := w.State()
		m := s.History[0]
		if len(s.History) != 1 || m.Result.Verdict != packet.Played || len(s.Matches) > 0 || math.Abs(s.Members[m.Result.Winner].Value-1510) > 1e-9 {
			t.Fatalf("%+v", m)
		}
		for _, member := range w.Members {
			if member.LDB != nil && member.LDB.View(m.ID).State != table.Over {
				t.Errorf("%s's ldb has not finished", member.Name)
			}
		}
	})
}

func TestTimeRunsOutAfterAReminder(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member) {
		begin(w, ann, ben, "5")
		ben.Absent = true
		w.PlayOut()
		before := len(ben.Got)
		w.Wait(11 * config.Day)
		if w.State().History[0].Over() || len(ben.Got) == before {
			t.Fatalf("after 11 days Ben has %d more mails, and the match is %+v", len(ben.Got)-before, w.State().History[0])
		}
		w.Wait(2 * config.Day)
		s := w.State()
		mustHave(t, s.History[0].Result.Words, "Ann beat Ben by forfeit: Ben ran out of time.")
		if got := s.Members[ann.Who()].Value; math.Abs(got-1522.36) > 0.005 {
			t.Errorf("Ann is rated %f", got)
		}
		if ann.LDB != nil && ann.LDB.View(s.History[0].ID).State != table.Over {
			t.Error("Ann's ldb has not heard of it")
		}
	})
}

func TestNoTimePassesInAnOutageAHolidayOrAPause(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 4)
	ann, ben := w.Player("Ann"), w.Player("Ben")
	begin(w, ann, ben, "5")
	mustHave(t, w.Say(ben, "away 20"), "That leaves you 10 days")
	mustHave(t, w.Say(ben, "away 31"), "from 1 to 30")
	ben.Absent = true
	w.PlayOut()
	w.Wait(20 * config.Day)
	w.Organise("pause 15")
	w.Wait(15 * config.Day)
	w.Time = w.Time.Add(100 * config.Day)
	w.Wait(8 * config.Day)
	if m := w.State().History[0]; m.Over() {
		t.Fatal(m.Result.Words)
	}
	w.Wait(4 * config.Day)
	mustHave(t, w.State().History[0].Result.Words, "Ben ran out of time")
}

func TestRulingsPutRatingsRight(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member) {
		id := begin(w, ann, ben, "5").ID.Short()
		for _, step := range []struct {
			command string
			rating  float64
		}{{"award " + id + " ben", 1477.64}, {"award " + id + " Ann", 1522.36}, {"annul " + id, 1500}} {
			w.Organise(step.command)
			w.Settle()
			if got := w.State().Members[ann.Who()].Value; math.Abs(got-step.rating) > 0.005 {
				t.Errorf("after %s Ann is rated %f", step.command, got)
			}
		}
		mustHave(t, ben.Words(), "annulled")
	})
}

func TestAChallengeThatIsIgnoredCostsNothing(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, _ *clubtest.Member) {
		w.Say(ann, "challenge ben 3")
		mustHave(t, w.Say(ann, "challenge Ben 3"), "Ben has yet to answer")
		w.Members[1].Absent = true
		w.PlayOut()
		w.Wait(14 * config.Day)
		if s := w.State(); s.History[0].Result.Verdict != packet.Annulled || s.Members[ann.Who()].Value != 1500 {
			t.Errorf("%+v", s.History[0])
		}
	})
}

func TestTheHouseComputerPlaysAtOnceUnrated(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 5)
	for _, m := range []*clubtest.Member{w.Player("Ann"), w.Guest("Ben")} {
		w.Say(m, "challenge computer 1")
	}
	for range 4 {
		w.Move()
		w.Settle()
	}
	for _, m := range w.State().History {
		if m.Rated || m.Progress.Packets < 6 {
			t.Errorf("%+v", m)
		}
	}
}

func TestAStandbyReplacesWhoeverNeverStarts(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	w := clubtest.New(t, 6)
	ann, ben, cy := w.Player("Ann"), w.Guest("Ben"), w.Guest("Cy")
	w.Organise("event Cup knockout 2 1")
	w.Say(ann, "enter cup")
	w.Say(ben, "enter Cup")
	mustHave(t, w.Say(cy, "enter Cup"), "takes no more entries")
	w.Say(cy, "standby")
	ben.Absent = true
	w.Wait(13 * config.Day)
	w.PlayOut()
	s := w.State()
	if last := s.History[len(s.History)-1]; s.Event("Cup").Stage != book.Over || last.SeatOf(cy.Who()) == match.Nobody || last.Result.Verdict != packet.Played {
		t.Errorf("%+v", last)
	}
}

func TestSeeksKeepToTheirRangesAndOneRatedMatchAWeek(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 7)
	ann, ben := w.Player("Ann"), w.Player("Ben")
	w.Say(ann, "seek 7 1600-1800")
	w.Say(ben, "seek 7")
	first, second := begin(w, ann, ben, "3"), begin(w, ann, ben, "5")
	if s := w.State(); len(s.History) != 2 || len(s.Seeks) != 2 || !first.Rated || second.Rated {
		t.Errorf("%d matches, %d seeks, rated %v and %v", len(s.History), len(s.Seeks), first.Rated, second.Rated)
	}
}

func TestMovesGoFirstUnderTheDailyLimit(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 8)
	ann, ben := w.Player("Ann"), w.Player("Ben")
	begin(w, ann, ben, "5")
	w.Config.Club.SendLimit = len(w.Sent)
	w.Organise("bulletin")
	w.Move()
	w.Settle()
	if len(w.Sent) != w.Config.Club.SendLimit {
		t.Fatalf("%d mails went", len(w.Sent))
	}
	w.Config.Club.SendLimit, w.Time = 2, w.Time.Add(config.Day) // the copy of that command goes first
	before := len(w.Sent)
	w.Settle()
	if len(w.Sent) != before+1 || strings.Contains(w.Sent[before].Subject, "bulletin") {
		t.Errorf("%d mails went, the last about %s", len(w.Sent)-before, w.Sent[len(w.Sent)-1].Subject)
	}
}

// overQuota is a server that refuses the club's account.
type overQuota struct{}

func (overQuota) Send(context.Context, *email.Message) error {
	return &mailer.RefusedError{Reason: "550 daily limit exceeded"}
}

func TestNoClockRunsWhileTheClubsMailIsRefused(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 23)
	ann, ben := w.Player("Ann"), w.Player("Ben")
	begin(w, ann, ben, "5")
	w.Move()
	w.Sender = overQuota{}
	for range 20 {
		w.Time = w.Time.Add(config.Day)
		if w.Try() == nil {
			t.Fatal("the refusal is not reported")
		}
	}
	if m := w.State().History[0]; m.Over() {
		t.Error(m.Result.Words)
	}
}

func TestAByeAndAWalkoverAreTold(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 24)
	gus, hal, ann := w.Guest("Gus"), w.Guest("Hal"), w.Player("Ann")
	w.Organise("event Cup knockout 3 1")
	for _, m := range w.Members {
		w.Say(m, "enter Cup")
	}
	mustHave(t, gus.Words(), "You have a bye")
	hal.Absent, ann.Absent = true, true
	w.Organise("award " + w.State().History[0].ID.Short() + " Ann")
	mustHave(t, hal.Words(), "The organiser has ruled")
	w.Wait(13 * config.Day)
	w.Say(gus, "here")
	mustHave(t, gus.Heard(), "You won by forfeit", "You have won Cup")
	w.Organise("award " + w.State().History[1].ID.Short() + " Ann")
	w.Organise("bulletin")
	if strings.Contains(gus.Words(), "Gus has won") {
		t.Error(gus.Words())
	}
}

func TestASeekMeetsOnlyItsOwnVariant(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member) {
		w.Say(ann, "seek 1")
		mustHave(t, w.Say(ben, "seek 1 1000-2000 Hypergammon"), "1-point hypergammon match")
		if s := w.State(); len(s.Seeks) != 2 || len(s.History) > 0 {
			t.Fatalf("%+v", s.Seeks)
		}
		w.Say(ann, "seek 1 hypergammon")
		w.PlayOut()
		w.Settle()
		s := w.State()
		if m := s.History[0]; len(s.Seeks) != 1 || m.Variant != board.Hypergammon || m.Rated || m.Result.Verdict != packet.Played {
			t.Errorf("%+v, with the seeks %+v", m, s.Seeks)
		}
	})
}

func TestAnEventIsPlayedInItsVariant(t *testing.T) {
	w := clubtest.New(t, 3)
	ann, ben := w.Player("Ann"), w.Guest("Ben")
	_, err := w.Do("event Nackgammon Cup knockout 2 1 nackgammon")
	w.Check(err)
	w.Say(ann, "enter Nackgammon Cup")
	w.Say(ben, "enter Nackgammon Cup")
	for range 3 {
		w.Move()
		w.Settle()
	}
	m := w.State().History[0]
	if start := ann.LDB.View(m.ID).Match.Games[0].Start.Position; start != board.Nackgammon.Start() || !m.Rated {
		t.Errorf("it begins from %s", start.ID())
	}
}
