package club_test

import (
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/club/clubtest"
)

// paired returns a club in which two guests have been asked to play an event's match.
func paired(t *testing.T) (w *clubtest.World, ann, ben *clubtest.Member) {
	w = clubtest.New(t, 9)
	ann, ben = w.Guest("Ann"), w.Guest("Ben")
	w.Organise("event Cup knockout 2 1")
	w.Say(ann, "enter Cup")
	w.Say(ben, "enter Cup")
	mustHave(t, ann.Words(), "Will you play")
	return w, ann, ben
}

func TestANoToAnEventsPairingIsAskedAbout(t *testing.T) {
	t.Parallel()
	w, ann, _ := paired(t)
	mustHave(t, w.Say(ann, "No"), "would forfeit your match against Ben in Cup")
	mustHave(t, w.Say(ann, "no"), "Will you play")
	w.Say(ann, "No thanks")
	if w.State().History[0].Over() {
		t.Fatal("a no has forfeited")
	}
	w.Say(ann, "yes")
	mustHave(t, w.State().History[0].Result.Words, "Ben beat Ann by forfeit")
}

func TestStopForfeitsOnlyByAYesOrOnTime(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	for answer, want := range map[string]string{
		"yes": "Ann has left the club", "": "Ann ran out of time", "ok": "Ann ran out of time", "no": "1-0 in Cup",
	} {
		w, ann, _ := paired(t)
		mustHave(t, w.Say(ann, "Stop!"), "the last mail", "forfeits your unfinished matches")
		if w.State().History[0].Over() {
			t.Fatal("a stop has forfeited")
		}
		mails, resumes := len(ann.Got), answer == "no"
		if answer != "" {
			w.Say(ann, answer)
		}
		w.Organise("bulletin")
		ann.Absent = !resumes
		for i := 0; i < 200 && !w.State().History[0].Over(); i++ {
			w.Time = w.Time.Add(6 * time.Hour)
			w.Move()
			w.Settle()
		}
		words := w.State().History[0].Told()
		if !strings.Contains(words, want) || len(ann.Got) > mails != resumes {
			t.Errorf("after %q: %s Ann has had %d more mails", answer, words, len(ann.Got)-mails)
		}
	}
}
