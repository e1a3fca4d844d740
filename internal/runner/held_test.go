package runner_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store"
	"ldb/internal/table"
)

// drop puts mail in the folder that a player watches, and has it read.
func drop(t *testing.T, p *runnertest.Player, mails ...*email.Message) (reading runner.Reading, messages int) {
	dir := filepath.Join(p.Home, "Mail")
	p.Config.MailFiles = []string{dir}
	p.Check(os.MkdirAll(dir, 0o700))
	for _, m := range mails {
		raw, err := m.Bytes()
		p.Check(errors.Join(err, os.WriteFile(filepath.Join(dir, m.ID), raw, 0o600)))
	}
	sources := p.Inbox.UsualSources()
	if len(sources) != 1 {
		t.Fatalf("%d sources", len(sources))
	}
	reading = p.Runner.Read(sources, nil)
	return reading, sources[0].Messages
}

func invitations(bob *runnertest.Player, from *runnertest.Player, n int) []*email.Message {
	for range n {
		from.Invite(bob, runnertest.Terms(0, packet.Coin))
	}
	return from.Outgoing()
}

func TestAnInvitationThatFindsNoRoomWaitsForIt(t *testing.T) {
	basetest.Long(t)
	bob := runnertest.New(t, "Bob", 1)
	waiting := func() int {
		list, err := bob.Client.Strangers()
		bob.Check(err)
		return len(list)
	}
	if drop(t, bob, invitations(bob, runnertest.New(t, "Eve", 1), 8)...); waiting() != client.MaxPerStranger {
		t.Errorf("one stranger holds %d places", waiting())
	}
	for i := 0; waiting() < client.MaxStrangers; i++ {
		drop(t, bob, invitations(bob, runnertest.New(t, fmt.Sprint("Stranger", i), 1), client.MaxPerStranger)...)
	}
	if reading, _ := drop(t, bob, invitations(bob, runnertest.New(t, "Ann", 1), 1)...); !errors.Is(reading.Err(),
		client.ErrCrowded) {
		t.Errorf("the 201st is met with %v", reading.Err())
	}
	if reading, messages := drop(t, bob); reading.Err() != nil || messages > 0 {
		t.Errorf("the next reading looks at %d messages: %v", messages, reading.Err())
	}
	list, _ := bob.Client.Strangers()
	if n, err := bob.Client.DeclineAll(list); n != client.MaxStrangers || err != nil || len(bob.Outgoing()) > 0 {
		t.Errorf("declined %d: %v", n, err)
	}
	drop(t, bob)
	if held, _ := os.ReadDir(bob.Store.HeldDir()); waiting() != 3+1 || len(held) > 0 {
		t.Errorf("%d have come in, and %d are still held", waiting(), len(held))
	}
	drop(t, bob, invitations(bob, runnertest.New(t, "Sam", 1), 12)...)
	if n, err := bob.Decline(bob.Client.Strangers); n != 4+12 || err != nil {
		t.Errorf("declined %d, with those held: %v", n, err)
	}
}

func TestADamagedMatchHoldsUpNoMailbox(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
	mover, other := runnertest.OnTurn(id, alice, bob)
	mover.Turn(id)
	path := filepath.Join(other.Store.MatchDir(), id.String()+".match")
	whole, err := os.ReadFile(path)
	other.Check(errors.Join(err, os.WriteFile(path, whole[:len(whole)/2], 0o600)))
	if reading, _ := drop(t, other, mover.Outgoing()...); !store.IsMatchDamage(reading.Err()) {
		t.Errorf("told %v", reading.Err())
	}
	if reading, messages := drop(t, other); messages > 0 || !store.IsMatchDamage(reading.Err()) || fault.Retryable(reading.Err()) {
		t.Errorf("%d messages are read again: %v", messages, reading.Err())
	}
	other.Check(os.WriteFile(path, whole, 0o600))
	if drop(t, other); !other.View(id).State.MyTurn() {
		t.Error("the move is lost")
	}
}

type sendFunc func(*email.Message)

func (f sendFunc) Send(_ context.Context, m *email.Message) error {
	f(m)
	return nil
}

func TestTwoProcessesSendEachLetterOnce(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
	mover, _ := runnertest.OnTurn(id, alice, bob)
	mover.Turn(id)
	sent := 0
	second := runner.New(mover.Config, sendFunc(func(*email.Message) { t.Error("both processes send") }),
		runner.ThisMachine())
	mover.Sender = sendFunc(func(*email.Message) {
		sent++
		if sent == 1 { // meanwhile the other one writes a letter too, and finds the outbox taken
			_, err := second.Act(mover.View(id), table.Action{Verb: table.GetResend})
			mover.Check(errors.Join(err, second.Round(t.Context()).Err))
		}
	})
	if mover.Outgoing(); sent != 2 || mover.View(id).Unsent > 0 {
		t.Errorf("%d letters went", sent)
	}
}

func TestAWaitForTheLockIsTold(t *testing.T) {
	alice, told := runnertest.New(t, "Alice", 1), make(chan string, 1)
	machine := runner.ThisMachine()
	machine.Waiting = func(lockFile string) { told <- lockFile }
	var wg sync.WaitGroup
	alice.Check(alice.Store.Lock(func() error {
		wg.Go(func() { _, _ = runner.New(alice.Config, alice, machine).Client.Identity() })
		if got := <-told; filepath.Base(got) != "lock" {
			t.Errorf("told of %s", got)
		}
		return nil
	}))
	wg.Wait()
}
