package autoplay

import (
	"context"
	"encoding/binary"
	"maps"
	"math/rand/v2"

	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/table"
)

// Computer decides for the built-in opponent. Like a person, it sees its dice
// only once it has decided not to double.
func Computer(v *table.View) (table.Action, bool) { return decide(bot.New(), v) }

// PROf returns the performance rating at which the computer is to play, or 0 if it does its best.
func PROf(s table.Strength) int {
	if s == (table.Strength{}) {
		return bot.CasualPR
	}
	return s.PR
}

func decide(engine *bot.Engine, v *table.View) (table.Action, bool) {
	level, state := bot.Level(v.Level), &v.Match.State
	if pr := PROf(v.Strength); pr > 0 {
		// The whim follows from the moment, so that no mistake is repeated from game to game.
		moment := rand.NewPCG(binary.BigEndian.Uint64(v.ID[:]), uint64(len(v.Log))<<8|uint64(state.Phase))
		engine, level = engine.Erring(pr, rand.New(moment)), bot.AmateurLevel //nolint:gosec // it guards nothing
	}
	switch v.State {
	case table.Invited:
		return table.Action{Verb: table.Accept, AutoDoubles: match.MaxAutoDoubles}, true
	case table.Doubled, table.Conceded:
		if engine.Beavers(state, level) {
			return table.Action{Verb: table.Beaver}, true
		}
		if engine.Accepts(state, level) {
			return table.Action{Verb: table.Accept}, true
		}
		return table.Action{Verb: table.Decline}, true
	case table.ToRoll:
		if engine.Doubles(state, level) {
			return table.Action{Verb: table.Double}, true
		}
		return table.Action{Verb: table.Roll}, true
	default:
		return table.Action{Verb: table.Play, Play: engine.Play(state, level).String()}, true
	}
}

// Hurried returns the same deciders, but for a computer that declines a search which a person would notice.
func (d Deciders) Hurried() Deciders {
	hurried := maps.Clone(d)
	hurried[table.Computer] = func(v *table.View) (table.Action, bool) {
		if bot.Level(v.Level) > bot.Expert && v.State != table.Invited {
			return table.Action{}, false
		}
		return d[table.Computer](v)
	}
	return hurried
}

// Until returns the same deciders, but for a computer that leaves its turn undecided once ctx ends.
func (d Deciders) Until(ctx context.Context) Deciders {
	until := maps.Clone(d)
	until[table.Computer] = func(v *table.View) (table.Action, bool) {
		action, decided := decide(bot.New().Until(ctx), v)
		return action, decided && ctx.Err() == nil
	}
	return until
}
