// Package train teaches the computer opponent by self-play, and measures it.
// Nothing but the rules goes in: GNU Backgammon only judges the result.
package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/neural"
	"ldb/internal/game/board"
)

const (
	roundGames = 40  // played with the same weights, between spells of learning
	warmUp     = 100 // steps over which the learning rate rises
)

// A Plan is one run of training. The same plan gives the same weights.
type Plan struct {
	Variant         board.Variant // hypergammon has a brain of its own
	Kind            bot.Kind      // whose nets learn; in a brain with one pair, Ordinary is every position
	Seed            uint64
	Games           int
	Cores           int
	Rate, FinalRate float64 // the learning rate falls from one to the other
	// Average makes each target the mean over all 21 rolls, not the one thrown:
	// slower by the game, but almost free of the dice's noise.
	Average bool
	// Keep is the share of the first weights that is mixed into the last. Both err, and partly
	// in opposite ways, so after a run that only refines, a mix is better than either.
	Keep float64
	// Teacher, if set, plays and judges in the pupil's place. That carries what
	// one brain knows over to another of a new shape.
	Teacher bot.Brain
}

// A regime is how a plan's examples are learnt.
type regime struct {
	memory int     // examples remembered
	reuse  int     // times that each is learnt
	batch  int     // examples in a step
	follow float32 // how far the smoothed weights follow after each round
}

func (p *Plan) regime() regime {
	if p.Average {
		return regime{memory: 400_000, reuse: 6, batch: 3072, follow: 0.04}
	}
	return regime{memory: 30_000, reuse: 1, batch: 1024, follow: 0.5}
}

// NewBrain returns untrained nets.
func NewBrain(seed uint64) bot.Brain {
	r := rand.New(rand.NewPCG(seed, 0))
	return bot.Brain{{
		Judge: neural.New(r, bot.Active, bot.JudgeInputs, 384, 192, 96, neural.Lanes),
		Scout: neural.New(r, bot.Active, bot.Inputs, 128, 32, neural.Lanes),
	}}
}

// NewHyperBrain returns untrained nets for three checkers a side.
func NewHyperBrain(seed uint64) bot.Brain {
	const active = 6
	r := rand.New(rand.NewPCG(seed, 0))
	return bot.Brain{{
		Judge: neural.New(r, active, bot.JudgeInputs, 192, 96, 32, neural.Lanes),
		Scout: neural.New(r, active, bot.Inputs, 96, 32, neural.Lanes),
	}}
}

// A Trainer plays games and learns from a memory of their positions.
type Trainer struct {
	Plan
	Played int

	first        bot.Pair  // as the run began
	pupil        bot.Pair  // learning, and so always a little off
	brain        bot.Brain // has a running mean of the pupil, which plays better
	judge, scout *course
}

// NewTrainer continues the training of some weights, which it does not change.
// Nets for a new kind begin as a copy of those that served it so far.
func NewTrainer(from bot.Brain, plan Plan) *Trainer {
	plan.Cores = max(plan.Cores, 1)
	first := from[from.For(plan.Kind)]
	t := &Trainer{Plan: plan, first: first, pupil: first.Clone(), brain: from.Freeze()}
	for len(t.brain) <= int(plan.Kind) {
		t.brain = append(t.brain, t.brain[len(t.brain)-1])
	}
	t.brain[plan.Kind] = t.pupil.Clone()
	draws := rand.New(rand.NewPCG(plan.Seed, 1))
	begin := func(net *neural.Net, encode encoder) *course {
		learner := neural.NewLearner(net, plan.Cores)
		return &course{regime: plan.regime(), learner: learner, encode: encode, rand: draws}
	}
	t.judge, t.scout = begin(t.pupil.Judge, bot.EncodeWithFeatures), begin(t.pupil.Scout, bot.Encode)
	return t
}

// Brain returns the weights so far. They change as training goes on.
func (t *Trainer) Brain() bot.Brain { return t.brain }

// Play plays a round of games and learns from them.
func (t *Trainer) Play() {
	for _, e := range slices.Concat(t.round()...) {
		t.judge.remember(e)
		t.scout.remember(e)
	}
	done := min(float64(t.Played)/float64(t.Games), 1)
	rate, follow := t.Rate*math.Pow(t.FinalRate/t.Rate, done*done), t.regime().follow
	t.judge.catchUp(rate)
	t.scout.catchUp(rate)
	t.blend(t.pupil, follow)
	if t.Played >= t.Games {
		t.blend(t.first, float32(t.Keep))
	}
}

func (t *Trainer) blend(other bot.Pair, share float32) {
	t.brain[t.Kind].Judge.Blend(other.Judge, share)
	t.brain[t.Kind].Scout.Blend(other.Scout, share)
}

// player returns the weights that play a round.
func (t *Trainer) player() bot.Brain {
	if t.Teacher != nil {
		return t.Teacher
	}
	player := slices.Clone(t.brain)
	player[t.Kind] = player[t.Kind].Freeze()
	return player
}

// learns reports whether the plays from a position are for the pupil to judge.
func (t *Trainer) learns(pos *board.Position) bool {
	return t.brain.For(bot.KindOf(pos)) == int(t.Kind)
}

func (t *Trainer) round() [][]example {
	games, player := make([][]example, min(roundGames, max(t.Games-t.Played, 1))), t.player()
	var next atomic.Int64
	var wg sync.WaitGroup
	for range t.Cores {
		wg.Go(func() {
			engine := bot.NewEngine(player)
			for i := int(next.Add(1)) - 1; i < len(games); i = int(next.Add(1)) - 1 {
				dice := rand.New(rand.NewPCG(t.Seed, uint64(2+t.Played+i)))
				games[i] = (&sparring{&t.Plan, engine, dice, t.learns}).play()
			}
		})
	}
	wg.Wait()
	t.Played += len(games)
	return games
}
