package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/train"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
)

// duel plays GNU Backgammon on all cores. Each game has its own dice, so the
// result does not depend on their number.
func (o *options) duel(brain bot.Brain) error {
	var raw, adjusted train.Sample
	var mu sync.Mutex
	var wg sync.WaitGroup
	errs := make([]error, runtime.GOMAXPROCS(0))
	for worker := range errs {
		wg.Go(func() {
			gnu, err := train.StartGNU(context.Background(), o.gnubg)
			errs[worker] = err
			if err != nil {
				return
			}
			defer gnu.Close()
			engine := bot.NewEngine(brain)
			for game := worker; game < o.duels && errs[worker] == nil; game += len(errs) {
				var points, luck float64
				points, luck, errs[worker] = train.Duel(engine, gnu, o.level, o.Seed, uint64(game))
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
	fmt.Printf("%d-ply against gnubg 0-ply, %d games: %v points a game, or %v with luck subtracted\n", o.level, o.duels, raw, adjusted)
	return nil
}

func (o *options) exhibit(brain bot.Brain) error {
	m, err := train.Exhibition(bot.NewEngine(brain), bot.Level(o.level), match.Rules{Length: 7, Crawford: true}, o.Seed)
	if err != nil {
		return err
	}
	return os.WriteFile(o.mat, (&matfile.File{Names: [2]string{"left", "right"}, Match: m}).Bytes(), 0o600)
}
