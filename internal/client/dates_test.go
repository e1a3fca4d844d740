package client_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/config"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// deliver puts mail into a player's Maildir at some time, as their mail server would.
func deliver(p *runnertest.Player, at time.Time, mails ...*email.Message) {
	dir := filepath.Join(p.Home, "Maildir")
	p.Config.MailFiles = []string{dir}
	p.Check(os.MkdirAll(filepath.Join(dir, "cur"), 0o700))
	for _, m := range mails {
		raw, err := m.Bytes()
		p.Check(err)
		const forged = "Received: by the sender's own; Mon, 1 Jan 2001 00:00:00 +0000\r\n"
		header := "Received: by mx.example.org;\r\n\t" + at.Format(time.RFC1123Z) + "\r\n" + forged
		name := fmt.Sprintf("%x", sha256.Sum256(raw))
		p.Check(os.WriteFile(filepath.Join(dir, "cur", name), append([]byte(header), raw...), 0o600))
	}
}

func fetch(p *runnertest.Player) runner.Reading { return p.Runner.Read(p.Inbox.UsualSources(), nil) }

// claimNow signs a claim without waiting, as a changed program could.
func claimNow(p *runnertest.Player, id packet.ID, prev packet.Hash, dated time.Time) string {
	claim, err := p.Client.Sign(packet.Fields{Kind: packet.Claim, Match: id, Prev: prev, Time: dated})
	p.Check(err)
	return packet.Armor(claim)
}

func TestAClockThatIsPutBackWinsNothing(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 3, runnertest.Terms(5, packet.Strict))
	cheat, victim := runnertest.OnTurn(id, alice, bob)
	for !slices.Contains(cheat.View(id).Actions, table.Double) {
		runnertest.PlayTurns(id, 1, alice, bob)
	}
	now := victim.Time
	cheat.Time = now.Add(-31 * config.Day)
	cheat.Do(id, "roll")
	runnertest.Settle(cheat, victim) // the grant has the date of the roll
	cheat.Turn(id)
	runnertest.Settle(cheat, victim)
	wait(cheat, 31)
	cheat.Do(id, "claim")
	if err := victim.Read(cheat.Outgoing()...).Err(); err == nil || !victim.View(id).State.MyTurn() {
		t.Errorf("the claim gives %v, and %+v", err, victim.View(id).Result)
	}
}

func TestTheMailboxSaysWhenATurnCame(t *testing.T) {
	for _, c := range []struct {
		daysLate int // the turn was kept back
		runs     bool
		stands   bool
	}{{0, false, true}, {0, true, true}, {20, false, false}, {30, false, false}} {
		waiter, mover, id, turn := silent(t)
		deliver(mover, waiter.Time.AddDate(0, 0, c.daysLate), turn...)
		wait(waiter, exchange.ClaimDays)
		if c.runs { // without reading its mail
			wait(mover, exchange.ClaimDays)
		}
		waiter.Do(id, "claim")
		deliver(mover, waiter.Time, waiter.Outgoing()...)
		mover.Time = waiter.Time.Add(90 * config.Day)
		fetch(mover)
		if got := mover.View(id).Claimed; got != c.stands {
			t.Errorf("%+v: the claim stands: %v", c, got)
		}
	}
}

func TestABackdatedMoveLiftsAClaimOnlyIfItComesInTime(t *testing.T) {
	for _, c := range []struct {
		days    int
		stamped bool
		stands  bool
	}{{1, true, false}, {8, true, true}, {1, false, false}, {8, false, true}} {
		waiter, cheat, id, turn := silent(t)
		cheat.Read(turn...)
		wait(waiter, exchange.ClaimDays)
		waiter.Do(id, "claim")
		waiter.Outgoing()
		cheat.Turn(id)
		if c.stamped {
			deliver(waiter, waiter.Time.AddDate(0, 0, c.days), cheat.Outgoing()...)
			waiter.Time = waiter.Time.Add(90 * config.Day)
			fetch(waiter)
		} else {
			wait(waiter, c.days)
			waiter.Read(cheat.Outgoing()...)
		}
		v := waiter.View(id)
		log, err := v.Record().SignedLog()
		if err == nil {
			_, err = exchange.Audit(log)
		}
		if v.Claimed != c.stands || err != nil {
			t.Errorf("%+v: the claim stands: %v; the audit gives %v", c, v.Claimed, err)
		}
	}
}

func TestABackdatedClaimDoesNotBeatAMove(t *testing.T) {
	for _, days := range []int{3, 35} {
		cheat, mover, id, turn := silent(t)
		mover.Read(turn...)
		head := cheat.View(id).Head()
		wait(mover, days)
		mover.Turn(id)
		claim := claimNow(cheat, id, head, mover.Time.Add(-time.Hour))
		wait(mover, 40)
		if mover.ReadRaw(claim); mover.View(id).Claimed {
			t.Errorf("the claim beats a move after %d days", days)
		}
	}
}

func TestBothSidesPlayOnIfTheTurnWasLongInTheMail(t *testing.T) {
	waiter, mover, id, turn := silent(t)
	wait(mover, 5)
	mover.Read(turn...)
	for round, stands := range []bool{false, true} {
		wait(waiter, exchange.ClaimDays)
		waiter.Do(id, "claim")
		claim := waiter.Outgoing()
		mover.Time = waiter.Time
		mover.Read(claim...)
		runnertest.Settle(waiter, mover)
		waiter.Read(claim...) // as from the folder of sent mail
		if ours, theirs := waiter.View(id), mover.View(id); ours.Claimed != stands || theirs.Claimed != stands {
			t.Fatalf("claim %d: the claimer has %+v, and the other %+v", round+1, ours.Result, theirs.Result)
		}
	}
}

func TestNoClaimWhileAMailboxCannotBeRead(t *testing.T) {
	waiter, _, id, _ := silent(t)
	wait(waiter, exchange.ClaimDays)
	waiter.Config.MailFiles, waiter.Config.DelMail = []string{filepath.Join(waiter.Home, "Maildir")}, true
	for _, want := range []string{"is missing", "has not been read"} {
		_, err := waiter.Act(waiter.View(id), table.Action{Verb: table.Claim})
		if err == nil || !strings.Contains(err.Error(), "Maildir "+want) {
			t.Fatalf("a claim gives %v, want %q", err, want)
		}
		deliver(waiter, waiter.Time)
	}
	fetch(waiter)
	waiter.Do(id, "claim")
}

func TestAMailFileThatLDBHasDeletedIsNotMissed(t *testing.T) {
	waiter, mover, id, turn := silent(t)
	mover.Read(turn...)
	mover.Turn(id)
	raw, err := mover.Outgoing()[0].Bytes()
	mover.Check(err)
	spool := filepath.Join(waiter.Home, "spool")
	waiter.Check(os.WriteFile(spool, raw, 0o600))
	waiter.Config.MailFiles, waiter.Config.DelMail = []string{spool}, true
	fetch(waiter)
	if _, err := os.Stat(spool); err == nil || waiter.Inbox.Unread() != nil {
		t.Errorf("the file gives %v, and the inbox %v", err, waiter.Inbox.Unread())
	}
}

func TestAClaimStandsIfBothOurDaysAndTheTimeToObjectAreUp(t *testing.T) {
	for away, stands := range map[int]bool{0: false, 8: true} {
		waiter, mover, id, turn := silent(t)
		deliver(mover, waiter.Time.Add(3*config.Day), turn...)
		wait(waiter, exchange.ClaimDays)
		waiter.Do(id, "claim")
		deliver(mover, waiter.Time, waiter.Outgoing()...)
		wait(waiter, away)
		mover.Time = waiter.Time
		fetch(mover)
		runnertest.Settle(waiter, mover)
		if ours, theirs := waiter.View(id), mover.View(id); ours.Claimed != stands || theirs.Claimed != stands {
			t.Errorf("after %d days the claimer has %+v, and the other %+v", away, ours.Result, theirs.Result)
		}
	}
}

func TestWhoeverWasLateCannotClaimInTurn(t *testing.T) {
	waiter, late, id, turn := silent(t)
	late.Read(turn...)
	wait(waiter, exchange.ClaimDays)
	waiter.Do(id, "claim")
	claim := waiter.Outgoing()
	wait(waiter, 10)
	late.Time = waiter.Time
	late.Turn(id)
	waiter.Read(wait(late, 2)...)
	late.Read(claim...)
	runnertest.Settle(waiter, late)
	wait(late, 2*exchange.ClaimDays)
	mustRefuseClaim(t, late, id, "claimed it first")
}
