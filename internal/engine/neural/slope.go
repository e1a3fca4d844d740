package neural

// A Slope tells how a net's outputs change with each input, near a runner's anchor.
type Slope struct {
	runner     *Runner
	transposed []matrix
	slopes     [][]float32 // of each layer's inputs
	zero       []float32
	errors     Sparse
}

// NewSlope returns the slope of a net whose inputs are a multiple of [Lanes].
func NewSlope(r *Runner) *Slope {
	s, widest := &Slope{runner: r}, 0
	for _, l := range r.net.layers {
		t := newMatrix(l.width, l.inputs)
		t.setTranspose(matrix{l.inputs, l.width, l.weights})
		s.transposed, s.slopes = append(s.transposed, t), append(s.slopes, make([]float32, l.inputs))
		widest = max(widest, l.inputs)
	}
	s.zero = make([]float32, widest)
	return s
}

// Of returns what each input adds to a weighted sum of the probabilities. It lasts until the next call.
func (s *Slope) Of(weights []float32) []float32 {
	s.errors.Reset()
	for i, logit := range s.runner.Run(&Sparse{})[:len(weights)] {
		p := Sigmoid(logit)
		s.errors.Add(int32(i), weights[i]*p*(1-p))
	}
	for i := len(s.slopes) - 1; ; i-- {
		sumRows(s.slopes[i], s.zero, s.transposed[i].cells, &s.errors)
		if i == 0 {
			return s.slopes[0]
		}
		s.errors.Reset()
		for _, j := range s.runner.active[i-1].index {
			s.errors.Add(j, s.slopes[i][j])
		}
	}
}
