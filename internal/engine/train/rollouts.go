package train

import (
	"fmt"
	"math"
	"strings"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// A Rolled position has the cubeless equity that somebody's rollout found for the side on roll.
type Rolled struct {
	pos    board.Position
	equity float32
	choice string // the same for the results of one roll's plays; empty if there are no others
}

// LoadRolled reads lines of a Position ID and the five chances. An eighth field, if it is
// not "-", names the choice among whose plays the position is.
func LoadRolled(path string) ([]Rolled, error) { return loadLines(path, parseRolled) }

func parseRolled(line string) (r Rolled, err error) {
	var id string
	var c bot.Chances
	_, err = fmt.Sscan(line, &id, &c[0], &c[1], &c[2], &c[3], &c[4])
	if err != nil {
		return r, err
	}
	if fields := strings.Fields(line); len(fields) == 8 && fields[7] != "-" {
		r.choice = fields[7]
	}
	r.equity = c.Equity()
	r.pos, err = board.ParseID(id)
	return r, err
}

// An Accuracy is how far the bare net is from some rollouts.
type Accuracy struct {
	All, ManyBack bot.Sample // errors in equity; and those where a side has nine or more checkers back
	Choices       bot.Sample // the equity given up
}

func (a Accuracy) String() string {
	text := fmt.Sprintf("error %.1f", 1000*a.All.Mean())
	if a.ManyBack.Mean() > 0 {
		text += fmt.Sprintf(", with nine back %.1f", 1000*a.ManyBack.Mean())
	}
	if a.Choices.Mean() > 0 {
		text += fmt.Sprintf(", loss in a choice %.2f", 1000*a.Choices.Mean())
	}
	return text
}

// Compare holds the bare net against rollouts.
func Compare(e *bot.Engine, rolled []Rolled) (a Accuracy) {
	// The opponent is on roll after a play, so the best play has the least equity.
	type choice struct {
		plays              int
		best, picked, view float32
	}
	choices := map[string]choice{}
	for _, r := range rolled {
		view := e.Evaluate(r.pos).Equity()
		miss := math.Abs(float64(view - r.equity))
		a.All.Add(miss)
		if max(bot.CheckersBack(&r.pos.Mine), bot.CheckersBack(&r.pos.Theirs)) >= 9 {
			a.ManyBack.Add(miss)
		}
		c := choices[r.choice]
		if c.plays == 0 || r.equity < c.best {
			c.best = r.equity
		}
		if c.plays == 0 || view < c.view {
			c.picked, c.view = r.equity, view
		}
		c.plays++
		choices[r.choice] = c
	}
	for name, c := range choices {
		if name != "" && c.plays > 1 {
			a.Choices.Add(float64(c.picked - c.best))
		}
	}
	return a
}
