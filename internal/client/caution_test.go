package client_test

import (
	"testing"

	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

func TestAnAddressThatOnlyLooksKnownIsWarnedOf(t *testing.T) {
	alice, _, _ := runnertest.Pair(t, 1, runnertest.Terms(1, packet.Coin))
	alice.Config.AutoAccept = config.AcceptAlways
	for address, want := range map[plain.Address]table.Caution{
		"b\u043eb@example.org": table.LookAlike, "bob@ex\u03b1mple.org": table.LookAlike,
		"böb@example.org": table.LookAlike, "rob@example.org": table.NoCaution,
	} {
		other := runnertest.New(t, string(address), 1)
		other.Config.MyAddress = address
		id := other.Invite(alice, runnertest.Terms(1, packet.Coin))
		alice.Read(other.Outgoing()...)
		if v := alice.View(id); v.Caution != want || (v.State == table.Invited) != (want == table.LookAlike) {
			t.Errorf("%s: caution %d, state %s", address, v.Caution, v.State)
		}
	}
}

func TestAMoveMadeUnderAFastClockStillTimesOut(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(1, packet.Coin))
	mover, _ := runnertest.OnTurn(id, alice, bob)
	today := mover.Time
	mover.Time = today.AddDate(1, 0, 0)
	mover.Turn(id)
	mover.Outgoing() // and lost
	mover.Time = today.Add(mover.Config.Timeout)
	if sent := mover.Outgoing(); len(sent) != 1 {
		t.Errorf("%d mails", len(sent))
	}
}
