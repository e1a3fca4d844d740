package autoplay

import (
	"context"
	"maps"
	"strings"

	"ldb/internal/client"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/store"
)

// ComputerName is what the built-in opponent is called.
const ComputerName = "Computer"

// IsComputer reports whether a name means the built-in opponent.
func IsComputer(who string) bool { return strings.EqualFold(who, store.ComputerAlias) }

// Computer decides for the built-in opponent. Like a person, it sees its dice
// only once it has decided not to double.
func Computer(v *client.View) (client.Action, bool) { return decide(bot.New(), v) }

func decide(engine *bot.Engine, v *client.View) (client.Action, bool) {
	level, state := bot.Level(v.Level), &v.Match.State
	switch v.State {
	case store.Invited:
		return client.Action{Verb: client.Accept, AutoDoubles: match.MaxAutoDoubles}, true
	case store.Doubled, store.Conceded:
		if engine.Beavers(state, level) {
			return client.Action{Verb: client.Beaver}, true
		}
		if engine.Accepts(state, level) {
			return client.Action{Verb: client.Accept}, true
		}
		return client.Action{Verb: client.Decline}, true
	case store.ToRoll:
		if engine.Doubles(state, level) {
			return client.Action{Verb: client.Double}, true
		}
		return client.Action{Verb: client.Roll}, true
	default:
		return client.Action{Verb: client.Play, Play: engine.Play(state, level).String()}, true
	}
}

// Hurried returns the same deciders, but for a computer that declines a search which a person would notice.
func (d Deciders) Hurried() Deciders {
	hurried := maps.Clone(d)
	hurried[store.Computer] = func(v *client.View) (client.Action, bool) {
		if bot.Level(v.Level) > bot.Expert && v.State != store.Invited {
			return client.Action{}, false
		}
		return d[store.Computer](v)
	}
	return hurried
}

// Until returns the same deciders, but for a computer that leaves its turn undecided once ctx ends.
func (d Deciders) Until(ctx context.Context) Deciders {
	until := maps.Clone(d)
	until[store.Computer] = func(v *client.View) (client.Action, bool) {
		action, decided := decide(bot.New().Until(ctx), v)
		return action, decided && ctx.Err() == nil
	}
	return until
}
