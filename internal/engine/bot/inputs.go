package bot

import (
	"ldb/internal/engine/neural"
	"ldb/internal/game/board"
)

// Each checker sets one input, chosen by its point and its height in the stack.
// Those above the fourth share one, except in the tray. Moving a checker so
// changes two inputs, which is all that the first layer must add up.
const (
	heights    = 5
	sideInputs = board.Checkers + int32(board.Bar)*heights

	// Inputs is the number of inputs for checkers, and Active how many are set.
	Inputs = 2 * int(sideInputs)
	Active = 2 * board.Checkers
	// JudgeInputs adds the features, which only the judge has time for.
	JudgeInputs = Inputs + len(features{})
)

// input returns the input for a checker that stands on height others.
func input(p board.Point, height uint8) int32 {
	if p == board.Off {
		return int32(height)
	}
	return board.Checkers + int32(p-1)*heights + int32(min(height, heights-1))
}

// Encode sets the inputs for a position whose mover is about to roll.
func Encode(in *neural.Sparse, pos *board.Position) {
	in.Reset()
	for p := range board.Bar + 1 {
		for height := range pos.Mine[p] {
			in.Add(input(p, height), 1)
		}
		for height := range pos.Theirs[p] {
			in.Add(sideInputs+input(p, height), 1)
		}
	}
}

// EncodeWithFeatures is [Encode] for a net with [JudgeInputs].
func EncodeWithFeatures(in *neural.Sparse, pos *board.Position) {
	var f features
	f.measure(pos)
	Encode(in, pos)
	f.addChange(in, &features{})
}

// addChange adds the inputs that turn some earlier features into f.
func (f *features) addChange(change *neural.Sparse, earlier *features) {
	for i, value := range f {
		if value != earlier[i] {
			change.Add(int32(Inputs+i), value-earlier[i])
		}
	}
}

// encodePlay sets the change that a play makes to the inputs of pos.Flip().
func encodePlay(change *neural.Sparse, pos *board.Position, play *board.Play) {
	change.Reset()
	mine, onBar := pos.Mine, pos.Theirs[board.Bar]
	for _, m := range play.Moves() {
		to := m.To()
		mine[m.From]--
		change.Shift(sideInputs+input(m.From, mine[m.From]), sideInputs+input(to, mine[to]))
		mine[to]++
		if m.Hit {
			change.Shift(input(to.Opposite(), 0), input(board.Bar, onBar))
			onBar++
		}
	}
}

// alongSlopes returns the sum of that change, weighted by each input's slope.
func alongSlopes(slopes []float32, pos *board.Position, play *board.Play) (sum float32) {
	mine, onBar := pos.Mine, pos.Theirs[board.Bar]
	for _, m := range play.Moves() {
		to := m.To()
		mine[m.From]--
		sum += slopes[sideInputs+input(to, mine[to])] - slopes[sideInputs+input(m.From, mine[m.From])]
		mine[to]++
		if m.Hit {
			sum += slopes[input(board.Bar, onBar)] - slopes[input(to.Opposite(), 0)]
			onBar++
		}
	}
	return sum
}
