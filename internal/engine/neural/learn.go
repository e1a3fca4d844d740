package neural

import "math"

// Adam's usual constants.
const (
	momentum  = 0.9
	smoothing = 0.999
	epsilon   = 1e-7
)

// A Learner improves a net by Adam on mini-batches, minimising cross-entropy.
type Learner struct {
	*Runner
	tracks []track
	shown  int // examples in this batch
	steps  int
	zero   []float32
	slope  []float32
	errors Sparse
}

// A track is what learning keeps for one layer.
type track struct {
	deltas       []float32 // a row for each example of the batch
	users        []Sparse  // for each row of weights, the examples that used it
	transposed   []float32
	mean, spread []float32
}

// NewLearner returns a learner that changes n, in batches of at most batch examples.
func NewLearner(n *Net, batch int) *Learner {
	l := &Learner{Runner: NewRunner(n)}
	widest := 0
	for _, ly := range n.layers {
		size := len(ly.weights)
		l.tracks = append(l.tracks, track{
			deltas: make([]float32, batch*ly.width), users: make([]Sparse, ly.inputs+1),
			transposed: make([]float32, size), mean: make([]float32, size), spread: make([]float32, size),
		})
		widest = max(widest, ly.width)
	}
	l.zero, l.slope = make([]float32, widest), make([]float32, widest)
	l.transpose()
	return l
}

// Show adds an example to the batch, and returns the squared error on it.
func (l *Learner) Show(input *Sparse, target []float32) (loss float32) {
	l.Anchor(input)
	l.errors.Reset()
	for i, logit := range l.Run(&Sparse{})[:len(target)] {
		miss := Sigmoid(logit) - target[i]
		l.errors.Add(int32(i), miss)
		loss += miss * miss
	}
	for i := len(l.tracks) - 1; i >= 0; i-- {
		ly, t, in := &l.net.layers[i], &l.tracks[i], input
		delta := t.deltas[l.shown*ly.width:][:ly.width]
		clear(delta)
		for k, j := range l.errors.index {
			delta[j] = l.errors.value[k]
		}
		if i > 0 {
			in = &l.active[i-1]
			sumRows(l.slope[:ly.inputs], l.zero, t.transposed, &l.errors)
			l.errors.Reset()
			for _, j := range in.index {
				l.errors.Add(j, l.slope[j])
			}
		}
		for k, j := range in.index {
			t.users[j].Add(int32(l.shown), in.value[k])
		}
		t.users[ly.inputs].Add(int32(l.shown), 1)
	}
	l.shown++
	return loss
}

// Step moves the weights by what the batch has shown, and begins a new batch.
func (l *Learner) Step(rate float64) {
	l.steps++
	rate *= math.Sqrt(1-math.Pow(smoothing, float64(l.steps))) / (1 - math.Pow(momentum, float64(l.steps)))
	for i := range l.tracks {
		ly, t := &l.net.layers[i], &l.tracks[i]
		for j := range t.users {
			if len(t.users[j].index) == 0 {
				continue
			}
			gradient := l.slope[:ly.width]
			sumRows(gradient, l.zero, t.deltas, &t.users[j])
			adam(ly.row(j), t.mean[j*ly.width:], t.spread[j*ly.width:], gradient, float32(rate))
			t.users[j].Reset()
		}
	}
	l.shown = 0
	l.transpose()
}

func adam(weights, mean, spread, gradient []float32, rate float32) {
	const floor = 1e-20 // keeps idle weights clear of denormal numbers, which are slow
	mean, spread, gradient = mean[:len(weights)], spread[:len(weights)], gradient[:len(weights)]
	for i, g := range gradient {
		m := momentum*mean[i] + (1-momentum)*g + floor
		v := smoothing*spread[i] + (1-smoothing)*g*g + floor
		mean[i], spread[i] = m, v
		weights[i] -= rate * m / (float32(math.Sqrt(float64(v))) + epsilon)
	}
}

func (l *Learner) transpose() {
	for i := 1; i < len(l.tracks); i++ {
		ly, transposed := &l.net.layers[i], l.tracks[i].transposed
		for j := range ly.inputs {
			for k, w := range ly.row(j) {
				transposed[k*ly.inputs+j] = w
			}
		}
	}
}

// Blend moves n's weights a share of the way to another net's.
func (n *Net) Blend(other *Net, share float32) {
	for i, l := range n.layers {
		for j, w := range other.layers[i].weights {
			l.weights[j] += share * (w - l.weights[j])
		}
	}
}
