package train

import (
	"bytes"
	"testing"

	"ldb/internal/bot"
)

func TestTrainingIsSeededAndLearns(t *testing.T) {
	problems, err := LoadProblems("../../testdata/best-plays.tsv")
	if err != nil {
		t.Fatal(err)
	}
	run := func(games int) bot.Brain {
		trainer := NewTrainer(NewBrain(1), Plan{Seed: 1, Games: games, Rate: 2e-3, FinalRate: 1e-3})
		for trainer.Played < games {
			trainer.Play()
		}
		return trainer.Brain()
	}
	if !bytes.Equal(run(120).Bytes(), run(120).Bytes()) {
		t.Error("one seed gave two results")
	}
	before, _ := Loss(bot.NewEngine(NewBrain(1)), problems, 0)
	if after, _ := Loss(bot.NewEngine(run(1000)), problems, 0); after > 0.75*before {
		t.Errorf("the loss went from %.3f to %.3f", before, after)
	}
}
