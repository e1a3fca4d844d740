package bot

import (
	"cmp"
	"context"
	"math"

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

// confidence is how many standard errors half of a 95% interval has.
const confidence = 1.96

// Margin returns half the width of the mean's 95% interval.
func (s Sample) Margin() float64 {
	return confidence * math.Sqrt(max(s.squares/max(s.n, 1)-s.Mean()*s.Mean(), 0)/max(s.n-1, 1))
}

// A Rollout says how to play positions out. The same one gives the same results on any number of cores.
type Rollout struct {
	Trials   int
	Turns    int // after which a trial is cut short, or one more; 0 plays it to the end
	Seed     uint64
	Progress func(done, total int64) // may be nil
}

// endless is more turns than any game takes.
const endless = 500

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

// trial plays one game to its end, or to a double that is passed, or for some turns.
func (e *Engine) trial(from start, dice func() int, turns int) outcome {
	var luck outcome
	n, l, mayDouble := e.root(from.pos), from.ladder, from.mayDouble
	for turn := 0; ; turn++ {
		e.cache.forget()
		equity, over := e.rolled(n, l, 1), n.pos.Theirs.Done() || turn == turns
		if mayDouble && l.up != nil && !n.pos.Theirs.Done() {
			taken := e.rolled(n, l.up, 1)
			if min(taken, l.won[0]) > equity {
				over, equity, l = over || taken >= l.won[0], min(taken, l.won[0]), l.up
			}
		}
		now := outcome{equity, e.prospects(n, l, 1)}
		if over {
			return now.less(luck).seenAt(turn)
		}
		roll := dice()
		next := e.reply(n, roll, l)
		rolled := outcome{e.afterRoll(n, roll, l, 0), next.chances.Flip()}
		luck = rolled.less(now.less(luck)).turned()
		// Only a short rollout is in a hurry.
		next.hasty = turns < endless
		n, l, mayDouble = next, l.other, true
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

// An estimate is what the trials from one start have found, on the scale of a [Choice].
type estimate struct {
	start
	results []float32
	sum     Chances
}

func (s *estimate) sample() (sample Sample) {
	for _, result := range s.results {
		sample.Add(float64(result))
	}
	return sample
}

func (s *estimate) equity() float32 { return float32(s.sample().Mean()) }
func (s *estimate) margin() float32 { return float32(s.sample().Margin()) }

func (s *estimate) chances() (c Chances) {
	for i, sum := range s.sum {
		c[i] = min(max(sum/float32(len(s.results)), 0), 1)
	}
	return c
}

// run adds trials to some estimates that have had equally many. They are for the side that was
// on roll some turns before their starts.
func (r Rollout) run(ctx context.Context, p Problem, estimates []*estimate, turnsAgo int) {
	outcomes, first := make([]outcome, r.Trials*len(estimates)), len(estimates[0].results)
	onAllCores(ctx, len(outcomes), r.Progress, func(e *Engine, i int) {
		trial := first + i/len(estimates)
		// A net errs one way with one side on roll, and the other way with the other.
		turns := cmp.Or(r.Turns, endless) + trial%2
		outcomes[i] = e.trial(estimates[i%len(estimates)].start, r.dice(trial), turns).seenAt(turnsAgo)
	})
	for i := range outcomes {
		s := estimates[i%len(estimates)]
		s.results = append(s.results, p.scale(outcomes[i].equity))
		s.sum.add(&outcomes[i].chances, 1)
	}
}

func estimatesOf(p Problem, choices []Choice) (estimates []*estimate) {
	for _, c := range choices {
		estimates = append(estimates, &estimate{start: start{c.Result.Flip(), p.ladder.other, true}})
	}
	return estimates
}

// rerank gives the first plays their estimates. The others keep their distance from the search's favourite.
func (r Rollout) rerank(choices []Choice, estimates []*estimate, made *board.Position) {
	shift := estimates[0].equity() - choices[0].Equity
	for i := range choices {
		choices[i].Equity += shift
	}
	for i, s := range estimates {
		c := &choices[i]
		c.Equity, c.Chances, c.Margin, c.Trials, c.Turns = s.equity(), s.chances(), s.margin(), len(s.results), r.Turns
	}
	sortChoices(choices[:len(estimates)])
	holdBack(choices, made)
}

// Plays rolls out the best of some ranked plays, and any that was made, and ranks those again.
func (r Rollout) Plays(ctx context.Context, p Problem, choices []Choice, made *board.Position) {
	if len(choices) == 0 {
		return
	}
	estimates := estimatesOf(p, sieve{5, 0.08}.keep(choices, Search{Rows: 2, Also: made}))
	r.run(ctx, p, estimates, 1)
	r.rerank(choices, estimates, made)
}

// Cube rolls out no double, and double and take.
func (r Rollout) Cube(ctx context.Context, p Problem) CubeVerdict {
	kept := &estimate{start: start{pos: p.pos, ladder: p.ladder}}
	taken := &estimate{start: start{pos: p.pos, ladder: p.doubled()}}
	r.run(ctx, p, []*estimate{kept, taken}, 0)
	v := p.verdict(kept.equity(), taken.equity())
	v.Chances, v.Trials, v.Turns = kept.chances(), r.Trials, r.Turns
	v.Margins = [2]float32{kept.margin(), taken.margin()}
	return v
}

// PlayOut returns the chances of the side on roll without a cube, by a rollout on one core with this engine's weights.
func (e *Engine) PlayOut(pos board.Position, r Rollout) (mean Chances) {
	for trial := range r.Trials {
		o := e.trial(start{pos: pos, ladder: noCube}, r.dice(trial), cmp.Or(r.Turns, endless)+trial%2)
		mean.add(&o.chances, 1/float32(r.Trials))
	}
	return mean
}
