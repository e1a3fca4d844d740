package boardview

import (
	"testing"

	"ldb/internal/game/board"
)

func TestEntryShortcuts(t *testing.T) {
	for _, c := range []struct {
		mine board.Side
		roll board.Roll
		keys string
		want string
	}{
		{board.Side{6: 1, 2: 3}, board.Roll{5, 2}, "o", "2/off"}, // the 5 cannot, so the 2 does
		{board.Side{4: 2, 2: 1}, board.Roll{6, 2}, "2o", "2/off"},
		{board.Side{4: 2}, board.Roll{6, 6}, "oo", "4/off 4/off"},
		{board.Side{board.Bar: 1, 13: 2}, board.Roll{4, 2}, "4213", "bar/21 13/11"},
		{board.Side{13: 4}, board.Roll{2, 2}, "213\r\r ", "13/11 13/11 13/11 11/9"},
		{board.Side{13: 1, 2: 2}, board.Roll{3, 1}, "12", "2/1"}, // no checker in the twenties, so no wait
	} {
		pos, _ := board.NewPosition(c.mine, board.Side{1: 2})
		e := &Entry{Draft: board.NewDraft(pos, c.roll)}
		for _, key := range c.keys {
			step := map[rune]func() error{'o': e.BearOff, '\r': e.Repeat, ' ': e.CarryOn}[key]
			if step == nil {
				step = func() error { return e.Digit(key) }
			}
			if err := step(); err != nil {
				t.Errorf("%q: %v", c.keys, err)
			}
		}
		if got := e.Play().String(); got != c.want {
			t.Errorf("%q played %q, want %q", c.keys, got, c.want)
		}
	}
}
