package train

import (
	"math/rand/v2"

	"ldb/internal/engine/neural"
	"ldb/internal/game/board"
)

type encoder func(*neural.Sparse, *board.Position)

// A course is one net's learning, from a memory of the examples that were meant for it.
type course struct {
	regime
	learner  *neural.Learner
	encode   encoder
	rand     *rand.Rand
	examples []example
	added    int
	owed     int // examples to learn from
	steps    int
}

func (c *course) remember(e example) {
	if len(c.examples) < c.memory {
		c.examples = append(c.examples, e)
	} else {
		c.examples[c.added%c.memory] = e
	}
	c.added++
	// Learning from a nearly empty memory would only memorise it.
	if c.added > c.memory/4 {
		c.owed += c.reuse
	}
}

// catchUp takes the steps that new examples have earned.
func (c *course) catchUp(rate float64) {
	for ; c.owed >= c.batch; c.owed -= c.batch {
		c.steps++
		batch := make([]example, c.batch)
		for i := range batch {
			batch[i] = c.examples[c.rand.IntN(len(c.examples))]
		}
		c.learner.Learn(lesson{batch, c.encode}, rate*min(float64(c.steps)/warmUp, 1))
	}
}
