package bot

import (
	"cmp"
	"math"
	"slices"
)

// Level 4 settles what a search leaves close by short rollouts. They see what a further ply does not: how
// the position turns out some turns on, where the net has less to guess.
const (
	shortTurns  = 8
	roundTrials = 72
	cubeTrials  = 5 * roundTrials
	playTrials  = 24 * roundTrials // for all plays together
	// leastDoubt is the least that is worth another round.
	leastDoubt = 0.0001
)

// closePlays are those that are worth a short rollout.
var closePlays = sieve{5, 0.05}

// close reports whether a search may have got the double or the answer wrong.
func (v CubeVerdict) close() bool {
	near := func(a, b float32) bool { return max(a-b, b-a) < farCube }
	return near(v.Doubled(), v.NoDouble) || near(v.Take, 1)
}

func (e *Engine) settleCube(p Problem) CubeVerdict {
	return Rollout{Trials: cubeTrials, Turns: shortTurns, Seed: 1, Progress: e.progress}.Cube(e.ctx, p)
}

// settlePlays ranks the close plays again. They are rolled out in rounds, so that
// the trials go to those that may still turn out best.
func (e *Engine) settlePlays(p Problem, choices []Choice, search Search) {
	estimates := estimatesOf(p, closePlays.keep(choices, Search{Also: search.Also}))
	if len(estimates) == 1 {
		return
	}
	r, spent := Rollout{Trials: roundTrials, Turns: shortTurns, Seed: 1}, int64(0)
	if e.progress != nil {
		r.Progress = func(done, _ int64) { e.progress(min(spent+done, playTrials), playTrials) }
	}
	knockOut(estimates, func(left []*estimate) (more bool) {
		r.run(e.ctx, p, left, 1)
		spent += int64(roundTrials * len(left))
		return spent < playTrials
	})
	r.rerank(choices, estimates, search.Also)
}

// A defeat is a play's leaving the rounds.
type defeat struct {
	loser, winner *estimate
	then          outcome // the winner's mean at the time
}

// knockOut plays rounds until one estimate is left, or there are no more.
func knockOut(estimates []*estimate, round func(left []*estimate) (more bool)) {
	var defeats []defeat
	for left, more := estimates, true; more && len(left) > 1; {
		more = round(left)
		leader := slices.MaxFunc(left, func(a, b *estimate) int { return cmp.Compare(a.equity(), b.equity()) })
		var next []*estimate
		for _, s := range left {
			if s == leader || leader.over(s).doubt() >= leastDoubt {
				next = append(next, s)
			} else {
				defeats = append(defeats, defeat{s, leader, leader.mean()})
			}
		}
		left = next
	}
	// A loser had only some of its winner's dice, so it keeps the distance that those gave.
	for _, d := range slices.Backward(defeats) {
		d.loser.shift(d.winner.mean().less(d.then))
	}
}

func (s *estimate) mean() outcome { return outcome{s.equity(), s.chances()} }

// over compares trial by trial, since both had the same dice.
func (s *estimate) over(other *estimate) (lead Sample) {
	for i, result := range s.results {
		lead.Add(float64(result - other.results[i]))
	}
	return lead
}

func (s *estimate) shift(by outcome) {
	for i := range s.results {
		s.results[i] += by.equity
	}
	s.sum.add(&by.chances, float32(len(s.results)))
}

// doubt returns what is lost, on average, by trusting a lead: how likely it is to be false, times by how much.
func (s Sample) doubt() float64 {
	spread := max(s.Margin()/confidence, 1e-9)
	z := s.Mean() / spread
	return spread * (math.Exp(-z*z/2)/math.Sqrt(2*math.Pi) - z*math.Erfc(z/math.Sqrt2)/2)
}
