package train

import (
	"ldb/internal/engine/bot"
	"ldb/internal/engine/neural"
	"ldb/internal/game/board"
)

// The weights of the errors in equity, and in the difference between two plays, beside that of the chances.
const equityWeight, rivalWeight = 2, 6

var (
	// importance weighs the outcomes roughly as equity does.
	importance = bot.Chances{2, 1, 0.5, 1, 0.5}
	// points is what each outcome's chance adds to the equity.
	points = bot.Chances{2, 1, 1, -1, -1}
)

// A label is a position and what the net should say of it.
type label struct {
	pos    board.Position
	target bot.Chances
}

// An example is a label, and perhaps that of another play of the same roll.
type example struct {
	labels   [2]label
	hasRival bool
}

func (e *example) used() []label {
	if e.hasRival {
		return e.labels[:]
	}
	return e.labels[:1]
}

// A lesson is a batch of examples for one net.
type lesson struct {
	examples []example
	encode   encoder
}

func (l lesson) Exercises() int { return len(l.examples) }

func (l lesson) Pose(exercise int, inputs *[2]neural.Sparse) int {
	labels := l.examples[exercise].used()
	for i := range labels {
		l.encode(&inputs[i], &labels[i].pos)
	}
	return len(labels)
}

// Mark adds up three losses: each chance's cross-entropy, the squared error in equity, and that in
// the difference between two plays, on which alone a choice depends.
func (l lesson) Mark(exercise int, outputs *[2]neural.Outputs) (slopes [2]neural.Outputs) {
	labels := l.examples[exercise].used()
	var misses [2]float32
	for i := range labels {
		misses[i] = bot.Chances(outputs[i][:len(points)]).Equity() - labels[i].target.Equity()
	}
	for i := range labels {
		pull := equityWeight * misses[i]
		if len(labels) == 2 {
			pull += rivalWeight * (misses[i] - misses[1-i])
		}
		for j, target := range labels[i].target {
			chance := outputs[i][j]
			slopes[i][j] = importance[j]*(chance-target) + pull*points[j]*chance*(1-chance)
			slopes[i][j] /= 1 + (equityWeight+rivalWeight)/3.0
		}
	}
	return slopes
}
