package bot

import (
	"cmp"
	"slices"
)

// Level 4 settles what a search leaves close by short rollouts. They see what a further ply does not: how
// the position turns out some turns on, where the net has less to guess.
const (
	shortTurns  = 6
	roundTrials = 72
	rounds      = 5
)

// closePlays are those that are worth a short rollout.
var closePlays = sieve{5, 0.05}

// close reports whether a search may have got the double or the answer wrong.
func (v CubeVerdict) close() bool {
	near := func(a, b float32) bool { return max(a-b, b-a) < farCube }
	return near(v.Doubled(), v.NoDouble) || near(v.Take, 1)
}

func (e *Engine) settleCube(p Problem) CubeVerdict {
	return Rollout{Trials: rounds * roundTrials, Turns: shortTurns, Seed: 1, Progress: e.progress}.Cube(e.ctx, p)
}

// settlePlays ranks the close plays again. They are rolled out in rounds, and leave once they are clearly behind.
func (e *Engine) settlePlays(p Problem, choices []Choice, search Search) {
	estimates := estimatesOf(p, closePlays.keep(choices, Search{Also: search.Also}))
	if len(estimates) == 1 {
		return
	}
	r, racing := Rollout{Trials: roundTrials, Turns: shortTurns, Seed: 1}, slices.Clone(estimates)
	for round := int64(0); round < rounds && len(racing) > 1; round++ {
		if e.progress != nil {
			r.Progress = func(done, total int64) {
				e.progress(round*roundTrials+done*roundTrials/total, rounds*roundTrials)
			}
		}
		r.run(e.ctx, p, racing, 1)
		leader := slices.MaxFunc(racing, func(a, b *estimate) int { return cmp.Compare(a.equity(), b.equity()) })
		racing = slices.DeleteFunc(racing, leader.clearlyBeats)
	}
	r.rerank(choices, estimates, search.Also)
}

// clearlyBeats compares trial by trial, since both had the same dice.
func (s *estimate) clearlyBeats(other *estimate) bool {
	const intervals = 1.5 // for a look after each round, one would mislead too often
	var lead Sample
	for i, result := range s.results {
		lead.Add(float64(result - other.results[i]))
	}
	return lead.Mean() > intervals*lead.Margin()
}
