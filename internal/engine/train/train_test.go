package train

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

func trained(games int, seed uint64) bot.Brain {
	trainer := NewTrainer(NewBrain(seed), Plan{Seed: seed, Games: games, Rate: 2e-3, FinalRate: 1e-3})
	for trainer.Played < games {
		trainer.Play()
	}
	return trainer.Brain()
}

func TestTrainingIsSeeded(t *testing.T) {
	if !bytes.Equal(trained(120, 1).Bytes(), trained(120, 1).Bytes()) {
		t.Error("one seed gave two results")
	}
}

func TestALittleTrainingBeatsNone(t *testing.T) {
	engines := [2]*bot.Engine{bot.NewEngine(trained(1500, 1)), bot.NewEngine(NewBrain(1))}
	dice, wins := rand.New(rand.NewPCG(1, 1)), 0
	for game := range 200 {
		pos, turn := board.Start(), game
		for ; pos.Theirs[board.Off] < board.Checkers; turn++ {
			pos, _ = engines[turn%2].Step(pos, throw(dice, false))
		}
		wins += turn % 2
	}
	if wins < 130 {
		t.Errorf("%d wins in 200 games", wins)
	}
}

func TestTheBuiltInWeightsGiveUpNoMoreThanGNUBackgammon(t *testing.T) {
	problems, err := LoadProblems("../../../testdata/best-plays.tsv")
	if err != nil {
		t.Fatal(err)
	}
	// One ply is quick, and already enough.
	if ours, peer := Loss(bot.New(), problems, 1); ours > peer {
		t.Errorf("ours %.4f, gnubg's %.4f", ours, peer)
	}
}
