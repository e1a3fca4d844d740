package autoplay_test

import (
	"errors"
	"testing"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// afterOpening returns a match in which one play has been made, and the other side may double.
func afterOpening(t *testing.T, dice packet.DiceMode) (waiter, mover *runnertest.Player, id packet.ID) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(7, dice))
	runnertest.PlayTurns(id, 1, alice, bob)
	mover, waiter = runnertest.OnTurn(id, alice, bob)
	return waiter, mover, id
}

func TestOrdersAnswerTheNextDouble(t *testing.T) {
	for _, dice := range []packet.DiceMode{packet.Coin, packet.Strict} {
		for order, want := range map[string]match.Act{"take": match.Take, "pass": match.Drop, "concede gammon": match.Drop} {
			waiter, mover, id := afterOpening(t, dice)
			waiter.Do(id, "order "+order)
			mover.Do(id, "double")
			runnertest.Settle(waiter, mover)
			v := waiter.View(id)
			if got := v.Match.Games[0].Events[2].Act; got != want || len(v.Orders.List()) > 0 || v.News < 2 {
				t.Errorf("%s, %s: act %d, orders %+v, %d events are news", dice, order, got, v.Orders, v.News)
			}
		}
	}
}

func TestACubeOrderLapsesOrIsCancelled(t *testing.T) {
	for _, lapse := range []bool{true, false} {
		waiter, mover, id := afterOpening(t, packet.Coin)
		waiter.Do(id, "order pass")
		if lapse {
			runnertest.PlayTurns(id, 2, waiter, mover)
		} else {
			waiter.Do(id, "cancel pass")
		}
		mover.Do(id, "double")
		runnertest.Settle(waiter, mover)
		if state := waiter.View(id).State; state != table.Doubled {
			t.Errorf("lapse %v: state %s", lapse, state)
		}
	}
}

func TestConcedingOutOfTurnHappensOnce(t *testing.T) {
	waiter, mover, id := afterOpening(t, packet.Coin)
	waiter.Do(id, "order concede")
	runnertest.PlayTurns(id, 1, waiter, mover)
	mover.Do(id, "decline") // a single game is only an offer
	runnertest.Settle(waiter, mover)
	if v := waiter.View(id); v.State != table.ToRoll || len(v.Orders.List()) > 0 {
		t.Errorf("state %s, orders %+v", v.State, v.Orders)
	}
}

func TestRollAndGreedyLeaveOnlyRealDecisions(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 2, runnertest.Terms(0, packet.Strict))
	alice.Do(id, "order roll")
	alice.Do(id, "order greedy")
	runnertest.Settle(alice, bob)
	for v := alice.View(id); v.State != table.Over; v = alice.View(id) {
		if _, greedy := v.Match.Position.Greedy(board.Roll{2, 1}); v.State == table.ToRoll ||
			v.State == table.ToMove && greedy {
			t.Fatalf("Alice is asked at %s in %s", v.State, v.Match.Position.ID())
		}
		runnertest.PlayTurns(id, 1, alice, bob)
	}
	if v := alice.View(id); v.Match.SeenBy(v.Viewpoint.Seat).Mine[board.Off] == 0 {
		t.Error("with these dice Alice never bore off")
	}
}

func TestACancelledOrderIsNotCarriedOutByASlowDecider(t *testing.T) {
	waiter, mover, id := afterOpening(t, packet.Coin)
	waiter.Do(id, "order pass")
	waiter.Client.Receive(mover.Do(id, "double").Log) // the client alone, so no decider has run
	v, err := waiter.Client.Turn(id)
	waiter.Check(err)
	waiter.Do(id, "cancel")
	if _, err := waiter.Client.Act(v, table.Action{Verb: table.Decline, Automatic: true}); !errors.Is(err,
		client.ErrStale) {
		t.Errorf("got %v", err)
	}
}

func TestAnOrderDoesNotOutliveItsCube(t *testing.T) {
	waiter, mover, id := afterOpening(t, packet.Coin)
	mover.Do(id, "order pass")
	mover.Do(id, "double")
	if _, err := mover.Act(mover.View(id),
		table.Action{Verb: table.Give, Order: table.ConcedeNext, Stake: board.Single}); err == nil {
		t.Error("a concession was ordered for a stake that is not settled")
	}
	runnertest.Settle(waiter, mover)
	runnertest.PlayTurns(id, 2, waiter, mover)
	waiter.Do(id, "double")
	runnertest.Settle(waiter, mover)
	if v := mover.View(id); v.State != table.Doubled {
		t.Errorf("state %s at %v", v.State, v.Score)
	}
}

func TestAutoMoveLeavesAPlayRolledByHand(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 5, runnertest.Terms(0, packet.Coin))
	alice.Config.AutoMove = config.MoveSend
	for alice.View(id).State != table.Over {
		if alice.View(id).State == table.ToRoll {
			v := alice.Do(id, "roll")
			if v.State == table.Waiting && v.Log[v.Packets-1].Kind == packet.Roll { // the roll was held back
				runnertest.Settle(alice, bob)
				continue
			}
			if v.State != table.ToMove {
				t.Fatalf("state %s after rolling", v.State)
			}
			if len(v.Plays()) <= 1 {
				return
			}
		}
		runnertest.PlayTurns(id, 1, alice, bob)
	}
	t.Error("with these dice Alice always had a choice")
}
