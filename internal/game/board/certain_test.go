package board

import (
	"math/rand/v2"
	"testing"

	"ldb/internal/base/basetest"
)

// worth is a result for the mover: a stake won, or below zero one lost.
type worth int

// outcomes plays a race out by brute force, with the best plays. It returns the
// mover's result with the worst dice and with the best.
func outcomes(pos Position, known map[Position][2]worth) [2]worth {
	if found, ok := known[pos]; ok {
		return found
	}
	bounds := [2]worth{3, -3}
	for _, roll := range Rolls() {
		best := [2]worth{-3, -3}
		for _, play := range pos.Plays(nil, roll) {
			won := worth(play.Result.Theirs.Loss())
			after := [2]worth{won, won}
			if !play.Result.Won() {
				theirs := outcomes(play.Result.Flip(), known)
				after = [2]worth{-theirs[1], -theirs[0]}
			}
			best = [2]worth{max(best[0], after[0]), max(best[1], after[1])}
		}
		bounds = [2]worth{min(bounds[0], best[0]), max(bounds[1], best[1])}
	}
	known[pos] = bounds
	return bounds
}

func TestCertainAgreesWithBruteForce(t *testing.T) {
	basetest.Long(t)
	rng, known := rand.New(rand.NewPCG(1, 2)), map[Position][2]worth{}
	seen, missed := map[worth]int{}, 0
	for range 600 {
		var pos Position
		for range 1 + rng.IntN(3) {
			pos.Mine[1+rng.IntN(3)]++
		}
		pos.Mine[Off], pos.Theirs[Off] = 1, uint8(rng.IntN(2))
		for range 3 {
			pos.Theirs[[]int{1, 2, 6, 7, 9, 14, 19, 21}[rng.IntN(8)]]++
		}
		if rng.IntN(2) == 0 {
			pos = pos.Flip()
		}
		wins, stake, certain := pos.Certain(Backgammon)
		got, want := worth(stake), outcomes(pos, known)
		if !wins {
			got = -got
		}
		switch {
		case certain && want != [2]worth{got, got}:
			t.Fatalf("%v is called %d, and can end from %d to %d", pos, got, want[0], want[1])
		case certain:
			seen[got]++
		case want[0] == want[1]:
			missed++
		}
	}
	if len(seen) < 5 || missed > 0 {
		t.Errorf("found %v, and missed %d", seen, missed)
	}
}

func TestAGapCanStillLoseAGammon(t *testing.T) {
	rng, seen := rand.New(rand.NewPCG(2, 2)), map[bool]int{}
	for range 400 {
		pos := Position{Theirs: Side{Off: 13, 1: 2}}
		pos.Mine[5+rng.IntN(4)]++
		for points := []int{6, 1 + rng.IntN(6), 1 + rng.IntN(6), 1 + rng.IntN(3)}; pos.Mine.Checkers() < Checkers; {
			pos.Mine[points[rng.IntN(len(points))]]++
		}
		want := outcomes(pos, map[Position][2]worth{})
		if _, _, certain := pos.Certain(Backgammon); certain != (want[0] == want[1]) {
			t.Fatalf("%v can end from %d to %d, and certain is %v", pos, want[0], want[1], certain)
		}
		seen[want[0] == want[1]]++
	}
	if seen[true] < 20 || seen[false] < 20 {
		t.Errorf("too few of one kind: %v", seen)
	}
}

// worstRolls is the most rolls that a side can need to bear off, by brute force.
func worstRolls(s Side, known map[Side]int) (most int) {
	pos := Position{Mine: s}
	if found, ok := known[s]; ok || pos.Won() {
		return found
	}
	for _, roll := range Rolls() {
		least := 99
		for _, play := range pos.Plays(nil, roll) {
			least = min(least, 1+worstRolls(play.Result.Mine, known))
		}
		most = max(most, least)
	}
	known[s] = most
	return most
}

func TestNoRollBearsOffMoreSlowlyThanTheBound(t *testing.T) {
	known := map[Side]int{}
	worstRolls(Side{Off: 7, 6: 6, 8: 1, 9: 1}, known)
	for side, want := range known {
		if got := side.rollsToFinish().most; got < want {
			t.Fatalf("%v can need %d rolls, not %d", side, want, got)
		}
	}
}
