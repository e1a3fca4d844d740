package bot

import (
	"slices"

	"ldb/internal/game/match"
)

// A Peek is what it is worth to the player on roll to see the roll before deciding
// on the cube, on the scale of a [Choice].
type Peek struct {
	Certain float32 // if that roll is played after a take
	Tossed  float32 // if a coin decides between that roll and a fresh one
	// Slack is how far off the engine must be for the roll to bear on the decision in spite of the coin.
	Slack float32
}

// Peek weighs a look at the dice by a player who may double. The opponent answers as if nobody had looked.
func (e *Engine) Peek(p Problem, level Level) Peek {
	n, plies := e.root(p.pos), max(level.plies(), 1)
	v := CubeVerdict{
		NoDouble: p.scale(e.rolled(n, p.ladder, plies)), Take: p.scale(e.rolled(n, p.ladder.up, plies)),
		Beavers: p.beavers,
	}
	// doubling is what a double brings to someone who expects so much from a take.
	doubling := func(taken float32) float32 {
		switch {
		case v.ShouldBeaver():
			return max(2*taken, -2)
		case v.ShouldTake():
			return taken
		}
		return 1
	}
	honest := max(v.NoDouble, v.Doubled())
	peek := Peek{Certain: -honest, Tossed: -honest}
	var edges [len(shares)]float32 // of doubling over rolling
	for i, share := range shares {
		rolling := p.scale(e.afterRoll(n, i, p.ladder, plies-1))
		taken := p.scale(e.afterRoll(n, i, p.ladder.up, plies-1))
		peek.Certain += share * max(rolling, doubling(taken))
		edges[i] = doubling((taken+v.Take)/2) - rolling
		peek.Tossed += share * (rolling + max(edges[i], 0))
	}
	peek.Slack = max(slices.Min(edges[:]), -slices.Max(edges[:]), 0)
	return peek
}

// PeekPays reports whether the player on roll, who may double, might gain by a look in spite of the coin.
// It leaves room for a cheat whose engine sees deeper.
func (e *Engine) PeekPays(s *match.State) bool {
	const shallowError, usualError = 0.12, 0.007
	p := Cubeful(s)
	return e.Peek(p, 1).Slack < shallowError && e.Peek(p, Expert).Slack < usualError
}

// PeekPays is [Engine.PeekPays] with the built-in weights.
func PeekPays(s *match.State) bool { return New().PeekPays(s) }
