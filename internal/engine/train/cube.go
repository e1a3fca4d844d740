package train

import (
	"math"
	"math/rand/v2"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// CubeLessons returns those of some positions from self-play.
func CubeLessons(e *bot.Engine, positions int, seed uint64) (lessons []bot.CubeLesson) {
	const oneIn = 6 // neighbours in a game teach much the same
	dice := rand.New(rand.NewPCG(seed, 0))
	for pos := board.Start(); positions > 0; {
		if dice.IntN(oneIn) == 0 {
			lessons = append(lessons, e.CubeLessons(pos, dice.Uint64())...)
			positions--
		}
		pos, _ = e.Step(pos, throw(dice, false))
		if pos.Theirs.Done() {
			pos = board.Start()
		}
	}
	return lessons
}

// FitCube returns the curve of least squares, found one knot at a time.
func FitCube(lessons []bot.CubeLesson) (curve bot.CubeCurve) {
	const (
		passes  = 50
		caution = 0.05 // keeps a knot that few lessons bear on near to Janowski's formula
	)
	for step := range passes * len(curve) {
		knot := step % len(curve)
		pull, weight := -caution*curve[knot], float32(caution)
		for i := range lessons {
			l := &lessons[i]
			share := l.Gap * max(0, 1-float32(math.Abs(float64(l.Knot-knot)+float64(l.Along))))
			pull += share * (l.Found - l.By(&curve))
			weight += share * share
		}
		curve[knot] += pull / weight
	}
	return curve
}

// CubeMiss returns a curve's root-mean-square error. The zero curve is Janowski's formula.
func CubeMiss(lessons []bot.CubeLesson, curve *bot.CubeCurve) float64 {
	var squares bot.Sample
	for _, l := range lessons {
		miss := float64(l.Found - l.By(curve))
		squares.Add(miss * miss)
	}
	return math.Sqrt(squares.Mean())
}
