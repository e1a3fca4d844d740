package bot

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ldb/internal/game/board"
)

// A rollout plays a position out many times: checkers by the bare net, and the
// cube at one ply. Each roll's luck, its worth less the mean of all rolls, is
// taken off the result. Luck averages zero however wrong the net is, so that only
// narrows the interval.

// A Sample is the results of some trials.
type Sample struct{ n, sum, squares float64 }

// Add counts one trial.
func (s *Sample) Add(result float64) {
	s.n, s.sum, s.squares = s.n+1, s.sum+result, s.squares+result*result
}

// Mean returns their average.
func (s Sample) Mean() float64 { return s.sum / max(s.n, 1) }

// Margin returns half the width of the mean's 95% interval.
func (s Sample) Margin() float64 {
	return 1.96 * math.Sqrt(max(s.squares/max(s.n, 1)-s.Mean()*s.Mean(), 0)/max(s.n-1, 1))
}

// A Rollout says how to play positions out. The same one gives the same results on any number of cores.
type Rollout struct {
	Trials   int
	Seed     uint64
	Progress func(done, total int64) // may be nil
}

// A start is where trials begin: with a roll, unless the side on roll may double first.
type start struct {
	pos       board.Position
	ladder    *ladder
	mayDouble bool
}

// An outcome is a trial's result without its luck, for the side on roll at its start.
type outcome struct {
	equity  float32
	chances Chances
}

// trial plays one game to its end, or to a double that is passed.
func (e *Engine) trial(from start, dice func() int) outcome {
	const maxTurns = 500
	var luck outcome
	pos, l, mayDouble := from.pos, from.ladder, from.mayDouble
	for turn := 0; ; turn++ {
		e.cache.forget()
		n := node{pos: pos}
		if pos.Theirs.Done() {
			n.chances = lost(&pos.Mine)
		}
		e.deepen(&n, 1, &l.payoff)
		now, over := outcome{n.rolled(l), n.chances}, pos.Theirs.Done() || turn == maxTurns
		if mayDouble && l.up != nil && !over {
			taken := n.rolled(l.up)
			if min(taken, l.won[0]) > now.equity {
				over, now.equity, l = taken >= l.won[0], min(taken, l.won[0]), l.up
			}
		}
		if over {
			return now.less(luck).seenAt(turn)
		}
		next := &n.replies[dice()]
		rolled := outcome{-next.cubeful(l.other), next.chances.Flip()}
		luck = rolled.less(now.less(luck)).turned()
		pos, l, mayDouble = next.pos, l.other, true
	}
}

func (o outcome) less(other outcome) outcome {
	o.equity -= other.equity
	o.chances.add(&other.chances, -1)
	return o
}

// turned returns a difference of outcomes as the opponent sees it.
func (o outcome) turned() outcome {
	o = outcome{-o.equity, o.chances.Flip()}
	o.chances[win]--
	return o
}

// seenAt returns an outcome for the side that was on roll some turns earlier.
func (o outcome) seenAt(turns int) outcome {
	if turns%2 == 0 {
		return o
	}
	return outcome{-o.equity, o.chances.Flip()}
}

// dice returns the rolls of one trial, as indexes of [board.Rolls]. Every start gets the same.
func (r Rollout) dice(trial int) func() int {
	state := mix64(r.Seed) + uint64(trial)<<32
	return func() int {
		state++
		throw := int(mix64(state) % 36)
		a, b := throw/6+1, throw%6+1
		return max(a, b)*(max(a, b)-1)/2 + min(a, b) - 1
	}
}

// mix64 is the last step of SplitMix64, which makes a counter look random.
func mix64(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// An Estimate is the result of a rollout, on the scale of a [Choice].
type Estimate struct {
	Equity, Margin float32
	Chances        Chances
}

// run returns each start's estimate, for the side on roll there or else for the one that has just played.
func (r Rollout) run(ctx context.Context, p Problem, starts []start, turns int) []Estimate {
	outcomes := make([]outcome, r.Trials*len(starts))
	onAllCores(ctx, len(outcomes), r.Progress, func(e *Engine, i int) {
		outcomes[i] = e.trial(starts[i%len(starts)], r.dice(i/len(starts))).seenAt(turns)
	})
	estimates := make([]Estimate, len(starts))
	for s := range starts {
		var equities Sample
		for i := s; i < len(outcomes); i += len(starts) {
			equities.Add(float64(p.scale(outcomes[i].equity)))
			estimates[s].Chances.add(&outcomes[i].chances, 1/float32(r.Trials))
		}
		estimates[s].Equity, estimates[s].Margin = float32(equities.Mean()), float32(equities.Margin())
		for i, chance := range estimates[s].Chances {
			estimates[s].Chances[i] = min(max(chance, 0), 1)
		}
	}
	return estimates
}

// contenders are the plays that are worth a rollout.
var contenders = sieve{5, 0.08}

// Plays rolls out the best of some ranked plays, and any that was made, and ranks those again.
func (r Rollout) Plays(ctx context.Context, p Problem, choices []Choice, made *board.Position) {
	if len(choices) == 0 {
		return
	}
	best := contenders.keep(choices, Search{Rows: 2, Also: made})
	var starts []start
	for _, c := range best {
		starts = append(starts, start{c.Result.Flip(), p.ladder.other, true})
	}
	for i, estimate := range r.run(ctx, p, starts, 1) {
		c := &best[i]
		c.Equity, c.Chances, c.Margin, c.Trials = estimate.Equity, estimate.Chances, estimate.Margin, r.Trials
	}
	slices.SortStableFunc(best, func(a, b Choice) int { return cmp.Compare(b.Equity, a.Equity) })
	holdBack(choices)
}

// Cube rolls out no double, and double and take.
func (r Rollout) Cube(ctx context.Context, p Problem) CubeVerdict {
	both := r.run(ctx, p, []start{{p.pos, p.ladder, false}, {p.pos, cmp.Or(p.ladder.up, p.ladder), false}}, 0)
	return CubeVerdict{
		Chances: both[0].Chances, NoDouble: both[0].Equity, Take: both[1].Equity, Beavers: p.beavers,
		Trials: r.Trials, Margins: [2]float32{both[0].Margin, both[1].Margin},
	}
}
