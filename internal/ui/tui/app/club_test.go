package app

import (
	"testing"

	"ldb/internal/club/clubtest"
	"ldb/internal/config"
	"ldb/internal/runner/runnertest"
)

func TestTheClubPageEntersAndSeeksByKey(t *testing.T) {
	w := clubtest.New(t, 1)
	ben := w.Guest("Ben")
	w.Say(ben, "seek 3")
	w.Organise("event Cup knockout 4 5")
	ann := w.Stranger("Ann")
	ann.LDB = runnertest.New(t, "Ann", 1)
	var last user
	visit := func() user {
		if last.ui != nil {
			last.ui.Wait() // its round reads the clock, which carrying the mail sets
		}
		w.Move()
		w.Settle()
		last = sit(t, ann.LDB, Options{Club: clubtest.Address}, "UTF-8")
		return last
	}
	visit().sees("j to join one").press("j\r").sees("You have asked to join")
	visit().sees("Harbour Backgammon", "You are Ann, rated 1500", "Return: enter", "a match to 3").press("\r").sees("enter Cup?").press("y")
	visit().sees("you are in it").press("cleave\r").sees("forfeits matches").press("\x15seek 3\r")
	visit().press("m").sees("Ben")
	if s := w.State(); len(s.History) != 1 || len(s.Event("Cup").Entrants) != 1 {
		t.Errorf("%d matches, and a %s", len(s.History), s.Event("Cup").About())
	}
}

func TestAClubMatchShowsItsDeadline(t *testing.T) {
	w := clubtest.New(t, 1)
	ann, ben := w.Player("Ann"), w.Player("Ben")
	w.Say(ann, "seek 3")
	w.Say(ben, "seek 3")
	id := w.State().History[0].ID
	mover, other := runnertest.OnTurn(id, ann.LDB, ben.LDB)
	deadline := w.Time.Add(12 * config.Day).Local().Format("Mon 2 Jan 15:04")
	sit(t, mover, Options{Match: id}, "UTF-8").sees("Move by " + deadline)
	sit(t, other, Options{Match: id}, "UTF-8").sees("They must move by about")
}
