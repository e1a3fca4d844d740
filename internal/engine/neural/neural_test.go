package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }

func TestKernelsAgreeWithPlainGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func(n int) (v []float32) {
		for range n {
			v = append(v, float32(r.NormFloat64()))
		}
		return v
	}
	for width := Lanes; width <= 264; width += Lanes {
		var by Sparse
		for _, value := range random(r.IntN(40)) {
			by.Add(r.Int32N(50), value)
		}
		base, matrix := random(width), random(50*width)
		got, want := make([]float32, width), make([]float32, width)
		sumRows(got, base, matrix, &by)
		sumRowsPlain(want, base, matrix, &by)
		fast, plain := Sparse{make([]int32, 0, width), make([]float32, 0, width)}, Sparse{}
		base[0] = 0
		positives(&fast, base)
		positivesPlain(&plain, base)
		if !slices.EqualFunc(got, want, near) || !slices.Equal(fast.index, plain.index) || !slices.Equal(fast.value, plain.value) {
			t.Errorf("the kernels differ at width %d", width)
		}
	}
}

func TestSigmoid(t *testing.T) {
	for x := -100.0; x < 100; x += 0.013 {
		if got := Sigmoid(float32(x)); math.Abs(float64(got)-1/(1+math.Exp(-x))) > 0.00002 {
			t.Fatalf("Sigmoid(%v) = %v", x, got)
		}
	}
}

func TestLearnsExclusiveOrAndSurvivesEncoding(t *testing.T) {
	net := New(rand.New(rand.NewPCG(1, 2)), 2, 4, 16, 16, Lanes)
	inputs := func(n int32) *Sparse { return &Sparse{[]int32{n & 1, 2 + n>>1}, []float32{1, 1}} }
	learner := NewLearner(net, 4)
	for range 500 {
		for n := range int32(4) {
			learner.Show(inputs(n), []float32{float32(n&1 ^ n>>1)})
		}
		learner.Step(0.01)
	}
	data := net.Append(nil)
	decoded, rest, err := Decode(data)
	if _, _, short := Decode(data[:len(data)-1]); err != nil || len(rest) > 0 || short == nil {
		t.Fatal(err, short)
	}
	r := NewRunner(decoded)
	r.Anchor(&Sparse{})
	for n := range int32(4) {
		if got := Sigmoid(r.Run(inputs(n))[0]); math.Abs(float64(got)-float64(n&1^n>>1)) > 0.01 {
			t.Errorf("input %d gives %v", n, got)
		}
	}
}

func BenchmarkLayer(b *testing.B) {
	var by Sparse
	for i := range int32(64) {
		by.Add(4*i, 1)
	}
	dst, matrix := make([]float32, 128), make([]float32, 256*128)
	for name, sum := range map[string]func(dst, base, matrix []float32, by *Sparse){"best": sumRows, "plain": sumRowsPlain} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				sum(dst, dst, matrix, &by)
			}
		})
	}
}
