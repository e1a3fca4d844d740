package train

import (
	"cmp"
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
		a.Choices.Add(c.loss(c.rank(e, bot.Casual)))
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

// rank puts the plays in the order of some level, which searches two of them in any case.
func (c choice) rank(e *bot.Engine, level bot.Level) []bot.Choice {
	var results []board.Position
	for _, r := range c {
		results = append(results, r.pos.Flip())
	}
	return e.RankResults(results, bot.Search{Level: level, Rows: 2})
}

// worth returns a play's equity by its rollout, for the player who makes it.
func (c choice) worth(result board.Position) float32 {
	return -c[slices.IndexFunc(c, func(r Rolled) bool { return r.pos == result.Flip() })].equity
}

// loss returns what the first play of a ranking gives up.
func (c choice) loss(ranking []bot.Choice) float64 {
	best := slices.MinFunc(c, func(a, b Rolled) int { return cmp.Compare(a.equity, b.equity) })
	return float64(-best.equity - c.worth(ranking[0].Result))
}

// Losses are what a level gives up in some choices, and how much less that is than the default level does.
type Losses struct {
	Choices   int
	Own, Gain bot.Sample
}

func (l Losses) String() string {
	return fmt.Sprintf("in %d choices, loss %.2f ± %.2f, which is %.2f ± %.2f less than at level %d", l.Choices,
		1000*l.Own.Mean(), 1000*l.Own.Margin(), 1000*l.Gain.Mean(), 1000*l.Gain.Margin(), bot.Expert)
}

// Choose holds a level's plays against rollouts.
func Choose(e *bot.Engine, rolled []Rolled, level bot.Level) (l Losses) {
	for _, c := range choicesIn(rolled) {
		own, usual := c.loss(c.rank(e, level)), c.loss(c.rank(e, bot.Expert))
		l.Choices++
		l.Own.Add(own)
		l.Gain.Add(usual - own)
	}
	return l
}
