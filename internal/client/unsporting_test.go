package client_test

import (
	"math/rand/v2"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// An unsporting player has a clock to set, keeps mail back, and has a copy of the store to go back to.
type unsporting struct {
	*runnertest.Player
	id      packet.ID
	rng     *rand.Rand
	honest  *runnertest.Player
	kept    []*email.Message // for the honest player
	stamped bool             // that player has a mailbox, and not a chat program
}

func (u *unsporting) try(text string) {
	action, err := table.ParseAction(text)
	u.Check(err)
	if v, err := u.Client.Open(u.id); err == nil {
		_, _ = u.Act(v, action) // much is refused
	}
}

// trick does one thing at random.
func (u *unsporting) trick() {
	v, err := u.Client.Look(u.id)
	u.Check(err)
	switch n := u.rng.IntN(20); {
	case n < 4:
		u.Time = u.honest.Time.AddDate(0, 0, u.rng.IntN(200)-100)
	case n < 6:
		u.kept = append(u.kept, wait(u.Player, 31)...)
		u.try("claim")
	case n < 8 && !v.Deleted: // a claim that no honest ldb would sign, for any turn
		claim := claimNow(u.Player, u.id, v.Log[u.rng.IntN(len(v.Log))].Hash, u.Time)
		u.kept = append(u.kept, &email.Message{From: u.Config.MyAddress, To: u.honest.Config.MyAddress, Text: claim})
	case n < 10:
		u.try([]string{"concede single", "concede gammon", "double", "getresend"}[u.rng.IntN(4)])
	case n < 11 && v.State.Playing() && v.Match.CanConcede(board.Single) != nil:
		offerAgain(u.Player, u.id)
	case n < 12 && u.rng.IntN(8) == 0:
		u.try("delete")
	case n > 15 && !v.Deleted:
		u.Turn(u.id)
	}
	u.kept = append(u.kept, u.Outgoing()...)
}

// post hands over the mail that was kept back.
func (u *unsporting) post() {
	if u.stamped {
		deliver(u.honest, u.honest.Time, u.kept...)
		fetch(u.honest)
	} else {
		u.honest.Read(u.kept...)
	}
	u.kept = nil
}

// honestDay has the honest player run ldb, and play on whatever is offered.
func (u *unsporting) honestDay() {
	p := u.honest
	p.Time = p.Time.Add(config.Day)
	fetch(p)
	switch v := p.View(u.id); {
	case v.State == table.Conceded:
		p.Do(u.id, "decline")
	case v.MayClaim(p.Time):
		p.Do(u.id, "claim")
	case u.rng.IntN(3) == 0:
		p.Turn(u.id)
	}
	u.Read(p.Outgoing()...)
}

func TestAnUnsportingPlayerGainsNothing(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	ends := map[bool]int{}
	for seed := range byte(24) {
		mode := []packet.DiceMode{packet.Coin, packet.Strict}[seed%2]
		cheat, honest, id := runnertest.Pair(t, seed, runnertest.Terms(0, mode))
		runnertest.PlayTurns(id, 2+int(seed%3), cheat, honest)
		u := &unsporting{
			Player: cheat, id: id, rng: rand.New(rand.NewPCG(uint64(seed), 0)), honest: honest, stamped: seed%4 < 2,
		}
		for day := 0; day < 400 && honest.View(id).State != table.Over; day++ {
			if u.honestDay(); day > 60 { // and now only silence
				continue
			}
			if u.trick(); u.rng.IntN(1+int(seed)) == 0 {
				u.post()
			}
		}
		wait(honest, 8)
		u.post()
		v := honest.View(id)
		byPlay := v.Match.Phase == match.Over
		if !byPlay && (v.Left != table.Them || v.Score != [2]int{v.Match.ForfeitPoints(v.Seat().Other()), 0}) {
			t.Errorf("seed %d: the honest player ends at %s with %+v", seed, v.State, v.Result)
		}
		ends[v.Claimed]++
	}
	if ends[true] == 0 || ends[false] == 0 {
		t.Errorf("%d games were claimed, and %d ended otherwise", ends[true], ends[false])
	}
}
