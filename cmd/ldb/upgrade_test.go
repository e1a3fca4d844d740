package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// midmatch holds stores of format 2, and the last mails to their guests, all in the middle of play.
const midmatch = "../../testdata/midmatch-2"

func restore(t *testing.T, dataDir, sample string) {
	t.Helper()
	if err := os.RemoveAll(dataDir); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dataDir, os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
}

// restored returns a player whose store is a copy of a sample.
func restored(t *testing.T, name, sample string) *runnertest.Player {
	p := runnertest.New(t, name, 7)
	restore(t, p.Config.DataDir, filepath.Join(sample, strings.ToLower(name)))
	return p
}

// oldMails returns what someone was sent before the upgrade: from, to and subject, a line each, and the text.
func oldMails(t *testing.T, name string) (mails []*email.Message) {
	paths, _ := filepath.Glob(filepath.Join(midmatch, "mail", strings.ToLower(name)+"*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		part := strings.SplitN(string(data), "\n", 4)
		from, to := plain.Address(part[0]), plain.Address(part[1])
		mails = append(mails, &email.Message{From: from, To: to, Subject: part[2], Text: part[3]})
	}
	return mails
}

// list tells how each of a player's matches stands, by its short id.
func list(p *runnertest.Player) map[string]string {
	all, err := p.Store.All()
	p.Check(err)
	rows := map[string]string{}
	for i := range all {
		s := &all[i]
		row := []string{s.Opponent.Called(), tell.Score(s), tell.Standing(s), tell.MailStanding(s, p.Time)}
		rows[s.ID.Short()] = strings.TrimSuffix(strings.Join(row, ", "), ", ")
	}
	return rows
}

func mustList(t *testing.T, p *runnertest.Player, want map[string]string) {
	t.Helper()
	got := list(p)
	for id := range want {
		if got[id] != want[id] {
			t.Errorf("%s lists %s as %q, not %q", p.Config.MyName, id, got[id], want[id])
		}
	}
}

// playOut has two players finish all their matches, with guests who give the first answer that a mail offers.
func playOut(alice, bob *runnertest.Player, toGuests []*email.Message) {
	for busy := true; busy; {
		busy = len(toGuests) > 0
		for _, m := range toGuests {
			if answers := runnertest.Answers(m.Subject, m.Text); len(answers) > 0 {
				guest := runnertest.Guest{Address: m.To}
				alice.Check(alice.ReadRaw(guest.Reply(m, answers[0])).Err())
			}
		}
		toGuests = nil
		for _, pair := range [][2]*runnertest.Player{{alice, bob}, {bob, alice}} {
			p, other := pair[0], pair[1]
			matches, err := p.List()
			p.Check(err)
			for _, s := range matches {
				busy = s.State.MyTurn() && p.Turn(s.ID) || busy
			}
			for _, m := range p.Outgoing() {
				busy = true
				if m.To == other.Config.MyAddress {
					other.Check(other.Read(m).Err())
				} else {
					toGuests = append(toGuests, m)
				}
			}
		}
	}
}

// mustVerify audits each match of a player's that has a log, and wants it to be over.
func mustVerify(t *testing.T, p *runnertest.Player) {
	t.Helper()
	matches, err := p.List()
	p.Check(err)
	for _, s := range matches {
		log, err := p.View(s.ID).Record().SignedLog()
		if err == nil {
			_, err = exchange.Audit(log)
		}
		if err != nil || s.State != table.Over {
			t.Errorf("%s's match %s is at %s: %v", p.Config.MyName, s.ID.Short(), s.State, err)
		}
	}
}

func selected(p *runnertest.Player, name string) packet.ID {
	id, err := p.Select(name)
	p.Check(err)
	return id
}

func TestStoresOfFormat1ArePlayedToTheirEnd(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	alice, bob := restored(t, "Alice", "../../testdata/format-1"), restored(t, "Bob", "../../testdata/format-1")
	missed, err := os.ReadFile("../../testdata/format-1/to-bob.mbox")
	bob.Check(err)
	bob.Check(bob.ReadRaw(string(missed)).Err())
	for _, p := range []*runnertest.Player{alice, bob} {
		matches, err := p.List()
		p.Check(err)
		for _, s := range matches {
			if s.Terms.Permanent {
				p.Do(s.ID, "stop")
			}
		}
	}
	playOut(alice, bob, nil)
	mustVerify(t, alice)
	mustList(t, alice, map[string]string{
		"0ded18a0": "Bob Brown, 7-4 to 7, you won",
		"5bdf1e50": "Bob Brown, 0-1 money, you lost",
		"fd5f291d": "Bob Brown, 0-0 to 3, they left",
	})
	mustList(t, bob, map[string]string{
		"0ded18a0": "Alice Ames, 4-7 to 7, you lost",
		"5bdf1e50": "Alice Ames, 1-0 money, you won",
		"fd5f291d": "Alice Ames, 0-0 to 3, you left",
	})
}

func TestStoresOfFormat2ArePlayedToTheirEnd(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	alice, bob := restored(t, "Alice", midmatch), restored(t, "Bob", midmatch)
	mustList(t, alice, map[string]string{
		"1301907d": "Gus, 0-0 to 3, their turn, orders on",
		"463b7f78": "Bob, 0-0 to 3, their turn, unsent",
		"4c8589f5": "Computer, 0-0 to 1, your move",
		"747828cd": "Kim, 0-0 to 1, they left",
		"c49dba31": "Bob, 0-0 to 1, your move",
		"dafef469": "Jo, 0-0 to 1, you left",
		"dc90f610": "Hal, 0-0 to 1, their turn, odd reply",
		"ea1ed78c": "ida@example.org, 0-0 to 1, invitation out",
	})
	mustList(t, bob, map[string]string{
		"463b7f78": "Alice, 0-0 to 3, their turn, new message",
		"c49dba31": "Alice, 0-0 to 1, their turn",
	})
	orders, fork := bob.View(selected(bob, "463b7f78")), alice.View(selected(alice, "c49dba31"))
	if len(orders.Orders.List()) != 2 || len(orders.Remarks) != 2 || len(fork.Rivals) != 1 {
		t.Errorf("orders %v, remarks %v, rivals %v", orders.Orders, orders.Remarks, fork.Rivals)
	}
	if _, err := alice.Start("kim@example.org", alice.NewChallenge()); err == nil {
		t.Error("a guest's stop is forgotten")
	}
	jo := runnertest.Guest{Address: "jo@example.org"}
	alice.Check(alice.ReadRaw(jo.Reply(oldMails(t, "Jo")[0], "board")).Err())
	if sent := alice.Outgoing(); len(sent) != 2 || !slices.ContainsFunc(sent, func(m *email.Message) bool {
		return m.To == jo.Address && strings.Contains(m.Text, "You won by forfeit")
	}) {
		t.Errorf("the unsent move and the answer about a deleted match come as %d mails", len(sent))
	}
	alice.Do(orders.ID, "resend")
	alice.Do(selected(alice, "hal"), "allow")
	playOut(alice, bob, slices.Concat(oldMails(t, "Gus"), oldMails(t, "Ida")))
	mustVerify(t, alice)
	mustVerify(t, bob)
	mustList(t, alice, map[string]string{
		"1301907d": "Gus, 3-0 to 3, you won",
		"463b7f78": "Bob, 1-3 to 3, you lost, new message",
		"747828cd": "Kim, 0-0 to 1, they left",
		"c49dba31": "Bob, 0-1 to 1, you lost",
		"dafef469": "Jo, 0-0 to 1, you left",
		"dc90f610": "Hal, 1-0 to 1, you won",
		"ea1ed78c": "ida@example.org, 1-0 to 1, you won",
	})
	mustList(t, bob, map[string]string{
		"463b7f78": "Alice, 3-1 to 3, you won, new message",
		"c49dba31": "Alice, 1-0 to 1, you won",
	})
}

func TestAClubOfFormat2IsPlayedToItsEnd(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	w := clubtest.New(t, 7)
	restore(t, w.Config.DataDir, filepath.Join(midmatch, "club"))
	w.Restart(runnertest.Volatile{}, w)
	for _, name := range []string{"Ann", "Cy"} {
		w.Stranger(name).LDB = restored(t, name, midmatch)
	}
	for _, name := range []string{"Ben", "Dee"} {
		w.Stranger(name).Got = oldMails(t, name)
	}
	w.PlayOut()
	w.Settle()
	s := w.State()
	if first := s.History[0].Result.Words; first != "Ben beat Ann 1-0 in Cup." {
		t.Errorf("the first result is %q", first)
	}
	for _, m := range s.History {
		if m.Result.Verdict != packet.Played {
			t.Errorf("%v: %+v", m.Players, m.Progress)
		}
	}
	if cup := s.Event("Cup"); len(s.History) != 7 || cup.Stage != book.Over {
		t.Errorf("%d matches, and a %s", len(s.History), cup.About())
	}
	mustVerify(t, w.Members[0].LDB)
	mustVerify(t, w.Members[1].LDB)
}
