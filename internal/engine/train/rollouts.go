package train

import (
	"fmt"
	"maps"
	"math"
	"slices"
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

func (r Rolled) miss(e *bot.Engine) float64 { return float64(e.Evaluate(r.pos).Equity() - r.equity) }

// An Accuracy is how far the bare net is from some rollouts.
type Accuracy struct {
	All, ManyBack bot.Sample // errors in equity; and those where a side has nine or more checkers back
	Choices       bot.Sample // the equity given up
	Differences   bot.Sample // errors in how far apart two plays of a choice are
}

func (a Accuracy) String() string {
	text := fmt.Sprintf("error %.2f", 1000*a.All.Mean())
	if a.ManyBack.Mean() > 0 {
		text += fmt.Sprintf(", with nine back %.1f", 1000*a.ManyBack.Mean())
	}
	if a.Choices.Mean() > 0 {
		text += fmt.Sprintf(", in a difference %.2f, loss in a choice %.2f",
			1000*a.Differences.Mean(), 1000*a.Choices.Mean())
	}
	return text
}

// Compare holds the bare net against rollouts.
func Compare(e *bot.Engine, rolled []Rolled) (a Accuracy) {
	for _, r := range rolled {
		miss := math.Abs(r.miss(e))
		a.All.Add(miss)
		if max(bot.CheckersBack(&r.pos.Mine), bot.CheckersBack(&r.pos.Theirs)) >= 9 {
			a.ManyBack.Add(miss)
		}
	}
	for _, c := range choicesIn(rolled) {
		a.Choices.Add(c.loss(e, bot.Casual))
		for _, r := range c[1:] {
			a.Differences.Add(math.Abs(r.miss(e) - c[0].miss(e)))
		}
	}
	return a
}

// A choice is the rolled-out results of some plays of one roll. The opponent is on roll in them.
type choice []Rolled

func choicesIn(rolled []Rolled) (choices []choice) {
	named := map[string]choice{}
	for _, r := range rolled {
		named[r.choice] = append(named[r.choice], r)
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if name != "" && len(named[name]) > 1 {
			choices = append(choices, named[name])
		}
	}
	return choices
}

// loss returns what the play of some level gives up.
func (c choice) loss(e *bot.Engine, level bot.Level) float64 {
	var results []board.Position
	least := c[0].equity
	for _, r := range c {
		results, least = append(results, r.pos.Flip()), min(least, r.equity)
	}
	picked := e.RankResults(results, bot.Search{Level: level, Lazy: true})[0].Result
	return float64(c[slices.Index(results, picked)].equity - least)
}

// Losses are what a level gives up in some choices, and how much less that is than the default level does.
type Losses struct {
	Choices   int
	Own, Gain bot.Sample
}

func (l Losses) String() string {
	return fmt.Sprintf("loss %.2f ± %.2f in each of %d choices, which is %.2f ± %.2f less than at level %d",
		1000*l.Own.Mean(), 1000*l.Own.Margin(), l.Choices, 1000*l.Gain.Mean(), 1000*l.Gain.Margin(), bot.Expert)
}

// Choose holds a level's plays against rollouts.
func Choose(e *bot.Engine, rolled []Rolled, level bot.Level) (l Losses) {
	for _, c := range choicesIn(rolled) {
		loss := c.loss(e, level)
		l.Choices++
		l.Own.Add(loss)
		l.Gain.Add(c.loss(e, bot.Expert) - loss)
	}
	return l
}
