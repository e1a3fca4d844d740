package neural

import "sync"

const (
	// chunk is how many examples are added to a gradient at once: few enough to stay in the cache.
	chunk = 128
	// thrift is the price of an active unit. Idle units cost no time.
	thrift = 2e-5
)

// A Lesson sets the inputs of one example of a batch, and returns the right
// outputs, as probabilities. It is called from several goroutines.
type Lesson func(example int, input *Sparse) (target []float32)

// A Learner improves a net on batches of examples, minimising cross-entropy.
type Learner struct {
	net        *Net
	importance []float32 // of each output
	pupils     []*pupil
	optimisers []*soap
	transposed []matrix // the weights, for passing errors back
}

// NewLearner returns a learner that changes n, on some cores. importance has a
// weight for each output that is in use.
func NewLearner(n *Net, importance []float32, cores int) *Learner {
	l := &Learner{net: n, importance: importance}
	for i := range n.layers {
		ly := &n.layers[i]
		l.optimisers = append(l.optimisers, newSoap(ly.paddedRows(), ly.width))
		l.transposed = append(l.transposed, newMatrix(ly.width, ly.inputs))
		l.transpose(i)
	}
	for range cores {
		l.pupils = append(l.pupils, newPupil(l))
	}
	return l
}

// paddedRows is the height of a layer's gradient: its rows, rounded up to suit every kernel.
func (l *layer) paddedRows() int { return (l.inputs + 2*Lanes) / (2 * Lanes) * (2 * Lanes) }

func (l *Learner) transpose(i int) {
	if ly := &l.net.layers[i]; i > 0 {
		l.transposed[i].setTranspose(matrix{ly.inputs, ly.width, ly.weights})
	}
}

// Learn takes one step on a batch, and returns the mean squared error before it.
func (l *Learner) Learn(batch int, lesson Lesson, rate float64) (loss float64) {
	cores := len(l.pupils)
	var wg sync.WaitGroup
	for i, p := range l.pupils {
		wg.Go(func() { p.study(lesson, i*batch/cores, (i+1)*batch/cores) })
	}
	wg.Wait()
	for core := range cores {
		wg.Go(func() {
			for i := core; i < len(l.optimisers); i += cores {
				l.step(i, rate)
			}
		})
	}
	wg.Wait()
	for _, p := range l.pupils {
		loss += p.loss
	}
	return loss / float64(batch)
}

// step moves one layer by what all pupils have found.
func (l *Learner) step(i int, rate float64) {
	gradient := l.pupils[0].tracks[i].gradient
	for _, p := range l.pupils[1:] {
		for j, g := range p.tracks[i].gradient.cells {
			gradient.cells[j] += g
		}
	}
	l.optimisers[i].step(l.net.layers[i].weights, gradient, rate)
	l.transpose(i)
}

// A pupil finds the gradient for one core's share of a batch.
type pupil struct {
	*Runner
	learner       *Learner
	tracks        []track
	loss          float64
	zero, slope   []float32
	input, errors Sparse
}

// A track is what a pupil keeps for one layer.
type track struct {
	gradient matrix
	deltas   matrix   // a row for each example of the chunk
	users    []Sparse // for each row of weights, the examples that used it
}

func newPupil(l *Learner) *pupil {
	p := &pupil{Runner: NewRunner(l.net), learner: l}
	widest := 0
	for _, ly := range l.net.layers {
		p.tracks = append(p.tracks, track{
			gradient: newMatrix(ly.paddedRows(), ly.width),
			deltas:   newMatrix(chunk, ly.width),
			users:    make([]Sparse, ly.inputs+1),
		})
		widest = max(widest, ly.width)
	}
	p.zero, p.slope = make([]float32, widest), make([]float32, widest)
	return p
}

func (p *pupil) study(lesson Lesson, first, end int) {
	p.loss = 0
	for _, t := range p.tracks {
		clear(t.gradient.cells)
	}
	for ; first < end; first += chunk {
		for slot := range min(chunk, end-first) {
			p.input.Reset()
			p.attempt(lesson(first+slot, &p.input))
			p.passBack(slot)
		}
		for _, t := range p.tracks {
			for j := range t.users {
				sumRows(t.gradient.row(j), t.gradient.row(j), t.deltas.cells, &t.users[j])
				t.users[j].Reset()
			}
		}
	}
}

// attempt runs the net, and sets the errors of its outputs.
func (p *pupil) attempt(target []float32) {
	p.Anchor(&p.input)
	logits := p.Run(&Sparse{})
	p.errors.Reset()
	for i, importance := range p.learner.importance {
		miss := Sigmoid(logits[i]) - target[i]
		p.errors.Add(int32(i), importance*miss)
		p.loss += float64(miss * miss)
	}
}

// passBack works out each layer's errors from those of the outputs.
func (p *pupil) passBack(slot int) {
	for i := len(p.tracks) - 1; i >= 0; i-- {
		t, in := &p.tracks[i], &p.input
		inputs := p.net.layers[i].inputs
		delta := t.deltas.row(slot)
		clear(delta)
		for k, j := range p.errors.index {
			delta[j] = p.errors.value[k]
		}
		if i > 0 {
			in = &p.active[i-1]
			sumRows(p.slope[:inputs], p.zero, p.learner.transposed[i].cells, &p.errors)
			p.errors.Reset()
			for _, j := range in.index {
				p.errors.Add(j, p.slope[j]+thrift)
			}
		}
		for k, j := range in.index {
			t.users[j].Add(int32(slot), in.value[k])
		}
		t.users[inputs].Add(int32(slot), 1)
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
