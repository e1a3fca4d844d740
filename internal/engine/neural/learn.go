package neural

import "sync"

const (
	// chunk is how many examples are added to a gradient at once: few enough to stay in the cache.
	chunk = 128
	// thrift is the price of an active unit. Idle units cost no time.
	thrift = 2e-5
)

// A Lesson is a batch of exercises, each of one example or of two that are marked together.
// Its methods are called from several goroutines.
type Lesson interface {
	Exercises() int
	// Pose sets the inputs of an exercise's examples, and returns how many it has.
	Pose(exercise int, inputs *[2]Sparse) (examples int)
	// Mark is given each example's probabilities, and returns the slope of the loss by their logits.
	Mark(exercise int, outputs *[2]Outputs) (slopes [2]Outputs)
}

// Outputs has a number for each output of a net.
type Outputs [Lanes]float32

// A Learner improves a net, one lesson at a time.
type Learner struct {
	net        *Net
	pupils     []*pupil
	optimisers []*soap
	transposed []matrix // the weights, for passing errors back
}

// NewLearner returns a learner that changes n, on some cores.
func NewLearner(n *Net, cores int) *Learner {
	l := &Learner{net: n}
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

// Learn takes one step.
func (l *Learner) Learn(lesson Lesson, rate float64) {
	batch, cores := lesson.Exercises(), len(l.pupils)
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
	learner     *Learner
	runners     [2]*Runner
	inputs      [2]Sparse
	tracks      []track
	zero, slope []float32
	errors      Sparse
}

// A track is what a pupil keeps for one layer.
type track struct {
	gradient matrix
	deltas   matrix   // a row for each example of the chunk
	users    []Sparse // for each row of weights, the examples that used it
}

func newPupil(l *Learner) *pupil {
	p := &pupil{learner: l, runners: [2]*Runner{NewRunner(l.net), NewRunner(l.net)}}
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
	for _, t := range p.tracks {
		clear(t.gradient.cells)
	}
	for exercise := first; exercise < end; {
		for slot := 0; slot+len(p.runners) <= chunk && exercise < end; exercise++ {
			slot += p.attempt(lesson, exercise, slot)
		}
		for _, t := range p.tracks {
			for j := range t.users {
				sumRows(t.gradient.row(j), t.gradient.row(j), t.deltas.cells, &t.users[j])
				t.users[j].Reset()
			}
		}
	}
}

// attempt does an exercise. Its examples fill the chunk from some slot on.
func (p *pupil) attempt(lesson Lesson, exercise, slot int) (examples int) {
	var outputs [2]Outputs
	examples = lesson.Pose(exercise, &p.inputs)
	for i, r := range p.runners[:examples] {
		r.Anchor(&p.inputs[i])
		outputs[i] = Outputs(r.Probabilities(&Sparse{}))
	}
	slopes := lesson.Mark(exercise, &outputs)
	for i := range examples {
		p.passBack(i, &slopes[i], slot+i)
	}
	return examples
}

// passBack works out each layer's errors from those of an example's outputs.
func (p *pupil) passBack(example int, slopes *Outputs, slot int) {
	p.errors.Reset()
	for i, slope := range slopes {
		p.errors.Add(int32(i), slope)
	}
	for i := len(p.tracks) - 1; i >= 0; i-- {
		t, in := &p.tracks[i], &p.inputs[example]
		inputs := p.learner.net.layers[i].inputs
		delta := t.deltas.row(slot)
		clear(delta)
		for k, j := range p.errors.index {
			delta[j] = p.errors.value[k]
		}
		if i > 0 {
			in = &p.runners[example].active[i-1]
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
