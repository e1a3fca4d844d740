package app

import (
	"context"
	"testing"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// work lets the next task from the background finish.
func (u user) work() user {
	(<-u.ui.Posted())()
	u.ui.Draw()
	return u
}

func TestADrillMarksAnswers(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	problem := func(change func(*match.State)) coach.Problem {
		s := match.State{Position: board.Start(), Phase: match.Rolling, Cube: 1, Owner: match.Nobody}
		change(&s)
		return coach.Problem{ID: s.GNUID(s.Actor()), Rules: s.Rules, Source: "Against Bob"}
	}
	u := sit(t, alice, Options{Drills: []coach.Problem{
		problem(func(s *match.State) { s.Phase, s.Roll = match.Moving, board.Roll{3, 1} }),
		problem(func(*match.State) {}),
		problem(func(s *match.State) { s.Phase, s.Beavers = match.Doubled, true }),
	}}, "UTF-8")
	u.sees("problem 1 of 3", "You rolled 3-1", "Against Bob").press("36s").sees("not finished")
	u.press(":13/9\r").work().sees("Missed", "Better is 8/5 6/5", "in 1 day").press("t").sees("1. 8/5 6/5").press(" n")
	u.sees("roll, or double").press("r").work().sees("Right: no double.", "!comes back").press("n")
	u.sees("offered the cube at 2").press("e").work().sees("Right: beaver.").press("n").sees("2 right, and 1 missed")
	u.ui.Wait()
	alice.Time = alice.Time.AddDate(0, 0, 1)
	if due, _, err := alice.Coach.Drills(); len(due) != 1 || err != nil {
		t.Errorf("due tomorrow: %v, %v", due, err)
	}
}

func TestTheScreenDoesNotWaitForADeepSearch(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	alice.Hurried = true
	ch := alice.NewChallenge()
	ch.Level = int(bot.Grandmaster)
	id, err := alice.Start("computer", ch)
	alice.Check(err)
	alice.Turn(id)
	if state := alice.View(id).State; state != table.Waiting {
		t.Fatalf("the state is %s before the search", state)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if played, err := alice.Ponder(cancelled); played || err != nil || alice.Tend().Err != nil ||
		alice.View(id).State != table.Waiting {
		t.Fatalf("a search that was cancelled, or a round, has made a play: %v", err)
	}
	sit(t, alice, Options{Match: id}, "UTF-8").sees("Waiting for Computer").work().work().sees("Computer rolled") // a round and a search
}
