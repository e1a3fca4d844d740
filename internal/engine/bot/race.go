package bot

import "ldb/internal/game/board"

// leastRolls returns how many rolls a side needs even with nothing but double
// sixes: to bear off every checker, and to bear off its first.
func leastRolls(s *board.Side) (all, first int) {
	moves, toHome := 0, 0
	for p := board.Off + 1; p <= board.Bar; p++ {
		quarters := int(p+board.HomeTop-1) / homePoints
		moves, toHome = moves+int(s[p])*quarters, toHome+int(s[p])*(quarters-1)
	}
	if s[board.Off] > 0 {
		return (moves + 3) / 4, 0
	}
	return (moves + 3) / 4, (toHome + 4) / 4
}

// within returns the chance of needing at most some rolls.
func (f *forecast) within(rolls int) (chance float32) {
	for _, p := range f[:min(max(rolls+1, 0), maxRolls)] {
		chance += p
	}
	return min(chance, 1)
}

// boundRace holds the net to what is certain in a race once one side is home.
// Lopsided races hardly arise in self-play, so the net can be far out in them.
func (c *Chances) boundRace(pos *board.Position) {
	if pos.Contact() {
		return
	}
	// The other side gets one roll more if it is the one on roll.
	atLeast := func(c *Chances, home, other *board.Side, headStart int) {
		b := bearoffTable()
		f := &b.all[b.index(home)]
		all, first := leastRolls(other)
		c[win], c[winGammon] = max(c[win], f.within(all-headStart)), max(c[winGammon], f.within(first-headStart))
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
