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
	for width := Lanes; width <= 528; width += Lanes {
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

func TestSigmoidsAgreeWithTheSingleOne(t *testing.T) {
	for x := float32(-100); x < 100; x += 0.37 {
		all := [Lanes]float32{x, -x, x / 7, 0, x / 100}
		before := all
		sigmoids(&all)
		if !slices.EqualFunc(all[:], before[:], func(got, logit float32) bool { return near(got, Sigmoid(logit)) }) {
			t.Fatalf("%v gives %v", before, all)
		}
	}
}

func TestASlopeForetellsASmallChange(t *testing.T) {
	r := NewRunner(New(rand.New(rand.NewPCG(1, 2)), 3, 2*Lanes, 32, 16, Lanes))
	r.Anchor(&Sparse{[]int32{1, 4, 9}, []float32{1, 1, 1}})
	worth := func(change *Sparse) float32 {
		p := r.Probabilities(change)
		return 2*p[0] - p[1]
	}
	const step = 0.01
	for input, slope := range slices.Clone(NewSlope(r).Of([]float32{2, -1})) {
		found := (worth(&Sparse{[]int32{int32(input)}, []float32{step}}) - worth(&Sparse{})) / step
		if math.Abs(float64(found-slope)) > 0.005 {
			t.Errorf("input %d has the slope %v, not %v", input, found, slope)
		}
	}
}

func twoBits(n int32) *Sparse { return &Sparse{[]int32{n & 1, 2 + n>>1}, []float32{1, 1}} }

// exclusiveOr sets its four cases in pairs.
type exclusiveOr struct{}

func (exclusiveOr) Exercises() int { return 2 }

func (exclusiveOr) Pose(exercise int, inputs *[2]Sparse) int {
	inputs[0], inputs[1] = *twoBits(int32(2 * exercise)), *twoBits(int32(2*exercise + 1))
	return 2
}

func (exclusiveOr) Mark(exercise int, outputs *[2]Outputs) (slopes [2]Outputs) {
	for i := range slopes {
		slopes[i][0] = outputs[i][0] - float32(i^exercise)
	}
	return slopes
}

func TestLearnsExclusiveOrAndSurvivesEncoding(t *testing.T) {
	net := New(rand.New(rand.NewPCG(1, 2)), 2, 4, 16, 16, Lanes)
	learner := NewLearner(net, 2)
	for range 500 {
		learner.Learn(exclusiveOr{}, 0.01)
	}
	data := net.Append(nil)
	decoded, rest, err := Decode(data)
	if _, _, short := Decode(data[:len(data)-1]); err != nil || len(rest) > 0 || short == nil {
		t.Fatal(err, short)
	}
	r := NewRunner(decoded)
	r.Anchor(&Sparse{})
	for n := range int32(4) {
		if got := Sigmoid(r.Run(twoBits(n))[0]); math.Abs(float64(got)-float64(n&1^n>>1)) > 0.01 {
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

func TestAFrozenNetGivesAlmostTheSame(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for width := Lanes; width <= 400; width += Lanes {
		net := New(r, 4, 10, width, Lanes)
		frozen := net.Freeze()
		var outputs [3][]float32
		for i, n := range []*Net{frozen, frozen.Clone(), net} {
			runner := NewRunner(n)
			runner.Anchor(&Sparse{[]int32{1, 4}, []float32{1, 0.5}})
			outputs[i] = runner.Run(&Sparse{[]int32{4, 9}, []float32{-0.5, 1}})
		}
		roughly := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }
		if !slices.EqualFunc(outputs[0], outputs[1], near) || !slices.EqualFunc(outputs[0], outputs[2], roughly) {
			t.Errorf("width %d: %v", width, outputs)
		}
	}
}

func TestHalves(t *testing.T) {
	for x, want := range map[float32]half{0: 0, 1: 0x3c00, -2: 0xc000, 0.33333: 0x3555, 1e9: 0x7bff, 1e-6: 0} {
		if got := toHalf(x); got != want || toHalf(got.float()) != got {
			t.Errorf("%v is %#x, want %#x", x, got, want)
		}
	}
}

func TestRefiningFindsEigenvectors(t *testing.T) {
	// The ones and the identity add up to a matrix whose greatest eigenvector is flat.
	symmetric, basis := identity(Lanes), identity(Lanes)
	for i := range symmetric.cells {
		symmetric.cells[i]++
	}
	for range 10 {
		basis.refine(symmetric)
	}
	inverse, product := newMatrix(Lanes, Lanes), newMatrix(Lanes, Lanes)
	inverse.setTranspose(basis)
	product.setProduct(basis, inverse)
	flat := slices.Repeat([]float32{float32(1 / math.Sqrt(Lanes))}, Lanes)
	if !slices.EqualFunc(basis.row(0), flat, near) || !slices.EqualFunc(product.cells, identity(Lanes).cells, near) {
		t.Errorf("the basis is %v", basis.cells)
	}
}

func TestAWidenedNetSaysTheSame(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	net := New(r, 2, 4, 16, 8, Lanes)
	wide, err := net.Widen(r, 2, 32, 24)
	if _, narrower := net.Widen(r, 2, 8, 8); err != nil || narrower == nil {
		t.Fatal(err, narrower)
	}
	run := func(n *Net) []float32 {
		runner := NewRunner(n)
		runner.Anchor(&Sparse{[]int32{1, 3}, []float32{1, 0.5}})
		return runner.Run(&Sparse{})
	}
	if !slices.EqualFunc(run(net), run(wide), near) {
		t.Errorf("%v, widened %v", run(net), run(wide))
	}
}
