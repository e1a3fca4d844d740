package autoplay

import (
	"ldb/internal/engine/bot"
	"ldb/internal/table"
)

// settled ends a game whose result no dice can change: the loser concedes it, and the winner agrees.
func settled(v *table.View) (table.Action, bool) {
	s := &v.Match.State
	winner, stake, decided := s.Decided()
	switch {
	case v.State == table.Conceded:
		return table.Action{Verb: table.Accept}, decided && winner == v.Seat() && s.Offer >= stake
	case v.State.Playing() && decided && winner != v.Seat() && v.Match.CanConcede(stake) == nil:
		return table.Action{Verb: table.Concede, Stake: stake}, true
	case v.State == table.ToRoll:
		return table.Action{Verb: table.Roll}, decided
	case v.State == table.ToMove:
		play, settles := s.SettlingPlay()
		return table.Action{Verb: table.Play, Play: play.String(), Aided: len(v.Plays()) > 1}, settles
	}
	return table.Action{}, false
}

// raced plays the checkers of a seat that has left its race to ldb, and rolls unless the cube could matter.
func raced(v *table.View) (table.Action, bool) {
	switch {
	case !v.Racing():
	case v.State == table.ToRoll:
		return table.Action{Verb: table.Roll}, !offersCube(v)
	case v.State == table.ToMove:
		play := bot.New().Play(&v.Match.State, bot.Expert)
		return table.Action{Verb: table.Play, Play: play.String(), Aided: len(v.Plays()) > 1}, true
	}
	return table.Action{}, false
}
