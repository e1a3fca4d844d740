package dice

import (
	"bytes"
	"fmt"
	"testing"

	"ldb/internal/game/board"
)

func vectorChain(seat uint8) *Chain {
	return NewChain(Owner{Seat: seat}, [32]byte(bytes.Repeat([]byte{1 + seat}, 32)), [16]byte(bytes.Repeat([]byte{3 + seat}, 16)))
}

func vectorStreams() func(n int) *Stream {
	a, b := vectorChain(0), vectorChain(1)
	return func(n int) *Stream { return NewStream([16]byte{}, n, [2]Link{a.Link(n), b.Link(n)}) }
}

func TestVector(t *testing.T) {
	for seat, want := range []string{
		"f814b76fea2f1ca50b121fe8e31aa9a7dbedf4cf9de33ca0f296628299cea803",
		"bad32aef6f9bc7d28ae238d7488707fa5dd011324b2189d7d5fa221685cc0f76",
	} {
		if got := fmt.Sprintf("%x", vectorChain(uint8(seat)).Link(0)); got != want {
			t.Errorf("anchor %d is %s", seat, got)
		}
	}
	stream := vectorStreams()
	for i, want := range []board.Roll{{3, 3}, {2, 4}, {2, 3}, {4, 3}} {
		if got := stream(i + 1).Roll(); got != want {
			t.Errorf("roll %d is %v, want %v", i+1, got, want)
		}
	}
	if roll, ties := stream(1).Opening(); roll != (board.Roll{1, 2}) || ties != 1 {
		t.Errorf("opening %v after %d ties", roll, ties)
	}
}

func TestLinksFitOnlyTheirOwner(t *testing.T) {
	c := vectorChain(0)
	if c.owner.Rewind(c.Link(Last), Last, 65) != c.Link(65) {
		t.Error("the chain does not join up")
	}
	for _, other := range []Owner{{Seat: 1}, {Match: [16]byte{1}}} {
		if other.Rewind(c.Link(1), 1, 0) == c.Link(0) {
			t.Errorf("the link fits %v", other)
		}
	}
}

func TestRollsAreUniform(t *testing.T) {
	stream, counts := vectorStreams(), map[board.Roll]float64{}
	for n := 1; n <= Last; n++ {
		counts[stream(n).Roll()]++
	}
	chi, want := 0.0, float64(Last)/36
	for _, n := range counts {
		chi += (n - want) * (n - want) / want
	}
	if len(counts) != 36 || chi > 66.6 { // the 99.9th percentile for 35 degrees of freedom
		t.Errorf("%d rolls seen, chi-square %.1f", len(counts), chi)
	}
}

func TestCoinVector(t *testing.T) {
	a, b := vectorChain(0), vectorChain(1)
	for n, want := range map[int]bool{2: true, 3: false, 4: false, 5: true} {
		if got := Stands([16]byte{}, n, [2]Link{a.Link(n), b.Link(n)}); got != want {
			t.Errorf("the coin at %d says %v", n, got)
		}
	}
}
