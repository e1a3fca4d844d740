package train

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// A Perfect player knows the cubeless equity of every position with a few checkers
// a side, as GNU Backgammon does once it has its hypergammon database. It only judges.
type Perfect struct {
	sides    []board.Side // by rank
	equities []float32    // of the side on roll
	plays    []board.Play
}

// rank numbers the ways to place some checkers, without a gap.
func rank(s *board.Side) (n int) {
	placed, set := int(s[board.Off]), s.AtLeast(1)|uint32(min(s[board.Bar], 1))<<board.Bar
	for ; set != 0; set &= set - 1 {
		p := bits.TrailingZeros32(set)
		for range s[p] {
			n += [...]int{p, p * (p + 1) / 2, p * (p + 1) * (p + 2) / 6}[placed]
			placed++
		}
	}
	return n
}

func allSides(checkers int) (sides []board.Side) {
	var place func(s board.Side, left int, highest board.Point)
	place = func(s board.Side, left int, highest board.Point) {
		if left == 0 {
			sides = append(sides, s)
			return
		}
		for p := range highest + 1 {
			next := s
			next[p]++
			place(next, left-1, p)
		}
	}
	place(board.Side{}, checkers, board.Bar)
	return sides
}

// Solve works out the game with up to three checkers. It goes over all positions until
// none changes by a tolerance, and tells progress the greatest change of each pass.
func Solve(checkers int, tolerance float32, progress func(change float32)) *Perfect {
	p := &Perfect{sides: allSides(checkers)}
	n := len(p.sides)
	p.equities = make([]float32, n*n)
	// With the shortest races first, only a hit leads to a value of the pass before.
	order := slices.Clone(p.sides[1:])
	slices.SortStableFunc(order, func(a, b board.Side) int { return cmp.Compare(a.Pips(), b.Pips()) })
	for theirs := 1; theirs < n; theirs++ {
		p.equities[theirs*n] = -float32(p.sides[theirs].Loss())
	}
	for change := tolerance; change >= tolerance; progress(change) {
		change = 0
		for i := range order {
			for j := range order[:i+1] {
				pos := board.Position{Mine: order[i], Theirs: order[j]}
				if pos.Mine.AtLeast(1)&(bits.Reverse32(pos.Theirs.AtLeast(1))>>(31-board.Bar)) == 0 {
					change = max(change, p.improve(pos), p.improve(pos.Flip()))
				}
			}
		}
	}
	return p
}

// improve sets a position's equity from those that follow it, and returns the change.
func (p *Perfect) improve(pos board.Position) float32 {
	var mean float32
	for _, roll := range board.Rolls() {
		_, equity := p.best(&pos, roll)
		mean += equity * float32(roll.Ways()) / 36
	}
	cell := &p.equities[rank(&pos.Mine)*len(p.sides)+rank(&pos.Theirs)]
	change := max(mean-*cell, *cell-mean)
	*cell = mean
	return change
}

// worth returns the equity of the side that has just played to a result.
func (p *Perfect) worth(result *board.Position) float32 {
	return -p.equities[rank(&result.Theirs)*len(p.sides)+rank(&result.Mine)]
}

func (p *Perfect) best(pos *board.Position, roll board.Roll) (result *board.Position, equity float32) {
	p.plays = pos.Plays(p.plays, roll)
	if len(p.plays) == 0 {
		return pos, p.worth(pos)
	}
	for i := range p.plays {
		if worth := p.worth(&p.plays[i].Result); i == 0 || worth > equity {
			result, equity = &p.plays[i].Result, worth
		}
	}
	return result, equity
}

// Duel plays one game from a start, and returns all that the engine's plays gave up.
// That is its loss with the luck taken out exactly.
func (p *Perfect) Duel(e *bot.Engine, pos board.Position, level bot.Level, seed, game uint64) (loss float64) {
	dice := rand.New(rand.NewPCG(seed, game))
	for turn := uint64(0); !pos.Theirs.Done(); turn++ {
		roll := throw(dice, turn == 0)
		best, most := p.best(&pos, roll)
		next := *best
		if (turn+game)%2 == 0 && len(p.plays) > 1 {
			next = e.Rank(bot.Cubeless(pos), roll, bot.Search{Level: level, Lazy: true})[0].Result
			loss += float64(most - p.worth(&next))
		}
		pos = next.Flip()
	}
	return loss
}
