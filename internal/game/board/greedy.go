package board

import (
	"cmp"
	"math/bits"
	"slices"
)

// Greedy returns the play that bears off the most checkers. Among equals it is
// the one that leaves the fewest gaps, and then clears the highest points. It
// reports false while there is contact, or a checker is not home.
func (p *Position) Greedy(roll Roll) (Play, bool) {
	if p.Contact() || p.Mine.Rearmost() > HomeTop || p.Won() {
		return Play{}, false
	}
	best := slices.MaxFunc(p.Plays(nil, roll), func(a, b Play) int {
		x, y := &a.Result.Mine, &b.Result.Mine
		order := cmp.Or(cmp.Compare(x[Off], y[Off]),
			cmp.Compare(bits.OnesCount32(x.AtLeast(1)), bits.OnesCount32(y.AtLeast(1))))
		for point := HomeTop; order == 0 && point > Off; point-- {
			order = cmp.Compare(y[point], x[point])
		}
		return order
	})
	return best.Sorted(*p), true
}
