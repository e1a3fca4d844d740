package neural

import "math"

// A half is an IEEE 754 number of 16 bits. A layer's speed is bound by how fast
// its weights come from the cache, so halves are twice as fast.
type half uint16

// rebias moves between the two formats' exponents, denormal numbers included.
const rebias = 0x1p112

// toHalf rounds a weight. Those too small for a normal half become zero.
func toHalf(x float32) half {
	const smallest, largest = 0x1p-14, 65504
	sign := half(math.Float32bits(x) >> 16 & 0x8000)
	size := math.Float32frombits(math.Float32bits(x) &^ (1 << 31))
	if size < smallest {
		return 0
	}
	return sign | half((math.Float32bits(min(size, largest)/rebias)+1<<12)>>13)
}

func (h half) float() float32 {
	return math.Float32frombits(uint32(h&0x8000)<<16|uint32(h&0x7fff)<<13) * rebias
}

// Freeze returns a copy that runs faster and cannot learn. Its weights are
// rounded to 16 bits on every processor, so that all play alike.
func (n *Net) Freeze() *Net {
	frozen := n.Clone()
	for i := range frozen.layers {
		l := &frozen.layers[i]
		l.halves = make([]half, len(l.weights))
		for j, w := range l.weights {
			l.halves[j] = toHalf(w)
			l.weights[j] = l.halves[j].float()
		}
	}
	return frozen
}
