// Package reason says why one decision is better than another.
//
// Most errors differ from the best play in some fact that favours it, and in some that does not, so a fact that
// merely agrees with the engine explains nothing. One is named only if it accounts for half of the loss: either the
// replies that it is about carry that much, or undoing it on the board removes that much.
package reason

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// A Fact is one difference between two plays, with the evidence that it matters.
type Fact struct {
	Key   lang.Key
	Args  []lang.Arg
	Merit bool    // it is about the better play, not a fault of the worse
	Share float32 // of the loss

	Rolls  []board.Roll       // of the replies that carry it; or else
	Undone *[2]board.Position // the better result and the worse, without it
}

// enough is the share of a loss that a fact must account for.
const enough = 0.5

// A Why is some sentences.
type Why []lang.Phrase

// In says them in a language.
func (w Why) In(code lang.Code) string {
	var sentences []string
	for _, p := range w {
		sentences = append(sentences, p.In(code))
	}
	return strings.Join(sentences, " ")
}

func (w Why) String() string { return w.In(lang.English) }

// A Judge compares the plays of one problem with the best.
type Judge struct {
	engine  *bot.Engine
	problem bot.Problem
	numbers board.Direction
	best    bot.Choice
	replies map[look][21]bot.Reply
}

// A look is one at the result of a play.
type look struct {
	result board.Position
	plies  int
}

// NewJudge returns one for a problem and its best play. It names points by some numbers.
func NewJudge(e *bot.Engine, p bot.Problem, best bot.Choice, numbers board.Direction) *Judge {
	return &Judge{e, p, numbers, best, map[look][21]bot.Reply{}}
}

func (j *Judge) repliesTo(l look) [21]bot.Reply {
	if _, known := j.replies[l]; !known {
		j.replies[l] = j.engine.Replies(j.problem, l.result, l.plies)
	}
	return j.replies[l]
}

// Facts returns those that account for what a play loses, the one to tell first.
func (j *Judge) Facts(worse bot.Choice) []Fact {
	loss := j.best.Equity - worse.Equity
	if loss <= 0 || j.best.Result.Won() || worse.Result.Won() {
		return nil
	}
	plies := min(max(worse.Plies-1, 0), 1) // a play that was not worth a deep search has a plain fault
	l := look{worse.Result, plies}
	// A player thinks first of a blot that need not be left, then of what the better play does, and last of the replies.
	plain, others := j.byReplies(l, loss)
	facts := slices.Concat(plain, j.byUndoing(l, loss), others, []Fact{j.byHits(l, loss)})
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.Share < enough })
}

// Why tells in two sentences at most why a play is worse.
func (j *Judge) Why(worse bot.Choice) Why {
	facts := j.Facts(worse)
	wins, won, lost := j.problem.Split(j.best.Chances, worse.Chances)
	balance := j.balance(worse, wins, won, lost)
	if len(facts) == 0 {
		return Why{balance}
	}
	const manyMore = 4 // shots
	why := Why{lang.Of(facts[0].Key, facts[0].Args...)}
	switch risked, spared := j.best.Result.Shots(), worse.Result.Shots(); {
	case max(won, lost) > wins:
		return append(why, balance)
	case risked >= spared+manyMore && facts[0].Merit:
		return append(why, lang.Of("why.worth-shots", lang.Number("better", risked), lang.Number("worse", spared)))
	}
	return why
}

// balance says whether wins or gammons make the difference.
func (j *Judge) balance(worse bot.Choice, wins, won, lost float32) lang.Phrase {
	compared := func(key lang.Key, better, worse float32) lang.Phrase {
		return lang.Of(key, percent("better", better), percent("worse", worse))
	}
	betterWon, betterLost := j.best.Chances.Gammons()
	worseWon, worseLost := worse.Chances.Gammons()
	switch most := max(wins, won, lost); {
	case most <= 0:
		return lang.Of("why.cube-later")
	case most == wins:
		return compared("why.wins", j.best.Chances.Win(), worse.Chances.Win())
	case most == won:
		return compared("why.gammons-won", betterWon, worseWon)
	}
	return compared("why.gammons-lost", betterLost, worseLost)
}

func percent(name string, chance float32) lang.Arg {
	return lang.Text(name, fmt.Sprintf("%.1f", 100*chance))
}
