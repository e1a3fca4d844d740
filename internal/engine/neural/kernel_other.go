//go:build !(amd64 || arm64) || purego

package neural

func sumRows(dst, base, matrix []float32, by *Sparse) { sumRowsPlain(dst, base, matrix, by) }
func positives(dst *Sparse, x []float32)              { positivesPlain(dst, x) }

func (l *layer) sum(dst, base []float32, by *Sparse) { sumRowsPlain(dst, base, l.weights, by) }

func sigmoids(x *[Lanes]float32) { sigmoidsPlain(x) }
