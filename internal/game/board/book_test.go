package board

import (
	"testing"

	"ldb/internal/base/basetest"
)

func TestBook(t *testing.T) {
	blot := Start()
	blot.Theirs[6], blot.Theirs[7] = 4, 1 // on the mover's 18-point
	for _, c := range []struct {
		pos              Position
		roll, play, want string
	}{
		{Start(), "31", "6/5 8/5", "8/5 6/5"},
		{Start(), "65", "24/18 18/13", "24/13"},
		{Start(), "44", "8/4 13/9 8/4 13/9", "13/9(2) 8/4(2)"},
		{Start(), "44", "24/20 24/20 20/16 20/16", "24/16(2)"},
		{Start(), "22", "13/11 11/9 13/11 6/4", "13/11 13/9 6/4"},
		{blot, "64", "24/18 18/14", "24/18*/14"},
		{blot, "64", "24/20 20/14", "24/20/14"},
		{blot, "66", "24/18 24/18 13/7 13/7", "24/18*(2) 13/7(2)"},
		{must(NewPosition(Side{Bar: 1, 6: 1}, Side{1: 2})), "21", "bar/23 23/22", "bar/22"},
		{must(NewPosition(Side{6: 3}, Side{1: 2})), "33", "6/3 6/3 3/off 3/off", "6/off(2)"},
	} {
		if got := must(ParsePlay(c.pos, must(ParseRoll(c.roll)), c.play)).Book(); got != c.want {
			t.Errorf("%s is %q, want %q", c.play, got, c.want)
		}
	}
}

func TestEveryPlayReadsBackFromItsBookForm(t *testing.T) {
	basetest.Long(t)
	for _, row := range oracle(t) {
		for _, play := range row.pos.Plays(nil, row.roll) {
			read, err := ParsePlay(row.pos, row.roll, play.Book())
			if err != nil || read.Result != play.Result && !play.Result.Won() {
				t.Fatalf("%s %v: %v as %q reads as %v, %v", row.pos.ID(), row.roll, play, play.Book(), read, err)
			}
		}
	}
}
