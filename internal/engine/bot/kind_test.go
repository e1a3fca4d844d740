package bot

import (
	"testing"

	"ldb/internal/game/board"
)

func TestKinds(t *testing.T) {
	start := board.Start().Mine
	for name, c := range map[string]struct {
		mine, theirs board.Side
		want         Kind
	}{
		"the opening": {start, start, Ordinary},
		"two anchors": {board.Side{24: 2, 22: 2, 13: 3, 8: 3, 6: 5}, start, BackGame},
		"a blitz":     {board.Side{1: 3, 2: 3, 3: 3, 4: 2, 6: 3, 11: 1}, board.Side{25: 3, 13: 5, 8: 3, 6: 4}, Ordinary},
		"a late hit":  {board.Side{0: 8, 1: 6, 25: 1}, board.Side{8: 3, 7: 3, 6: 3, 5: 3, 4: 3}, Crashed},
		"a far prime": {board.Side{1: 7, 2: 7, 13: 1}, board.Side{17: 3, 16: 3, 15: 3, 14: 3, 13: 3}, FarPrime},
		"four dead":   {board.Side{1: 7, 2: 7, 13: 1}, board.Side{17: 2, 16: 2, 15: 2, 14: 2, 13: 3, 2: 4}, FarPrime},
		"seven back":  {board.Side{24: 2, 16: 3, 14: 2, 8: 3, 6: 5}, start, BackGame},
		"a race":      {board.Side{1: 7, 2: 7, 7: 1}, board.Side{17: 3, 16: 3, 15: 3, 14: 3, 13: 3}, Ordinary},
	} {
		pos := position(t, c.mine, c.theirs)
		if flipped := pos.Flip(); KindOf(&pos) != c.want || KindOf(&flipped) != c.want {
			t.Errorf("%s is of kind %d and %d", name, KindOf(&pos), KindOf(&flipped))
		}
	}
}
