//go:build !purego

package neural

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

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

// sumRows trusts that the indexes are rows of the matrix.
func sumRows(dst, base, matrix []float32, by *Sparse) {
	if !hasAVX2 {
		sumRowsPlain(dst, base, matrix, by)
		return
	}
	sumRowsAVX2(&dst[0], &base[0], &matrix[0], len(dst), by)
}

// positives needs room in dst for all of x.
func positives(dst *Sparse, x []float32) {
	if !hasAVX2 {
		positivesPlain(dst, x)
		return
	}
	index, value := dst.index[:len(x)], dst.value[:len(x)]
	n := positivesAVX2(&index[0], &value[0], &x[0], len(x), &setBits)
	dst.index, dst.value = index[:n], value[:n]
}
