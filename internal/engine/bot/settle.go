package bot

import (
	"cmp"
	"math"
	"slices"

	"ldb/internal/game/board"
)

// Level 4 settles what a search leaves close by short rollouts. They see what a further ply does not: how
// the position turns out some turns on, where the net has less to guess.
const (
	shortTurns  = 8
	roundTrials = 72
	cubeTrials  = 5 * roundTrials
	playTrials  = 24 * roundTrials // for all plays together
	// searchTrials is how many trials the search is worth: it errs about as much as their mean.
	searchTrials = 72
	// leastDoubt is the least that is worth another round.
	leastDoubt = 0.0001
)

// closePlays returns those that are worth a short rollout. A play that the search left
// behind is not among them: its equity is too rough to count as trials.
func closePlays(choices []Choice, made *board.Position) []Choice {
	near := sieve{5, 0.05}
	if rough := slices.IndexFunc(choices, func(c Choice) bool { return c.Plies < WorldClass.plies() }); rough >= 0 {
		near.width = min(near.width, rough)
	}
	return near.keep(choices, Search{Also: made})
}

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
	estimates := estimatesOf(p, closePlays(choices, search.Also))
	if len(estimates) == 1 {
		return
	}
	r, spent := Rollout{Trials: roundTrials, Turns: shortTurns, Seed: 1}, int64(0)
	if e.progress != nil {
		r.Progress = func(done, _ int64) { e.progress(min(spent+done, playTrials), playTrials) }
	}
	var entrants []*entrant
	for i, s := range estimates {
		entrants = append(entrants, &entrant{estimate: s, searched: outcome{choices[i].Equity, choices[i].Chances}})
	}
	knockOut(entrants, func(left []*estimate) (more bool) {
		r.run(e.ctx, p, left, 1)
		spent += int64(roundTrials * len(left))
		return spent < playTrials
	})
	r.rerank(choices, estimates, search.Also)
}

// An entrant is a play in the rounds.
type entrant struct {
	*estimate
	searched outcome
}

// weighed returns the mean of the trials and the search together.
func (s *entrant) weighed() outcome {
	share := searchTrials / float32(searchTrials+len(s.results))
	v := s.mean()
	gap := s.searched.less(v)
	v.equity += share * gap.equity
	v.chances.add(&gap.chances, share)
	return v
}

// doubt returns what is lost, on average, by trusting a lead: how likely it is to be false, times by how much.
func (s *entrant) doubt(other *entrant) float64 {
	var leads Sample // trial by trial, since both had the same dice
	for i, result := range s.results {
		leads.Add(float64(result - other.results[i]))
	}
	spread := max(leads.Margin()/confidence*math.Sqrt(leads.n/(leads.n+searchTrials)), 1e-9)
	z := float64(s.weighed().equity-other.weighed().equity) / spread
	return spread * (math.Exp(-z*z/2)/math.Sqrt(2*math.Pi) - z*math.Erfc(z/math.Sqrt2)/2)
}

// A defeat is a play's leaving the rounds.
type defeat struct {
	loser, winner *entrant
	behind        outcome
}

// knockOut plays rounds until one entrant is left, or there are no more. Each estimate ends weighed.
func knockOut(left []*entrant, round func([]*estimate) (more bool)) {
	var defeats []defeat
	for more := true; more && len(left) > 1; {
		var estimates []*estimate
		for _, s := range left {
			estimates = append(estimates, s.estimate)
		}
		more = round(estimates)
		leader := slices.MaxFunc(left, func(a, b *entrant) int {
			return cmp.Compare(a.weighed().equity, b.weighed().equity)
		})
		var next []*entrant
		for _, s := range left {
			if s == leader || leader.doubt(s) >= leastDoubt {
				next = append(next, s)
			} else {
				defeats = append(defeats, defeat{s, leader, leader.weighed().less(s.weighed())})
			}
		}
		left = next
	}
	for _, s := range left {
		s.moveTo(s.weighed())
	}
	// A loser had only some of its winner's dice, so it keeps the distance that those gave.
	for _, d := range slices.Backward(defeats) {
		d.loser.moveTo(d.winner.mean().less(d.behind))
	}
}

func (s *estimate) mean() outcome { return outcome{s.equity(), s.chances()} }

// moveTo gives the trials another mean.
func (s *estimate) moveTo(mean outcome) {
	by := mean.less(s.mean())
	for i := range s.results {
		s.results[i] += by.equity
	}
	s.sum.add(&by.chances, float32(len(s.results)))
}
