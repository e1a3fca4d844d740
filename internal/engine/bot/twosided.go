package bot

import (
	"cmp"
	"slices"

	"ldb/internal/game/board"
)

// A bear-off is solved if neither side can reach more boards than six checkers on the six point can.
// More checkers pass too, on the lower points.
const (
	mostBoards = 924
	mostPips   = 40 // a quick test, before the boards are counted
)

// A descent is every home board that one side can still reach. Board 0 is the present one.
type descent struct {
	numbers map[board.Side]int32
	done    []bool
	next    [][21][]int32 // by board and roll
}

// descend returns nil if there are more than some boards.
func descend(from board.Side, most int) *descent {
	d := &descent{numbers: map[board.Side]int32{from: 0}}
	var plays []board.Play
	for queue := []board.Side{from}; len(queue) > 0; queue = queue[1:] {
		pos := board.Position{Mine: queue[0]}
		var next [21][]int32
		for i, roll := range board.Rolls() {
			plays = pos.Plays(plays, roll)
			for j := range plays {
				result := plays[j].Result.Mine
				if _, known := d.numbers[result]; !known {
					d.numbers[result], queue = int32(len(d.numbers)), append(queue, result)
				}
				next[i] = append(next[i], d.numbers[result])
			}
		}
		if len(d.numbers) > most {
			return nil
		}
		d.done, d.next = append(d.done, pos.Won()), append(d.next, next)
	}
	return d
}

// A solution holds exact values for a small bear-off, at any score and with any
// cube: each side's plays depend on the other's board too.
type solution struct {
	sides  [2]*descent // the side on roll at the start, then the other
	tables map[solvedFor][]float32
}

type solvedFor struct {
	ladder *ladder
	side   int
}

// solveSmall returns nil unless a position is a small bear-off without gammons.
func solveSmall(pos *board.Position) *solution {
	if !bearingOff(pos) || min(pos.Mine[board.Off], pos.Theirs[board.Off]) == 0 ||
		max(pos.Mine.Pips(), pos.Theirs.Pips()) > mostPips {
		return nil
	}
	mine := descend(pos.Mine, mostBoards)
	if mine == nil {
		return nil
	}
	theirs := descend(pos.Theirs, mostBoards)
	if theirs == nil {
		return nil
	}
	return &solution{[2]*descent{mine, theirs}, map[solvedFor][]float32{}}
}

// A stance is one side on roll at some stakes, with the values found so far.
type stance struct {
	*solution
	solvedFor
	values []float32 // offset by known, so that zero means not yet
}

const known = 0x1p-10

func (s *solution) stance(l *ladder, side int) stance {
	key := solvedFor{l, side}
	if s.tables[key] == nil {
		s.tables[key] = make([]float32, len(s.sides[0].done)*len(s.sides[1].done))
	}
	return stance{s, key, s.tables[key]}
}

// value returns the equity of the side on roll, who may double first.
func (s *stance) value(mine, theirs int32) float32 {
	others := s.sides[1-s.side]
	if others.done[theirs] {
		return s.ladder.lost[0]
	}
	cell := &s.values[int(mine)*len(others.done)+int(theirs)]
	if *cell == 0 {
		value := s.rolled(s.ladder, mine, theirs)
		if s.ladder.up != nil && value > s.ladder.lost[0] && value < s.ladder.won[0] {
			value = max(value, min(s.rolled(s.ladder.up, mine, theirs), s.ladder.won[0]))
		}
		*cell = value - s.ladder.lost[0] + known
	}
	return *cell - known + s.ladder.lost[0]
}

// rolled returns that side's equity at some stakes, without a double now.
func (s *stance) rolled(l *ladder, mine, theirs int32) (equity float32) {
	reply := s.stance(l.other, 1-s.side)
	for i, roll := range board.Rolls() {
		least := l.other.won[0]
		for _, next := range s.sides[s.side].next[mine][i] {
			least = min(least, reply.value(theirs, next))
		}
		equity -= least * float32(roll.Ways()) / 36
	}
	return equity
}

func winning(equity float32) Chances { return Chances{win: min(max((1+equity)/2, 0), 1)} }

// rank gives the plays from the start their exact values.
func (s *solution) rank(p Problem, choices []Choice, plies int) []Choice {
	cubeful, plain := s.stance(p.ladder.other, 1), s.stance(noCube, 1)
	for i := range choices {
		c := &choices[i]
		after := s.sides[0].numbers[c.Result.Mine]
		c.Chances, c.Equity, c.Plies = winning(-plain.value(0, after)), p.scale(-cubeful.value(0, after)), plies
	}
	// Where the cube makes plays equal, the likelier win is the better habit.
	slices.SortStableFunc(choices, func(a, b Choice) int {
		return cmp.Or(cmp.Compare(b.Equity, a.Equity), cmp.Compare(b.Chances[win], a.Chances[win]))
	})
	return choices
}

func (s *solution) cube(p Problem, plies int) CubeVerdict {
	cubeful, plain := s.stance(p.ladder, 0), s.stance(noCube, 0)
	v := p.verdict(p.scale(cubeful.rolled(p.ladder, 0, 0)), p.scale(cubeful.rolled(p.doubled(), 0, 0)))
	v.Chances, v.Plies = winning(plain.value(0, 0)), plies
	return v
}
