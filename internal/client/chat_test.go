package client_test

import (
	"errors"
	"strings"
	"testing"

	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

func say(p *runnertest.Player, id packet.ID, text string) error {
	_, err := p.Act(p.View(id), table.Action{Verb: table.Say, Comment: text})
	return err
}

func TestChatAtAnyTime(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(0, packet.Coin))
	mover, other := runnertest.OnTurn(id, alice, bob)
	long := strings.Repeat("é", packet.MaxChat/2)
	other.Check(errors.Join(say(other, id, "hello"), say(other, id, "hello"), say(other, id, long)))
	if err := say(other, id, long+"!"); err == nil || !strings.Contains(err.Error(), "1001 bytes") {
		t.Errorf("got %v", err)
	}
	mail := other.Outgoing()
	mover.Read(mail...)
	mover.Read(mail...)
	if v := mover.View(id); len(v.Remarks) != 3 || v.Received.Text != long || !v.Unread || v.State != table.ToMove ||
		len(mover.Outgoing()) > 0 {
		t.Fatalf("%d remarks, %+v", len(v.Remarks), v.Summary)
	}
	finish(id, alice, bob)
	other.Time = other.Time.Add(30 * config.Day)
	other.Outgoing() // which archives the match
	mover.Check(say(mover, id, "-----BEGIN LDB PACKET----- well played"))
	if report := other.Read(mover.Outgoing()...); len(report.Problems) > 0 {
		t.Error(report.Problems)
	}
	if list, _ := other.List(); len(list) != 1 || !strings.HasSuffix(other.View(id).Received.Text, "well played") {
		t.Errorf("%d listed, %+v", len(list), other.View(id).Received)
	}
}

func TestALostMessageComesWithAResend(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
	mover, other := runnertest.OnTurn(id, alice, bob)
	mover.Check(say(mover, id, "back on Monday"))
	mover.Outgoing()
	other.Do(id, "getresend")
	runnertest.Settle(alice, bob)
	if got := other.View(id).Received.Text; got != "back on Monday" {
		t.Errorf("got %q", got)
	}
}

func TestNoMessageGoesToSomeoneWhoWouldRefuseIt(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	id := alice.Invite(runnertest.New(t, "Bob", 1), runnertest.Terms(1, packet.Coin))
	if err := say(alice, id, "hello"); err == nil || !strings.Contains(err.Error(), "has not accepted yet") {
		t.Errorf("got %v", err)
	}
}

func TestACommentCanBeReadInTheMail(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
	mover, _ := runnertest.OnTurn(id, alice, bob)
	v := mover.View(id)
	_, err := mover.Act(v, table.Action{Verb: table.Play, Play: v.Plays()[0].String(), Comment: "See you at six"})
	mover.Check(err)
	if text := mover.Outgoing()[0].Text; !strings.Contains(text, `"See you at six"`) {
		t.Error(text)
	}
}
