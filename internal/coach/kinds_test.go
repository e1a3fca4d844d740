package coach

import (
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func TestKindsOfPosition(t *testing.T) {
	home := board.Side{13: 2, 8: 3, 6: 4, 5: 2, 4: 2, 3: 2}
	for want, pos := range map[Kind]board.Position{
		"":          board.Start(),
		BackGame:    {Mine: board.Side{24: 2, 22: 3, 13: 4, 6: 6}, Theirs: board.Side{8: 3, 7: 2, 6: 5, 4: 5}},
		Prime:       {Mine: board.Side{24: 2, 8: 2, 7: 2, 6: 5, 5: 2, 4: 2}, Theirs: board.Side{24: 1, 13: 6, 8: 3, 6: 5}},
		Blitz:       {Mine: board.Side{24: 2, 13: 4, 6: 5, 3: 2, 1: 2}, Theirs: board.Side{25: 2, 13: 5, 8: 3, 6: 5}},
		HoldingGame: {Mine: board.Side{20: 2, 13: 3, 6: 10}, Theirs: board.Side{13: 2, 8: 3, 6: 6, 4: 2, 3: 2}},
		Race:        {Mine: board.Side{6: 15}, Theirs: home},
	} {
		for _, kind := range []Kind{BackGame, Prime, Blitz, HoldingGame, Race, Crawford} {
			for _, seen := range []board.Position{pos, pos.Flip()} {
				if got := kind.fits(&match.State{Position: seen}); got != (kind == want) {
					t.Errorf("%q is of the %s: %v", want, kind, got)
				}
			}
		}
		if q, err := ParseQuery(string(want)); err != nil || len(q.Kinds)+len(q.Phases) != min(len(want), 1) {
			t.Errorf("%q is searched for as %+v: %v", want, q, err)
		}
	}
}
