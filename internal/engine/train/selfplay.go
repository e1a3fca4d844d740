package train

import (
	"math/rand/v2"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

const (
	maxTurns = 400  // an untrained net can shuffle for ever
	wander   = 0.03 // the share of plays made at random, to learn what bad ones lead to
	nearMiss = 0.2  // the share of plays drawn from the close seconds
	// foresight is the λ of TD(λ): how much of what later turns reveal goes into a target.
	foresight = 0.8
	// raceShare is how many of a race's positions are worth learning from.
	raceShare = 0.35
)

// An example is a position and what the net should say of it.
type example struct {
	pos    board.Position
	target bot.Chances
}

// A turn is an example before later turns have corrected it.
type turn struct {
	example
	expected bot.Chances // of the next turn's position, at 0 plies
	linked   bool        // the next turn follows from the best play, or one nearly as good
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
	pos := s.start()
	wanted := s.learns(&pos)
	for n := 0; n < maxTurns && !bot.Decided(pos); n++ {
		roll := throw(s.rand, false).Sorted()
		t := turn{example: example{pos: pos}}
		skip := !wanted || !pos.Contact() && s.rand.Float64() > raceShare
		wanted = s.learns(&pos)
		var best bot.Sequel
		if s.Average && !skip {
			var all [21]bot.Sequel // in the order of board.Rolls
			t.target, all = s.engine.Lookahead(pos)
			best = all[roll[0]*(roll[0]-1)/2+roll[1]-1]
		} else {
			best.Position, best.Chances = s.engine.Step(pos, roll)
			t.target = best.Chances.Flip()
		}
		next, near := s.stray(pos, roll, best)
		pos, t.expected, t.linked = next.Position, next.Chances, near
		if !skip {
			turns = append(turns, t)
		} else if len(turns) > 0 {
			turns[len(turns)-1].linked = false
		}
	}
	return hindsight(turns)
}

// hindsight corrects each target by the surprise that the next turn brought.
// With targets averaged over all rolls, the surprise holds no luck.
func hindsight(turns []turn) []example {
	examples := make([]example, len(turns))
	for i := len(turns) - 1; i >= 0; i-- {
		t := &turns[i]
		if t.linked && i+1 < len(turns) {
			found, expected := turns[i+1].target.Flip(), t.expected.Flip()
			for j := range t.target {
				t.target[j] = min(max(t.target[j]+foresight*(found[j]-expected[j]), 0), 1)
			}
		}
		examples[i] = t.example
	}
	return examples
}

// stray now and then replaces the best play: by any play, or more often by one that is near it.
func (s *sparring) stray(pos board.Position, roll board.Roll, best bot.Sequel) (next bot.Sequel, near bool) {
	chance := s.rand.Float64()
	if chance > wander+nearMiss || !s.Average && chance > wander {
		return best, true
	}
	choices := s.engine.Rank(bot.Cubeless(pos), roll, bot.Search{})
	near = chance > wander
	for near && len(choices) > 1 && choices[len(choices)-1].Equity < choices[0].Equity-0.08 {
		choices = choices[:len(choices)-1]
	}
	if len(choices) == 0 {
		return best, true
	}
	c := choices[s.rand.IntN(len(choices))]
	return bot.Sequel{Position: c.Result.Flip(), Chances: c.Chances.Flip()}, near
}
