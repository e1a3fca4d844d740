package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/train"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
)

// duel plays GNU Backgammon on some cores. Each game has its own dice, so the
// result does not depend on their number.
func (o *options) duel(brain bot.Brain) error {
	var raw, adjusted bot.Sample
	contest := train.Contest{Variant: o.Variant, Level: o.level, TheirPlies: o.theirs, Seed: o.Seed}
	var mu sync.Mutex
	var wg sync.WaitGroup
	errs := make([]error, max(o.Cores, 1))
	for worker := range errs {
		wg.Go(func() {
			gnu, err := train.StartGNU(context.Background(), o.gnubg, contest)
			errs[worker] = err
			if err != nil {
				return
			}
			defer gnu.Close()
			engine := bot.NewEngine(brain)
			for game := worker; game < o.duels && errs[worker] == nil; game += len(errs) {
				var points, luck float64
				points, luck, errs[worker] = contest.Duel(engine, gnu, uint64(game))
				mu.Lock()
				raw.Add(points)
				adjusted.Add(points - luck)
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	if err := errors.Join(errs...); err != nil {
		return err
	}
	fmt.Printf("level %d against gnubg %d-ply, %d games: %+.4f ± %.4f points a game, "+
		"or %+.4f ± %.4f with luck subtracted\n",
		o.level, o.theirs, o.duels, raw.Mean(), raw.Margin(), adjusted.Mean(), adjusted.Margin())
	return nil
}

func (o *options) exhibit(brain bot.Brain) error {
	m, err := train.Exhibition(bot.NewEngine(brain), o.level,
		match.Rules{Length: 7, Crawford: true, Variant: o.Variant}, o.Seed)
	if err != nil {
		return err
	}
	return os.WriteFile(o.mat, (&matfile.File{Names: [2]string{"left", "right"}, Match: m}).Bytes(), 0o600)
}

func (o *options) judge(brain bot.Brain) error {
	decisions, err := train.LoadDecisions(o.decisions)
	if err != nil {
		return err
	}
	plays, cubes := train.Judge(bot.NewEngine(brain), decisions, o.level)
	fmt.Printf("level %d gives up\n  plays: %v\n  cube:  %v\n", o.level, plays, cubes)
	return nil
}

// duelPerfection solves hypergammon, which takes half an hour, and plays against the solution.
func (o *options) duelPerfection(brain bot.Brain) {
	const tolerance = 5e-4
	perfect := train.Solve(board.Hypergammon.Checkers(), tolerance, func(change float32) {
		fmt.Printf("solving: the last pass changed %.4f at most\n", change)
	})
	engine := bot.NewEngine(brain)
	for level := range bot.Expert + 1 {
		var points bot.Sample
		for game := range uint64(o.perfect) {
			points.Add(-perfect.Duel(engine, board.Hypergammon.Start(), level, o.Seed, game))
		}
		fmt.Printf("level %d against perfect play, %d games: %+.4f ± %.4f points a game\n",
			level, o.perfect, points.Mean(), points.Margin())
	}
}
