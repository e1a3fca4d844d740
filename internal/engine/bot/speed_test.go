package bot

import (
	"math/rand/v2"
	"testing"

	"ldb/internal/game/board"
)

// BenchmarkSearch looks two plies ahead from each position of some games.
func BenchmarkSearch(b *testing.B) {
	e, dice, rolls := New(), rand.New(rand.NewPCG(1, 2)), board.Rolls()
	var positions []board.Position
	for len(positions) < 200 {
		for pos := board.Start(); !Decided(pos); {
			positions = append(positions, pos)
			pos, _ = e.Step(pos, rolls[dice.IntN(len(rolls))])
		}
	}
	for b.Loop() {
		for _, pos := range positions {
			e.Cube(Cubeless(pos), Expert)
		}
	}
	b.ReportMetric(float64(b.N*len(positions))/b.Elapsed().Seconds(), "searches/s")
}
