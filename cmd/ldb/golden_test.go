package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ldb/internal/client"
	"ldb/internal/club/clubtest"
	"ldb/internal/config"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

var update = flag.Bool("update", false, "rewrite the golden mails")

// A transcript is mails as their readers get them.
type transcript struct{ strings.Builder }

// add writes some mails under a title, and returns them.
func (tr *transcript) add(title string, mails ...*email.Message) []*email.Message {
	for _, m := range mails {
		fmt.Fprintf(tr, "======== %s\nFrom: %s <%s>\nTo: %s\nSubject: %s\nThread: %s\nAutomatic: %t\n",
			title, m.FromName, m.From, m.To, m.Subject, m.Thread, m.Automatic)
		for _, f := range m.Files {
			fmt.Fprintf(tr, "Attached: %s\n", f.Name)
		}
		fmt.Fprintf(tr, "\n%s\n%s", m.Text, m.HTML)
	}
	return mails
}

// compare holds the transcript against its file in testdata/golden.
func (tr *transcript) compare(t *testing.T, name string) {
	t.Helper()
	path := filepath.Join("../../testdata/golden", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(tr.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	golden, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	got, want := strings.Split(tr.String()+"\n(the end)", "\n"), strings.Split(string(golden)+"\n(the end)", "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s:%d: -update accepts the change\n got %s\nwant %s", path, i+1, got[i], want[i])
		}
	}
}

func say(p *runnertest.Player, id packet.ID, words string) {
	_, err := p.Act(p.View(id), table.Action{Verb: table.Say, Comment: words})
	p.Check(err)
}

func TestGoldenMailsBetweenTwoLDBs(t *testing.T) {
	t.Parallel()
	var tr transcript
	alice, bob := runnertest.New(t, "Alice", 1), runnertest.New(t, "Bob", 1)
	carry := func(title string) {
		bob.Read(tr.add(title, alice.Outgoing()...)...)
		alice.Read(tr.add(title, bob.Outgoing()...)...)
	}
	id := alice.Invite(bob, runnertest.Terms(3, packet.Strict))
	carry("an invitation")
	bob.Do(id, "accept")
	carry("an acceptance")
	for range 3 {
		alice.Turn(id)
		bob.Turn(id)
		carry("a turn")
	}
	runnertest.Settle(alice, bob)
	mover, waiter := runnertest.OnTurn(id, alice, bob)
	say(waiter, id, "No hurry.")
	waiter.Do(id, "resend")
	carry("a message, and a resend")
	waiter.Time = waiter.Time.Add(8 * config.Day)
	carry("a timeout")
	mover.Config.CopySelf = true
	mover.Do(id, "concede")
	carry("a concession, with a copy")
	waiter.Do(id, "delete")
	carry("leaving")

	id = bob.Invite(alice, runnertest.Terms(1, packet.Coin))
	alice.Config.AutoAccept = config.AcceptNever
	carry("an invitation to someone known")
	alice.Do(id, "decline")
	carry("declining")
	_, err := alice.Client.RemoteStart("bob", "cy@example.org", alice.NewChallenge())
	alice.Check(err)
	carry("a remote start")
	tr.compare(t, "ldbs")
}

func TestGoldenMailsToAGuest(t *testing.T) {
	t.Parallel()
	var tr transcript
	var last *email.Message
	alice, gus := runnertest.New(t, "Alice", 1), runnertest.NewGuest()
	alice.TextOnly = false
	id, err := alice.Start(string(gus.Address), client.Challenge{Terms: runnertest.Terms(1, packet.Coin)})
	alice.Check(err)
	mail := func(title string) {
		for alice.View(id).State.MyTurn() {
			alice.Turn(id)
		}
		for _, last = range tr.add(title, alice.Outgoing()...) {
			alice.TextOnly = true // one invitation and one turn show the HTML
		}
	}
	says := func(words string) {
		alice.Check(alice.ReadRaw(gus.Reply(last, words)).Err())
		mail("after " + strings.ReplaceAll(words, "\n", ", "))
	}
	aPlay := func() string { return runnertest.Answers(last.Subject, last.Text)[0] }
	mail("an invitation")
	says("Who is this?")
	alice.TextOnly = false
	says("yes")
	first := last
	says(aPlay() + "\nGood luck!")
	says("24/1")
	says("help")
	last = first
	says(aPlay())
	say(alice, id, "Take your time.")
	mail("a message")
	alice.Time = alice.Time.Add(8 * config.Day)
	mail("a reminder")
	says("resign backgammon")
	says("yes")

	id, err = alice.Start(string(gus.Address), client.Challenge{Terms: runnertest.Terms(5, packet.Coin)})
	alice.Check(err)
	mail("another invitation")
	says("yes\nmanual")
	for alice.View(id).Match.CanDouble() != nil || !strings.Contains(last.Text, "roll or double") {
		says(aPlay())
	}
	says("double")
	alice.Do(id, "delete")
	tr.add("the host has left", alice.Outgoing()...)
	tr.compare(t, "guest")
}

func TestGoldenMailsOfAClub(t *testing.T) {
	t.Parallel()
	var tr transcript
	w := clubtest.New(t, 1)
	step := func(title string) {
		w.Settle()
		tr.add(title, w.Sent...)
		w.Sent = nil
	}
	ann, ben, cy := w.Player("Ann"), w.Guest("Ben"), w.Guest("Cy")
	step("joining")
	w.Write(ann, "challenge ben 3")
	w.Write(cy, "challenge ben 1")
	step("challenges")
	for range 3 {
		w.Move()
		step("a turn")
	}
	w.Wait(3 * config.Day)
	step("reminders")
	history := w.State().History
	w.Organise("award " + history[0].ID.Short() + " Ben")
	w.Organise("annul " + history[1].ID.Short())
	step("rulings")
	w.Write(ben, "status")
	w.Organise("bulletin")
	step("the status, and the bulletin")
	if ann.LDB.View(history[0].ID).State != table.Over {
		t.Error("Ann's ldb has not heard the ruling")
	}
	tr.compare(t, "club")
}
