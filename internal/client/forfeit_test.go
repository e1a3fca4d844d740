package client_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store/record"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// cubeOn8 returns a game in which three doubles have been taken, with the player on roll first.
func cubeOn8(t *testing.T, length int) (mover, other *runnertest.Player, id packet.ID) {
	alice, bob, id := runnertest.Pair(t, 3, runnertest.Terms(length, packet.Coin))
	for alice.View(id).Match.Cube < 8 {
		if mover, _ := runnertest.OnTurn(id, alice, bob); slices.Contains(mover.View(id).Actions, table.Double) {
			mover.Do(id, "double")
			runnertest.Settle(alice, bob)
		}
		runnertest.PlayTurns(id, 1, alice, bob)
	}
	mover, other = runnertest.OnTurn(id, alice, bob)
	return mover, other, id
}

func tally(p *runnertest.Player) match.Tally {
	scores, err := p.Scores()
	p.Check(err)
	return scores[0].Tally
}

func TestLeavingCostsTheGreatestConcession(t *testing.T) {
	for length, matches := range map[int]int{0: 0, 99: 1} {
		leaver, stayer, id := cubeOn8(t, length)
		if cost := tell.CostOfLeaving(leaver.View(id)); !strings.Contains(cost, "24 points") {
			t.Errorf("the cost is told as %q", cost)
		}
		if told := tell.Status(leaver.Do(id, "delete")); !strings.Contains(told, "costs you 24 points") {
			t.Errorf("the deletion is told as %q", told)
		}
		runnertest.Settle(leaver, stayer)
		want := match.Tally{Games: [2]int{1}, Points: [2]int{24}, Backgammons: [2]int{1}, Matches: [2]int{matches}}
		if won, lost := tally(stayer), tally(leaver); won != want || (table.Result{Tally: lost}).For(1).Tally != want {
			t.Errorf("length %d: the scores are %+v and %+v", length, won, lost)
		}
		log, err := stayer.View(id).Record().SignedLog()
		stayer.Check(err)
		file, err := record.OfLog("log", log, &stayer.Config.Policy)
		if stayer.Check(err); file.From(stayer.View(id).Seat()).Score != [2]int{24, 0} {
			t.Errorf("the signed log has %v", file.Score)
		}
	}
}

func TestAClaimCountsAsLeavingDoes(t *testing.T) {
	claimer, silent, id := cubeOn8(t, 0)
	claimer.Turn(id)
	runnertest.Settle(claimer, silent)
	wait(claimer, exchange.ClaimDays)
	claimer.Do(id, "claim")
	silent.Time = claimer.Time
	runnertest.Settle(claimer, silent)
	if won, lost := tally(claimer).Points, tally(silent).Points; won != [2]int{24, 0} || lost != [2]int{0, 24} {
		t.Errorf("the points are %v and %v", won, lost)
	}
}

func TestTheQuitOfAnOlderLDBKeepsItsScore(t *testing.T) {
	leaver, stayer, id := cubeOn8(t, 0)
	quit, err := leaver.Client.Sign(packet.Fields{Kind: packet.Quit, Match: id, Prev: leaver.View(id).Head()})
	leaver.Check(err)
	stayer.ReadRaw(packet.Armor(quit))
	if v := stayer.View(id); v.Left != table.Them || v.Tally != (match.Tally{}) {
		t.Errorf("%+v", v.Result)
	}
}

func TestALeaversOwnDoubleCountsAsTaken(t *testing.T) {
	for _, takes := range []bool{false, true} {
		leaver, stayer, id := cubeOn8(t, 0)
		for !slices.Contains(leaver.View(id).Actions, table.Double) {
			runnertest.PlayTurns(id, 1, leaver, stayer)
			leaver, stayer = runnertest.OnTurn(id, leaver, stayer)
		}
		leaver.Do(id, "double")
		runnertest.Settle(leaver, stayer)
		leaver.Do(id, "delete")
		if takes {
			stayer.Do(id, "take")
		}
		runnertest.Settle(leaver, stayer)
		if won, lost := tally(stayer).Points, tally(leaver).Points; won != [2]int{48, 0} || lost != [2]int{0, 48} {
			t.Errorf("taken %t: the scores are %v and %v", takes, won, lost)
		}
	}
}

func TestAQuitCountsThatComesWithTheMoveThatLiftsAClaim(t *testing.T) {
	waiter, leaver, id, turn := silent(t)
	leaver.Read(turn...)
	leaver.Turn(id)
	leaver.Do(id, "delete")
	wait(waiter, exchange.ClaimDays)
	waiter.Do(id, "claim")
	waiter.Read(leaver.Outgoing()...)
	if v := waiter.View(id); v.Left != table.Them || v.Claimed {
		t.Errorf("the result is %+v", v.Result)
	}
}

func TestAForfeitThatAnOlderLDBHasListedCountsAfterTheUpgrade(t *testing.T) {
	leaver, stayer, id := cubeOn8(t, 0)
	leaver.Do(id, "delete")
	runnertest.Settle(leaver, stayer)
	files, err := filepath.Glob(filepath.Join(stayer.Store.Dir(), "*", id.String()+".match"))
	stayer.Check(err)
	data, err := os.ReadFile(files[0])
	stayer.Check(err)
	body := data[:bytes.LastIndex(data, []byte("sum "))]
	old := regexp.MustCompile(`"tally":{.*?},|"forfeited":24,`).ReplaceAll(body, nil)
	stayer.Check(os.WriteFile(files[0], fmt.Appendf(old, "sum %x\n", sha256.Sum256(old)), 0o600))
	if points := tally(stayer).Points; points != [2]int{24, 0} {
		t.Errorf("the score is %v", points)
	}
}
