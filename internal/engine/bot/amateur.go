package bot

import (
	"math"
	"math/rand/v2"
)

// The performance ratings at which the engine can play, and that of level 0.
const (
	BestPR   = 2
	WorstPR  = 30
	CasualPR = 13
)

// AmateurLevel is the search to which an amateur's errors are added.
const AmateurLevel = Strong

// A whim is what an amateur misjudges by.
type whim struct {
	spread float64
	rand   *rand.Rand
}

// Erring makes the engine play and double as a person of some PR does, when it is asked at [AmateurLevel].
func (e *Engine) Erring(pr int, r *rand.Rand) *Engine {
	// Fitted to BenchmarkAmateurs. More noise buys ever fewer errors.
	const linear, cubic = 0.0032, 2.5e-6
	x := float64(min(max(pr, BestPR), WorstPR))
	e.whim = &whim{linear*x + cubic*x*x*x, r}
	return e
}

// The cube is a quarter of what people give up, in far fewer decisions.
const playErrors, cubeErrors = 1, 4.5

// decision returns the misjudgement of each choice in one decision. People are mostly right,
// and now and then far off, so its size is drawn anew each time.
func (w *whim) decision(scale float64) func() float32 {
	if w == nil {
		return func() float32 { return 0 }
	}
	const unevenness, widest = 1.3, 0.45
	size := min(scale*w.spread*math.Exp(unevenness*w.rand.NormFloat64()), widest)
	return func() float32 { return float32(size * w.rand.NormFloat64()) }
}
