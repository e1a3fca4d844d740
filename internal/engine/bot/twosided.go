package bot

import (
	"context"
	"math"

	"ldb/internal/engine/bearoff"
	"ldb/internal/game/board"
)

// A bear-off is solved if each side has few checkers left, or can reach few boards since they are on low points.
const (
	fewCheckers = 6
	fewBoards   = 150
	mostPips    = 36 // of either kind: a quick test, before the boards are counted
)

// quickPairs is the most pairs of boards for which every play is weighed. More would take seconds.
const quickPairs = 250_000

// A descent is every home board that one side can still reach. Board 0 is the present one.
type descent struct {
	numbers map[board.Side]uint16
	boards  []homeBoard
}

type homeBoard struct {
	done  bool
	rolls *bearoff.Forecast // by the one-sided table
	next  [21][]uint16      // for each of board.Rolls
}

// descend returns nil if there is too much to solve. With narrow, later boards have only their contenders.
func descend(from board.Side, narrow bool) *descent {
	many := from.Checkers()-int(from[board.Off]) > fewCheckers
	d, table := &descent{numbers: map[board.Side]uint16{from: 0}}, bearoff.Solved()
	var plays []board.Play
	for queue := []board.Side{from}; len(queue) > 0; queue = queue[1:] {
		pos := board.Position{Mine: queue[0]}
		b := homeBoard{done: pos.Won(), rolls: table.AllOff(&pos.Mine)}
		for i, roll := range board.Rolls() {
			plays = pos.Plays(plays, roll)
			if narrow && len(d.boards) > 0 {
				plays = table.Contenders(plays)
			}
			b.next[i] = make([]uint16, len(plays))
			for j := range plays {
				result := plays[j].Result.Mine
				number, known := d.numbers[result]
				if !known {
					number = uint16(len(d.numbers))
					d.numbers[result], queue = number, append(queue, result)
				}
				b.next[i][j] = number
			}
		}
		if many && len(d.numbers) > fewBoards {
			return nil
		}
		d.boards = append(d.boards, b)
	}
	return d
}

// A solution holds exact values for a small bear-off, at any score and with any
// cube: each side's plays depend on the other's board too.
type solution struct {
	sides [2]*descent // the side on roll at the start, then the other
	ctx   context.Context
}

// solveSmall returns nil unless a position is a small bear-off without gammons, and the level searches.
func (e *Engine) solveSmall(pos *board.Position, level Level) *solution {
	if level == 0 || !bearingOff(pos) || min(pos.Mine[board.Off], pos.Theirs[board.Off]) == 0 ||
		max(pos.Mine.Pips(), pos.Theirs.Pips()) > mostPips {
		return nil
	}
	mine := descend(pos.Mine, false)
	if mine == nil {
		return nil
	}
	theirs := descend(pos.Theirs, false)
	if theirs == nil {
		return nil
	}
	if len(mine.boards)*len(theirs.boards) > quickPairs {
		mine, theirs = descend(pos.Mine, true), descend(pos.Theirs, true)
	}
	return &solution{[2]*descent{mine, theirs}, e.ctx}
}

// A stance is one side on roll at some stakes, with the values found so far.
type stance struct {
	*ladder
	own, others []homeBoard
	values      []mark  // by the own board, and then the other
	reply       *stance // of the opponent, at the same stakes
	doubled     *stance // nil until needed
	cashes      float32
	ctx         context.Context
}

// A mark is an equity as a whole number, of which the least is found faster. 0 is one not yet known.
type mark uint32

const topMark = 1 << 30

func (s *stance) mark(equity float32) mark {
	return 1 + mark(max(equity-s.lost[0], 0)/(s.won[0]-s.lost[0])*topMark)
}

func (s *stance) equity(l mark) float32 {
	return s.lost[0] + float32(l-1)/topMark*(s.won[0]-s.lost[0])
}

func newStance(ctx context.Context, l *ladder, own, others []homeBoard) *stance {
	s := &stance{ladder: l, own: own, others: others, ctx: ctx}
	s.reply = &stance{ladder: l.other, own: others, others: own, reply: s, ctx: ctx}
	for _, side := range []*stance{s, s.reply} {
		side.values, side.cashes = make([]mark, len(own)*len(others)), side.sureCash()
	}
	return s
}

// sureCash returns a winning chance above which a double is passed, even if the taker's cube were perfect.
func (l *ladder) sureCash() float32 {
	if l.up == nil {
		return 1
	}
	taker, needs := l.up.other, float32(1)
	if taker.up != nil {
		needs = (taker.won[0] - taker.up.lost[0]) / (taker.up.won[0] - taker.up.lost[0])
	}
	return 1 - needs*(l.other.lost[0]-taker.lost[0])/(taker.won[0]-taker.lost[0])
}

func (s *stance) taken() *stance {
	if s.doubled == nil {
		s.doubled = newStance(s.ctx, s.up, s.own, s.others)
	}
	return s.doubled
}

// value returns the equity of the side on roll, who may double first.
func (s *stance) value(mine, theirs uint16) mark {
	cell := &s.values[int(mine)*len(s.others)+int(theirs)]
	if *cell == 0 {
		*cell = s.mark(s.solve(mine, theirs))
	}
	return *cell
}

// solve spares itself the stakes that cannot come about.
func (s *stance) solve(mine, theirs uint16) float32 {
	const slack = 0.02 // more than the one-sided table is ever wrong by
	switch {
	case s.others[theirs].done || s.ctx.Err() != nil:
		return s.lost[0]
	case s.up == nil:
		return s.rolled(mine, theirs)
	}
	chance := bearoff.Beats(s.own[mine].rolls, s.others[theirs].rolls)
	if chance-slack > s.cashes {
		return s.won[0]
	}
	kept := s.rolled(mine, theirs)
	if withDeadCube := s.up.of(&Chances{win: chance + slack}); min(withDeadCube, s.won[0]) <= kept {
		return kept
	}
	return max(kept, min(s.taken().rolled(mine, theirs), s.won[0]))
}

// rolled returns that side's equity without a double now.
func (s *stance) rolled(mine, theirs uint16) float32 {
	var mean float64
	replies := s.reply.values[int(theirs)*len(s.own):][:len(s.own)]
	for roll, results := range &s.own[mine].next {
		least := mark(math.MaxUint32)
		for _, next := range results {
			reply := replies[next]
			if reply == 0 {
				reply = s.reply.value(theirs, next)
			}
			least = min(least, reply)
		}
		mean += float64(least) * float64(shares[roll])
	}
	return -s.reply.equity(mark(mean + 0.5))
}

func (s *solution) stance(l *ladder) *stance {
	return newStance(s.ctx, l, s.sides[0].boards, s.sides[1].boards)
}

func winning(equity float32) Chances { return Chances{win: min(max((1+equity)/2, 0), 1)} }

// rank gives the plays from the start their exact values.
func (s *solution) rank(p Problem, choices []Choice, plies int) []Choice {
	cubeful, plain := s.stance(p.ladder).reply, s.stance(noCube).reply
	for i := range choices {
		c := &choices[i]
		after := s.sides[0].numbers[c.Result.Mine]
		c.Chances, c.Plies = winning(-plain.equity(plain.value(0, after))), plies
		c.Equity = p.scale(-cubeful.equity(cubeful.value(0, after)))
	}
	p.order(choices)
	return choices
}

func (s *solution) cube(p Problem, plies int) CubeVerdict {
	kept := s.stance(p.ladder)
	taken := kept
	if p.ladder.up != nil {
		taken = kept.taken()
	}
	v := p.verdict(p.scale(kept.rolled(0, 0)), p.scale(taken.rolled(0, 0)))
	v.Chances, v.Plies = winning(s.stance(noCube).rolled(0, 0)), plies
	return v
}
