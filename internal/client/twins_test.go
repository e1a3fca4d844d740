package client_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
)

// twinOf returns a second machine of a player, with a copy of all that the first holds.
func twinOf(t *testing.T, p *runnertest.Player) *runnertest.Player {
	twin := runnertest.New(t, p.Config.MyName, 99)
	twin.Config.CopySelf, twin.Time = p.Config.CopySelf, p.Time.Add(time.Hour)
	if _, err := p.Client.Clone(twin.Config.DataDir); err != nil {
		t.Fatal(err)
	}
	return twin
}

func TestMachinesThatCopyThemselvesOfferEachTurnOnce(t *testing.T) {
	basetest.Long(t)
	for seed := range byte(4) {
		alice, bob := runnertest.New(t, "Alice", seed), runnertest.New(t, "Bob", seed)
		alice.Config.CopySelf, bob.Config.CopySelf = true, true
		all := []*runnertest.Player{alice, bob, twinOf(t, alice), twinOf(t, bob)}
		id := alice.Invite(bob, runnertest.Terms(1+int(seed%2), []packet.DiceMode{packet.Coin, packet.Strict}[seed%2]))
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for turn := range 24 {
			runnertest.Settle(all...)
			onTurn := slices.DeleteFunc(slices.Clone(all), func(p *runnertest.Player) bool {
				return !p.View(id).State.MyTurn()
			})
			if len(onTurn) != 2 || onTurn[0].Config.MyName != onTurn[1].Config.MyName {
				t.Fatalf("seed %d, turn %d: %d machines offer a turn", seed, turn, len(onTurn))
			}
			onTurn[random.IntN(2)].Turn(id)
		}
		for _, p := range all {
			m, err := p.Store.Load(id)
			p.Check(err)
			if len(m.Aside)+len(m.Handled) > 0 {
				t.Errorf("seed %d: %d packets are set aside, after %d requests and gaps", seed, len(m.Aside), len(m.Handled))
			}
		}
	}
}

func TestWhatIsWrittenUnaskedIsTheSameOnEveryMachine(t *testing.T) {
	terms := runnertest.Terms(0, packet.Coin)
	terms.Permanent = true
	alice, bob, id := runnertest.Pair(t, 1, terms)
	runnertest.PlayTurns(id, 2, alice, bob)
	loser, winner := runnertest.OnTurn(id, alice, bob)
	losers, winners := []*runnertest.Player{loser, nil}, []*runnertest.Player{winner, twinOf(t, winner)}
	loser.Do(id, "concede backgammon")
	mail := loser.Outgoing()
	losers[1] = twinOf(t, loser)
	for step, machines := range [][]*runnertest.Player{winners, losers} { // the rematch, and its acceptance
		var heads [2]packet.Hash
		var sent []*email.Message
		for i, p := range machines {
			p.Read(mail...)
			sent = p.Outgoing()
			heads[i] = p.View(id.Next()).Log[step].Hash
		}
		if heads[0] != heads[1] {
			t.Errorf("the machines disagree on packet %d of the rematch", step)
		}
		mail = sent
	}
}

func TestATakeOnOneMachineAndADropOnTheOther(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(7, packet.Coin))
	runnertest.PlayTurns(id, 2, alice, bob)
	doubler, laptop := runnertest.OnTurn(id, alice, bob)
	doubler.Do(id, "double")
	runnertest.Settle(alice, bob)
	desktop := twinOf(t, laptop)
	laptop.Do(id, "take")
	laptop.Do(id, "order roll")
	desktop.Do(id, "drop")
	runnertest.Settle(desktop, doubler)
	runnertest.PlayTurns(id, 2, desktop, doubler)

	told := doubler.Read(laptop.Outgoing()...)
	news := strings.Join(laptop.Read(doubler.Outgoing()...).News, "\n")
	if want := `"drop" stands, and "take" is set aside`; !strings.Contains(news, want) || !strings.Contains(strings.Join(told.News, " "), want) || told.Err() != nil {
		t.Errorf("the laptop is told %q, and the doubler %q, %v", news, told.News, told.Err())
	}
	v := laptop.View(id)
	if v.Packets != doubler.View(id).Packets || v.Score != desktop.View(id).Score || v.Orders.Any() {
		t.Errorf("the laptop has %d packets, the score %v and the orders %v", v.Packets, v.Score, v.Orders)
	}
	if rivals := doubler.View(id).Rivals; len(rivals) != 1 || rivals[0].Kind != packet.Take {
		t.Errorf("the doubler keeps %v as proof", rivals)
	}
}

func TestAGuestIsHostedOnOneMachine(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	alice.Config.CopySelf = true
	twin := twinOf(t, alice)
	id := alice.Invite(runnertest.New(t, "Gus", 1), runnertest.Terms(1, packet.Coin))
	runnertest.Settle(alice, twin)
	list, err := twin.List()
	twin.Check(err)
	hosts := func(p *runnertest.Player) bool {
		m, err := p.Store.Load(id)
		p.Check(err)
		return m.Visited(1)
	}
	twin.Time = twin.Time.AddDate(0, 1, 0)
	if sent := twin.Outgoing(); len(list) > 0 || hosts(twin) || len(sent) > 0 {
		t.Errorf("the other machine lists %d matches and sends %d mails; it hosts the guest: %v",
			len(list), len(sent), hosts(twin))
	}
	if later := twinOf(t, alice); len(later.Outgoing()) > 0 {
		t.Error("a clone has sent mail")
	} else if hosts(later) {
		t.Error("a clone hosts the guest too")
	}
}
