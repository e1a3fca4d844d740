package bot

import (
	"math"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func position(t *testing.T, mine, theirs board.Side) board.Position {
	t.Helper()
	pos, err := board.NewPosition(mine, theirs)
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func within(got, want, margin float32) bool { return math.Abs(float64(got-want)) <= float64(margin) }

func TestWeightsAreSmall(t *testing.T) {
	if len(weights) >= 4_000_000 {
		t.Errorf("%d bytes", len(weights))
	}
}

func TestBearoffIsExact(t *testing.T) {
	for _, c := range []struct {
		mine, theirs board.Side
		want         Chances
	}{
		{board.Side{6: 1}, board.Side{1: 1}, Chances{27.0 / 36}},
		{board.Side{5: 1, 2: 1}, board.Side{1: 1}, Chances{19.0 / 36}},
		{board.Side{1: 4}, board.Side{1: 4}, Chances{1.0/6 + 25.0/36}},
		{board.Side{1: 2}, board.Side{6: 15}, Chances{1, 1}},
		{board.Side{6: 15}, board.Side{1: 2}, Chances{loseGammon: 19.0 / 36}},
	} {
		got := New().Evaluate(position(t, c.mine, c.theirs))
		for i := range got {
			if !within(got[i], c.want[i], 1e-5) {
				t.Errorf("%v against %v: %v, want %v", c.mine, c.theirs, got, c.want)
			}
		}
	}
}

func TestChangedInputsGiveTheSameAsFreshOnes(t *testing.T) {
	e := New()
	pos := position(t, board.Side{board.Bar: 1, 13: 6, 6: 7}, board.Side{board.Bar: 1, 3: 1, 15: 1, 6: 9})
	for _, roll := range board.Rolls() {
		for _, c := range e.Rank(Cubeless(pos), roll, Search{}) {
			if fresh := e.Evaluate(c.Result.Flip()).Flip(); !within(fresh.Equity(), c.Chances.Equity(), 1e-3) {
				t.Errorf("%v: %v, afresh %v", c.Play, c.Chances, fresh)
			}
		}
	}
}

func TestBookOpenings(t *testing.T) {
	s := match.New(match.Rules{}).State
	for roll, want := range map[board.Roll]string{{3, 1}: "8/5 6/5", {6, 1}: "13/7 8/7", {4, 2}: "8/4 6/4", {6, 5}: "24/18 18/13", {5, 3}: "8/3 6/3"} {
		s.Roll = roll
		if got := New().Play(&s, Expert).String(); got != want {
			t.Errorf("%v: %s", roll, got)
		}
	}
}

func TestCube(t *testing.T) {
	start, lastRoll := board.Start(), position(t, board.Side{5: 1, 2: 1}, board.Side{1: 1})
	for name, c := range map[string]struct {
		pos          board.Position
		rules        match.Rules
		score        [2]int
		double, take bool
	}{
		"the start":               {start, match.Rules{}, [2]int{}, false, true},
		"a last roll at 53%":      {lastRoll, match.Rules{}, [2]int{}, true, true},
		"a last roll at 47%":      {position(t, board.Side{4: 1, 3: 1}, board.Side{1: 1}), match.Rules{}, [2]int{}, false, true},
		"two rolls against two":   {position(t, board.Side{1: 4}, board.Side{1: 4}), match.Rules{}, [2]int{}, true, false},
		"too good":                {position(t, board.Side{1: 3}, board.Side{13: 15}), match.Rules{}, [2]int{}, false, false},
		"not too good for Jacoby": {position(t, board.Side{1: 3}, board.Side{13: 15}), match.Rules{Jacoby: true}, [2]int{}, true, false},
		"after Crawford":          {start, match.Rules{Length: 7, Crawford: true}, [2]int{4, 6}, true, true},
	} {
		s := match.State{Rules: c.rules, Score: c.score, Phase: match.Rolling, Position: c.pos, Cube: 1, Owner: match.Nobody}
		double := New().Doubles(&s, Expert)
		if s.Phase = match.Doubled; double != c.double || New().Accepts(&s, Expert) != c.take {
			t.Errorf("%s: %+v", name, New().Cube(Cubeful(&s), 2))
		}
	}
}

func TestConcessions(t *testing.T) {
	for pos, least := range map[board.Position]board.Stake{
		board.Start(): board.Single, position(t, board.Side{13: 15}, board.Side{1: 3}): board.Gammon,
	} {
		for offer := board.Single; offer <= board.Gammon; offer++ {
			s := match.State{Phase: match.Conceded, Position: pos, Cube: 1, Owner: match.Nobody, Offer: offer}
			if got := New().Accepts(&s, Expert); got != (offer >= least) {
				t.Errorf("%s: accepts a %v: %v", pos.ID(), offer, got)
			}
		}
	}
}

// The table is computed, so its entries are held to the well-known round figures.
func TestMatchEquities(t *testing.T) {
	for away, want := range map[[2]int]float32{{1, 1}: 50, {1, 2}: 68, {1, 3}: 75, {1, 4}: 81.5, {2, 3}: 60, {2, 4}: 67, {3, 5}: 65, {5, 7}: 62, {2, 7}: 84} {
		if got := 50 + 50*matchEquities().at(away[0], away[1], true); !within(got, want, 1.5) {
			t.Errorf("%v away: %.1f%%, want about %v", away, got, want)
		}
	}
}

func TestAnalysisFindsBlundersAndLuck(t *testing.T) {
	m := match.New(match.Rules{})
	for _, err := range []error{m.Open(board.Roll{3, 1}, 0), m.Move("6/3 6/5"), m.Double(), m.AnswerDouble(false)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	a := Analyze(t.Context(), &m, Expert, func(_, _ int64) {})
	worst := a.Worst(0, 5)
	if len(worst) != 2 || worst[0].Better != match.Take || worst[1].Play.String() != "8/5 6/5" ||
		GradeOf(worst[1].Loss) != "blunder" ||
		a.Ratings[0].Luck < 0.1 || a.Ratings[1].Luck != 0 || a.Worst(1, 5)[0].Better != match.PlayOn {
		t.Errorf("%+v", a)
	}
}

func TestLopsidedRacesAreCertain(t *testing.T) {
	for _, c := range []struct {
		mine, theirs board.Side
		want         float32
	}{
		{board.Side{1: 1}, board.Side{13: 15}, 2},
		{board.Side{13: 15}, board.Side{2: 4}, -2},
		{board.Side{1: 2}, board.Side{18: 14}, 1},
		{board.Side{7: 5}, board.Side{1: 2}, -1},
	} {
		if got := New().Evaluate(position(t, c.mine, c.theirs)); !within(got.Equity(), c.want, 1e-4) {
			t.Errorf("%v against %v: %v", c.mine, c.theirs, got)
		}
	}
}
