package client_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// silent returns a match in which a turn has just been mailed, and that mail.
func silent(t *testing.T) (waiter, mover *runnertest.Player, id packet.ID, turn []*email.Message) {
	alice, bob, id := runnertest.Pair(t, 3, runnertest.Terms(5, packet.Coin))
	waiter, mover = runnertest.OnTurn(id, alice, bob)
	waiter.Turn(id)
	return waiter, mover, id, waiter.Outgoing()
}

// wait runs a player's ldb once a day, and returns its mail.
func wait(p *runnertest.Player, days int) (sent []*email.Message) {
	for range days {
		p.Time = p.Time.Add(config.Day)
		sent = append(sent, p.Outgoing()...)
	}
	return sent
}

func mustRefuseClaim(t *testing.T, p *runnertest.Player, id packet.ID, want string) {
	t.Helper()
	_, err := p.Act(p.View(id), table.Action{Verb: table.Claim})
	if err == nil || !strings.Contains(err.Error(), want) || p.View(id).MayClaim(p.Time) {
		t.Fatalf("a claim gives %v, want %q", err, want)
	}
}

func TestASilentOpponentForfeitsAfterThirtyDaysAndTheReminders(t *testing.T) {
	waiter, mover, id, turn := silent(t)
	date := waiter.Time.Add(exchange.ClaimDays * config.Day).Local().Format("2 January 2006")
	mustRefuseClaim(t, waiter, id, date)
	reminders := wait(waiter, exchange.ClaimDays-1)
	if len(reminders) != exchange.ClaimReminders || !strings.Contains(reminders[0].Text, "claim") {
		t.Fatalf("%d reminders, the first of which says:\n%s", len(reminders), reminders[0].Text)
	}
	mustRefuseClaim(t, waiter, id, date)
	wait(waiter, 1)
	if v := waiter.View(id); tell.MailStanding(&v.Summary, waiter.Time) != "you can claim" {
		t.Errorf("the list has no hint: %+v", v.Summary)
	}
	waiter.Do(id, "claim")
	mover.Time = waiter.Time // its ldb has stayed off
	mover.Check(mover.Read(slices.Concat(turn, reminders, waiter.Outgoing())...).Err())
	scores, err := waiter.Scores()
	waiter.Check(err)
	if lost := mover.View(id); lost.Left != table.Us || !lost.Claimed || scores[0].Forfeits != [2]int{1, 0} {
		t.Errorf("the silent side has %+v, and the other %+v", lost.Result, scores[0])
	}
	log, err := waiter.View(id).Record().SignedLog()
	waiter.Check(err)
	if r, err := exchange.Audit(log); err != nil || !r.Claimed() {
		t.Errorf("the log gives %v", err)
	}
}

func TestTimeAloneGivesNoClaim(t *testing.T) {
	waiter, _, id, _ := silent(t)
	waiter.Time = waiter.Time.Add(90 * config.Day)
	mustRefuseClaim(t, waiter, id, "3 reminders still to go")
	for range 5 {
		waiter.Do(id, "resend")
		waiter.Outgoing()
	}
	mustRefuseClaim(t, waiter, id, "2 reminders still to go")
}

func TestUndeliveredMailGivesNoClaim(t *testing.T) {
	waiter, _, id, _ := silent(t)
	wait(waiter, 40)
	_, err := waiter.Client.Bounced(id, waiter.View(id).Head(), "5.2.2")
	waiter.Check(err)
	mustRefuseClaim(t, waiter, id, "not delivered")
	waiter.Do(id, "resend")
	waiter.Outgoing()
	mustRefuseClaim(t, waiter, id, waiter.Time.Add(exchange.ClaimDays*config.Day).Local().Format("2 January 2006"))
}

func TestBothSidesAgreeOnAMoveThatCrossesAClaim(t *testing.T) {
	for _, c := range []struct {
		movedAfter   time.Duration
		lost, stands bool // the move's mail, and the claim
	}{{-time.Hour, false, false}, {-time.Hour, true, false}, {time.Hour, false, true}} {
		waiter, mover, id, turn := silent(t)
		mover.Read(turn...)
		wait(waiter, exchange.ClaimDays)
		mover.Time = waiter.Time.Add(c.movedAfter)
		mover.Turn(id)
		move := mover.Outgoing()
		waiter.Do(id, "claim")
		claim := waiter.Outgoing()
		if !c.lost {
			waiter.Read(move...)
		}
		mover.Read(claim...)
		runnertest.Settle(waiter, mover)
		mover.Read(claim...)
		waiter.Read(claim...)
		if ours, theirs := waiter.View(id), mover.View(id); ours.Claimed != c.stands || theirs.Claimed != c.stands ||
			ours.Head() != theirs.Head() || ours.State.MyTurn() == c.stands {
			t.Errorf("%+v: the claimer has %+v, and the mover %+v", c, ours.Summary, theirs.Summary)
		}
	}
}

func TestAClaimThatIsTooEarlyIsRejected(t *testing.T) {
	waiter, mover, id, turn := silent(t)
	mover.Read(turn...)
	for _, days := range []time.Duration{29, 31} { // by the claim's own date, and by a date that has not come
		claim, err := waiter.Client.Sign(packet.Fields{
			Kind: packet.Claim, Match: id, Prev: waiter.View(id).Head(), Time: waiter.Time.Add(days * config.Day),
		})
		waiter.Check(err)
		if err := mover.ReadRaw(packet.Armor(claim)).Err(); err == nil || mover.View(id).State == table.Over {
			t.Errorf("a claim after %d days gives %v", days, err)
		}
	}
}

func TestAClaimForATurnThatWasKeptBackIsRejected(t *testing.T) {
	cheat, honest, id, turn := silent(t)
	wait(honest, 3*exchange.ClaimDays)
	wait(cheat, 3*exchange.ClaimDays)
	cheat.Do(id, "claim")
	claim := cheat.Outgoing()
	if err := honest.Read(append(turn, claim...)...).Err(); err == nil || !honest.View(id).State.MyTurn() {
		t.Fatalf("the claim gives %v, and the state %s", err, honest.View(id).State)
	}
	honest.Time = honest.Time.Add(time.Hour)
	honest.Turn(id)
	wait(honest, 10)
	if honest.Read(claim...); honest.View(id).Claimed {
		t.Error("the claim stands when it comes again")
	}
}

func TestAskingForTheTurnRenewsTheWaitOnlyOnce(t *testing.T) {
	waiter, staller, id, _ := silent(t)
	for _, days := range []int{25, 25, 5} {
		if waiter.View(id).MayClaim(waiter.Time) {
			t.Fatal("the match can be claimed too soon")
		}
		wait(waiter, days)
		staller.Time = waiter.Time
		staller.Do(id, "getresend")
		waiter.Read(staller.Outgoing()...)
		waiter.Outgoing()
	}
	waiter.Do(id, "claim")
}

func TestAMoveThatLiftsAClaimBringsADeletedMatchBack(t *testing.T) {
	waiter, mover, id, turn := silent(t)
	mover.Read(turn...)
	wait(waiter, exchange.ClaimDays)
	mover.Time = waiter.Time
	mover.Turn(id)
	waiter.Do(id, "claim")
	waiter.Do(id, "delete")
	claim := wait(waiter, 2)
	if list, _ := waiter.List(); len(list) != 0 || tally(waiter).Matches != [2]int{1, 0} {
		t.Errorf("the list has %d matches, and the score is %+v", len(list), tally(waiter))
	}
	mover.Read(claim...)
	runnertest.Settle(waiter, mover)
	if v := waiter.View(id); !v.State.MyTurn() || v.Notice != table.ClaimLifted || tally(waiter) != (match.Tally{}) {
		t.Errorf("the claimer is at %s, with %q and %+v", v.State, v.Notice, tally(waiter))
	}
	runnertest.PlayTurns(id, 2, waiter, mover)
	if waiter.View(id).Head() != mover.View(id).Head() {
		t.Error("the logs differ")
	}
}
