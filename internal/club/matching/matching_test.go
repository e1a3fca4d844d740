package matching

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// leastTotal tries every way to pair things off, by the set of those that are left.
func leastTotal(cost [][]int64) int64 {
	least := make([]int64, 1<<len(cost))
	for left := 1; left < len(least); left++ {
		least[left] = math.MaxInt64
		a := bits.TrailingZeros(uint(left))
		for b := a + 1; b < len(cost); b++ {
			rest := least[left&^(1<<a|1<<b)]
			if left>>b&1 == 1 && cost[a][b] != Forbidden && rest != math.MaxInt64 {
				least[left] = min(least[left], rest+cost[a][b])
			}
		}
	}
	return least[len(least)-1]
}

func TestCheapestAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 3000 {
		n, dearest, forbidden := r.IntN(15), []int64{2, 5, 1000}[r.IntN(3)], r.IntN(8)
		cost := make([][]int64, n)
		for a := range cost {
			for range n {
				c := r.Int64N(dearest)
				if r.IntN(10) < forbidden {
					c = Forbidden
				}
				cost[a] = append(cost[a], c)
			}
		}
		partners, ok := Cheapest(n, func(a, b int) int64 { return cost[a][b] })
		total := int64(0)
		for a, b := range partners {
			if partners[b] != a || a == b || cost[min(a, b)][max(a, b)] == Forbidden {
				t.Fatalf("trial %d: %v is no pairing", trial, partners)
			} else if a < b {
				total += cost[a][b]
			}
		}
		if want := leastTotal(cost); ok != (want != math.MaxInt64) || ok && total != want {
			t.Fatalf("trial %d: %v costs %d, and the least is %d", trial, partners, total, want)
		}
	}
}
