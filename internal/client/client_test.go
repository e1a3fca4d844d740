package client_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// finish ends a money game by the mover's concession.
func finish(id packet.ID, a, b *runnertest.Player) (winner *runnertest.Player) {
	loser, winner := runnertest.OnTurn(id, a, b)
	loser.Do(id, "concede backgammon")
	runnertest.Settle(a, b)
	return winner
}

func TestAutoAccept(t *testing.T) {
	quick, strict, permanent := runnertest.Terms(0, packet.Coin), runnertest.Terms(0,
		packet.Strict), runnertest.Terms(0, packet.Coin)
	permanent.Permanent = true
	for name, c := range map[string]struct {
		setting     config.AutoAccept
		before, now packet.Terms
		inviter     string // a new identity, if not the Alice of before
		to          string
		accepted    bool
		warning     string
	}{
		"known":               {config.AcceptKnown, quick, strict, "", "bob", true, ""},
		"never":               {config.AcceptNever, quick, quick, "", "bob", false, ""},
		"stranger":            {config.AcceptKnown, quick, quick, "Eve", "bob", false, ""},
		"stranger, always":    {config.AcceptAlways, quick, quick, "Eve", "bob@example.org", true, ""},
		"new key":             {config.AcceptAlways, quick, quick, "Alice", "bob@example.org", false, "new key"},
		"for someone else":    {config.AcceptAlways, quick, quick, "Eve", "carol@example.org", false, "not your address"},
		"new series":          {config.AcceptAlways, quick, permanent, "", "bob", false, ""},
		"quick after strict":  {config.AcceptAlways, strict, quick, "", "bob", false, ""},
		"strict after strict": {config.AcceptKnown, strict, strict, "", "bob", true, ""},
	} {
		alice, bob, old := runnertest.Pair(t, 1, c.before)
		finish(old, alice, bob)
		if bob.Config.AutoAccept = c.setting; c.inviter != "" {
			alice = runnertest.New(t, c.inviter, 9)
		}
		id, err := alice.Start(c.to, client.Challenge{Terms: c.now})
		alice.Check(err)
		bob.Read(alice.Outgoing()...)
		v, mailed := bob.View(id), len(bob.Outgoing()) > 0
		if (v.State != table.Invited) != c.accepted || mailed != c.accepted ||
			!strings.Contains(tell.Warning(v), c.warning) {
			t.Errorf("%s: state %s, mailed %v, warning %q", name, v.State, mailed, tell.Warning(v))
		}
	}
}

func TestAStrangerGetsOneAcceptanceAndNoTimeouts(t *testing.T) {
	eve, bob := runnertest.New(t, "Eve", 1), runnertest.New(t, "Bob", 1)
	bob.Config.AutoAccept = config.AcceptAlways
	for range 3 {
		eve.Invite(bob, runnertest.Terms(0, packet.Coin))
	}
	bob.Read(eve.Outgoing()...)
	first := bob.Outgoing()
	bob.Time = bob.Time.Add(30 * config.Day)
	if later := bob.Outgoing(); len(first) != 1 || len(later) != 0 {
		t.Errorf("%d mails, then %d", len(first), len(later))
	}
}

func TestAcceptingANewKeyPinsIt(t *testing.T) {
	_, bob, _ := runnertest.Pair(t, 1, runnertest.Terms(0, packet.Coin))
	alice := runnertest.New(t, "Alice", 9)
	id := alice.Invite(bob, runnertest.Terms(0, packet.Coin))
	runnertest.Settle(alice, bob)
	key := bob.Do(id, "accept").Opponent.Key
	people, err := bob.Store.People()
	if err != nil || len(people.All()) != 1 || people.ByAlias("alice").Key != key {
		t.Errorf("%+v, %v", people.All(), err)
	}
}

func TestTimeoutHealsALostMove(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
	mover, other := runnertest.OnTurn(id, alice, bob)
	mover.Turn(id)
	mover.Outgoing()
	for day, want := range []int{0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0} {
		mover.Time = mover.Time.Add(config.Day)
		if got := len(mover.Outgoing()) + len(mover.Outgoing()); got != want {
			t.Fatalf("day %d: %d mails", day+1, got)
		}
	}
	mover.Time = mover.Time.Add(config.Day)
	if runnertest.Settle(alice, bob); !other.View(id).State.MyTurn() {
		t.Error("the move never arrived")
	}
	other.Config.Timeout = 0
	other.Turn(id)
	other.Outgoing()
	if other.Time = other.Time.Add(99 * config.Day); len(other.Outgoing()) > 0 {
		t.Error("timeout=0 still resends")
	}
}

func TestPermanentSeriesGoesOnUntilStopped(t *testing.T) {
	series := runnertest.Terms(0, packet.Coin)
	series.Permanent = true
	for _, winnerStops := range []bool{true, false} {
		alice, bob, id := runnertest.Pair(t, 1, series)
		alice.Config.AutoAccept, bob.Config.AutoAccept = config.AcceptNever, config.AcceptNever
		finish(id, alice, bob)
		id = id.Next()
		stopper, other := runnertest.OnTurn(id, alice, bob)
		if stopper.View(id).State != table.ToMove {
			t.Fatal("the second match has not begun")
		}
		if winnerStops {
			stopper = other
		}
		stopper.Do(id, "stop")
		finish(id, alice, bob)
		for _, p := range []*runnertest.Player{alice, bob} {
			if list, _ := p.List(); list[0].State != table.Over {
				t.Errorf("%s still has a match that is %s", p.Config.MyName, list[0].State)
			}
		}
	}
}

func TestRemoteStartStartsOneMatch(t *testing.T) {
	alice, bob, eve := runnertest.New(t, "Alice", 1), runnertest.New(t, "Bob", 1), runnertest.New(t, "Eve", 1)
	id, err := eve.Client.RemoteStart("alice@example.org", "bob@example.org",
		client.Challenge{Terms: runnertest.Terms(7, packet.Strict), Colors: "gb"})
	eve.Check(err)
	order := eve.Outgoing()
	if alice.Read(order...); len(alice.Outgoing()) > 0 || !strings.Contains(tell.Status(alice.View(id)), "asks you to invite bob") {
		t.Fatal(tell.Status(alice.View(id)))
	}
	alice.Do(id, "accept")
	runnertest.Settle(alice, bob)
	bob.Do(id, "accept")
	alice.Read(order...)
	runnertest.Settle(alice, bob, eve)
	mine, _ := alice.List()
	hosts, _ := eve.List()
	if v := bob.View(id); v.Terms.Length != 7 || v.Colors != "bg" || len(mine) != 1 || len(hosts) != 0 {
		t.Errorf("%+v %s; %d matches; the host has %d", v.Terms, v.Colors, len(mine), len(hosts))
	}
}

func TestDeletedMatchStaysDeletedAndKeepsItsScore(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(5, packet.Coin))
	loser, winner := runnertest.OnTurn(id, alice, bob)
	old := loser.Do(id, "concede backgammon").Log
	loser.Do(id, "delete")
	loser.Outgoing() // lost, so the tombstone must answer
	winner.Do(id, "getresend")
	runnertest.Settle(alice, bob)
	loser.Client.Receive(old)
	list, _ := loser.List()
	scores, _ := loser.Scores()
	want := match.Tally{Games: [2]int{0, 2}, Points: [2]int{0, 6}, Backgammons: [2]int{0, 2}, Matches: [2]int{0, 1}}
	if v := winner.View(id); !v.Abandoned || v.Score != [2]int{6, 0} || len(list) != 0 || scores[0].Tally != want {
		t.Errorf("abandoned %v at %v; list %v; scores %+v", v.Abandoned, v.Score, list, scores)
	}
}

func TestKeepOldArchivesButStillAnswers(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(0, packet.Coin))
	loser, winner := runnertest.OnTurn(id, alice, bob)
	loser.Do(id, "concede backgammon")
	loser.Outgoing()
	for _, want := range []int{1, 0} {
		loser.Time = loser.Time.Add(4 * config.Day)
		loser.Outgoing()
		if current, _ := loser.Store.Current(); len(current) != want {
			t.Fatalf("%d current matches, want %d", len(current), want)
		}
	}
	winner.Time = loser.Time
	if runnertest.Settle(alice, bob); winner.View(id).Score != [2]int{3, 0} {
		t.Error("the archived match did not answer")
	}
}

func TestAutoRollAndAutoMove(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 5, runnertest.Terms(1, packet.Coin))
	alice.Config.AutoMove, bob.Config.AutoRoll = config.MoveSend, false
	runnertest.PlayTurns(id, 2, alice, bob)
	unseen := 0
	for a := alice.View(id); a.State != table.Over; a = alice.View(id) {
		if a.State == table.ToRoll || a.State == table.ToMove && len(a.Plays()) < 2 ||
			bob.View(id).State == table.ToMove && len(a.Log) > 3 {
			t.Fatalf("Alice is at %s with %d plays, Bob at %s", a.State, len(a.Plays()), bob.View(id).State)
		}
		unseen = max(unseen, a.News)
		runnertest.PlayTurns(id, 1, alice, bob)
	}
	if unseen < 3 {
		t.Error("turns that were played for Alice are not news to her")
	}
}

func TestAutoDoubleIsTheLesserLimit(t *testing.T) {
	basetest.Long(t)
	cubes := map[int]bool{}
	for seed := range byte(40) {
		alice, bob := runnertest.New(t, "Alice", seed), runnertest.New(t, "Bob", seed)
		alice.Config.AutoDouble, bob.Config.AutoDouble = 4, 1
		id := alice.Invite(bob, runnertest.Terms(0, packet.Coin))
		runnertest.Settle(alice, bob)
		bob.Do(id, "accept")
		runnertest.Settle(alice, bob)
		cubes[alice.View(id).Match.Cube] = true
	}
	if len(cubes) != 2 || !cubes[1] || !cubes[2] {
		t.Errorf("cubes %v", cubes)
	}
}

func BenchmarkList(b *testing.B) {
	for _, size := range [][2]int{{1000, 0}, {10000, 0}, {1000, 10000}} {
		b.Run(fmt.Sprintf("current=%d/finished=%d", size[0], size[1]), func(b *testing.B) {
			alice, bob, id := runnertest.Pair(b, 1, runnertest.Terms(7, packet.Coin))
			runnertest.PlayTurns(id, 30, alice, bob)
			m, err := alice.Store.Load(id)
			alice.Check(err)
			alice.Check(os.Remove(alice.Store.Dir() + "/matches/" + id.String() + ".match"))
			for i := range size[0] + size[1] {
				m.ID, m.Changed = m.ID.Next(), alice.Time.Add(-time.Duration(i)*time.Second)
				if alice.Check(alice.Store.Save(m)); i >= size[0] {
					alice.Check(alice.Store.Archive(m.ID))
				}
			}
			for b.Loop() {
				if list, err := alice.List(); len(list) != size[0] {
					b.Fatal(len(list), err)
				}
			}
		})
	}
}

func TestAStrangerCannotMakeUsSendMail(t *testing.T) {
	eve, bob := runnertest.New(t, "Eve", 1), runnertest.New(t, "Bob", 1)
	invite := eve.View(eve.Invite(bob, runnertest.Terms(0, packet.Coin))).Log[0]
	identity, _ := eve.Client.Identity()
	ahead := invite.Fields
	ahead.Seq = 2
	early, err := packet.Sign(ahead, identity.Signing)
	eve.Check(err)
	for _, batch := range [][]*packet.Packet{{early}, {invite, early}, {early}} {
		bob.Client.Receive(batch)
		if bob.Time = bob.Time.Add(8 * config.Day); len(bob.Outgoing()) > 0 {
			t.Fatal("mail went out without consent")
		}
	}
}

func TestQuittingAtTheOpeningRollEndsAutoAccept(t *testing.T) {
	alice, bob, first := runnertest.Pair(t, 1, runnertest.Terms(0, packet.Coin))
	runnertest.PlayTurns(first, 2, alice, bob)
	for _, want := range []table.State{table.Waiting, table.Invited} {
		bob.Time = bob.Time.Add(time.Hour)
		id := alice.Invite(bob, runnertest.Terms(0, packet.Coin))
		if bob.Read(alice.Outgoing()...); bob.View(id).State != want {
			t.Fatalf("state %s, want %s", bob.View(id).State, want)
		}
		alice.Do(id, "delete")
		runnertest.Settle(alice, bob)
	}
}

func TestAWithdrawalAfterTheAcceptanceIsRemembered(t *testing.T) {
	alice, bob := runnertest.New(t, "Alice", 1), runnertest.New(t, "Bob", 1)
	terms := runnertest.Terms(5, packet.Coin)
	first := alice.Invite(bob, terms)
	runnertest.Settle(alice, bob)
	if bob.Do(first, "accept"); tell.Warning(bob.View(first)) != "" {
		t.Error("there is a warning already")
	}
	alice.Do(first, "delete")
	runnertest.Settle(alice, bob)
	bob.Do(first, "delete")
	next := alice.Invite(bob, terms)
	runnertest.Settle(alice, bob)
	v := bob.View(next)
	if v.State != table.Invited || !strings.Contains(tell.Warning(v), "has withdrawn 1 invitation") {
		t.Errorf("the next invitation is at %s, with the warning %q", v.State, tell.Warning(v))
	}
}

func TestLeavingIsAForfeitAndEndsAutoAccept(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(5, packet.Coin))
	runnertest.PlayTurns(id, 3, alice, bob)
	alice.Do(id, "delete")
	runnertest.Settle(alice, bob)
	bob.Do(id, "delete") // tidying up is no forfeit
	for p, want := range map[*runnertest.Player][2]int{alice: {0, 1}, bob: {1, 0}} {
		if scores, _ := p.Scores(); scores[0].Forfeits != want || scores[0].Matches != want {
			t.Errorf("%s has %+v", p.Config.MyName, scores)
		}
	}
	toBob, toAlice := alice.Invite(bob, runnertest.Terms(0, packet.Coin)), bob.Invite(alice,
		runnertest.Terms(0, packet.Coin))
	runnertest.Settle(alice, bob)
	if bob.View(toBob).State != table.Invited || alice.View(toAlice).State == table.Invited {
		t.Errorf("Bob is at %s, and Alice at %s", bob.View(toBob).State, alice.View(toAlice).State)
	}
	bob.Do(toBob, "decline")
	if scores, _ := bob.Scores(); scores[0].Forfeits != [2]int{1, 0} {
		t.Errorf("declining made it %v", scores[0].Forfeits)
	}
}

func TestAWithdrawnInvitationIsNoForfeit(t *testing.T) {
	alice, bob := runnertest.New(t, "Alice", 1), runnertest.New(t, "Bob", 1)
	id := alice.Invite(bob, runnertest.Terms(0, packet.Coin))
	runnertest.Settle(alice, bob)
	bob.Do(id, "accept")
	alice.Do(id, "delete")
	runnertest.Settle(alice, bob)
	for range 2 {
		if scores, _ := bob.Scores(); scores[0].Forfeits != [2]int{} {
			t.Errorf("forfeits %v", scores[0].Forfeits)
		}
		if list, _ := bob.List(); len(list) > 0 {
			bob.Do(id, "delete")
		}
	}
}

func TestNoPacketTurnsADeletedMatchRound(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(0, packet.Coin))
	winner := finish(id, alice, bob)
	loser := map[*runnertest.Player]*runnertest.Player{alice: bob, bob: alice}[winner]
	wrongSide := winner.View(id).Log[winner.View(id).Seat()].Fields
	winner.Do(id, "delete")
	forged, err := loser.Client.Sign(wrongSide)
	loser.Check(err)
	request, err := loser.Client.Sign(packet.Fields{Kind: packet.Request, Match: id})
	loser.Check(err)
	winner.Client.Receive([]*packet.Packet{forged, request})
	if scores, _ := winner.Scores(); scores[0].Games != [2]int{1, 0} {
		t.Errorf("the winner has %v games", scores[0].Games)
	}
}

func TestAnInvitationOnTheOldTermsIsDeclined(t *testing.T) {
	alice, bob, _ := runnertest.Pair(t, 1, runnertest.Terms(0, packet.Coin))
	eve := runnertest.New(t, "Eve", 1)
	for i, c := range []struct {
		from  *runnertest.Player
		mails int
	}{{alice, 1}, {alice, 1}, {eve, 0}} {
		id := c.from.Invite(bob, runnertest.Terms(3, packet.Peekable))
		bob.Read(c.from.Outgoing()...)
		sent := bob.Outgoing()
		if len(sent) != c.mails || bob.View(id).Abandoned != (c.mails > 0) {
			t.Fatalf("invitation %d: %d mails, and the state %s", i, len(sent), bob.View(id).State)
		}
		c.from.Read(sent...)
		if v := c.from.View(id); c.mails > 0 && (!v.Abandoned || !strings.Contains(v.Received.Text, "upgrade")) {
			t.Errorf("invitation %d: its sender is told %q", i, v.Received.Text)
		}
	}
}

func TestNothingShowsThatARollIsHeldBack(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 2, runnertest.Terms(25, packet.Coin))
	faces := map[bool]string{}
	for len(faces) < 2 {
		mover, other := runnertest.OnTurn(id, alice, bob)
		mover.Turn(id)
		mail := mover.Outgoing()
		other.Read(mail...)
		m, err := other.Store.Load(id)
		other.Check(err)
		if v := other.View(id); v.State == table.ToRoll && v.Score == [2]int{} {
			faces[m.MustAsk()] = fmt.Sprint(tell.Status(v), v.Actions, v.Waived,
				v.Match.Roll, mail[0].Subject, len(mail))
		}
		runnertest.Settle(alice, bob)
	}
	if faces[true] != faces[false] {
		t.Errorf("held back: %s\notherwise: %s", faces[true], faces[false])
	}
}

func TestAPlayerIsWhiteOrWhatTheyHaveChosen(t *testing.T) {
	for _, c := range []struct{ offered, own, want packet.Colors }{{"rw", "wr", "wr"}, {"wr", "wr", "wr"}, {"gy", "bo", "bo"}} {
		alice, bob := runnertest.New(t, "Alice", 1), runnertest.New(t, "Bob", 1)
		bob.Config.Colors = c.own
		id, err := alice.Start("bob@example.org", client.Challenge{Terms: runnertest.Terms(1, packet.Coin), Colors: c.offered})
		alice.Check(err)
		if runnertest.Settle(alice, bob); bob.View(id).Colors != c.want {
			t.Errorf("%+v: Bob has %s", c, bob.View(id).Colors)
		}
	}
}
