package neural

// sumRowsPlain sets dst to base plus the rows of a matrix, weighted by a sparse vector.
func sumRowsPlain(dst, base, matrix []float32, by *Sparse) {
	copy(dst, base)
	for i, index := range by.index {
		scale, row := by.value[i], matrix[int(index)*len(dst):][:len(dst)]
		for j, w := range row {
			dst[j] += scale * w
		}
	}
}

// positivesPlain applies ReLU, keeping only what is not zero.
func positivesPlain(dst *Sparse, x []float32) {
	dst.Reset()
	for i, v := range x {
		if v > 0 {
			dst.Add(int32(i), v)
		}
	}
}

func sigmoidsPlain(x *[Lanes]float32) {
	for i, logit := range x {
		x[i] = Sigmoid(logit)
	}
}
