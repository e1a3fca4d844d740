package bot

import (
	"context"
	_ "embed" // for the measured scores
	"fmt"
	"iter"
	"strings"
	"sync"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// An equityTable holds the worth of each score at the start of a game.
type equityTable struct {
	before [match.MaxLength + 1][match.MaxLength + 1]float32 // the Crawford game, or it itself
	after  [match.MaxLength + 1]float32                      // for the trailer against 1-away
}

func (t *equityTable) at(mine, theirs int, crawfordToCome bool) float32 {
	switch {
	case mine <= 0:
		return 1
	case theirs <= 0:
		return -1
	case !crawfordToCome && theirs == 1:
		return t.after[mine]
	case !crawfordToCome && mine == 1:
		return -t.after[theirs]
	}
	return t.before[mine][theirs]
}

// A Score is the worth of a score to one side, from -1 to 1.
type Score struct {
	Away          [2]int // that side's first, which is the trailer
	AfterCrawford bool
	Estimate
}

// scores yields the uneven scores up to some length, each after those that it can lead to.
func scores(length int) iter.Seq[Score] {
	return func(yield func(Score) bool) {
		for away := 2; away <= length; away++ {
			if !yield(Score{Away: [2]int{away, 1}, AfterCrawford: true}) {
				return
			}
			for other := 1; other < away; other++ {
				if !yield(Score{Away: [2]int{away, other}}) {
					return
				}
			}
		}
	}
}

func (t *equityTable) set(s Score) {
	if s.AfterCrawford {
		t.after[s.Away[0]] = s.Equity
		return
	}
	t.before[s.Away[0]][s.Away[1]], t.before[s.Away[1]][s.Away[0]] = s.Equity, -s.Equity
}

// stakes returns those of a game that begins at the score.
func (s Score) stakes() stakes {
	free := s.AfterCrawford || s.Away[1] > 1
	return stakes{away: s.Away, cube: 1, may: [2]bool{free, free}, crawford: s.Away[1] > 1}
}

// modelled estimates a score by the cube model, with the gammons of an opening position.
func (t *equityTable) modelled(s Score) float32 {
	const gammons, backgammons, openingEfficiency = 0.138, 0.006, 0.68
	k := s.stakes()
	if s.AfterCrawford { // the trailer doubles at once
		k = stakes{away: s.Away, cube: 2}
	}
	equity := newLadder(k, t, rungs).equity(&Chances{0.5, gammons, backgammons, gammons, backgammons},
		openingEfficiency)
	if s.AfterCrawford && s.Away[0]%2 == 0 { // the leader can drop for nothing, and does after a bad start
		equity -= 0.025 * (1 + equity)
	}
	return equity
}

//go:embed equities.txt
var measuredEquities string

// matchEquities has the measured scores, and works out the rest from those.
var matchEquities = sync.OnceValue(func() *equityTable {
	measured := map[Score]float32{}
	for line := range strings.Lines(measuredEquities) {
		var s Score
		var percent float32
		// Or it is a comment.
		if _, err := fmt.Sscan(line, &s.Away[0], &s.Away[1], &s.AfterCrawford, &percent); err == nil {
			measured[s] = percent/50 - 1
		}
	}
	t := &equityTable{}
	for s := range scores(match.MaxLength) {
		equity, known := measured[s]
		if !known {
			equity = t.modelled(s)
		}
		s.Equity = equity
		t.set(s)
	}
	return t
})

// measuredLength is the longest match whose scores are worth rolling out.
const measuredLength = 7

// Equities rolls out a game at each score near the end of a match.
func (r Rollout) Equities(ctx context.Context) iter.Seq[Score] {
	return func(yield func(Score) bool) {
		t := &equityTable{}
		for s := range scores(measuredLength) {
			l := newLadder(s.stakes(), t, rungs)
			results := make([]float32, r.Trials)
			onAllCores(ctx, r.Trials, nil, func(e *Engine, i int) { results[i] = e.wholeGame(l, r.dice(i), i) })
			var sample Sample
			for i := 1; i < r.Trials; i += 2 {
				sample.Add(float64(results[i-1]+results[i]) / 2)
			}
			s.Equity, s.Margin = float32(sample.Mean()), float32(sample.Margin())
			t.set(s)
			if !yield(s) {
				return
			}
		}
	}
}

// wholeGame plays from the opening roll, which each side wins in every other trial.
func (e *Engine) wholeGame(l *ladder, dice func() int, trial int) float32 {
	if trial%2 == 1 {
		return -e.wholeGame(l.other, dice, 0)
	}
	n, rolls := node{pos: board.Start()}, board.Rolls()
	e.cache.forget()
	e.deepen(&n, 1, &l.payoff)
	var mean float32
	for i, roll := range rolls {
		if !roll.Double() {
			mean += n.replies[i].cubeful(l.other) / 15
		}
	}
	opening := dice()
	for rolls[opening].Double() {
		opening = dice()
	}
	next := &n.replies[opening]
	return next.cubeful(l.other) - mean - e.trial(start{next.pos, l.other, true}, dice).equity
}
