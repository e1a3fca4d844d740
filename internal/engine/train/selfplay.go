// Package train teaches the computer opponent by self-play, and measures it.
// Nothing but the rules goes in: GNU Backgammon only judges the result.
package train

import (
	"math"
	"math/rand/v2"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/neural"
	"ldb/internal/game/board"
)

const (
	batchSize = 256
	maxTurns  = 400  // an untrained net can shuffle for ever
	wander    = 0.04 // the share of plays made at random, to learn what bad ones lead to
)

// A Plan is one run of training.
type Plan struct {
	Seed            uint64
	Games           int
	Rate, FinalRate float64 // the learning rate falls from one to the other
	// Average makes each target the mean over all 21 rolls, not the one thrown:
	// slower by the game, but almost free of the dice's noise.
	Average bool
}

// NewBrain returns untrained nets.
func NewBrain(seed uint64) bot.Brain {
	r := rand.New(rand.NewPCG(seed, 0))
	return bot.Brain{
		Judge: neural.New(r, bot.Active, bot.Inputs, 256, 128, 64, neural.Lanes),
		Scout: neural.New(r, bot.Active, bot.Inputs, 64, 32, neural.Lanes),
	}
}

type example struct {
	pos    board.Position
	target bot.Chances
}

// A Trainer plays games and learns from a memory of their positions.
type Trainer struct {
	Plan
	Played int

	brain    bot.Brain // learning, and so always a little off
	smoothed bot.Brain // a running mean of brain, which plays better
	engine   *bot.Engine
	learners [2]*neural.Learner
	rand     *rand.Rand
	memory   []example
	added    int
	owed     int // examples to learn from
	loss     float64
	input    neural.Sparse
}

// NewTrainer continues the training of some weights, which it does not change.
func NewTrainer(from bot.Brain, plan Plan) *Trainer {
	t := &Trainer{Plan: plan, rand: rand.New(rand.NewPCG(plan.Seed, 1))}
	t.brain = bot.Brain{Judge: from.Judge.Clone(), Scout: from.Scout.Clone()}
	t.smoothed = bot.Brain{Judge: from.Judge.Clone(), Scout: from.Scout.Clone()}
	t.engine = bot.NewEngine(t.smoothed)
	t.learners = [2]*neural.Learner{neural.NewLearner(t.brain.Judge, batchSize), neural.NewLearner(t.brain.Scout, batchSize)}
	return t
}

// Brain returns the weights so far. They change as training goes on.
func (t *Trainer) Brain() bot.Brain { return t.smoothed }

// Error returns the judge's recent root-mean-square error on its targets.
func (t *Trainer) Error() float64 { return math.Sqrt(t.loss) }

// regime returns how many examples are remembered, how often each is learnt,
// and how fast the smoothed weights follow, for each game.
func (t *Trainer) regime() (memory, reuse int, follow float32) {
	if t.Average {
		return 250_000, 10, 0.01
	}
	return 30_000, 1, 0.03
}

// Play plays one game and learns from it.
func (t *Trainer) Play() {
	rolls := board.Rolls()
	pos := board.Start()
	for turn := 0; turn < maxTurns && !bot.Decided(pos); turn++ {
		high, low := t.rand.IntN(6), t.rand.IntN(6)
		high, low = max(high, low), min(high, low)
		thrown := high*(high+1)/2 + low
		var next board.Position
		if t.Average {
			target, all := t.engine.Lookahead(pos)
			t.remember(example{pos, target})
			next = all[thrown]
		} else {
			var theirs bot.Chances
			next, theirs = t.engine.Step(pos, rolls[thrown])
			t.remember(example{pos, theirs.Flip()})
		}
		pos = t.stray(pos, rolls[thrown], next)
	}
	t.Played++
	t.learn()
}

// stray now and then replaces the best play: by any play, or more often by a near miss.
func (t *Trainer) stray(pos board.Position, roll board.Roll, best board.Position) board.Position {
	chance := t.rand.Float64()
	if chance > 5*wander || !t.Average && chance > wander {
		return best
	}
	choices := t.engine.Rank(bot.Cubeless(pos), roll, bot.Search{})
	if chance > wander {
		for len(choices) > 1 && choices[len(choices)-1].Equity < choices[0].Equity-0.06 {
			choices = choices[:len(choices)-1]
		}
	}
	if len(choices) == 0 {
		return best
	}
	return choices[t.rand.IntN(len(choices))].Result.Flip()
}

func (t *Trainer) remember(e example) {
	size, reuse, _ := t.regime()
	if len(t.memory) < size {
		t.memory = append(t.memory, e)
	} else {
		t.memory[t.added%size] = e
	}
	// Learning from a nearly empty memory would only memorise it.
	if t.added++; t.added > size/4 {
		t.owed += reuse
	}
}

func (t *Trainer) learn() {
	done := min(float64(t.Played)/float64(t.Games), 1)
	rate := t.Rate * math.Pow(t.FinalRate/t.Rate, done*done)
	for ; t.owed >= batchSize; t.owed -= batchSize {
		var batch [batchSize]*example
		for i := range batch {
			batch[i] = &t.memory[t.rand.IntN(len(t.memory))]
		}
		for _, e := range batch {
			bot.Encode(&t.input, &e.pos)
			t.loss += (float64(t.learners[0].Show(&t.input, e.target[:])) - t.loss) / 100_000
			t.learners[1].Show(&t.input, e.target[:])
		}
		for _, l := range t.learners {
			l.Step(rate)
		}
	}
	const every = 8 // games
	if _, _, follow := t.regime(); t.Played%every == 0 {
		t.smoothed.Judge.Blend(t.brain.Judge, every*follow)
		t.smoothed.Scout.Blend(t.brain.Scout, every*follow)
	}
}
