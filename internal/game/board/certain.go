package board

import "slices"

// Without contact each side runs alone. Nothing is faster than double sixes and nothing
// slower than 2-1, so those two rolls bound what the dice can still do. Only a first checker
// off can be missed by a larger roll, on a gap, and so that is searched.

// A span is the fewest and the most rolls that a side can need for something, if it plays for that.
type span struct{ least, most int }

// rollsFor returns the rolls that some checkers need, by the pips that each must go.
func rollsFor(distances []int) span {
	sixes, pips, odd := 0, 0, 0
	for _, d := range distances {
		sixes, pips, odd = sixes+(d+5)/6, pips+d, odd+d%2
	}
	// A roll of 2-1 has one ace, and each odd distance that gets none wastes a pip.
	return span{least: (sixes + 3) / 4, most: max((pips+2)/3, (pips+odd+3)/4)}
}

// distancesTo returns how far each checker behind a point is from it.
func (s *Side) distancesTo(goal Point) (distances []int) {
	for p := goal + 1; p <= Bar; p++ {
		for range s[p] {
			distances = append(distances, int(p-goal))
		}
	}
	return distances
}

func (s *Side) rollsToFinish() span { return rollsFor(s.distancesTo(Off)) }

// rollsToEscape returns the rolls that a side needs to lose less than some stake.
func (s *Side) rollsToEscape(stake Stake) span {
	switch {
	case s.Loss() < stake:
		return span{}
	case stake == Backgammon:
		return rollsFor(s.distancesTo(HomeTop.Opposite() - 1))
	}
	nearest := Off + 1
	for nearest < HomeTop && s[nearest] == 0 {
		nearest++
	}
	return rollsFor(append(s.distancesTo(HomeTop), int(nearest)))
}

// Certain returns the result of a position, if no dice can change it.
// most is the largest win that counts.
func (p *Position) Certain(most Stake) (moverWins bool, stake Stake, certain bool) {
	if p.Contact() {
		return false, 0, false
	}
	// The mover is one roll ahead.
	if stake, certain := certainWin(&p.Mine, &p.Theirs, 1, most); certain {
		return true, stake, true
	}
	stake, certain = certainWin(&p.Theirs, &p.Mine, 0, most)
	return false, stake, certain
}

func certainWin(winner, loser *Side, lead int, most Stake) (Stake, bool) {
	left := winner.rollsToFinish() // to the loser, which is one fewer if the winner leads
	left.least, left.most = left.least-lead, left.most-lead
	if loser.rollsToFinish().least <= left.most {
		return 0, false
	}
	for stake := most; stake > Single; stake-- {
		switch needed := loser.rollsToEscape(stake); {
		case needed.least > left.most:
			return stake, true
		case !loser.surelyEscapes(stake, left.least, map[escape]bool{}):
			return 0, false
		}
	}
	return Single, true
}

// An escape is a side, and the rolls that it has left.
type escape struct {
	side  Side
	rolls int
}

// surelyEscapes reports whether any dice let a side lose less than some stake in so many rolls.
func (s *Side) surelyEscapes(stake Stake, rolls int, known map[escape]bool) bool {
	if needed := s.rollsToEscape(stake); needed.most == 0 || needed.most > rolls {
		return needed.most == 0
	}
	if sure, found := known[escape{*s, rolls}]; found {
		return sure
	}
	pos, all := Position{Mine: *s}, Rolls()
	saves := func(p Play) bool { return p.Result.Mine.surelyEscapes(stake, rolls-1, known) }
	misses := func(roll Roll) bool { return !slices.ContainsFunc(pos.Plays(nil, roll), saves) }
	sure := !slices.ContainsFunc(all[:], misses)
	known[escape{*s, rolls}] = sure
	return sure
}
