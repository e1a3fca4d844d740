package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func sample(tb testing.TB) Scene {
	m := match.New(match.Rules{Length: 5})
	if err := errors.Join(m.Open(board.Roll{6, 1}, 0), m.Move("13/7 8/7"), m.Throw(board.Roll{5, 3})); err != nil {
		tb.Fatal(err)
	}
	return Scene{State: &m.State, Seat: 1, Opponent: "Alice", Last: m.LastEvent()}
}

func TestThePictureShowsThePosition(t *testing.T) {
	data := sample(t).PNG()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil || len(data) > 40_000 || img.Bounds().Dx() != Width || !img.(*image.Paletted).Opaque() {
		t.Fatalf("%d bytes, %v", len(data), err)
	}
	for name, c := range map[string]struct {
		at   spot
		want color.RGBA
	}{
		"the reader's fifth checker on the 6-point": {checkerAt(0, 6, 4), checkers[0]},
		"the opponent's second on the 1-point":      {checkerAt(1, 24, 1), checkers[1]},
		"no third there":                            {checkerAt(1, 24, 2), points[1]},
		"the ring of a checker that has moved":      {spot{checkerAt(1, 7, 0).x + radius - 1, checkerAt(1, 7, 0).y}, mark},
	} {
		if got := img.At(int(c.at.x), int(c.at.y)); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestAnyPositionAndNameCanBeDrawn(t *testing.T) {
	s := sample(t)
	s.State.Position = board.Position{Mine: board.Side{board.Bar: 15}, Theirs: board.Side{board.Off: 14, 1: 1}}
	s.State.Cube, s.State.Owner = match.MaxCube, 0
	for _, s.Opponent = range []string{"", "太郎", strings.Repeat("W", 128), " "} {
		if _, err := png.Decode(bytes.NewReader(s.PNG())); err != nil {
			t.Errorf("%q: %v", s.Opponent, err)
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	s := sample(b)
	for b.Loop() {
		b.ReportMetric(float64(len(s.PNG())), "bytes")
	}
}
