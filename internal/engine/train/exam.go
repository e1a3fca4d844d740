package train

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// Exam rolls out the close plays of some decisions from a plan's self-play, in the form that
// [LoadRolled] reads. Methods and weights are chosen on it, so that others' rollouts stay unseen.
func Exam(e *bot.Engine, plan Plan, decisions int) string {
	const oneIn = 8 // neighbours in a game show much the same
	var text strings.Builder
	s := &sparring{Plan: &plan, engine: e, rand: rand.New(rand.NewPCG(plan.Seed, 0))}
	for pos := s.start(); decisions > 0; {
		roll := throw(s.rand, false)
		if pos.Contact() && bot.KindOf(&pos) == plan.Kind && s.rand.IntN(oneIn) == 0 {
			rollout := bot.Rollout{Trials: 36, Turns: 8, Seed: s.rand.Uint64()}
			for _, result := range contenders(e, pos, roll) {
				c := e.PlayOut(result, rollout)
				fmt.Fprintf(&text, "%s %.4f %.4f %.4f %.4f %.4f - %d\n", result.ID(), c[0], c[1], c[2], c[3], c[4], decisions)
			}
			decisions--
		}
		pos, _ = e.Step(pos, roll)
		if bot.Decided(pos) {
			pos = s.start()
		}
	}
	return text.String()
}

// contenders returns what the best few plays lead to, with the opponent on roll.
func contenders(e *bot.Engine, pos board.Position, roll board.Roll) (results []board.Position) {
	const most, margin = 3, 0.05
	choices := e.Rank(bot.Cubeless(pos), roll, bot.Search{Level: bot.Strong})
	for _, c := range choices[:min(len(choices), most)] {
		if c.Equity > choices[0].Equity-margin {
			results = append(results, c.Result.Flip())
		}
	}
	return results
}
