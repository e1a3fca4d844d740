package train

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/engine/bot"
	"ldb/internal/engine/reason"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// Reasons counts how many of some real errors get one, and how many of those GNU Backgammon bears out.
type Reasons struct {
	Errors, Explained  int
	Checked, Confirmed int
	ByFact             map[lang.Key][2]int // checked, and confirmed
	Samples            []string            // each checked error with its reason, for a reader to judge
}

func (r Reasons) String() string {
	text := fmt.Sprintf("%d of %d errors get a reason; gnubg bears out %d of %d\n",
		r.Explained, r.Errors, r.Confirmed, r.Checked)
	for _, key := range slices.Sorted(maps.Keys(r.ByFact)) {
		text += fmt.Sprintf("  %-16s %d of %d\n", key, r.ByFact[key][1], r.ByFact[key][0])
	}
	return text + strings.Join(r.Samples, "\n")
}

// JudgeReasons explains, for each decision, the first listed play that is an error, if the engine too finds it doubtful.
// GNU Backgammon must find a third of the loss in the same replies or the same changed board, for the first few.
func JudgeReasons(e *bot.Engine, gnu *GNU, decisions []Decision, checks int) (r Reasons, err error) {
	r.ByFact = map[lang.Key][2]int{}
	for i := range decisions {
		d := &decisions[i]
		if d.cube {
			continue
		}
		made, found := d.firstError()
		if !found {
			continue
		}
		p := bot.Cubeful(&d.state)
		choices := e.Rank(p, d.state.Roll, bot.Hint(bot.Expert, &made))
		best, worse := choices[0], choices[bot.Place(choices, &made)]
		judge := reason.NewJudge(e, p, best, board.Down)
		r.Errors++
		facts := judge.Facts(worse)
		if len(facts) == 0 || best.Equity-worse.Equity < bot.Doubtful {
			continue
		}
		if r.Explained++; r.Checked == checks {
			continue
		}
		part, err := gnu.weigh(d.state, facts[0], best.Result, made)
		if err != nil {
			return r, err
		}
		tally := r.ByFact[facts[0].Key]
		r.Checked, tally[0] = r.Checked+1, tally[0]+1
		if part >= float64(best.Equity-worse.Equity)/3 {
			r.Confirmed, tally[1] = r.Confirmed+1, tally[1]+1
		}
		r.ByFact[facts[0].Key] = tally
		r.Samples = append(r.Samples, fmt.Sprintf("%s\t%v\t%s\t%s\t%v",
			d.state.GNUID(d.state.Turn), d.state.Roll, worse.Book(), best.Book(), judge.Why(worse)))
	}
	return r, nil
}

// firstError returns the result of the best play that the judge calls an error.
func (d *Decision) firstError() (made board.Position, found bool) {
	least := math.Inf(1)
	for _, play := range d.state.Position.Plays(nil, d.state.Roll) {
		loss, listed := d.losses[play.Result.Flip().ID()]
		if listed && loss >= float64(bot.Error.Least()) && loss < least {
			made, least, found = play.Result, loss, true
		}
	}
	return made, found
}

// weigh returns how much of the gap between two results the program finds in a fact.
func (g *GNU) weigh(s match.State, f reason.Fact, better, worse board.Position) (part float64, err error) {
	add := func(weight float64, result board.Position, reply board.Roll) {
		worth, problem := g.worth(s, result, reply)
		part, err = part+weight*worth, cmp.Or(err, problem)
	}
	for _, roll := range f.Rolls {
		add(float64(roll.Ways())/36, better, roll)
		add(-float64(roll.Ways())/36, worse, roll)
	}
	if f.Undone != nil {
		add(1, better, board.Roll{})
		add(-1, worse, board.Roll{})
		add(-1, f.Undone[0], board.Roll{})
		add(1, f.Undone[1], board.Roll{})
	}
	return part, err
}

// worth returns the program's equity for the player on roll in s, after a play and any reply of its own choice.
func (g *GNU) worth(s match.State, result board.Position, reply board.Roll) (float64, error) {
	mover, p, plies := s.Turn, bot.Cubeful(&s), 2
	s.Turn, s.Position, s.Phase, s.Roll = mover.Other(), result.Flip(), match.Rolling, board.Roll{}
	if plays := s.Position.Plays(nil, reply); reply[0] > 0 {
		s.Phase, s.Roll = match.Moving, reply
		m := match.Resume(s)
		if len(plays) > 0 {
			if _, err := g.act(&m); err != nil {
				return 0, err
			}
			s.Position = m.LastEvent().Play.Result
		}
		s.Turn, s.Position, s.Phase, s.Roll, plies = mover, s.Position.Flip(), match.Rolling, board.Roll{}, 1
	}
	line, err := g.ask(fmt.Sprintf("evaluation fibsboard %s plies %d cubeful", fibsBoard(&s), plies))
	figures := strings.Fields(line)
	if err != nil || len(figures) < 6 {
		return 0, cmp.Or(err, fmt.Errorf("gnubg evaluated %s as %q", s.GNUID(0), line))
	}
	equity, err := strconv.ParseFloat(figures[5], 64)
	if s.Turn != mover && s.Length == 0 {
		equity = -equity
	} else if s.Turn != mover {
		equity = 1 - equity
	}
	if s.Length > 0 { // for a match it gives the chance of winning that
		equity = (equity - float64(p.MatchChance(0))) / float64(p.MatchChance(1)-p.MatchChance(0))
	}
	return equity, err
}
