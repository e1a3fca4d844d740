package neural

import (
	"cmp"
	"math"
	"slices"
)

// A matrix is dense, row after row. Its width is a multiple of [Lanes].
type matrix struct {
	height, width int
	cells         []float32
}

func newMatrix(height, width int) matrix {
	return matrix{height, width, make([]float32, height*width)}
}

func identity(size int) matrix {
	m := newMatrix(size, size)
	for i := range size {
		m.row(i)[i] = 1
	}
	return m
}

func (m matrix) row(i int) []float32 { return m.cells[i*m.width : (i+1)*m.width] }

// addProduct adds a times b to m.
func (m matrix) addProduct(a, b matrix) {
	every := make([]int32, a.width)
	for i := range every {
		every[i] = int32(i)
	}
	for i := range m.height {
		sumRows(m.row(i), m.row(i), b.cells, &Sparse{every, a.row(i)})
	}
}

// setProduct sets m to a times b.
func (m matrix) setProduct(a, b matrix) {
	clear(m.cells)
	m.addProduct(a, b)
}

// setTranspose sets m to the transpose of a.
func (m matrix) setTranspose(a matrix) {
	for i := 0; i < a.height; i += Lanes {
		for j := range a.width {
			to := m.row(j)[i : i+Lanes]
			for k := range to {
				to[k] = a.cells[(i+k)*a.width+j]
			}
		}
	}
}

// refine brings the rows of m, which are orthonormal, one step of power
// iteration closer to the eigenvectors of a symmetric matrix, greatest first.
// It returns the row that each new row came from.
func (m matrix) refine(symmetric matrix) (order []int) {
	image := newMatrix(m.height, m.width)
	image.setProduct(m, symmetric)
	values := make([]float32, m.height)
	for i := range values {
		for j, v := range m.row(i) {
			values[i] += v * image.row(i)[j]
		}
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
	// Without damping, a direction that no example has used would vanish.
	damping := 1e-6*float64(values[order[0]]) + 1e-30
	rows := make([][]float64, m.height)
	for i, from := range order {
		rows[i] = make([]float64, m.width)
		for j := range rows[i] {
			rows[i][j] = float64(image.row(from)[j]) + damping*float64(m.row(from)[j])
		}
	}
	orthonormalise(rows)
	for i := range rows {
		for j, v := range rows[i] {
			// Rounding off specks keeps denormal numbers, which are slow, out of products.
			m.row(i)[j] = float32(math.Round(v*1e9) / 1e9)
		}
	}
	return order
}

// orthonormalise is the modified Gram-Schmidt process.
func orthonormalise(rows [][]float64) {
	for i, row := range rows {
		for _, earlier := range rows[:i] {
			shared := dot(row, earlier)
			for j, v := range earlier[:len(row)] {
				row[j] -= shared * v
			}
		}
		length := math.Sqrt(dot(row, row))
		for j := range row {
			row[j] /= length
		}
	}
}

func dot(a, b []float64) float64 {
	var s0, s1, s2, s3 float64 // four sums, so that no addition waits for the last
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
	}
	return s0 + s1 + s2 + s3
}
