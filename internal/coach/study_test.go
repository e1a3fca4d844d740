package coach_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store/library"
)

func TestASearchIsReadAsItIsSaid(t *testing.T) {
	day := func(year int, month time.Month) time.Time { return time.Date(year, month, 1, 0, 0, 0, 0, time.Local) }
	cube := []match.Act{match.Double, match.PlayOn, match.Take, match.Drop, match.Beaver}
	for text, want := range map[string]coach.Query{
		"":                              {},
		"all blunders on the cube":      {Mistakes: true, Least: bot.Blunder.Least(), Better: cube},
		"Errors, blunders":              {Mistakes: true, Least: bot.Error.Least()},
		"against Mary Ann from 2026-03": {Against: "Mary Ann", From: day(2026, 3)},
		`against "Race" 7-point money`:  {Against: "Race", Lengths: []int{7, 0}},
		"in 2025":                       {From: day(2025, 1), Until: day(2026, 1)},
		"theirs loss=0,5 in the opening": {
			Mistakes: true, Least: 0.5, Whose: coach.Theirs, Phases: []bot.Phase{bot.Opening},
		},
	} {
		if got, err := coach.ParseQuery(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{
		"blundres": "nearest is blunder", "from 3/4/2026": "not a date", "against": "must follow",
		"from 2026 to 2025": "before its first", "loss NaN": "not a loss", "length -1": "not a match's length",
	} {
		if _, err := coach.ParseQuery(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAnExportOfOnesOwnMatchIsNoNews(t *testing.T) {
	alice := blunderer(t, 1)
	played, _ := alice.Coach.Played()
	for _, p := range played {
		v, err := alice.Coach.Open(&p)
		if err != nil || v.Match.LastEvent() == nil { // the deleted one
			continue
		}
		f, err := v.MatFile()
		alice.Check(err)
		alice.Check(os.WriteFile(filepath.Join(alice.Home, "a.mat"), f.Bytes(), 0o600))
	}
	alice.Check(alice.Coach.Import(t.Context(), []string{filepath.Join(alice.Home, "a.mat")}, func(o library.Outcome) {
		if o.Fate != library.Known {
			t.Errorf("%+v", o)
		}
	}))
}

func TestABookmarkGivesNoAdviceWhileItsMatchGoesOn(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(1, packet.Coin))
	mover, _ := runnertest.OnTurn(id, alice, bob)
	v := mover.View(id)
	for _, note := range []string{"first", "second"} {
		mover.Check(mover.Coach.Bookmark(coach.BookmarkIn(v.Record(), &v.Match.State, note)))
	}
	all, err := mover.Coach.Bookmarks()
	if err != nil || len(all) != 1 || all[0].Note != "second" || len(mover.Coach.Drillable(all)) > 0 {
		t.Fatalf("%+v, %v", all, err)
	}
	if stranger := runnertest.New(t, "Cy", 1); len(stranger.Coach.Drillable(all)) > 0 {
		t.Error("a store without the match takes it to be over")
	}
	mover.Do(id, "delete")
	runnertest.Settle(alice, bob)
	if problems := mover.Coach.Drillable(all); len(problems) != 1 || problems[0].Comment != "second" {
		t.Errorf("after the match: %+v", problems)
	}
}

func TestABoutGoesToTheEndOfOneGame(t *testing.T) {
	s := match.State{Rules: match.Rules{Length: 9}, Phase: match.Rolling, Cube: 1, Owner: match.Nobody}
	s.Position, _ = board.NewPosition(board.Side{8: 2, 6: 3}, board.Side{9: 2, 5: 3})
	for seed := range uint64(10) {
		b, err := coach.NewPractice(s, rand.New(rand.NewPCG(seed, 0)))
		for err == nil && !b.Over() {
			answer := map[match.Phase]coach.Answer{
				match.Rolling: {Act: match.PlayOn}, match.Doubled: {Act: match.Take},
			}[b.Phase]
			if b.Phase == match.Moving {
				answer = coach.Answer{Act: match.Play, Result: b.Position.Plays(nil, b.Roll)[0].Result}
			}
			if b.Actor() != b.Seat {
				t.Fatal("the player is asked for the computer")
			}
			err = b.Answer(answer)
		}
		if err != nil || len(b.Games) != 1 {
			t.Errorf("seed %d: %d games, %v", seed, len(b.Games), err)
		}
	}
}
