// Package neural is a small feed-forward network with ReLU layers, built on one
// kernel: a weighted sum of rows. Inputs and activations are mostly zero, and
// zeros cost nothing. It knows no backgammon.
package neural

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Lanes is the number that every layer's width is a multiple of.
const Lanes = 8

// A Sparse vector lists its non-zero elements. An index may repeat.
type Sparse struct {
	index []int32
	value []float32
}

// Reset empties the vector.
func (s *Sparse) Reset() { s.index, s.value = s.index[:0], s.value[:0] }

// Add adds value to one element.
func (s *Sparse) Add(index int32, value float32) {
	s.index = append(s.index, index)
	s.value = append(s.value, value)
}

// Shift takes one from an element and adds it to another.
func (s *Sparse) Shift(from, to int32) {
	s.index = append(s.index, from, to)
	s.value = append(s.value, -1, 1)
}

// A layer holds one row of weights for each input, then the row of biases.
type layer struct {
	inputs, width int
	weights       []float32
	halves        []half // the same weights, in a frozen net
}

func (l *layer) row(i int) []float32 { return l.weights[i*l.width : (i+1)*l.width] }
func (l *layer) bias() []float32     { return l.row(l.inputs) }

// A Net is the weights. Its outputs are logits.
type Net struct{ layers []layer }

// New returns a net with random weights. sizes begins with the number of inputs,
// of which about active are set at a time.
func New(r *rand.Rand, active int, sizes ...int) *Net {
	n := &Net{}
	for i, width := range sizes[1:] {
		l := layer{inputs: sizes[i], width: width, weights: make([]float32, (sizes[i]+1)*width)}
		for j := range sizes[i] * width {
			l.weights[j] = float32(r.NormFloat64() / math.Sqrt(float64(2*active)))
		}
		n.layers, active = append(n.layers, l), width/4
	}
	return n
}

// Widen returns a copy with more units in its hidden layers, which gives the
// same outputs: nothing listens to the new units until they have learnt.
func (n *Net) Widen(r *rand.Rand, active int, hidden ...int) (*Net, error) {
	if len(hidden) != len(n.layers)-1 {
		return nil, fmt.Errorf("the net has %d hidden layers, not %d", len(n.layers)-1, len(hidden))
	}
	for i, width := range hidden {
		if width < n.layers[i].width || width%Lanes != 0 {
			return nil, fmt.Errorf("a layer of %d cannot grow to %d: it takes a greater multiple of %d",
				n.layers[i].width, width, Lanes)
		}
	}
	wide := New(r, active, slices.Concat([]int{n.Inputs()}, hidden, []int{n.layers[len(hidden)].width})...)
	for i, old := range n.layers {
		l := &wide.layers[i]
		for row := range l.inputs {
			if row < old.inputs {
				copy(l.row(row), old.row(row))
			} else {
				clear(l.row(row)[:old.width])
			}
		}
		copy(l.bias(), old.bias())
	}
	return wide, nil
}

// Inputs returns the number of inputs.
func (n *Net) Inputs() int { return n.layers[0].inputs }

// Clone returns a copy, which can learn.
func (n *Net) Clone() *Net {
	c := &Net{slices.Clone(n.layers)}
	for i := range c.layers {
		c.layers[i].weights = slices.Clone(c.layers[i].weights)
		c.layers[i].halves = nil
	}
	return c
}

// Append encodes the net: the number of layers, then each one's shape and weights, all as
// 16 bits in little-endian order. A frozen net loses nothing by that.
func (n *Net) Append(b []byte) []byte {
	put := binary.LittleEndian.AppendUint16
	b = put(b, uint16(len(n.layers)))
	for _, l := range n.layers {
		b = put(put(b, uint16(l.inputs)), uint16(l.width))
		for _, w := range l.weights {
			b = put(b, uint16(toHalf(w)))
		}
	}
	return b
}

var errWeights = errors.New("the weights are damaged")

// Decode reads a net from the start of b, and returns the rest.
func Decode(b []byte) (*Net, []byte, error) {
	next := func() (v uint16) {
		if len(b) >= 2 {
			v, b = binary.LittleEndian.Uint16(b), b[2:]
		}
		return v
	}
	n := &Net{}
	for i := range int(next()) {
		l := layer{inputs: int(next()), width: int(next())}
		size := (l.inputs + 1) * l.width
		if size == 0 || l.width%Lanes != 0 || 2*size > len(b) || i > 0 && l.inputs != n.layers[i-1].width {
			return nil, nil, errWeights
		}
		l.weights = make([]float32, size)
		for j := range l.weights {
			l.weights[j] = half(next()).float()
		}
		n.layers = append(n.layers, l)
	}
	if len(n.layers) == 0 {
		return nil, nil, errWeights
	}
	return n, b, nil
}

// A Runner evaluates a net. It is not safe for concurrent use.
type Runner struct {
	net    *Net
	anchor []float32
	sums   [][]float32
	active []Sparse // of each layer's sums
}

// NewRunner returns a runner of n.
func NewRunner(n *Net) *Runner {
	r := &Runner{net: n, anchor: make([]float32, n.layers[0].width)}
	for _, l := range n.layers {
		r.sums = append(r.sums, make([]float32, l.width))
		r.active = append(r.active, Sparse{make([]int32, 0, l.width), make([]float32, 0, l.width)})
	}
	return r
}

// Anchor sets the input that [Runner.Run] starts from.
func (r *Runner) Anchor(input *Sparse) {
	first := &r.net.layers[0]
	first.sum(r.anchor, first.bias(), input)
}

// Run returns the outputs for the anchor plus a change. They last until the next call.
func (r *Runner) Run(change *Sparse) []float32 {
	layers := r.net.layers
	layers[0].sum(r.sums[0], r.anchor, change)
	for i := 1; i < len(layers); i++ {
		positives(&r.active[i-1], r.sums[i-1])
		layers[i].sum(r.sums[i], layers[i].bias(), &r.active[i-1])
	}
	return r.sums[len(layers)-1]
}

// Probabilities is [Runner.Run], with each output turned into a probability.
func (r *Runner) Probabilities(change *Sparse) []float32 {
	outputs := r.Run(change)
	sigmoids((*[Lanes]float32)(outputs))
	return outputs[:Lanes]
}

// Sigmoid turns a logit into a probability, to within 0.00002.
func Sigmoid(x float32) float32 {
	// e^-x as a power of two: the whole part goes straight into the exponent.
	if x < -30 {
		x = -30
	} else if x > 30 {
		x = 30
	}
	t := 127 - x*math.Log2E
	whole := int32(t)
	f := t - float32(whole)
	power := 1 + f*(0.69301751+f*(0.24144866+f*(0.05194796+f*0.01358166)))
	return 1 / (1 + power*math.Float32frombits(uint32(whole)<<23))
}
