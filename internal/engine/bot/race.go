package bot

import (
	"ldb/internal/engine/bearoff"
	"ldb/internal/game/board"
)

// leastRolls returns how many rolls a side needs even with nothing but double
// sixes: to bear off every checker, and to bear off its first.
func leastRolls(s *board.Side) (all, first int) {
	moves, toHome := 0, 0
	for p := board.Off + 1; p <= board.Bar; p++ {
		quarters := int(p+board.HomeTop-1) / int(board.HomeTop)
		moves, toHome = moves+int(s[p])*quarters, toHome+int(s[p])*(quarters-1)
	}
	if s[board.Off] > 0 {
		return (moves + 3) / 4, 0
	}
	return (moves + 3) / 4, (toHome + 4) / 4
}

// boundRace holds the net to what is certain in a race once one side is home.
// Lopsided races hardly arise in self-play, so the net can be far out in them.
func (c *Chances) boundRace(pos *board.Position) {
	if pos.Contact() {
		return
	}
	// The other side gets one roll more if it is the one on roll.
	atLeast := func(c *Chances, home, other *board.Side, headStart int) {
		f := bearoff.Solved().AllOff(home)
		all, first := leastRolls(other)
		c[win], c[winGammon] = max(c[win], f.Within(all-headStart)), max(c[winGammon], f.Within(first-headStart))
		if other.Loss() < board.Backgammon {
			c[winBackgammon] = 0
		}
	}
	if pos.Mine.Rearmost() <= board.HomeTop {
		atLeast(c, &pos.Mine, &pos.Theirs, 0)
	} else if pos.Theirs.Rearmost() <= board.HomeTop {
		theirs := c.Flip()
		atLeast(&theirs, &pos.Theirs, &pos.Mine, 1)
		*c = theirs.Flip()
	}
}

// bearingOff reports whether both sides are home.
func bearingOff(pos *board.Position) bool {
	return pos.Mine.Rearmost() <= board.HomeTop && pos.Theirs.Rearmost() <= board.HomeTop
}

// bearoffChances are those of a position in which both sides are home.
func bearoffChances(pos *board.Position) Chances {
	b := bearoff.Solved()
	mine, theirs := b.AllOff(&pos.Mine), b.AllOff(&pos.Theirs)
	c := Chances{win: bearoff.Beats(mine, theirs)}
	if pos.Theirs[board.Off] == 0 {
		c[winGammon] = bearoff.Beats(mine, b.FirstOff(&pos.Theirs))
	}
	if pos.Mine[board.Off] == 0 {
		c[loseGammon] = 1 - bearoff.Beats(b.FirstOff(&pos.Mine), theirs)
	}
	return c
}
