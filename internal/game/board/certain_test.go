package board

import (
	"math/rand/v2"
	"testing"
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
