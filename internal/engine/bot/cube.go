package bot

import (
	"ldb/internal/game/match"
)

// stakes are the score and the cube, seen by one player.
type stakes struct {
	away         [2]int // points still needed, the player's first; zero for money
	cube         int
	may          [2]bool // who has access to the cube
	crawford     bool    // the rule is in force and its game is still to come
	jacoby       bool    // gammons wait for the cube
	noBackgammon bool
}

// noCube is money play in which nobody may double.
var noCube = newLadder(stakes{cube: 1}, nil, 0)

func stakesOf(s *match.State, seat match.Seat) stakes {
	k := stakes{cube: s.Cube, jacoby: s.Jacoby && s.Owner == match.Nobody, noBackgammon: s.European}
	for i, player := range []match.Seat{seat, seat.Other()} {
		k.may[i] = !s.CrawfordGame && s.Owner != player.Other()
		if s.Length > 0 {
			k.away[i] = s.Length - s.Score[player]
		}
	}
	if raccooned := s.Redoubles > 0 && !s.Beavered(); raccooned { // which is answered as a double is
		k.may[s.Turn^seat], k.jacoby = true, false
	}
	k.crawford = s.Crawford && min(k.away[0], k.away[1]) > 1
	return k
}

func (k stakes) flip() stakes {
	k.away[0], k.away[1], k.may[0], k.may[1] = k.away[1], k.away[0], k.may[1], k.may[0]
	return k
}

func (k stakes) canDouble() bool {
	return k.may[0] && k.cube < match.MaxCube && (k.away[0] == 0 || k.away[0] > k.cube)
}

// doubled returns the stakes after the player's double is taken.
func (k stakes) doubled() stakes {
	k.cube, k.may, k.jacoby = 2*k.cube, [2]bool{false, true}, false
	return k
}

// payoff values the endings: in points for money, and in a match from -1 for
// losing it to 1 for winning it.
func (k stakes) payoff(table *equityTable) (p payoff) {
	for i := range p.won {
		points := (i + 1) * k.cube
		if k.jacoby {
			points = k.cube
		} else if k.noBackgammon {
			points = min(points, 2*k.cube)
		}
		p.won[i], p.lost[i] = float32(points), -float32(points)
		if k.away[0] > 0 {
			p.won[i] = table.at(k.away[0]-points, k.away[1], k.crawford)
			p.lost[i] = table.at(k.away[0], k.away[1]-points, k.crawford)
		}
	}
	return p
}

// A ladder is some stakes and those that doubles lead to, worked out once for a search.
type ladder struct {
	payoff
	guide guide
	other *ladder // the same stakes for the opponent
	up    *ladder // after the player's double, if there can be one
}

// rungs is how many doubles ahead a ladder looks. Later ones hardly matter.
const rungs = 5

func newLadder(k stakes, table *equityTable, depth int) *ladder {
	l, other := &ladder{}, &ladder{}
	l.other, other.other = other, l
	for _, side := range []*ladder{l, other} {
		side.payoff = k.payoff(table)
		if k.canDouble() && depth > 0 {
			side.up = newLadder(k.doubled(), table, depth-1)
		}
		k = k.flip()
	}
	l.guide, other.guide = guideBy(l.ahead()...), guideBy(other.ahead()...)
	return l
}

// ahead returns the payoffs at which a game may end: the present one, and those after either side's double.
func (l *ladder) ahead() []*payoff {
	payoffs := []*payoff{&l.payoff}
	if l.up != nil {
		payoffs = append(payoffs, &l.up.payoff)
	}
	if l.other.up != nil {
		payoffs = append(payoffs, &l.other.up.other.payoff)
	}
	return payoffs
}
