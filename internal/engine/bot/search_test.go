package bot

import (
	"context"
	"math/rand/v2"
	"runtime"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func moneyState(pos board.Position, owner match.Seat) *match.State {
	return &match.State{Phase: match.Rolling, Position: pos, Cube: 1, Owner: owner}
}

func TestSmallBearoffsAreExactWithTheCube(t *testing.T) {
	// After a miss the opponent has a last roll of 19 in 36, and redoubles: the famous case of a double that is no redouble.
	jacoby := position(t, board.Side{5: 1, 2: 1}, board.Side{5: 1, 2: 1})
	v := New().Cube(Cubeful(moneyState(jacoby, 0)), Expert)
	miss, theirs := float32(17.0/36), float32(2.0/36)
	// Some misses leave a checker that may miss again, so the simple sums are bounds.
	if v.NoDouble > 1-miss-miss*theirs || v.NoDouble < 1-miss-miss*theirs-0.02 || v.Take/2 > 1-miss-miss*2*theirs {
		t.Errorf("%+v", v)
	}
	threeRolls := position(t, board.Side{1: 6}, board.Side{1: 6})
	if v := New().Cube(Cubeful(moneyState(threeRolls, match.Nobody)), 1); !within(v.Chances.Win(), 1021.0/1296, 1e-5) || v.ShouldTake() || !v.ShouldDouble() {
		t.Errorf("three rolls each: %+v", v)
	}
	fourRolls := position(t, board.Side{1: 8}, board.Side{1: 8})
	if v := New().Cube(Cubeful(moneyState(fourRolls, 0)), 1); !v.ShouldTake() || !v.ShouldDouble() {
		t.Errorf("four rolls each: %+v", v)
	}
}

func TestTwoSidedPlayIsNeverWorseThanOneSided(t *testing.T) {
	r, gains := rand.New(rand.NewPCG(1, 2)), 0
	for range 60 {
		var mine board.Side
		for range 4 {
			mine[1+r.IntN(6)]++
		}
		// The opponent needs exactly two rolls or one, and has no choices.
		pos := position(t, mine, board.Side{1: 3})
		exact, oneSided := New().Cube(Cubeless(pos), 1).Chances.Win(), bearoffChances(&pos)[win]
		if exact < oneSided-1e-5 {
			t.Errorf("%v: %v, one-sided %v", mine, exact, oneSided)
		} else if exact > oneSided+1e-5 {
			gains++
		}
	}
	if gains == 0 {
		t.Error("knowing the other board never helps")
	}
}

func TestARolloutIsSeededAndAgreesWithTheExactValue(t *testing.T) {
	p := Cubeful(moneyState(position(t, board.Side{6: 2, 4: 1, 2: 1}, board.Side{5: 2, 3: 2}), match.Nobody))
	rollout, exact := Rollout{Trials: 200, Seed: 1}, New().Cube(p, 1)
	v := rollout.Cube(t.Context(), p)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	if again := rollout.Cube(t.Context(), p); again != v {
		t.Errorf("%+v on other cores, %+v before", again, v)
	}
	const policy = 0.01 // a rollout's own plays and doubles are not quite perfect
	if !within(v.NoDouble, exact.NoDouble, v.Margins[0]+policy) || !within(v.Take, exact.Take, v.Margins[1]+policy) ||
		!within(v.Chances.Win(), exact.Chances.Win(), policy) {
		t.Errorf("%+v, exactly %+v", v, exact)
	}
}

func TestARolloutHasLittleLuckLeft(t *testing.T) {
	p := Cubeless(board.Start())
	choices := New().Rank(p, board.Roll{3, 1}, Search{})
	Rollout{Trials: 20, Seed: 1}.Plays(t.Context(), p, choices, nil)
	// Raw results would have a margin of about 0.6.
	if best := choices[0]; best.Book() != "8/5 6/5" || best.Margin > 0.15 || !within(best.Equity, 0.16, 0.15) || choices[2].Trials > 0 {
		t.Errorf("%s: %v ± %v", best.Book(), best.Equity, best.Margin)
	}
}

func TestASearchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	n := node{pos: board.Start()}
	if New().Until(ctx).rolled(&n, noCube, 3); n.replies != nil {
		t.Error("it has searched on")
	}
}

func TestEachVariantHasItsOwnWeights(t *testing.T) {
	e := New()
	for range 2 {
		for variant, gammons := range map[board.Variant][2]float32{board.Standard: {0.12, 0.17}, board.Hypergammon: {0.3, 0.4}} {
			if c := e.Evaluate(variant.Start()); !within(c.Win(), 0.52, 0.04) || c[winGammon] < gammons[0] || c[winGammon] > gammons[1] {
				t.Errorf("%v begins with %v", variant, c)
			}
		}
	}
	// Three checkers on the six point bear one off with 19 rolls.
	pos, err := board.Hypergammon.NewPosition(board.Side{6: 3}, board.Side{1: 1})
	if c := e.Evaluate(pos); err != nil || !within(c[loseGammon], 17.0/36, 1e-5) {
		t.Errorf("%v, %v", c, err)
	}
}

func TestBeavers(t *testing.T) {
	s := moneyState(board.Start(), match.Nobody)
	s.Phase, s.Beavers = match.Doubled, true
	if !New().Beavers(s, Expert) {
		t.Error("a double of the opening position is not beavered")
	}
	s.Cube, s.Owner, s.Redoubles = 2, 1, 1
	if !New().Accepts(s, Expert) {
		t.Error("the beaver is passed")
	}
	s.Position = position(t, board.Side{6: 6}, board.Side{1: 3})
	if New().Accepts(s, Expert) {
		t.Error("a hopeless beaver is taken")
	}
}
