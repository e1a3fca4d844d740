package autoplay_test

import (
	"testing"

	"ldb/internal/client"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// plodder accepts everything, and makes the first legal play.
func plodder(v *table.View) (table.Action, bool) {
	action := table.Action{Verb: v.Actions[0]}
	if plays := v.Plays(); len(plays) > 0 {
		action.Play = plays[0].String()
	}
	return action, true
}

func TestANewKindOfSeatNeedsOnlyADecider(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	id, err := alice.Client.StartHere("plodder", "Plod", client.Challenge{Terms: runnertest.Terms(1, packet.Strict)})
	alice.Check(err)
	_, err = autoplay.Deciders{table.Owner: plodder, "plodder": plodder}.Play(alice.Client, id)
	alice.Check(err)
	if v := alice.View(id); v.State != table.Over || v.Log[1].Name != "Plod" || v.Log[1].Key == v.MyKey || len(alice.Outgoing()) > 0 {
		t.Errorf("%+v", v.Summary)
	}
}

func TestADeciderRunsOutsideTheLockAndCannotActOnAStaleView(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Quick))
	mover, _ := runnertest.OnTurn(id, alice, bob)
	before := mover.View(id)
	last := before.Plays()[len(before.Plays())-1].String()
	_, err := autoplay.Deciders{table.Owner: func(v *table.View) (table.Action, bool) {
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
	id, err := alice.Client.StartHere(table.Computer, autoplay.ComputerName, alice.NewChallenge())
	alice.Check(err)
	if mail := alice.Outgoing(); len(mail) > 0 || !alice.View(id).State.MyTurn() {
		t.Errorf("%d mails, state %s", len(mail), alice.View(id).State)
	}
}
