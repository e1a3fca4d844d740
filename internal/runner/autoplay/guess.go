package autoplay

import (
	"ldb/internal/config"
	"ldb/internal/table"
)

// guessLevel plays as a good person does: a deeper search finds plays that few would.
const guessLevel = 1

// Guessing returns the deciders for the end of the owner's line.
func Guessing(policy *config.Policy) Deciders {
	return Deciders{table.Owner: Owner(policy), table.Guest: guess}
}

// guess decides as a guest probably will. The answer to an offer brings no new dice, so a line ends before one.
func guess(v *table.View) (table.Action, bool) {
	switch {
	case v.State == table.Conceded:
		return table.Action{}, false
	case v.State == table.ToRoll && !offersCube(v):
		return table.Action{Verb: table.Roll}, true
	}
	v.Strength = table.Strength{Level: guessLevel}
	return Computer(v)
}
