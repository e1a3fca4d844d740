package coach_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store"
	"ldb/internal/table"
)

// blunderer returns a player who has made a few bad plays against the computer, and lost.
func blunderer(t *testing.T, matches int) *runnertest.Player {
	alice := runnertest.New(t, "Alice", 1)
	for range matches {
		id, err := alice.Start("computer", alice.NewChallenge())
		alice.Check(err)
		for range 3 {
			alice.Turn(id)
		}
		alice.Do(id, "delete") // which leaves no log to analyse
		id, err = alice.Start("computer", alice.NewChallenge())
		alice.Check(err)
		for turn := 0; turn < 3 || alice.View(id).State == table.Doubled; turn++ {
			alice.Turn(id)
		}
		alice.Do(id, "concede backgammon")
		alice.Time = alice.Time.AddDate(0, 0, 1)
	}
	return alice
}

func TestAMatchIsAnalysedOnce(t *testing.T) {
	alice, analysed := blunderer(t, 2), 0
	for range 2 {
		alice.Check(alice.Study(t.Context(), func(_, _ int64) { analysed++ }))
	}
	reports := alice.Coach.Reports()
	if analysed != 2 || len(reports) != 2 {
		t.Fatalf("%d analyses, %d reports", analysed, len(reports))
	}
	v := alice.View(reports[0].ID)
	kept, err := alice.Coach.Analysis(t.Context(), v.Record(), func(_, _ int64) { t.Error("it is analysed again") })
	alice.Check(err)
	if fresh := bot.Analyze(t.Context(), &v.Match, bot.Expert,
		nil); !reflect.DeepEqual(kept.Mistakes, fresh.Mistakes) ||
		kept.Ratings != fresh.Ratings || math.Abs(float64(kept.Turns[1].Chance-fresh.Turns[1].Chance)) > 0.001 {
		t.Errorf("kept %+v\nfresh %+v", kept, fresh)
	}
	alice.Do(v.ID, "delete")
	p, err := alice.Coach.Progress(coach.Query{})
	alice.Check(err)
	sum, phases := p.Sum(p.Reports), bot.Cost{}
	for _, cost := range sum.ByPhase {
		phases = phases.Plus(cost)
	}
	if len(p.Reports) != 2 || phases.Decisions != sum.Overall().Decisions || p.Opponents[0].Mine.Plays != sum.Plays || p.Opponents[0].Theirs.PlayLoss > 0.01 {
		t.Errorf("%+v against %+v", sum, p.Opponents)
	}
}

func TestTheReportOfAnotherBranchIsMadeAgain(t *testing.T) {
	alice := blunderer(t, 1)
	alice.Check(alice.Study(t.Context(), nil))
	want := alice.Coach.Reports()[0]
	for _, forked := range []bool{false, true} {
		older, analysed := want, false
		older.Ended = older.Ended.Add(-time.Hour) // as after a late message, too
		if forked {
			older.Head[0]++
		}
		alice.Check(store.Write(alice.Store, store.CoachFile(want.ID.String()+".analysis"), &older))
		alice.Check(alice.Study(t.Context(), func(_, _ int64) { analysed = true }))
		if got := alice.Coach.Reports()[0]; analysed != forked || got.Head != want.Head {
			t.Errorf("forked=%v: analysed=%v, and the report is of %v", forked, analysed, got.Head)
		}
	}
}

func TestACancelledAnalysisIsNotKept(t *testing.T) {
	alice := blunderer(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := alice.Study(ctx, nil); !errors.Is(err, context.Canceled) || len(alice.Coach.Reports()) > 0 {
		t.Errorf("%v, with %d reports", err, len(alice.Coach.Reports()))
	}
}

func TestMissedProblemsComeBackAtGrowingIntervals(t *testing.T) {
	alice := blunderer(t, 1)
	alice.Check(alice.Study(t.Context(), nil))
	problems, _, err := alice.Coach.Drills()
	if err != nil || len(problems) < 2 || problems[0].Loss < problems[1].Loss {
		t.Fatalf("%+v, %v", problems, err)
	}
	for i, p := range problems {
		_, err := alice.Coach.Note(p, i > 0)
		alice.Check(err)
	}
	var days []int
	for day := range 120 {
		due, _, err := alice.Coach.Drills()
		alice.Check(err)
		if len(due) > 0 {
			days = append(days, day)
			_, err := alice.Coach.Note(due[0], len(days) != 2)
			alice.Check(err)
		}
		alice.Time = alice.Time.AddDate(0, 0, 1)
	}
	if want := []int{1, 4, 5, 8, 15, 36, 96}; !slices.Equal(days, want) {
		t.Errorf("it came back on days %v, want %v", days, want)
	}
}

func TestAProblemIsMarkedAsItWasAnalysed(t *testing.T) {
	alice := blunderer(t, 1)
	alice.Check(alice.Study(t.Context(), nil))
	report := alice.Coach.Reports()[0]
	for _, mark := range report.Marks {
		e := alice.View(report.ID).Match.Games[mark.Game].Events[mark.Event]
		answer := coach.Answer{Act: e.Act, Result: e.Play.Result}
		if mark.Better == match.Double {
			answer.Act = match.PlayOn
		}
		s, err := mark.State()
		alice.Check(err)
		if v := coach.Judge(t.Context(), &s, answer, board.Down); v.Right() || v.Loss != mark.Loss ||
			!coach.Judge(t.Context(), &s, v.Best, board.Down).Right() {
			t.Errorf("%s: %+v, analysed as %v", mark.ID, v, mark.Loss)
		}
	}
}

func TestTheChartFitsAnyNumberOfMatches(t *testing.T) {
	for _, n := range []int{1, 7, 40, 41, 500} {
		var p coach.Progress
		for i := range n {
			p.Reports = append(p.Reports, coach.Report{Games: 1, Ratings: [2]bot.Rating{{Plays: 10, PlayLoss: float32(i%9) / 10, Luck: float32(i%3 - 1)}}})
		}
		lines := p.Chart(coach.PlainBars)
		if widest := slices.MaxFunc(lines, func(a, b string) int { return len(a) - len(b) }); len(widest) > 74 {
			t.Errorf("%d matches: %q", n, widest)
		}
		if n == 7 && !strings.Contains(lines[0], "PR is 15.0, in 7 matches") {
			t.Error(lines[0])
		}
	}
}

func TestAProblemFromAFileHasOneCard(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	f, err := matfile.Read([]byte("0 point match\n Game 1\n A : 0   B : 0\n 1) 31: 6/2\n"))
	alice.Check(err)
	for range 2 {
		problems, err := alice.Coach.DrillsOf(t.Context(), &table.Record{File: "a.mat", Match: f.Match}, nil)
		alice.Check(err)
		_, err = alice.Coach.Note(problems[0], false)
		alice.Check(err)
	}
	alice.Time = alice.Time.AddDate(0, 0, 1)
	if due, _, err := alice.Coach.Drills(); len(due) != 1 || err != nil {
		t.Errorf("%v, %v", due, err)
	}
}

func TestAnotherEnginesAnalysisIsMadeAgainWhenItIsOpened(t *testing.T) {
	alice, again := blunderer(t, 1), false
	alice.Check(alice.Study(t.Context(), nil))
	r := alice.Coach.Reports()[0]
	r.Engine++
	alice.Check(store.Write(store.Open(alice.Config.DataDir, "", store.OS{}),
		store.CoachFile(r.ID.String()+".analysis"), &r))
	alice.Check(alice.Study(t.Context(), func(_, _ int64) { t.Error("an upgrade has all of history analysed again") }))
	_, err := alice.Coach.Analysis(t.Context(), alice.View(r.ID).Record(), func(_, _ int64) { again = true })
	if err != nil || !again || alice.Coach.Reports()[0].Engine != bot.Edition() {
		t.Errorf("analysed again: %t, %v", again, err)
	}
}
