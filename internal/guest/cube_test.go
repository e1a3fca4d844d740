package guest_test

import (
	"cmp"
	"strings"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/client"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// asking is what the guests of some matches were asked, and lost by not being asked.
type asking struct{ games, mails, questions, right, lost float64 }

// playAsked plays a match in which both sides decide as level 1 does, and judges the guest's cube at some depth.
func playAsked(tb testing.TB, seed byte, length int, level bot.Level, sum *asking) {
	host, gus, judge := runnertest.New(tb, "Alice", seed), runnertest.NewGuest(), bot.New()
	host.Seats[table.Owner] = atLevelOne
	id, err := host.Start(string(gus.Address), client.Challenge{Terms: runnertest.Terms(length, packet.Coin)})
	host.Check(err)
	for {
		mail := host.Outgoing()[0]
		s, err := host.Client.Inspect(id)
		host.Check(err)
		v := s.View(1)
		sum.mails++
		if v.State == table.Over {
			sum.add(&v.Match, level)
			return
		}
		if v.State == table.ToRoll {
			sum.questions++
			if judge.Cube(bot.Cubeful(&v.Match.State), level).ShouldDouble() {
				sum.right++
			}
		}
		host.Check(host.ReadRaw(gus.Reply(mail, wordsFor(v))).Err())
	}
}

// wordsFor returns what a guest who decides as level 1 does would write.
func wordsFor(v *table.View) string {
	return wordsOf(v, atLevel(1, v))
}

func wordsOf(v *table.View, action table.Action) string {
	if v.State == table.Doubled && action.Verb == table.Decline {
		return "pass"
	}
	return cmp.Or(action.Play, string(action.Verb))
}

func atLevelOne(v *table.View) (table.Action, bool) {
	v.Level = 1
	return autoplay.Computer(v)
}

func (sum *asking) add(m *match.Match, level bot.Level) {
	judge := bot.New()
	for _, g := range m.Games {
		sum.games++
		for _, e := range g.Events[1:] {
			s := e.Before
			s.Phase = match.Rolling
			if e.Unasked && e.Seat() == 1 && s.CanDouble() == nil {
				v := judge.Cube(bot.Cubeful(&s), level)
				sum.lost += float64(s.Cube) * float64(max(v.Doubled()-v.NoDouble, 0))
			}
		}
	}
}

func TestAGuestIsOfferedEveryRightDouble(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	var got asking
	for seed := range byte(2) {
		playAsked(t, seed, 5, 1, &got)
	}
	if got.lost > 0 || got.right == 0 || got.right == got.questions || got.questions > got.mails/3 {
		t.Errorf("%+v", got)
	}
}

// BenchmarkAsking measures the guest's cube over 100 five-point matches.
func BenchmarkAsking(b *testing.B) {
	var got asking
	for seed := range byte(100) {
		playAsked(b, seed, 5, bot.Expert, &got)
	}
	b.ReportMetric(got.lost/got.games, "lost/game")
	b.ReportMetric(100*got.questions/(got.mails-got.questions), "%more-mail")
	b.ReportMetric(100*got.right/got.questions, "%right")
}

// turnsUntilAsked counts the guest's plays before the next question about the cube.
func (tb *hosting) turnsUntilAsked(most int) int {
	for turns := range most {
		tb.says(tb.aPlay())
		for tb.View(tb.id).State.MyTurn() {
			tb.Turn(tb.id)
		}
		if strings.Contains(tb.mails(1).last.Text, "roll or double") {
			return turns
		}
	}
	return most
}

func TestAGuestChoosesWhenToBeAsked(t *testing.T) {
	tb := begun(t)
	tb.says("auto").mails(1, "always rolled for you")
	tb.says("Ask me before my next roll").mails(1, "You will be asked")
	if turns := tb.turnsUntilAsked(3); turns != 0 {
		t.Errorf("asked after %d turns", turns)
	}
	tb.says("roll").mails(1, "Your move")
	if turns := tb.turnsUntilAsked(6); turns != 6 {
		t.Errorf("on auto, asked again after %d turns", turns)
	}
}

func TestNobodyIsChargedForADoubleThatWasNotOffered(t *testing.T) {
	tb := begun(t)
	tb.says("auto").mails(1).Do(tb.id, "order roll")
	for tb.View(tb.id).Score == [2]int{} {
		tb.turnsUntilAsked(1)
	}
	played := tb.View(tb.id).Match
	for seat, rating := range bot.Analyze(t.Context(), &played, 0, nil).Ratings {
		if rating.CubeDecisions > 0 {
			t.Errorf("seat %d is charged for %d cube decisions", seat, rating.CubeDecisions)
		}
	}
	for i := range played.Games[0].Events {
		played.Games[0].Events[i].Unasked = false
	}
	if r := bot.Analyze(t.Context(), &played, 0, nil).Ratings; r[0].CubeDecisions+r[1].CubeDecisions == 0 {
		t.Error("with these dice nobody had a double to miss")
	}
}
