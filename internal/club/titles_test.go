package club_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/club"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/club/tournament"
	"ldb/internal/config"
)

func winnerOf(t *testing.T, w *clubtest.World, name string) book.Who {
	t.Helper()
	e := w.State().Event(name)
	if e.Stage != book.Over {
		t.Fatalf("%s is a %s", name, e.About())
	}
	return e.Winner()
}

func TestADeadTieIsPlayedOff(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat")
	w.Event("Tri", "roundrobin 3 1", m...)
	for i := range m {
		w.Beat(m[i], m[(i+1)%3])
	}
	mustHave(t, m[0].Words(), "of Tri, play-off")
	w.Beat(m[2], m[0])
	w.Beat(m[2], m[1])
	w.Beat(m[0], m[1])
	if winner := winnerOf(t, w, "Tri"); winner != m[2].Who() {
		t.Errorf("%s has won", winner)
	}
	mustHave(t, w.Say(m[0], "standings"), "ahead on the play-off, 1 won by ruling", "Ties are broken by head-to-head")
	mustHave(t, m[1].Heard(), "Cat has won Tri. Your place is 2 of 3")
}

func TestWhoeverHasLeftWinsNoTitle(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat", "Dan")
	w.Event("Cup", "roundrobin 4 1", m...)
	w.Beat(m[3], m[0])
	w.Beat(m[3], m[1])
	w.Organise("remove Dan")
	w.Beat(m[0], m[1])
	w.Beat(m[1], m[2])
	w.Beat(m[0], m[2])
	if winner := winnerOf(t, w, "Cup"); winner != m[0].Who() {
		t.Errorf("%s has won", winner)
	}
}

func TestNobodyWinsAnEventThatNobodyPlays(t *testing.T) {
	basetest.Long(t)
	for _, format := range tournament.Formats() {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			w := clubtest.New(t, 1)
			m := append(w.Guests("Ann", "Ben", "Cat"), w.Player("Dan"), w.Player("Eve"))
			w.Event("Cup", string(format)+" 5 1", m...)
			for _, member := range m {
				member.Absent = true
			}
			for range 80 {
				w.Time = w.Time.Add(config.Day)
				w.Settle()
			}
			if winner := winnerOf(t, w, "Cup"); winner != "" {
				t.Errorf("%s has won", winner)
			}
		})
	}
}

func TestAPlayerWhoIsThereGetsTheWalkover(t *testing.T) {
	kinds(t, func(t *testing.T, w *clubtest.World, ann, ben *clubtest.Member) {
		w.Organise("event Cup knockout 2 1")
		w.Say(ann, "enter Cup")
		ann.Absent = true
		w.Say(ben, "enter Cup")
		for range 14 {
			w.Time = w.Time.Add(config.Day)
			w.Move()
			w.Settle()
			if ben.LDB == nil && strings.Contains(ben.Words(), "Are you still there?") {
				w.Say(ben, "yes")
			}
		}
		if winner := winnerOf(t, w, "Cup"); winner != ben.Who() {
			t.Errorf("%q has won", winner)
		}
	})
}

func TestASwissIsPlayedWithLongerLastRounds(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat", "Dan", "Eve")
	w.Event("Open", "swiss 5 1,2 hypergammon grace=1d pool=0d", m...)
	w.PlayOut()
	s := w.State()
	for _, played := range s.History {
		if (played.Length == 2) != (played.Round == 3 || played.PlayOff > 0) || played.Grace != config.Day ||
			played.Pool != 0 {
			t.Errorf("%+v", played.Pairing)
		}
	}
	if winnerOf(t, w, "Open") == "" || len(s.History) < 6 {
		t.Errorf("%d matches", len(s.History))
	}
	mustHave(t, m[4].Heard(), "In Open, round 1, you have a bye", "of Open, round 2")
}

func TestALeaguePromotesFromSeasonToSeason(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus")
	w.Event("League", "league 6 1 division=3", m[:6]...)
	for _, pair := range [][2]int{{0, 1}, {0, 2}, {1, 2}, {5, 4}, {5, 3}, {4, 3}} {
		w.Beat(m[pair[0]], m[pair[1]])
	}
	mustHave(t, m[5].Words(), "Your place is 1 of 3 in Division 2", "go up next season")
	w.Organise("season League")
	w.Say(m[6], "enter League season 2")
	w.Wait(8 * config.Day)
	var order []string
	for _, entrant := range w.State().Event("League season 2").Entrants {
		order = append(order, string(entrant.Who[:3]))
	}
	if got := strings.Join(order, " "); got != "ann ben fay cat eve dan gus" || len(w.Running()) != 3+6 {
		t.Errorf("the seeds are %s, with %d matches", got, len(w.Running()))
	}
}

func TestEntriesKeepToTheBandAndTheDate(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat")
	roster := filepath.Join(t.TempDir(), "members.csv")
	w.Check(os.WriteFile(roster, []byte("Name,Email,Rating\nCat,cat@example.org,1800\n"), 0o600))
	w.Organise("invite " + roster)
	w.Event("Novices", "knockout 8 1 band=0-1600 closes=2026-01-03", m...)
	mustHave(t, m[2].Words(), "Novices is for ratings from 0 to 1600, and yours is 1800")
	w.Event("Plate", "knockout 8 1 closes=2026-01-03", m[0])
	w.Wait(3 * config.Day)
	mustHave(t, m[0].Heard(), "Novices is open for entries", "Plate is cancelled: too few have entered")
	if strings.Contains(m[2].Heard(), "Novices is open") || len(w.Running()) != 1 {
		t.Errorf("%d matches", len(w.Running()))
	}
}

func TestAnnouncedResultsOfAnOldLedgerStand(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat")
	w.Event("Tri", "roundrobin 3 1", m...)
	for i := range m {
		w.Beat(m[i], m[(i+1)%3])
	}
	var old [][]byte // as the same results stood in version 1
	for _, line := range w.Entries() {
		if bytes.Contains(line, []byte(`"playoff"`)) {
			break
		}
		old = append(old, bytes.ReplaceAll(line, []byte(`,{"kind":"revised","n":2}`), nil))
	}
	s, err := club.Replay(append(old, []byte(`{"time":"2026-02-01T00:00:00Z","facts":[{"kind":"revised"}]}`)))
	if w.Check(err); s.Event("Tri").Winner() != m[0].Who() {
		t.Errorf("Tri is a %s", s.Event("Tri").About())
	}
}

// passDays lets time go by, and has some members answer the roll calls that they get.
func passDays(w *clubtest.World, days int, present ...*clubtest.Member) {
	for range days {
		w.Time = w.Time.Add(config.Day)
		w.Settle()
		for _, m := range present {
			if strings.Contains(m.Words(), "Are you still there?") {
				w.Say(m, "here")
			}
		}
	}
}

func TestAPlayerWithAByeAndNoOpponentIsAsked(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat")
	w.Event("Cup", "knockout 3 1", m...)
	passDays(w, 40, m[0])
	if winner := winnerOf(t, w, "Cup"); winner != m[0].Who() {
		t.Errorf("%q has won", winner)
	}
}

func TestMoreTimeDuringARollCallStopsNothing(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	ann, ben := w.Player("Ann"), w.Guests("Ben")[0]
	w.Organise("event Cup knockout 2 1")
	w.Say(ann, "enter Cup")
	ann.Absent = true
	w.Say(ben, "enter Cup")
	for !strings.Contains(ben.Words(), "Are you still there?") {
		passDays(w, 1)
	}
	w.Organise("extend Ann 3")
	passDays(w, 30, ben)
	if winner := winnerOf(t, w, "Cup"); winner != ben.Who() {
		t.Errorf("%q has won", winner)
	}
}

func TestAnEventsOwnShortClockRuns(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	w.Event("Blitz", "knockout 2 1 grace=1m pool=0s", w.Guests("Ann", "Ben")...)
	for range 12 {
		w.Time = w.Time.Add(time.Minute)
		w.Settle()
	}
	winnerOf(t, w, "Blitz")
}

// twoUnbeaten plays a Swiss of four for one round, which the upper half wins.
func twoUnbeaten(t *testing.T) (*clubtest.World, []*clubtest.Member) {
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat", "Dan", "Eve", "Fay")
	w.Event("Open", "swiss 6 1 rounds=2", m...)
	for i := range 3 {
		w.Beat(m[i], m[i+3])
	}
	w.Beat(m[0], m[1])
	w.Beat(m[2], m[3])
	w.Beat(m[4], m[5])
	return w, m
}

func TestUnbeatenPlayersPlayOffUnlessTheirSwissEndedUnderOlderRules(t *testing.T) {
	t.Parallel()
	w, m := twoUnbeaten(t)
	var old [][]byte
	for _, line := range w.Entries() {
		if bytes.Contains(line, []byte(`"playoff"`)) {
			break
		}
		old = append(old, bytes.ReplaceAll(line, []byte(`"revised","n":2`), []byte(`"revised"`)))
	}
	s, err := club.Replay(append(old, []byte(`{"time":"2026-02-01T00:00:00Z","facts":[{"kind":"revised","n":2}]}`)))
	if w.Check(err); s.Event("Open").Winner() != m[0].Who() {
		t.Errorf("the old event is a %s", s.Event("Open").About())
	}
	mustHave(t, strings.Join(s.TableLines(s.Event("Open")), " "), "ahead on opponents' wins (1 to 0)")

	w.Beat(m[2], m[0])
	mustHave(t, w.Say(m[5], "standings"), "1 Cat 2 0 ahead on the play-off", "Ann: R1 beat Dan, R2 beat Ben.")
}

func TestAMemberEntersASwissLate(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat", "Dan", "Eve", "Fay")
	w.Event("Open", "swiss 4 1", m[:4]...)
	mustHave(t, w.Say(m[4], "status"), "each round that you have missed counts as a loss")
	mustHave(t, w.Say(m[4], "enter Open"), "from round 2 on")
	w.Beat(m[0], m[2])
	w.Beat(m[1], m[3])
	mustHave(t, w.Say(m[5], "enter Open"), "takes no more entries")
	mustHave(t, w.Say(m[5], "standings"), "Eve 0 1 entered late, 1 round missed", "Eve: R2 plays")
}

func TestTheBulletinHasTheTableOfEachEventThatHasEnded(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat", "Dan")
	w.Event("First", "knockout 2 1", m[:2]...)
	w.Event("Second", "knockout 2 1", m[2:]...)
	w.Beat(m[2], m[3])
	w.Beat(m[0], m[1])
	w.Organise("bulletin")
	mustHave(t, m[0].Words(), "== First ==", "== Second ==")
	if said := w.Say(m[0], "standings"); !strings.Contains(said, "== First ==") || strings.Contains(said, "Second") {
		t.Errorf("the standings are: %s", said)
	}
}
