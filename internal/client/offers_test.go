package client_test

import (
	"strings"
	"testing"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// offerAgain writes an offer whatever has been declined, as an older ldb does.
func offerAgain(p *runnertest.Player, id packet.ID) {
	p.Check(p.Client.Update(id, func(t *client.Tx) error {
		return t.Write(packet.Fields{Kind: packet.Concede, Stake: board.Single}, false)
	}))
}

func TestAnOfferIsMadeOnceInATurn(t *testing.T) {
	waiter, staller, id, turn := silent(t)
	staller.Read(turn...)
	for _, offer := range []string{"concede single", "concede gammon"} {
		staller.Do(id, offer)
		runnertest.Settle(waiter, staller)
		waiter.Do(id, "decline")
		runnertest.Settle(waiter, staller)
		for _, again := range []string{offer, "order " + offer} {
			action, _ := table.ParseAction(again)
			_, err := staller.Act(staller.View(id), action)
			if err == nil || !strings.Contains(err.Error(), "declined") {
				t.Errorf("%s gives %v", again, err)
			}
		}
	}
	offerAgain(staller, id)
	runnertest.Settle(waiter, staller)
	if v := waiter.View(id); v.State != table.Waiting || v.Match.LastEvent().Act != match.PlayOn {
		t.Errorf("a repeated offer leaves the state %s", v.State)
	}
	runnertest.PlayTurns(id, 2, waiter, staller)
	staller.Do(id, "concede single")
}

func TestTheDaysOfATurnAddUpOnBothSides(t *testing.T) {
	waiter, staller, id, turn := silent(t)
	staller.Read(turn...)
	pass := func(days int) {
		for range days {
			waiter.Time, staller.Time = waiter.Time.Add(config.Day), staller.Time.Add(config.Day)
			runnertest.Settle(waiter, staller)
		}
	}
	pass(6)
	staller.Do(id, "concede single")
	runnertest.Settle(waiter, staller)
	pass(10) // these are not the staller's
	waiter.Do(id, "decline")
	runnertest.Settle(waiter, staller)
	for range 3 {
		pass(6)
		offerAgain(staller, id)
		runnertest.Settle(waiter, staller)
	}
	pass(5)
	mustRefuseClaim(t, waiter, id, "not before")
	pass(1)
	waiter.Do(id, "claim")
	runnertest.Settle(waiter, staller)
	if !waiter.View(id).Claimed || !staller.View(id).Claimed {
		t.Errorf("%+v and %+v", waiter.View(id).Result, staller.View(id).Result)
	}
}

func TestARepeatedOfferLiftsNoClaim(t *testing.T) {
	waiter, staller, id, turn := silent(t)
	staller.Read(turn...)
	staller.Do(id, "concede single")
	runnertest.Settle(waiter, staller)
	waiter.Do(id, "decline")
	runnertest.Settle(waiter, staller)
	for lifts := 0; !waiter.View(id).Claimed; lifts++ {
		if lifts > 1 {
			t.Fatal("an objection has lifted two claims in one turn")
		}
		wait(waiter, exchange.ClaimDays)
		waiter.Do(id, "claim")
		offerAgain(staller, id) // whose clock has stood still
		runnertest.Settle(waiter, staller)
	}
}
