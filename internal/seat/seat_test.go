package seat_test

import (
	"testing"

	"ldb/internal/client"
	"ldb/internal/clienttest"
	"ldb/internal/protocol/packet"
	"ldb/internal/seat"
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
	alice := clienttest.New(t, "Alice", 1)
	id, err := alice.StartHere("plodder", "Plod", client.Challenge{Terms: clienttest.Terms(1, packet.Strict)})
	alice.Check(err)
	v, err := seat.Deciders{store.Owner: plodder, "plodder": plodder}.Play(alice.Client, id)
	alice.Check(err)
	if v.State != store.Over || v.Log[1].Name != "Plod" || v.Log[1].Key == v.MyKey || len(alice.Outgoing()) > 0 {
		t.Errorf("%+v", v.Summary)
	}
}

func TestADeciderRunsOutsideTheLockAndCannotActOnAStaleView(t *testing.T) {
	alice, bob, id := clienttest.Pair(t, 1, clienttest.Terms(3, packet.Quick))
	mover, _ := clienttest.OnTurn(id, alice, bob)
	before := mover.View(id)
	last := before.Plays()[len(before.Plays())-1].String()
	_, err := seat.Deciders{store.Owner: func(v *client.View) (client.Action, bool) {
		mover.Do(id, last) // the person is quicker
		return plodder(v)
	}}.Play(mover.Client, id)
	after := mover.View(id)
	if err != nil || len(after.Log) != len(before.Log)+1 || after.Match.LastEvent().Play.String() != last {
		t.Errorf("%d packets, then %d: %v", len(before.Log), len(after.Log), err)
	}
}

func TestTheComputerMovesAfterACrashThatCameBeforeItsTurn(t *testing.T) {
	alice := clienttest.New(t, "Alice", 1)
	id, err := alice.StartHere(store.Computer, seat.ComputerName, alice.NewChallenge())
	alice.Check(err)
	if mail := alice.Outgoing(); len(mail) > 0 || !alice.View(id).State.MyTurn() {
		t.Errorf("%d mails, state %s", len(mail), alice.View(id).State)
	}
}
