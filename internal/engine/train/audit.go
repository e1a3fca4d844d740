package train

import (
	"context"
	"fmt"
	"math/rand/v2"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// An Audit is what a level gains on the default one in the plays of self-play. Only the few
// plays on which they differ need a rollout, so it can cover far more than a file of rollouts does.
// Those rollouts are the engine's own, and so are blind to what level 4's are blind to.
type Audit struct {
	Gain           bot.Sample // in each play that was not forced
	Plays, Changed int
}

func (a Audit) String() string {
	return fmt.Sprintf("changes %d of %d plays, and gains %.2f ± %.2f thousandths a play",
		a.Changed, a.Plays, 1000*a.Gain.Mean(), 1000*a.Gain.Margin())
}

// An auditor plays at the default level, and notes what the audited one would have gained.
type auditor struct {
	player  ownPlayer
	audited bot.Level
	trials  int
	seeds   *rand.Rand
	found   Audit
}

// Audit plays some games or matches of a contest. Each play that the contest's level would
// change is rolled out to the end, in some trials whose dice that level has not seen.
func (c Contest) Audit(times, trials int) (Audit, error) {
	a := &auditor{
		player:  ownPlayer{bot.New(), c},
		audited: c.Level,
		trials:  trials,
		seeds:   rand.New(rand.NewPCG(0, c.Seed)),
	}
	a.player.Level = bot.Expert
	for number := range uint64(times) {
		if _, err := c.Play([2]Player{a, a}, a.player.engine, number); err != nil {
			return a.found, err
		}
	}
	return a.found, nil
}

func (a *auditor) act(m *match.Match) (rolls bool, err error) {
	if m.Phase == match.Moving {
		a.examine(a.player.problem(&m.State), m.Roll)
	}
	return a.player.act(m)
}

func (a *auditor) examine(p bot.Problem, roll board.Roll) {
	choices := a.player.engine.Rank(p, roll, bot.Search{Level: bot.Expert, Lazy: true})
	if len(choices) < 2 {
		return
	}
	usual, own := choices[0], a.player.engine.Rank(p, roll, bot.Search{Level: a.audited, Lazy: true})[0]
	a.found.Plays++
	if own.Result == usual.Result {
		a.found.Gain.Add(0)
		return
	}
	a.found.Changed++
	a.found.Gain.Add(lead(p, own, usual, bot.Rollout{Trials: a.trials, Seed: a.seeds.Uint64()}))
}

// lead returns how much better one play is than another, by a rollout.
func lead(p bot.Problem, one, other bot.Choice, r bot.Rollout) float64 {
	both := []bot.Choice{one, other}
	r.Plays(context.Background(), p, both, nil)
	return float64(bot.Behind(both, &other.Result) - bot.Behind(both, &one.Result))
}
