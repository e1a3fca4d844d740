package guest_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// guessed returns Alice at the end of a line of some turns, and Gus with his first mail.
func guessed(t *testing.T, turns int) (*hosting, *table.View) {
	tb := begun(t)
	v, err := tb.Ahead(tb.id)
	tb.Check(err)
	for v.Queued < turns {
		v, err = tb.Act(v, anyAction(v, table.Roll, 0))
		tb.Check(err)
	}
	return tb, v
}

// anyAction returns some verb if it is open, and else one that is.
func anyAction(v *table.View, verb table.Verb, play int) table.Action {
	if plays := v.Plays(); len(plays) > 0 {
		return table.Action{Verb: table.Play, Play: plays[play%len(plays)].String()}
	}
	if !slices.Contains(v.Actions, verb) {
		verb = v.Actions[0]
	}
	return table.Action{Verb: verb}
}

func TestAGuestWhoPlaysAsGuessedIsAnsweredAtOnce(t *testing.T) {
	tb, end := guessed(t, table.MaxAhead)
	tb.mails(0)
	if _, err := tb.Act(end, table.Action{Verb: table.Roll}); end.State != table.Waiting || err == nil {
		t.Fatalf("the line goes on at %s: %v", end.State, err)
	}
	for _, e := range end.Foreseen.Guessed {
		if strings.Contains(tb.last.Text, "roll or double") && e.Act == match.Play {
			tb.says("roll").mails(1)
		}
		tb.says(cmp.Or(e.Play.String(), render.Better(e.Act, ""))).mails(1)
	}
	if v := tb.View(tb.id); v.Queued != 0 || v.Match.State != end.Match.State {
		t.Errorf("%d turns are left, at %+v", v.Queued, v.Match.State)
	}
}

func TestALineIsDroppedWhereItParts(t *testing.T) {
	for _, turns := range []int{2, 0} {
		tb, end := guessed(t, turns)
		other := runnertest.Answers(tb.last.Subject, tb.last.Text)
		other = slices.DeleteFunc(other, func(play string) bool { return play == end.Foreseen.Guessed[0].Play.Book() })
		tb.says(other[0]).mails(0)
		if v := tb.View(tb.id); v.Queued != 0 || v.Dropped == nil || *v.Dropped != turns {
			t.Errorf("of %d turns, %d are left, and the host is told %q", turns, v.Queued, tell.Parting(v))
		}
	}
}

func TestNobodyPlaysAheadAgainstAnLDB(t *testing.T) {
	alice, _, id := runnertest.Pair(t, 1, runnertest.Terms(3, packet.Coin))
	if _, err := alice.Ahead(id); err == nil || !strings.Contains(err.Error(), "no dealer") {
		t.Error(err)
	}
}

// A witness remembers all that the host has been shown and has decided, each by the events that led to it.
type witness struct {
	t       *testing.T
	rolls   map[string]board.Roll // shown
	ahead   map[foresight]bool
	decided map[string]table.Action
}

func historyOf(events []*match.Event) string {
	var b strings.Builder
	for _, e := range events {
		fmt.Fprint(&b, e.Act, e.Before.Roll, e.Play.Result.ID(), e.Stake, ";")
	}
	return b.String()
}

func (w *witness) sees(v *table.View) {
	events := v.Match.Events()
	here := historyOf(events)
	if _, decided := w.decided[here+string(v.State)]; decided {
		w.t.Fatalf("a decision at %s is open again", v.State)
	}
	if _, seen := w.rolls[here]; seen && slices.Contains(v.Actions, table.Double) {
		w.t.Fatal("the host may double after seeing the roll")
	}
	if v.State == table.ToMove {
		w.rolls[here] = v.Match.Roll
	}
	if !v.Imagined() {
		return
	}
	for i := len(events) - v.Foreseen.Events; i < len(events); i++ {
		if e := events[i]; e.Act == match.Play {
			w.foresee(events[:i], e.Before.Roll)
		}
	}
	if v.State == table.ToMove {
		w.foresee(events, v.Match.Roll)
	}
}

// A foresight is a roll that was shown after some events, the last of which is told apart.
type foresight struct {
	before, last string
	roll         board.Roll
}

func (w *witness) foresee(events []*match.Event, roll board.Roll) {
	w.rolls[historyOf(events)] = roll
	if n := len(events) - 1; n >= 0 {
		w.ahead[foresight{historyOf(events[:n]), historyOf(events[n:]), roll}] = true
	}
}

// repeats counts the rolls that follow a guest's surprise, and those of them that had been seen in another future.
func (w *witness) repeats(events []*match.Event, counts map[match.Act]*[2]int) {
	for i, cause := range events[:len(events)-1] {
		next := slices.IndexFunc(events[i+1:], func(e *match.Event) bool { return e.Act == match.Play })
		if cause.Seat() != 1 || next < 0 {
			continue
		}
		for seen := range w.ahead {
			otherPlay := cause.Act == match.Play && seen.before == historyOf(events[:i]) &&
				seen.last != historyOf(events[i:i+1])
			pending := cause.Act == match.Double && seen.before+seen.last == historyOf(events[:i])
			if otherPlay || pending {
				counts[cause.Act][0]++
			}
			if (otherPlay || pending) && seen.roll == events[i+1+next].Before.Roll {
				counts[cause.Act][1]++
			}
		}
	}
}

// meddle has the host do one thing at random, which may fail at any step.
func (tb *hosting) meddle(rng *rand.Rand, w *witness) {
	if rng.IntN(6) == 0 {
		tb.Disk = &runnertest.Fuse{Left: rng.IntN(12)}
		defer func() { tb.Disk = runnertest.Volatile{} }()
	}
	tb.Config.AutoRoll = rng.IntN(4) > 0
	v, err := tb.Client.Open(tb.id)
	if rng.IntN(4) > 0 {
		v, err = tb.Ahead(tb.id)
	}
	if err != nil {
		return
	}
	w.sees(v)
	action, _ := table.ParseAction([]string{"order roll", "cancel", "cancel", "order take", "order race"}[rng.IntN(5)])
	if v.State.MyTurn() && rng.IntN(8) > 0 {
		action = anyAction(v, []table.Verb{table.Roll, table.Roll, table.Accept}[rng.IntN(3)], rng.IntN(9))
	}
	here := historyOf(v.Match.Events()) + string(v.State)
	if next, err := tb.Act(v, action); err == nil {
		if action.Verb.InLine() {
			w.decided[here] = action
		}
		w.sees(next)
	}
}

func TestWhatIsPlayedAheadIsFinal(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	counts := map[match.Act]*[2]int{match.Play: {}, match.Double: {}}
	for seed := range byte(24) {
		rng := rand.New(rand.NewPCG(uint64(seed), 1))
		tb := invite(t, seed, runnertest.Terms(9, []packet.DiceMode{packet.Coin, packet.Strict}[seed%2]))
		tb.says("yes\nmanual")
		w := &witness{t, map[string]board.Roll{}, map[foresight]bool{}, map[string]table.Action{}}
		for range 8 {
			for range 4 {
				tb.meddle(rng, w)
			}
			for _, tb.last = range tb.Outgoing() {
				continue
			}
			answers := runnertest.Answers(tb.last.Subject, tb.last.Text)
			if v, err := tb.Client.Ahead().Open(tb.id); err == nil && len(v.Foreseen.Guessed) > 0 && len(answers) > 2 &&
				rng.IntN(3) > 0 {
				answers = []string{v.Foreseen.Guessed[0].Play.String()}
			}
			if len(answers) > 0 {
				tb.says(answers[rng.IntN(len(answers))])
			}
		}
		events := tb.View(tb.id).Match.Events()
		w.repeats(events, counts)
		for i, e := range events {
			action, decided := w.decided[historyOf(events[:i])+string(table.ToMove)]
			if play, _ := board.ParsePlay(e.Before.Position, e.Before.Roll, action.Play); decided &&
				play.Result != e.Play.Result {
				t.Fatalf("seed %d: %s was played ahead, and %v counts", seed, action.Play, e.Play)
			}
		}
	}
	for act, count := range counts {
		if count[0] < 8 || count[1] > count[0]/4 { // one in 18 is chance
			t.Errorf("after a surprising %s, %d of %d rolls had been seen",
				render.Better(act, "play"), count[1], count[0])
		}
	}
}

func TestAGuestCanResignInsteadOfTheGuessedPlay(t *testing.T) {
	tb, _ := guessed(t, 1)
	tb.says("resign").mails(1)
	tb.says("yes")
	if v := tb.View(tb.id); v.Queued != 0 || v.State != table.Conceded {
		t.Errorf("%d turns are left, at %s", v.Queued, v.State)
	}
}

func TestNoOrderThatCostsPointsIsGivenOnAnImaginedBoard(t *testing.T) {
	tb, end := guessed(t, 3)
	_, err := tb.Act(end, table.Action{Verb: table.Give, Order: table.ConcedeNext, Stake: board.Backgammon})
	if orders := tb.View(tb.id).Orders; err == nil || orders.Any() {
		t.Errorf("%v, with the orders %+v", err, orders)
	}
}

func TestAClaimThatIsLiftedTakesBackNothing(t *testing.T) {
	tb, end := guessed(t, 3)
	question := tb.last
	for !tb.View(tb.id).MayClaim(tb.Time) {
		tb.Time = tb.Time.AddDate(0, 0, 5)
		tb.Do(tb.id, "resend")
		tb.Outgoing()
	}
	tb.Do(tb.id, "claim")
	tb.Outgoing()
	tb.last = question
	tb.says(end.Foreseen.Guessed[0].Play.String())
	if v := tb.View(tb.id); v.State != table.Waiting || v.Queued != 2 {
		t.Errorf("%d turns are left, at %s", v.Queued, v.State)
	}
}

func TestABeaverThatWasNotGuessedBringsNewDice(t *testing.T) {
	basetest.Long(t)
	tried, same := 0, 0
	for seed := range byte(48) {
		terms := runnertest.Terms(0, packet.Strict)
		terms.Beavers = true
		tb := invite(t, seed, terms)
		tb.says("yes")
		for !slices.Contains(tb.View(tb.id).Actions, table.Double) {
			if tb.View(tb.id).State.MyTurn() {
				tb.Turn(tb.id)
				continue
			}
			tb.mails(1)
			tb.says(tb.aPlay())
		}
		tb.Do(tb.id, "double")
		ahead, err := tb.Ahead(tb.id)
		tb.Check(err)
		if ahead.State != table.ToMove {
			continue
		}
		tb.mails(1).says("beaver").isAt(table.Doubled)
		if tried++; tb.Do(tb.id, "take").Match.Roll == ahead.Match.Roll {
			same++
		}
	}
	if tried < 5 || same > tried/2 {
		t.Errorf("%d of %d rolls had been seen", same, tried)
	}
}
