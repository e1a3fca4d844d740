package dialogue_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"ldb/internal/coach"
	"ldb/internal/coach/lesson"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/ui/dialogue"
)

// talk types some lines, and holds that the answers have some words in that order.
func talk(t *testing.T, p *runnertest.Player, run func(*dialogue.Dialogue), typed string, wants ...string) {
	t.Helper()
	var out strings.Builder
	d := &dialogue.Dialogue{Runner: p.Runner, In: strings.NewReader(typed), Out: &out, Send: func() {}, Fetch: func() {}}
	run(d.Begin(t.Context()))
	rest, found := out.String(), false
	if strings.ContainsAny(rest, "\x1b\r\b|") {
		t.Errorf("something is drawn: %q", rest)
	}
	for _, want := range wants {
		_, rest, found = strings.Cut(rest, want)
		if !found {
			t.Fatalf("%q is not in its place in:\n%s", want, &out)
		}
	}
}

func everyMatch(d *dialogue.Dialogue) { d.Run(packet.ID{}) }

func TestAllTheMatchesThatWaitAreGoneThrough(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(5, packet.Coin))
	mover, other := runnertest.OnTurn(id, alice, bob)
	mover.Config.AutoAccept, mover.Time = config.AcceptNever, mover.Time.Add(time.Hour)
	second := other.Invite(mover, runnertest.Terms(3, packet.Coin))
	runnertest.Settle(mover, other)
	v := mover.View(id)
	play := v.Viewpoint.Moves(v.Seat(), v.Plays()[0].Moves())
	talk(t, mover, everyMatch, "\ufeffBoard\rpips\r\nplays\r\nhint\r\nhelp\r\n1 to 9\r\nsay Hi \x1b[2J\r\n"+play+"\r\naccept",
		"a 5-point match", "You have 2 on 24, 5 on 13, 3 on 8, 5 on 6.", "opening roll", "Cube: 1", "167 pips", "plays.",
		"no advice", "board: tells", "Done.", "Waiting for", "a 3-point match", "Type accept or decline.")
	if a, b := mover.View(id).State, mover.View(second).State; a != table.Waiting || b == table.Invited {
		t.Errorf("the matches are at %s and %s", a, b)
	}
	runnertest.Settle(mover, other)
	talk(t, other, func(d *dialogue.Dialogue) { d.Run(id) }, "", "rolled", " to ", "says: Hi", "You have 2 on 24")
}

func TestNothingIsGivenUpWithoutItsWord(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, runnertest.Terms(5, packet.Coin))
	mover, _ := runnertest.OnTurn(id, alice, bob)
	for _, typed := range []string{"concede\nyes\n", "concede\n", "concede\nconcede\n", "delete\nyes concede\n", "ok\n"} {
		if talk(t, mover, everyMatch, typed); mover.View(id).State != table.ToMove {
			t.Fatalf("%q did it", typed)
		}
	}
	if talk(t, mover, everyMatch, "concede\nYes  concede\n", "lose 1 point"); mover.View(id).State == table.ToMove {
		t.Error("the word did nothing")
	}
}

func TestEveryLessonCanBeDoneInLines(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	typed, wants := "8 to 1\nhint\n", []string{"exercise 1 of", "Not that.", "Move 24 to 18."}
	for _, course := range lesson.Courses() {
		for _, e := range course.Exercises {
			switch {
			case e.Figure != nil:
				typed += strconv.Itoa(e.Figure.Of(e.State.Position))
			case e.Plays != nil:
				typed += render.Viewpoint{}.Moves(0, new(e.Solution()).Moves())
			default:
				words := map[match.Act]string{match.PlayOn: "roll", match.Double: "double", match.Take: "take", match.Drop: "pass"}
				typed += words[e.Act]
			}
			typed, wants = typed+"\n", append(wants, e.Praise)
		}
		typed += "help\nnext\n"
	}
	typed = strings.TrimSuffix(typed, "next\n") + "play\n"
	talk(t, alice, (*dialogue.Dialogue).Learn, typed, append(wants, "Against Computer")...)
}

func TestADrillIsMarkedInWords(t *testing.T) {
	sixOne := coach.Problem{ID: "4HPwATDgc/ABMA:cAmnAAAAAAAE", Rules: match.Rules{Length: 5, Crawford: true}}
	drill := func(d *dialogue.Dialogue) { d.Drill([]coach.Problem{sixOne, sixOne}) }
	talk(t, runnertest.New(t, "Alice", 1), drill, "24 to 13\n8 to 2, 8 to 7\n13 to 7, 8 to 7\n",
		"Problem 1 of 2", "You rolled 6-1", "13 to 7, 8 to 7", "Problem 2 of 2", "Right")
}

func TestALineThatComesTwiceDoesNotActOnTheNextMatch(t *testing.T) {
	alice, bob := runnertest.New(t, "Alice", 1), runnertest.New(t, "Bob", 1)
	alice.Config.AutoAccept = config.AcceptNever
	ids := []packet.ID{bob.Invite(alice, runnertest.Terms(3, packet.Coin)), bob.Invite(alice, runnertest.Terms(5, packet.Coin))}
	runnertest.Settle(alice, bob)
	talk(t, alice, everyMatch, "accept\naccept\n", "Type it again")
	if (alice.View(ids[0]).State == table.Invited) == (alice.View(ids[1]).State == table.Invited) {
		t.Error("not just one is accepted")
	}
}
