package club_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"ldb/internal/club/clubtest"
	"ldb/internal/club/command"
	"ldb/internal/config"
)

func TestARulingChangesTheBracketUntilAMoveRestsOnIt(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat", "Dan")
	w.Event("Cup", "knockout 4 1 consolation", m...)
	semi := w.Beat(m[0], m[3])
	w.Beat(m[1], m[2])
	mustHave(t, w.Organise("award "+semi+" Dan"), "The match of Ann and Ben is off")
	var pairs []string
	for _, running := range w.Running() {
		pairs = append(pairs, fmt.Sprint(running.RoundName, running.Players))
	}
	if got := strings.ReplaceAll(strings.Join(pairs, " "), "@example.org",
		""); got != "final[dan ben] consolation final[ann cat]" {
		t.Fatal(got)
	}
	for range 3 {
		w.Move()
		w.Settle()
	}
	if _, err := w.Do("award " + semi + " Ann"); err == nil || !strings.Contains(err.Error(), "a move has been made") {
		t.Error(err)
	}
}

func TestTheOrganisersPowersAreToldToThoseTheyTouch(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	m := w.Guests("Ann", "Ben", "Cat", "Dan")
	w.Event("Road to Cpu", "roundrobin 3 1", m[0])
	for _, step := range []struct {
		command string
		reader  int
		told    string
	}{
		{"rename Road to Cpu to Cup", 0, "Road to Cpu is now called Cup"},
		{"enter Ben in Cup", 1, "has entered you in Cup"},
		{"enter Cat in the Cup", 2, "has entered you in Cup"},
		{"replace Cat with Dan in Cup", 3, "Dan takes the place of Cat"},
		{"rename Dan to Dan Dare", 3, "your name in the club to Dan Dare"},
		{"extend Ann 5 days", 1, "has given Ann 5 more days"},
		{"tell Cup: Good luck, all", 3, "the players of Cup: Good luck, all"},
		{"withdraw Ben from Cup", 1, "has withdrawn you from Cup"},
		{"cancel Cup", 0, "Cup is cancelled"},
	} {
		w.Organise(step.command)
		mustHave(t, m[step.reader].Heard(), step.told)
	}
	if len(w.Running()) > 0 || w.State().Event("Cup") != nil {
		t.Errorf("%d matches go on", len(w.Running()))
	}
}

func TestMoreTimeMovesTheLoss(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	ann, ben := w.Guest("Ann"), w.Guest("Ben")
	begin(w, ann, ben, "5")
	ben.Absent = true
	w.PlayOut()
	w.Wait(11*config.Day + 12*time.Hour)
	mustHave(t, command.Attention(w.State(), w.Time)[0].Text, "Ben loses match")
	mustHave(t, ben.Words(), "Last reminder: move by")
	w.Organise("extend Ben 3")
	if w.Wait(3 * config.Day); len(w.Running()) != 1 {
		t.Fatal("the time is not given")
	}
	if w.Wait(config.Day); len(w.Running()) != 0 {
		t.Error("the clock has stopped")
	}
}

func TestABadCommandChangesNothing(t *testing.T) {
	t.Parallel()
	w := clubtest.New(t, 1)
	w.Event("Cup", "knockout 4 1", w.Guests("Ann", "Ben")...)
	before := len(w.Entries())
	for command, want := range map[string]string{
		"event Plate swis 8 5": `"swis" is not a format`, "event Plate swiss 300 5": "from 2 to 256",
		"event Plate swiss 8 5 consolation": "only a knockout", "event Plate knockout 8 7,5": "do not rise",
		"event Plate swiss 8 5 closes=2025-12-01": "has passed", "event Plate swiss 8 5 rounds=9": "from 1 to 4",
		"event Plate league 8 5 colour=red": "is not an option", "event cup swiss 8 5": "called cup already",
		"rename Cup to": "is written", "rename Ann to Ben": "is taken", "rename Cpu to Plate": "the nearest is Cup",
		"enter Ann in Cup": "already", "replace Ann with Ben in Cup": "already", "extend Ann 3": "no match going",
		"season Cup": "is no league", "tell Cup good luck": "tell EVENT|WHO: TEXT",
		"move Ann to ben@example.org": "knows",
	} {
		if _, err := w.Do(command); err == nil || !strings.Contains(err.Error(), want) || len(w.Entries()) != before {
			t.Errorf("%s: %v", command, err)
		}
	}
}
