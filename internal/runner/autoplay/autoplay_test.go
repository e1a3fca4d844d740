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
	if v := alice.View(id); v.State != table.Over || v.Log[1].Name != "Plod" || v.Log[1].Key == v.MyKey ||
		len(alice.Outgoing()) > 0 {
		t.Errorf("%+v", v.Summary)
	}
}

func TestADeciderRunsOutsideTheLockAndCannotActOnAStaleView(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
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
	id, err := alice.Client.StartHere(table.Computer, table.ComputerName, alice.NewChallenge())
	alice.Check(err)
	if mail := alice.Outgoing(); len(mail) > 0 || !alice.View(id).State.MyTurn() {
		t.Errorf("%d mails, state %s", len(mail), alice.View(id).State)
	}
}

// Neither of these needs more than the part of a seat that is filled in.
func TestEitherSeatCanHaveAPlan(t *testing.T) {
	t.Run("a guest with a standing order", func(t *testing.T) {
		alice, gus := runnertest.New(t, "Alice", 1), runnertest.NewGuest()
		id, err := alice.Start(string(gus.Address), client.Challenge{Terms: runnertest.Terms(5, packet.Coin)})
		alice.Check(err)
		for alice.View(id).State != table.ToRoll {
			for _, m := range alice.Outgoing() {
				alice.ReadRaw(gus.Reply(m, runnertest.Answers(m.Subject, m.Text)[0]))
			}
			if alice.View(id).State == table.ToMove {
				alice.Turn(id)
			}
		}
		alice.Check(alice.Client.Update(id, func(tx *client.Tx) error {
			return tx.Act(1, table.Action{Verb: table.Give, Order: table.TakeNext})
		}))
		if v := alice.Do(id, "double"); v.Match.Cube != 2 || v.State != table.ToMove {
			t.Errorf("the cube is %d, and Alice is at %s", v.Match.Cube, v.State)
		}
	})
}

func TestAnActionShowsTheTurnsThatTheBackgroundTookFirst(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	id, err := alice.Start(table.ComputerAlias, alice.FirstGame())
	alice.Check(err)
	alice.Seats[table.Computer] = func(v *table.View) (table.Action, bool) {
		_, err := autoplay.Usual(&alice.Config.Policy).Play(alice.Client, id)
		alice.Check(err)
		return autoplay.Computer(v)
	}
	if v := alice.Do(id, alice.View(id).Plays()[0].String()); !v.State.MyTurn() {
		t.Errorf("the match is shown as %v", v.State)
	}
}
