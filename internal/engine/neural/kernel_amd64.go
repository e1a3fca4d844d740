//go:build !purego

package neural

import (
	"math"
	"math/bits"

	"golang.org/x/sys/cpu"
)

var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F
)

// wideLanes is how many numbers an AVX-512 register holds.
const wideLanes = 16

// setBits holds, for each byte, the positions of its set bits, one to a byte.
var setBits = func() (table [256]uint64) {
	for mask := range table {
		for rest, shift := uint8(mask), 0; rest != 0; rest, shift = rest&(rest-1), shift+8 {
			table[mask] |= uint64(bits.TrailingZeros8(rest)) << shift
		}
	}
	return table
}()

//go:noescape
func sumRowsAVX2(dst, base, matrix *float32, width int, by *Sparse)

//go:noescape
func positivesAVX2(index *int32, value, x *float32, size int, table *[256]uint64) int

//go:noescape
func sumRowsAVX512(dst, base, matrix *float32, width int, by *Sparse)

//go:noescape
func positivesAVX512(index *int32, value, x *float32, size int) int

//go:noescape
func sumHalvesAVX512(dst, base *float32, matrix *half, width int, by *Sparse)

//go:noescape
func sumHalvesAVX2(dst, base *float32, matrix *half, width int, by *Sparse)

// sum is sumRows on a layer's weights. Every processor with AVX2 can read halves.
func (l *layer) sum(dst, base []float32, by *Sparse) {
	switch {
	case l.halves == nil || !hasAVX2:
		sumRows(dst, base, l.weights, by)
	case hasAVX512 && len(dst)%wideLanes == 0:
		sumHalvesAVX512(&dst[0], &base[0], &l.halves[0], len(dst), by)
	default:
		sumHalvesAVX2(&dst[0], &base[0], &l.halves[0], len(dst), by)
	}
}

// sumRows trusts that the indexes are rows of the matrix.
func sumRows(dst, base, matrix []float32, by *Sparse) {
	switch {
	case hasAVX512 && len(dst)%wideLanes == 0:
		sumRowsAVX512(&dst[0], &base[0], &matrix[0], len(dst), by)
	case hasAVX2:
		sumRowsAVX2(&dst[0], &base[0], &matrix[0], len(dst), by)
	default:
		sumRowsPlain(dst, base, matrix, by)
	}
}

// positives needs room in dst for all of x.
func positives(dst *Sparse, x []float32) {
	if !hasAVX2 {
		positivesPlain(dst, x)
		return
	}
	index, value := dst.index[:len(x)], dst.value[:len(x)]
	var n int
	if hasAVX512 && len(x)%wideLanes == 0 {
		n = positivesAVX512(&index[0], &value[0], &x[0], len(x))
	} else {
		n = positivesAVX2(&index[0], &value[0], &x[0], len(x), &setBits)
	}
	dst.index, dst.value = index[:n], value[:n]
}

// sigmoidTerms are the numbers in [Sigmoid], in the order in which the kernel takes them.
var sigmoidTerms = [...]float32{-30, 30, math.Log2E, 127, 0.01358166, 0.05194796, 0.24144866, 0.69301751, 1}

//go:noescape
func sigmoidsAVX2(x *[Lanes]float32, terms *[9]float32)

func sigmoids(x *[Lanes]float32) {
	if hasAVX2 {
		sigmoidsAVX2(x, &sigmoidTerms)
	} else {
		sigmoidsPlain(x)
	}
}
