// Package train teaches the computer opponent by self-play, and measures it.
// Nothing but the rules goes in: GNU Backgammon only judges the result.
package train

import (
	"cmp"
	"math"
	"math/rand/v2"
	"sync"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/neural"
	"ldb/internal/game/board"
)

const (
	roundGames = 40  // played with the same weights, between spells of learning
	warmUp     = 100 // steps over which the learning rate rises
)

// importance weighs the outcomes roughly as equity does.
var importance = []float32{2, 1, 0.5, 1, 0.5}

// A Plan is one run of training. The same plan gives the same weights.
type Plan struct {
	Variant         board.Variant // hypergammon has a brain of its own
	Seed            uint64
	Games           int
	Cores           int
	Rate, FinalRate float64 // the learning rate falls from one to the other
	// Average makes each target the mean over all 21 rolls, not the one thrown:
	// slower by the game, but almost free of the dice's noise.
	Average bool
	// Teacher, if set, plays and judges in the pupil's place. That carries what
	// one brain knows over to another of a new shape.
	Teacher *bot.Brain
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
		return regime{memory: 800_000, reuse: 6, batch: 3072, follow: 0.04}
	}
	return regime{memory: 30_000, reuse: 1, batch: 1024, follow: 0.5}
}

// NewBrain returns untrained nets.
func NewBrain(seed uint64) bot.Brain {
	r := rand.New(rand.NewPCG(seed, 0))
	return bot.Brain{
		Judge: neural.New(r, bot.Active, bot.JudgeInputs, 384, 192, 96, neural.Lanes),
		Scout: neural.New(r, bot.Active, bot.Inputs, 128, 32, neural.Lanes),
	}
}

// NewHyperBrain returns untrained nets for three checkers a side.
func NewHyperBrain(seed uint64) bot.Brain {
	const active = 6
	r := rand.New(rand.NewPCG(seed, 0))
	return bot.Brain{
		Judge: neural.New(r, active, bot.JudgeInputs, 192, 96, 32, neural.Lanes),
		Scout: neural.New(r, active, bot.Inputs, 96, 32, neural.Lanes),
	}
}

// A Trainer plays games and learns from a memory of their positions.
type Trainer struct {
	Plan
	Played int

	brain        bot.Brain // learning, and so always a little off
	smoothed     bot.Brain // a running mean of brain, which plays better
	judge, scout *neural.Learner
	rand         *rand.Rand
	memory       []example
	added        int
	owed         int // examples to learn from
	steps        int
	loss         float64
}

// NewTrainer continues the training of some weights, which it does not change.
func NewTrainer(from bot.Brain, plan Plan) *Trainer {
	plan.Cores = max(plan.Cores, 1)
	t := &Trainer{Plan: plan, rand: rand.New(rand.NewPCG(plan.Seed, 1)), brain: from.Clone(), smoothed: from.Clone()}
	t.judge = neural.NewLearner(t.brain.Judge, importance, plan.Cores)
	t.scout = neural.NewLearner(t.brain.Scout, importance, plan.Cores)
	return t
}

// Brain returns the weights so far. They change as training goes on.
func (t *Trainer) Brain() bot.Brain { return t.smoothed }

// Error returns the judge's recent root-mean-square error on its targets.
func (t *Trainer) Error() float64 { return math.Sqrt(t.loss) }

// Play plays a round of games and learns from them.
func (t *Trainer) Play() {
	games := make([][]example, min(roundGames, max(t.Games-t.Played, 1)))
	player := cmp.Or(t.Teacher, &t.smoothed).Freeze()
	var wg sync.WaitGroup
	for core := range t.Cores {
		wg.Go(func() {
			engine := bot.NewEngine(player)
			for i := core; i < len(games); i += t.Cores {
				dice := rand.New(rand.NewPCG(t.Seed, uint64(2+t.Played+i)))
				games[i] = (&sparring{engine, dice, t.Variant, t.Average}).play()
			}
		})
	}
	wg.Wait()
	t.Played += len(games)
	r := t.regime()
	for _, game := range games {
		for _, e := range game {
			t.remember(e, r)
		}
	}
	for ; t.owed >= r.batch; t.owed -= r.batch {
		t.learn(r.batch)
	}
	t.smoothed.Judge.Blend(t.brain.Judge, r.follow)
	t.smoothed.Scout.Blend(t.brain.Scout, r.follow)
}

func (t *Trainer) remember(e example, r regime) {
	if len(t.memory) < r.memory {
		t.memory = append(t.memory, e)
	} else {
		t.memory[t.added%r.memory] = e
	}
	t.added++
	// Learning from a nearly empty memory would only memorise it.
	if t.added > r.memory/4 {
		t.owed += r.reuse
	}
}

func (t *Trainer) learn(size int) {
	t.steps++
	done := min(float64(t.Played)/float64(t.Games), 1)
	rate := t.Rate * math.Pow(t.FinalRate/t.Rate, done*done) * min(float64(t.steps)/warmUp, 1)
	batch := make([]example, size)
	for i := range batch {
		batch[i] = t.memory[t.rand.IntN(len(t.memory))]
	}
	lesson := func(encode func(*neural.Sparse, *board.Position)) neural.Lesson {
		return func(i int, input *neural.Sparse) []float32 {
			encode(input, &batch[i].pos)
			return batch[i].target[:]
		}
	}
	loss := t.judge.Learn(size, lesson(bot.EncodeWithFeatures), rate)
	t.scout.Learn(size, lesson(bot.Encode), rate)
	t.loss += (loss - t.loss) / float64(min(t.steps, 50))
}
