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
	contest := train.Contest{Variant: o.Variant, Plies: o.level, TheirPlies: o.theirs, Seed: o.Seed}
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
	fmt.Printf("%d-ply against gnubg %d-ply, %d games: %+.4f ± %.4f points a game, "+
		"or %+.4f ± %.4f with luck subtracted\n",
		o.level, o.theirs, o.duels, raw.Mean(), raw.Margin(), adjusted.Mean(), adjusted.Margin())
	return nil
}

func (o *options) exhibit(brain bot.Brain) error {
	m, err := train.Exhibition(bot.NewEngine(brain), bot.Level(o.level),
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
	fmt.Printf("%d-ply gives up\n  plays: %v\n  cube:  %v\n", o.level, plays, cubes)
	return nil
}

// equities measures the scores near the end of a match, and prints them as bot/equities.txt has them.
func (o *options) equities() {
	fmt.Printf("# Made by ldb-train -equities %d -seed %d. Points to go for each side, whether the Crawford game\n"+
		"# has been played, the first side's chance of the match in percent, and its 95%% interval.\n",
		o.trials, o.Seed)
	for s := range (bot.Rollout{Trials: o.trials, Seed: o.Seed}).Equities(context.Background()) {
		fmt.Printf("%d %d %t %.2f %.2f\n", s.Away[0], s.Away[1], s.AfterCrawford, 50+50*s.Equity, 50*s.Margin)
	}
}

// duelPerfection solves hypergammon, which takes half an hour, and plays against the solution.
func (o *options) duelPerfection(brain bot.Brain) {
	const tolerance = 5e-4
	perfect := train.Solve(board.Hypergammon.Checkers(), tolerance, func(change float32) {
		fmt.Printf("solving: the last pass changed %.4f at most\n", change)
	})
	engine := bot.NewEngine(brain)
	for plies := range bot.UsualPlies + 1 {
		var points bot.Sample
		for game := range uint64(o.perfect) {
			points.Add(-perfect.Duel(engine, board.Hypergammon.Start(), plies, o.Seed, game))
		}
		fmt.Printf("%d-ply against perfect play, %d games: %+.4f ± %.4f points a game\n",
			plies, o.perfect, points.Mean(), points.Margin())
	}
}
