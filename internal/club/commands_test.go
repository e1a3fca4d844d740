package club_test

import (
	"strings"
	"testing"

	"ldb/internal/club/clubtest"
	"ldb/internal/runner/runnertest"
)

func TestHelpListsEveryCommand(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, _ *clubtest.Member) {
		mustHave(t, w.Say(ann, "help"), "seek LENGTH", "unseek", "challenge WHO",
			"standings [EVENT]", "show MATCH", "leave")
		mustHave(t, w.Organise("help"), "invite ADDRESS", "award MATCH WHO", "allow MATCH", "ignore MATCH")
	})
}

func TestUnseekWithdrawsOnlyOnesOwnSeeks(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member) {
		mustHave(t, w.Say(ann, "unseek"), "you have no seek")
		w.Say(ann, "seek 3")
		w.Say(ann, "seek 5")
		w.Say(ben, "seek 7")
		mustHave(t, w.Say(ann, "unseek"), "Your seeks are withdrawn")
		w.Say(ben, "seek 3")
		if s := w.State(); len(s.History) > 0 || len(s.Seeks) != 2 || s.Seeks[0].Who != ben.Who() {
			t.Errorf("%d matches, and the seeks %v", len(s.History), s.Seeks)
		}
	})
}

func TestStandingsFollowAnEvent(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 3)
	ann, ben := w.Player("Ann"), w.Guest("Ben")
	mustHave(t, w.Say(ben, "standings"), "There has been no event yet")
	w.Organise("event Cup roundrobin 2 1")
	w.Organise("event Plate knockout 4 1")
	w.Say(ben, "enter Cup")
	w.Say(ann, "enter Cup")
	w.Organise("award " + w.State().History[0].ID.Short() + " Ben")
	mustHave(t, w.Say(ben, "standings"), "== Cup ==",
		": 1 Ben 1 0 1 won by ruling : 2 Ann 0 1 1 lost by ruling", "== Plate ==")
	if one := w.Say(ann, "standings plate"); strings.Contains(one, "Cup") || !strings.Contains(one, "0 of 4 places") {
		t.Errorf("the standings of one event are: %s", one)
	}
}

func TestShowGivesAnyMemberTheBoardButNoRoll(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member) {
		cy, m := w.Guest("Cy"), begin(w, ann, ben, "3")
		shown := w.Say(cy, "show "+m.ID.Short())
		mustHave(t, shown, "match "+m.ID.Short(), "Ann 0", "Ben 0", "3-point match", "pips")
		if strings.Contains(shown, "to play") {
			t.Errorf("a roll is shown: %s", shown)
		}
	})
}

func TestTheOrganiserJudgesAReplyFromAnotherAddress(t *testing.T) {
	for verb, counts := range map[string]bool{"allow": true, "ignore": false} {
		t.Run(verb, func(t *testing.T) {
			t.Parallel()
			w := clubtest.New(t, 3)
			ann, ben := w.Player("Ann"), w.Guest("Ben")
			w.Say(ann, "challenge ben 1")
			id := w.State().History[0].ID.Short()
			if _, err := w.Do(verb + " " + id); err == nil {
				t.Error("a reply is settled before any has come")
			}
			atWork := runnertest.Guest{Name: "Ben", Address: "ben@work.example"}
			w.Post(ben, atWork.Reply(ben.Last(), "yes"))
			w.Settle()
			if m := w.State().History[0]; m.Accepted() || m.Clocks[1].Running {
				t.Fatalf("while the reply is held: %+v", m)
			}
			mustHave(t, w.Organise(verb+" "+id), "ben@work.example is settled")
			if m := w.State().History[0]; m.Accepted() != counts || m.Progress.Held[1] ||
				!counts && !m.Clocks[1].Running {
				t.Errorf("afterwards: %+v", m)
			}
		})
	}
}
