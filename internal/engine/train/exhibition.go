package train

import (
	"math/rand/v2"

	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
)

// Exhibition has the engine play a whole match against itself, for a judge to rate.
func Exhibition(e *bot.Engine, level bot.Level, rules match.Rules, seed uint64) (m match.Match, err error) {
	dice := rand.New(rand.NewPCG(seed, 2))
	for m = match.New(rules); err == nil && m.Phase != match.Over; {
		switch {
		case m.Phase == match.Opening:
			err = m.Open(throw(dice, true), 0)
		case m.Phase == match.Moving:
			err = m.Move(e.Play(&m.State, level).String())
		case e.Beavers(&m.State, level):
			err = m.Beaver()
		case m.Phase == match.Doubled:
			err = m.AnswerDouble(e.Accepts(&m.State, level))
		case m.CanDouble() == nil && e.Doubles(&m.State, level):
			err = m.Double()
		default:
			err = m.Throw(throw(dice, false))
		}
	}
	return m, err
}
