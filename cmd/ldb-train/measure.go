package main

import (
	"cmp"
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

// duel plays GNU Backgammon on some cores. Each trial has its own dice, so the
// result does not depend on their number.
func (o *options) duel(brain bot.Brain) error {
	var raw, adjusted bot.Sample
	contest := o.contest()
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
			for number := worker; number < o.duels && errs[worker] == nil; number += len(errs) {
				var trial train.Trial
				trial, errs[worker] = contest.Play([2]train.Player{contest.Player(engine), gnu}, engine, uint64(number))
				mu.Lock()
				raw.Add(trial.Result())
				adjusted.Add(trial.Result() - trial.Luck)
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	if err := errors.Join(errs...); err != nil {
		return err
	}
	fmt.Printf("level %d against gnubg %d-ply, %d times: %s, or %s with luck subtracted\n",
		o.level, o.theirs, o.duels, o.tell(raw), o.tell(adjusted))
	return nil
}

func (o *options) audit() error {
	const trials = 216
	found, err := o.contest().Audit(o.audits, trials)
	if err != nil {
		return err
	}
	fmt.Printf("against level %d, level %d %v\n", bot.Expert, o.level, found)
	return nil
}

func (o *options) contest() train.Contest {
	return train.Contest{
		Rules: match.Rules{Variant: o.Variant, Length: o.length, Crawford: o.length > 0},
		Cube:  o.cube || o.length > 0, Level: o.level, TheirPlies: o.theirs, Seed: o.Seed,
	}
}

func (o *options) tell(results bot.Sample) string {
	if o.length > 0 {
		return fmt.Sprintf("%.1f%% ± %.1f of matches", 50+50*results.Mean(), 50*results.Margin())
	}
	return fmt.Sprintf("%+.4f ± %.4f points a game", results.Mean(), results.Margin())
}

func (o *options) exhibit(brain bot.Brain) error {
	o.length = cmp.Or(o.length, 7)
	contest, engine := o.contest(), bot.NewEngine(brain)
	trial, err := contest.Play([2]train.Player{contest.Player(engine), contest.Player(engine)}, engine, 0)
	if err != nil {
		return err
	}
	return os.WriteFile(o.mat, (&matfile.File{Names: [2]string{"left", "right"}, Match: trial.Match}).Bytes(), 0o600)
}

func (o *options) judge(brain bot.Brain) error {
	decisions, err := train.LoadDecisions(o.decisions)
	if err != nil {
		return err
	}
	if o.reasons > 0 {
		return o.judgeReasons(brain, decisions)
	}
	plays, cubes := train.Judge(bot.NewEngine(brain), decisions, o.level)
	fmt.Printf("level %d gives up\n  plays: %v\n  cube:  %v\n", o.level, plays, cubes)
	return nil
}

func (o *options) judgeReasons(brain bot.Brain, decisions []train.Decision) error {
	gnu, err := train.StartGNU(context.Background(), o.gnubg, train.Contest{Cube: true})
	if err != nil {
		return err
	}
	defer gnu.Close()
	reasons, err := train.JudgeReasons(bot.NewEngine(brain), gnu, decisions, o.reasons)
	fmt.Println(reasons)
	return err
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
