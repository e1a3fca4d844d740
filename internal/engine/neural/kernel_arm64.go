//go:build !purego

package neural

// These sum 64, 32 and 8 columns of a matrix whose rows have width columns.
//
//go:noescape
func sumBlockNEON(dst, base, matrix *float32, width int, by *Sparse)

//go:noescape
func sumHalfBlockNEON(dst, base, matrix *float32, width int, by *Sparse)

//go:noescape
func sumLanesNEON(dst, base, matrix *float32, width int, by *Sparse)

// blockLanes is as many sums as keep the processor's multipliers busy.
const blockLanes = 64

// sumRows trusts that the indexes are rows of the matrix.
func sumRows(dst, base, matrix []float32, by *Sparse) {
	at := 0
	for ; at+blockLanes <= len(dst); at += blockLanes {
		sumBlockNEON(&dst[at], &base[at], &matrix[at], len(dst), by)
	}
	for ; at+blockLanes/2 <= len(dst); at += blockLanes / 2 {
		sumHalfBlockNEON(&dst[at], &base[at], &matrix[at], len(dst), by)
	}
	for ; at < len(dst); at += Lanes {
		sumLanesNEON(&dst[at], &base[at], &matrix[at], len(dst), by)
	}
}

// positives needs room in dst for all of x. It has no branch to guess wrong.
func positives(dst *Sparse, x []float32) {
	index, value, n := dst.index[:len(x)], dst.value[:len(x)], 0
	for i, v := range x {
		index[n], value[n] = int32(i), v
		if v > 0 {
			n++
		}
	}
	dst.index, dst.value = index[:n], value[:n]
}

// A frozen layer's weights are rounded already, and these caches are large enough for them.
func (l *layer) sum(dst, base []float32, by *Sparse) { sumRows(dst, base, l.weights, by) }

func sigmoids(x *[Lanes]float32) { sigmoidsPlain(x) }
