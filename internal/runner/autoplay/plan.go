package autoplay

import (
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/engine/bot"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// Owner returns the decider that takes a turn without a choice, if the settings say so. It never asks the engine.
func Owner(policy *config.Policy) Decider {
	return func(v *table.View) (table.Action, bool) {
		// Whoever has just rolled by hand is there to make the play.
		if policy.AutoMove == config.MoveSend && (!v.Waived || v.Orders.Roll) {
			return Forced(v)
		}
		return table.Action{}, false
	}
}

// Guest takes the turns that a guest need not be asked about, and has the others put by mail.
func Guest(v *table.View) (table.Action, bool) {
	if action, forced := Forced(v); forced {
		return action, true
	}
	if v.State == table.ToRoll && !offersCube(v) {
		return table.Action{Verb: table.Roll}, true
	}
	return table.Action{Verb: table.Pose}, v.Unposed
}

// Away returns the decider of an owner whose turns are mailed to an address. Unlike a guest's,
// it never asks the engine, so the owner is asked before each roll that gives up a double.
func Away(policy *config.Policy, address plain.Address) Decider {
	return func(v *table.View) (table.Action, bool) {
		if !goesByMail(&v.Summary) || v.Visit.Silenced() && v.Visit.To() == address {
			return Owner(policy)(v)
		}
		if action, forced := Forced(v); forced {
			return action, true
		}
		if v.State == table.ToRoll && v.Visit.RollsAtOnce() {
			return table.Action{Verb: table.Roll}, true
		}
		return table.Action{Verb: table.Pose, To: address}, v.AskedAt != address
	}
}

// goesByMail leaves out invitations, which strangers can send, and the computer, which can wait.
func goesByMail(s *table.Summary) bool {
	return s.State.MyTurn() && s.Begun() && s.Against != table.Computer
}

// idleQuestions is how often the cube is offered for no reason, so that being asked is no advice.
const idleQuestions = 0.06

// offersCube reports whether a player who may double, and is mostly rolled for, is asked before this roll.
func offersCube(v *table.View) bool {
	if v.Visit.RollsAtOnce() {
		return false
	}
	wanted, alreadyAsked := v.Visit.Asking() == visit.AskAlways || v.Visit.AsksNext(), v.AskedAt != ""
	return wanted || alreadyAsked || v.Lot < idleQuestions || bot.New().NearDouble(&v.Match.State)
}

// planned carries out what a seat has decided in advance.
func planned(v *table.View) (table.Action, bool) {
	orders := v.Orders
	switch {
	case v.Match.Beavered(): // no order was given with that in mind
	case v.State == table.Doubled && (orders.On(table.PassNext) || orders.On(table.ConcedeNext)):
		return table.Action{Verb: table.Decline}, true // which costs no more than any concession
	case v.State == table.Doubled && orders.On(table.TakeNext):
		return table.Action{Verb: table.Accept}, true
	case v.State.Playing() && orders.On(table.ConcedeNext):
		return table.Action{Verb: table.Concede, Stake: min(orders.Concede, v.Match.ConcessionLimit())}, true
	case v.State == table.ToRoll && orders.Roll:
		return table.Action{Verb: table.Roll}, true
	case v.State == table.ToMove && orders.Greedy && !v.Racing():
		if play, ok := v.Match.Position.Greedy(v.Match.Roll); ok {
			return table.Action{Verb: table.Play, Play: play.String()}, true
		}
	}
	return table.Action{}, false
}

// Forced decides a turn that offers no choice.
func Forced(v *table.View) (table.Action, bool) {
	plays := v.Plays()
	switch {
	case v.State != table.ToMove || len(plays) > 1:
		return table.Action{}, false
	case len(plays) == 0:
		return table.Action{Verb: table.Pass}, true
	}
	return table.Action{Verb: table.Play, Play: plays[0].String()}, true
}
