package autoplay

import (
	"ldb/internal/client"
	"ldb/internal/store"
)

// Guest takes the turns that a guest need not be asked about, and has the guest asked about the rest.
func Guest(v *client.View) (client.Action, bool) {
	if v.State == store.ToRoll && !v.Visit.Manual {
		return client.Action{Verb: client.Roll}, true
	}
	if action, forced := Forced(v); forced {
		return action, true
	}
	return client.Action{Verb: client.Pose}, v.State.MyTurn() && !v.Posed
}
