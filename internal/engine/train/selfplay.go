package train

import (
	"math/rand/v2"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

const (
	maxTurns = 400  // an untrained net can shuffle for ever
	wander   = 0.03 // the share of plays made at random, to learn what bad ones lead to
	// raceShare is how many of a race's positions are worth learning from.
	raceShare = 0.35
)

// A turn is an example before later turns have corrected it.
type turn struct {
	example
	expected bot.Chances // of the next turn's position, at 0 plies
	linked   bool        // the next turn does not follow from a play at random
}

// A sparring is one game of self-play.
type sparring struct {
	*Plan
	engine *bot.Engine
	rand   *rand.Rand
	learns func(before *board.Position) bool
}

// play plays the game, and returns what it teaches.
func (s *sparring) play() []example {
	var turns []turn
	var seen, rival *look // of this turn's position and its rival, if the last turn has compared them
	pos := s.start()
	wanted := s.learns(&pos)
	for n := 0; n < maxTurns && !bot.Decided(pos); n++ {
		roll := throw(s.rand, false).Sorted()
		skip := !wanted || !pos.Contact() && s.rand.Float64() > raceShare
		wanted = s.learns(&pos)
		var t turn
		var next bot.Sequel
		if s.Average && !skip {
			if seen == nil {
				seen = s.look(pos)
			}
			t.labels[0], next = seen.label, seen.next[roll[0]*(roll[0]-1)/2+roll[1]-1]
			if rival != nil {
				t.labels[1], t.hasRival = rival.label, true
			}
		} else {
			next.Position, next.Chances = s.engine.Step(pos, roll)
			t.labels[0] = label{pos, next.Chances.Flip()}
		}
		t.expected, t.linked = next.Chances, s.rand.Float64() > wander
		switch seen, rival = nil, nil; {
		case !t.linked:
			pos = s.anyPlay(pos, roll, next.Position)
		case s.Average && wanted && pos.Contact():
			seen, rival = s.contest(pos, roll, next)
			pos = seen.pos
		default:
			pos = next.Position
		}
		if !skip {
			turns = append(turns, t)
		} else if len(turns) > 0 {
			turns[len(turns)-1].linked = false
		}
	}
	return hindsight(turns, syllabuses[s.Kind].foresight)
}

// A look is a search of one ply.
type look struct {
	label
	next [21]bot.Sequel // in the order of board.Rolls
}

func (s *sparring) look(pos board.Position) *look {
	l := &look{label: label{pos: pos}}
	if !bot.Decided(pos) {
		l.target, l.next = s.engine.Lookahead(pos)
	}
	return l
}

// contest searches the net's best play and one that is close to it, if there is one. The better comes first.
func (s *sparring) contest(pos board.Position, roll board.Roll, best bot.Sequel) (winner, rival *look) {
	const near, most = 0.08, 6
	var others []board.Position
	for _, c := range s.engine.Rank(bot.Cubeless(pos), roll, bot.Search{}) {
		result := c.Result.Flip()
		if result != best.Position && c.Chances.Flip().Equity() < best.Chances.Equity()+near && !bot.Decided(result) {
			others = append(others, result)
		}
	}
	winner = s.look(best.Position)
	if len(others) == 0 || bot.Decided(best.Position) {
		return winner, nil
	}
	n := min(len(others), most)
	rival = s.look(others[min(s.rand.IntN(n), s.rand.IntN(n))]) // the closer, the likelier
	if rival.target.Equity() < winner.target.Equity() {
		return rival, winner
	}
	return winner, rival
}

// anyPlay returns what a play at random leads to.
func (s *sparring) anyPlay(pos board.Position, roll board.Roll, ifNone board.Position) board.Position {
	plays := pos.Plays(nil, roll)
	if len(plays) == 0 {
		return ifNone
	}
	return plays[s.rand.IntN(len(plays))].Result.Flip()
}

// hindsight corrects each target by the surprise that the next turn brought. With targets averaged over
// all rolls, the surprise holds no luck. A rival gets the same, which leaves their difference as it was.
func hindsight(turns []turn, foresight float32) []example {
	examples := make([]example, len(turns))
	for i := len(turns) - 1; i >= 0; i-- {
		t := &turns[i]
		if t.linked && i+1 < len(turns) {
			found, expected := turns[i+1].labels[0].target.Flip(), t.expected.Flip()
			for k := range t.used() {
				target := &t.labels[k].target
				for j := range target {
					target[j] = min(max(target[j]+foresight*(found[j]-expected[j]), 0), 1)
				}
			}
		}
		examples[i] = t.example
	}
	return examples
}
