package seat

import (
	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/store"
)

// Owner returns the decider that takes a turn without a choice, if the settings say so.
func Owner(policy *config.Policy) Decider {
	return func(v *client.View) (client.Action, bool) {
		if policy.AutoMove != config.MoveSend {
			return client.Action{}, false
		}
		return Forced(v)
	}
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
