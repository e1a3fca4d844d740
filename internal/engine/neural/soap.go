package neural

import (
	"math"
	"slices"
)

const (
	momentum   = 0.9
	smoothing  = 0.99
	epsilon    = 1e-7
	decay      = 0.01 // of the weights, as a share of the learning rate
	watchEvery = 4    // steps between looks at how the gradient's rows and columns vary
	turnEvery  = 200  // steps between new bases, once training has settled
)

// An axis is one side of a layer's gradient: its rows or its columns.
type axis struct {
	covariance     matrix
	basis, inverse matrix // the covariance's eigenvectors as rows, and as columns
}

func newAxis(size int) axis { return axis{newMatrix(size, size), identity(size), identity(size)} }

func (a *axis) turn() (order []int) {
	order = a.basis.refine(a.covariance)
	a.inverse.setTranspose(a.basis)
	return order
}

// A soap moves one layer's weights by SOAP (Vyas and others, 2024): Adam in the
// basis in which the gradient's rows, and its columns, are uncorrelated. Inputs
// that describe a board are so correlated that plain Adam needs far more steps.
type soap struct {
	rows, columns    axis
	mean, spread     matrix // of the gradient, in that basis
	scratch, flipped matrix
	steps, nextTurn  int
}

func newSoap(height, width int) *soap {
	return &soap{
		rows: newAxis(height), columns: newAxis(width),
		mean: newMatrix(height, width), spread: newMatrix(height, width),
		scratch: newMatrix(height, width), flipped: newMatrix(width, height),
	}
}

func (s *soap) rotate(m matrix) {
	s.scratch.setProduct(s.rows.basis, m)
	m.setProduct(s.scratch, s.columns.inverse)
}

func (s *soap) rotateBack(m matrix) {
	s.scratch.setProduct(s.rows.inverse, m)
	m.setProduct(s.scratch, s.columns.basis)
}

// step moves the weights against a gradient, which it overwrites.
func (s *soap) step(weights []float32, gradient matrix, rate float64) {
	if s.steps%watchEvery == 0 {
		s.watch(gradient)
	}
	if s.steps == s.nextTurn {
		s.turn()
		s.nextTurn += min(watchEvery+s.steps/8, turnEvery)
	}
	s.steps++
	s.rotate(gradient)
	s.adam(gradient.cells)
	s.rotateBack(gradient)
	stride, keep := float32(rate), float32(1-rate*decay)
	for i, w := range weights {
		weights[i] = keep*w - stride*gradient.cells[i]
	}
}

// adam replaces a gradient by the direction to move in.
func (s *soap) adam(gradient []float32) {
	const floor = 1e-15 // keeps idle weights clear of denormal numbers, which are slow
	steps := float64(s.steps)
	unbias := float32(math.Sqrt(1-math.Pow(smoothing, steps)) / (1 - math.Pow(momentum, steps)))
	mean, spread := s.mean.cells[:len(gradient)], s.spread.cells[:len(gradient)]
	for i, g := range gradient {
		mean[i] = momentum*mean[i] + (1-momentum)*g + floor
		spread[i] = smoothing*spread[i] + (1-smoothing)*g*g + floor
		gradient[i] = unbias * mean[i] / (float32(math.Sqrt(float64(spread[i]))) + epsilon)
	}
}

func (s *soap) watch(gradient matrix) {
	s.flipped.setTranspose(gradient)
	s.rows.covariance.addProduct(gradient, s.flipped)
	s.columns.covariance.addProduct(s.flipped, gradient)
}

// turn takes up fresher bases, and carries Adam's averages over to them.
func (s *soap) turn() {
	s.rotateBack(s.mean)
	rows, columns := s.rows.turn(), s.columns.turn()
	s.rotate(s.mean)
	old := slices.Clone(s.spread.cells)
	for i, row := range rows {
		for j, column := range columns {
			s.spread.row(i)[j] = old[row*s.spread.width+column]
		}
	}
	s.rows.covariance.forget()
	s.columns.covariance.forget()
}

// forget halves the weight of what a covariance has seen so far.
func (m matrix) forget() {
	for i, v := range m.cells {
		if v > -1e-20 && v < 1e-20 {
			v = 0
		}
		m.cells[i] = v / 2
	}
}
