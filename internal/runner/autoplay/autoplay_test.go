package autoplay_test

import (
	"testing"

	"ldb/internal/client"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store"
)

// plodder accepts everything, and makes the first legal play.
func plodder(v *client.View) (client.Action, bool) {
	action := client.Action{Verb: v.Actions[0]}
	if plays := v.Plays(); len(plays) > 0 {
		action.Play = plays[0].String()
	}
	return action, true
}

func TestANewKindOfSeatNeedsOnlyADecider(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	id, err := alice.StartHere("plodder", "Plod", client.Challenge{Terms: runnertest.Terms(1, packet.Strict)})
	alice.Check(err)
	v, err := autoplay.Deciders{store.Owner: plodder, "plodder": plodder}.Play(alice.Client, id)
	alice.Check(err)
	if v.State != store.Over || v.Log[1].Name != "Plod" || v.Log[1].Key == v.MyKey || len(alice.Outgoing()) > 0 {
		t.Errorf("%+v", v.Summary)
	}
}

func TestADeciderRunsOutsideTheLockAndCannotActOnAStaleView(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Quick))
	mover, _ := runnertest.OnTurn(id, alice, bob)
	before := mover.View(id)
	last := before.Plays()[len(before.Plays())-1].String()
	_, err := autoplay.Deciders{store.Owner: func(v *client.View) (client.Action, bool) {
		mover.Do(id, last) // the person is quicker
		return plodder(v)
	}}.Play(mover.Client, id)
	after := mover.View(id)
	if err != nil || len(after.Log) != len(before.Log)+1 || after.Match.LastEvent().Play.String() != last {
		t.Errorf("%d packets, then %d: %v", len(before.Log), len(after.Log), err)
	}
}

func TestTheComputerMovesAfterACrashThatCameBeforeItsTurn(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	id, err := alice.StartHere(store.Computer, autoplay.ComputerName, alice.NewChallenge())
	alice.Check(err)
	if mail := alice.Outgoing(); len(mail) > 0 || !alice.View(id).State.MyTurn() {
		t.Errorf("%d mails, state %s", len(mail), alice.View(id).State)
	}
}
