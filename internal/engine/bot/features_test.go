package bot

import (
	"testing"

	"ldb/internal/game/board"
)

func TestShotsAreThoseOfTheBooks(t *testing.T) {
	for distance, want := range map[board.Point]float32{1: 11, 2: 12, 3: 14, 4: 15, 6: 17, 7: 6, 9: 5, 11: 2, 12: 3, 13: 0, 20: 1} {
		var theirs board.Side
		theirs[(24 - distance).Opposite()] = 1
		pos := position(t, board.Side{24: 1}, theirs)
		var f features
		f.measure(&pos)
		if !within(36*f[shots], want, 1e-4) {
			t.Errorf("%v shots at %d pips, want %v", 36*f[shots], distance, want)
		}
	}
}

func TestAFullPrimeAllowsNoEscape(t *testing.T) {
	pos := position(t, board.Side{24: 1}, board.Side{2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 7: 2})
	var f features
	f.measure(&pos)
	if f[escapes] != 0 || !within(f[primeAhead], 1, 1e-5) || !within(f[deadDice], 1, 1e-5) {
		t.Errorf("%v", f)
	}
}
