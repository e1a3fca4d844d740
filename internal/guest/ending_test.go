package guest_test

import (
	"strings"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/coach"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// finished returns a game of hypergammon at the last mail, which has pictures and a review.
func finished(t *testing.T) *hosting {
	terms := runnertest.Terms(3, packet.Coin)
	terms.Variant = board.Hypergammon
	tb := invite(t, 2, terms)
	tb.Review = coach.ReviewAnew
	for tb.View(tb.id).State != table.Over {
		tb.says(tb.aPlay())
		for tb.View(tb.id).State.MyTurn() {
			tb.Turn(tb.id)
		}
		tb.TextOnly = tb.View(tb.id).State != table.Over
		tb.mails(1)
	}
	return tb
}

func TestTheLastMailReviewsTheMatch(t *testing.T) {
	basetest.Long(t)
	tb := finished(t)
	text := strings.Join(strings.Fields(tb.last.Text), " ")
	if n := strings.Count(text, "Better was"); n != 3 || len(tb.last.Pictures) != 4 {
		t.Errorf("%d mistakes, %d pictures", n, len(tb.last.Pictures))
	}
	if !strings.Contains(text, "Average roll") || !strings.Contains(tb.last.HTML, "body=rematch") {
		t.Error(text)
	}
	tb.says("Thanks for the game").mails(1, "Alice has your message", "REMATCH")
	if said := tb.View(tb.id).Received.Text; said != "Thanks for the game" {
		t.Errorf("the comment is %q", said)
	}
}

func TestARematchIsOneInvitation(t *testing.T) {
	tb := finished(t)
	last := tb.last
	tb.Time = tb.Time.Add(30 * config.Day)
	tb.mails(0) // it is archived
	tb.says("rematch").mails(1, "invites you to play hypergammon, in a match to 3 points")
	tb.gets(tb.gus.Reply(last, "Rematch!")).mails(0)
	tb.says("yes")
	if v := tb.View(tb.id.Next()); !v.Begun() || v.Against != table.Guest {
		t.Errorf("%+v", v.Summary)
	}
}

func TestARematchWaitsForAHostWhoAcceptsNobody(t *testing.T) {
	basetest.Long(t)
	tb := finished(t)
	tb.Config.AutoAccept = config.AcceptNever
	tb.says("rematch").mails(0)
	if notice := tb.View(tb.id).Notice; !strings.Contains(notice, "asks for a rematch") {
		t.Errorf("the notice is %q", notice)
	}
}
