package client_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/engine/bot"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store"
	"ldb/internal/table"
)

// session reads mail, takes a turn and sends it, stopping at the first failure.
func session(p *runnertest.Player, id packet.ID, mail []*email.Message) error {
	if report := p.Read(mail...); fault.Retryable(report.Err()) {
		return report.Err()
	}
	for v := p.View(id); v.State.MyTurn(); {
		action := table.Action{Verb: v.Actions[0]}
		if plays := v.Plays(); len(plays) > 0 {
			action.Play = plays[0].String()
		}
		var err error
		if v, err = p.Act(v, action); err != nil {
			return err
		}
	}
	_, err := p.Flush(context.Background())
	return err
}

func TestFailureAtAnyStepLosesNothing(t *testing.T) {
	basetest.Long(t)
	for _, mode := range []packet.DiceMode{packet.Coin, packet.Strict} {
		var want packet.Hash
		for steps, failed := -1, true; failed; steps++ {
			alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, mode))
			other, p := runnertest.OnTurn(id, alice, bob)
			other.Turn(id)
			mail, healthy := other.Outgoing(), p.Disk
			if steps >= 0 {
				f := &runnertest.Fuse{Sender: p, Left: steps}
				p.Disk, p.Sender = f, f
				failed = session(p, id, mail) != nil
				p.Disk, p.Sender = healthy, p
			}
			p.Check(session(p, id, mail))
			runnertest.Settle(alice, bob)
			runnertest.PlayTurns(id, 2, alice, bob)
			a, b := alice.View(id).Log, bob.View(id).Log
			if head := a[len(a)-1].Hash; steps < 0 {
				want = head
			} else if head != want || b[len(b)-1].Hash != want {
				t.Fatalf("%s: a failure at step %d changed the match", mode, steps)
			}
			if !failed && steps < 20 {
				t.Fatalf("only %d steps were tried", steps)
			}
		}
	}
}

func TestOnlyOneOfManyRacingActionsCounts(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
	p, _ := runnertest.OnTurn(id, alice, bob)
	v := p.View(id)
	errs := make([]error, len(v.Plays()))
	var wg sync.WaitGroup
	for i, play := range v.Plays() {
		// A store of its own shares only the lock file, as another process would.
		c := client.New(store.Open(p.Store.Dir(), "", store.OS{}), &p.Config.Policy, bot.PeekPays, p.Now, nil)
		wg.Go(func() { _, errs[i] = c.Act(v, table.Action{Verb: table.Play, Play: play.String()}) })
	}
	wg.Wait()
	stale := 0
	for _, err := range errs {
		if errors.Is(err, client.ErrStale) {
			stale++
		}
	}
	if sent := p.Outgoing(); stale != len(errs)-1 || len(sent) != 1 {
		t.Errorf("%d of %d were stale, and %d were sent", stale, len(errs), len(sent))
	}
}

func TestLostMatchFileComesBack(t *testing.T) {
	for _, loser := range []int{0, 1} {
		alice, bob, id := runnertest.Pair(t, 2, runnertest.Terms(3, packet.Coin))
		runnertest.PlayTurns(id, 4+loser, alice, bob)
		mover, other := runnertest.OnTurn(id, alice, bob)
		other.Check(os.Remove(other.Store.Dir() + "/matches/" + id.String() + ".match"))
		mover.Turn(id)
		runnertest.Settle(alice, bob)
		if v := other.View(id); !v.State.MyTurn() || len(v.Log) != len(mover.View(id).Log) {
			t.Errorf("state %s with %d packets", v.State, len(v.Log))
		}
	}
}

func TestARepairKeepsTheNotesThatCanBeChecked(t *testing.T) {
	for damaged, kept := range map[string]bool{"\nsum ": true, `"greedy":true}}`: false, `summary {"id":"`: false} {
		alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
		alice.Do(id, "order greedy")
		path := filepath.Join(alice.Store.MatchDir(), id.String()+".match")
		data, err := os.ReadFile(path)
		alice.Check(err)
		data[bytes.LastIndex(data, []byte(damaged))+len(damaged)] ^= 1
		alice.Check(os.WriteFile(path, data, 0o600))
		repairs, err := alice.Client.Repair()
		alice.Check(err)
		if v := alice.View(id); v.Orders.Any() != kept || strings.Contains(repairs[0].String(), "are gone") == kept {
			t.Errorf("after %q the orders are %+v, and ldb says %q", damaged, v.Orders, repairs[0])
		}
		runnertest.PlayTurns(id, 4, alice, bob)
		if alice.View(id).Head() != bob.View(id).Head() || alice.View(id).Packets < 6 {
			t.Errorf("after %q the match does not go on", damaged)
		}
	}
}
