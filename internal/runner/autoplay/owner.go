package autoplay

import (
	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/store"
)

// Owner returns the decider that carries out standing orders, and takes a turn
// without a choice if the settings say so. It never asks the engine.
func Owner(policy *config.Policy) Decider {
	return func(v *client.View) (client.Action, bool) {
		if v.Gap { // the turn may have been played already
			return client.Action{}, false
		}
		if action, ok := ordered(v); ok {
			return action, true
		}
		// Whoever has just rolled by hand is there to make the play.
		if policy.AutoMove == config.MoveSend && (!v.Waived || v.Orders.Roll) {
			return Forced(v)
		}
		return client.Action{}, false
	}
}

func ordered(v *client.View) (client.Action, bool) {
	orders := v.Orders
	playing := v.State == store.ToRoll || v.State == store.ToMove
	switch {
	case v.Match.Beavered(): // no order was given with that in mind
	case v.State == store.Doubled && (orders.On(store.PassNext) || orders.On(store.ConcedeNext)):
		return client.Action{Verb: client.Decline}, true // which costs no more than any concession
	case v.State == store.Doubled && orders.On(store.TakeNext):
		return client.Action{Verb: client.Accept}, true
	case playing && orders.On(store.ConcedeNext):
		return client.Action{Verb: client.Concede, Stake: min(orders.Concede, v.Match.ConcessionLimit())}, true
	case v.State == store.ToRoll && orders.Roll:
		return client.Action{Verb: client.Roll}, true
	case v.State == store.ToMove && orders.Greedy:
		if play, ok := v.Match.Position.Greedy(v.Match.Roll); ok {
			return client.Action{Verb: client.Play, Play: play.String()}, true
		}
	}
	return client.Action{}, false
}

// Forced decides a turn that offers no choice.
func Forced(v *client.View) (client.Action, bool) {
	plays := v.Plays()
	switch {
	case v.State != store.ToMove || len(plays) > 1:
		return client.Action{}, false
	case len(plays) == 0:
		return client.Action{Verb: client.Pass}, true
	}
	return client.Action{Verb: client.Play, Play: plays[0].String()}, true
}
