package guest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/game/board"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// A trip is Alice away from her desk, in a match against Bob's ldb.
type trip struct {
	t          *testing.T
	alice, bob *runnertest.Player
	phone      *runnertest.Guest
	id         packet.ID
	got        []*email.Message
}

func onTrip(t *testing.T, phone plain.Address, dice packet.DiceMode) *trip {
	tr := &trip{t: t, phone: &runnertest.Guest{Name: "Alice", Address: phone}}
	tr.alice, tr.bob, tr.id = runnertest.Pair(t, 3, runnertest.Terms(3, dice))
	tr.alice.Config.Phone = phone
	tr.alice.MailTurns()
	tr.carry()
	return tr
}

// carry moves the mail, with Bob playing whenever he can. Alice's ldb reads what is sent to her own address.
func (tr *trip) carry() {
	for round, quiet := 0, false; !quiet; round++ {
		if round > 100 {
			tr.t.Fatal("the mail loops")
		}
		quiet = !tr.bob.Turn(tr.id)
		for _, m := range append(tr.alice.Outgoing(), tr.bob.Outgoing()...) {
			quiet = false
			if m.To == tr.phone.Address && m.FromName == "Alice" {
				tr.got = append(tr.got, m)
			}
			for _, p := range []*runnertest.Player{tr.alice, tr.bob} {
				if m.To == p.Config.MyAddress {
					p.Read(m)
					// as mail(1) sends it
					p.ReadRaw(fmt.Sprintf("From: %s\nSubject: %s\n\n%s", m.From, m.Subject, m.Text))
				}
			}
		}
	}
}

func (tr *trip) last() *email.Message { return tr.got[len(tr.got)-1] }

func (tr *trip) answer(m *email.Message) string {
	return tr.phone.Reply(m, runnertest.Answers(m.Subject, m.Text)[0])
}

func TestAMatchIsPlayedFromThePhone(t *testing.T) {
	basetest.Long(t)
	for phone, dice := range map[plain.Address]packet.DiceMode{
		"phone@example.net": packet.Strict, "alice@example.org": packet.Coin,
	} {
		t.Run(string(phone), func(t *testing.T) {
			tr := onTrip(t, phone, dice)
			for replies := 1; tr.alice.View(tr.id).State != table.Over; replies++ {
				v := tr.alice.View(tr.id)
				if shown := strings.Contains(tr.last().Text, "Your move"); shown != (v.State == table.ToMove) ||
					len(tr.got) != replies {
					t.Fatalf("mail %d for reply %d, at %s:\n%s", len(tr.got), replies, v.State, tr.last().Text)
				}
				tr.alice.Check(tr.alice.ReadRaw(tr.answer(tr.last())).Err())
				tr.carry()
			}
			if v := tr.bob.View(tr.id); v.State != table.Over || len(v.Remarks) > 0 {
				t.Errorf("Bob is at %s, and has heard %v", v.State, v.Remarks)
			}
			if text := tr.last().Text; !strings.Contains(text, "won, ") || strings.Contains(text, "secret") {
				t.Error(text)
			}
		})
	}
}

func TestTheScreenOrTheReplyStands(t *testing.T) {
	t.Run("the screen", func(t *testing.T) {
		tr := onTrip(t, "phone@example.net", packet.Coin)
		reply := tr.answer(tr.last())
		tr.alice.Turn(tr.id)
		head := tr.alice.View(tr.id).Head()
		tr.alice.ReadRaw(reply)
		sent := tr.alice.Outgoing()
		v := tr.alice.View(tr.id)
		if v.Head() != head || len(v.Remarks) > 0 ||
			!strings.Contains(sent[len(sent)-1].Text, "had been taken already") {
			t.Errorf("%v\n%s", v.Remarks, sent[len(sent)-1].Text)
		}
	})
	t.Run("the reply", func(t *testing.T) {
		tr := onTrip(t, "phone@example.net", packet.Coin)
		shown := tr.alice.View(tr.id)
		tr.alice.ReadRaw(tr.answer(tr.last()))
		_, err := tr.alice.Act(shown, table.Action{Verb: table.Concede, Stake: board.Single})
		if notice := tr.alice.View(tr.id).Notice; !errors.Is(err, client.ErrStale) ||
			!strings.Contains(notice, "by mail") {
			t.Errorf("%v, %q", err, notice)
		}
	})
}

func TestOnlyThePhonesReplyWithItsTokenCounts(t *testing.T) {
	tr := onTrip(t, "phone@example.net", packet.Coin)
	before, reply := tr.alice.View(tr.id), tr.answer(tr.last())
	tr.alice.ReadRaw(strings.ReplaceAll(reply, "phone@example.net", "bob@example.org"))
	tr.alice.ReadRaw(strings.ReplaceAll(reply, "ldb-", "xyz-"))
	if !before.Same(tr.alice.View(tr.id)) || len(tr.alice.Outgoing()) > 0 {
		t.Error("a reply has counted")
	}
}

func TestAStopFromThePhoneLosesNoMove(t *testing.T) {
	tr := onTrip(t, "phone@example.net", packet.Coin)
	had, mails := len(tr.bob.View(tr.id).Log), len(tr.got)
	tr.alice.Turn(tr.id)
	tr.alice.ReadRaw(tr.phone.Reply(tr.last(), "stop"))
	tr.carry()
	if len(tr.bob.View(tr.id).Log) <= had || len(tr.got) != mails {
		t.Errorf("%d more mails", len(tr.got)-mails)
	}
}

func TestHostAndGuestBothPlayByMail(t *testing.T) {
	tb := invite(t, 2, runnertest.Terms(1, packet.Coin))
	tb.Config.Phone = "phone@example.net"
	tb.MailTurns()
	people := map[plain.Address]*runnertest.Guest{tb.gus.Address: tb.gus, tb.Config.Phone: {Address: tb.Config.Phone}}
	for sent := []*email.Message{tb.last}; tb.View(tb.id).State != table.Over; sent = tb.Outgoing() {
		if len(sent) != 1 {
			t.Fatalf("%d mails", len(sent))
		}
		tb.gets(people[sent[0].To].Reply(sent[0], runnertest.Answers(sent[0].Subject, sent[0].Text)[0]))
	}
}

func TestTheOwnersFailedRepliesStayPrivate(t *testing.T) {
	tr := onTrip(t, "alice@example.org", packet.Coin)
	asking := tr.last()
	for _, words := range []string{"doubel", "Double next turn, roll now", "I am tempted by 24/20 24/18"} {
		tr.alice.ReadRaw(tr.phone.Reply(asking, words))
	}
	tr.alice.ReadRaw(fmt.Sprintf("From: %s\nSubject: %s\n\n%s\nScanned by a provider\n",
		asking.From, asking.Subject, asking.Text))
	tr.carry()
	if heard := tr.bob.View(tr.id).Remarks; len(heard) > 0 {
		t.Errorf("Bob has heard %v", heard)
	}
}
