package app

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
	"ldb/internal/ui/tui/play"
)

// A user sits at a simulated screen.
type user struct {
	pages
	screen tcell.SimulationScreen
	t      testing.TB
}

func sit(t testing.TB, p *runnertest.Player, opts Options, charset string) user {
	screen := tcell.NewSimulationScreen(charset)
	p.Check(screen.Init())
	t.Cleanup(screen.Fini)
	screen.SetSize(tui.MinWidth, tui.MinHeight)
	opts.Runner = p.Runner
	u := user{newPages(t.Context(), screen, opts), screen, t}
	u.begin(t.Context(), opts)
	t.Cleanup(u.ui.Wait)
	u.ui.Draw()
	return u
}

func keyFor(r rune) *tcell.EventKey { return tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone) }

func (u user) press(keys string) user {
	for _, r := range keys {
		u.ui.Handle(keyFor(r))
		u.ui.Draw()
	}
	return u
}

func (u user) text() string {
	var b strings.Builder
	width, height := u.screen.Size()
	for y := range height {
		for x := range width {
			cell, _, _ := u.screen.Get(x, y)
			b.WriteString(cell)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// click presses the mouse on the last place where some text stands.
func (u user) click(text string) user {
	u.t.Helper()
	before := u.sees(text).text()[:strings.LastIndex(u.text(), text)]
	lines := strings.Split(before, "\n")
	for _, button := range []tcell.ButtonMask{tcell.Button1, tcell.ButtonNone} {
		u.ui.Handle(tcell.NewEventMouse(len([]rune(lines[len(lines)-1])), len(lines)-1, button, tcell.ModNone))
	}
	u.ui.Draw()
	return u
}

func (u user) sees(wants ...string) user {
	u.t.Helper()
	for _, want := range wants {
		want, absent := strings.CutPrefix(want, "!")
		if strings.Contains(u.text(), want) == absent {
			u.t.Fatalf("absent=%v does not hold for %q on:\n%s", absent, want, u.text())
		}
	}
	return u
}

func fivePoints() packet.Terms {
	return packet.Terms{Rules: match.Rules{Length: 5, Crawford: true}, Dice: packet.Coin}
}

// sixOne returns a match whose opening roll is the manual's 6-1.
func sixOne(t testing.TB) (mover, other *runnertest.Player, id packet.ID) {
	for seed := range byte(200) {
		alice, bob, id := runnertest.Pair(t, seed, fivePoints())
		if mover, other = runnertest.OnTurn(id, alice, bob); mover.View(id).Match.Roll == (board.Roll{6, 1}) {
			return mover, other, id
		}
	}
	t.Fatal("no seed opens with 6-1")
	return nil, nil, id
}

func TestTheManualsSixOne(t *testing.T) {
	mover, other, id := sixOne(t)
	u := sit(t, mover, Options{}, "UTF-8").sees("Playing: ", "@example.org)", "you 167, them 167", "!6  13/7")
	u.press("6").sees("6  from", "[]").press("1").sees("from 1").press("3").sees("6  13/7", "you 161, them 167 (-6)")
	u.press("s").sees("not finished").press("18").sees("1  8/7").press("r").sees("!6  13/7", "you 167")
	u.press("613p").sees("1  8/7").press("u").sees("6  13/7", "!1  8/7").press(" ").sees("1  7/6")
	u.press("u\r").sees("point 12 is blocked")
	u.press("18sOops\x1b").sees("Reset", "!Oops").press("sMy bar point\r\r").sees("Waiting for", "My bar point")
	runnertest.Settle(mover, other)
	u = sit(t, other, Options{}, "UTF-8").press("\f").sees("rolled 6-1 and played 12/18 17/18",
		"6  12/18", "!13/7", "My bar point", "()")
	u.press("b").sees("Before move", "you 167, them 167", "()").press("b").sees("After move", "you 167, them 160", "()")
	u.press("r").sees("!After move", "Send", "()").press("r").sees("!()")
	if got := other.View(id).Match.LastEvent().Play.String(); got != "13/7 8/7" {
		t.Error(got)
	}
}

func TestUpNumberingIsShownAndRead(t *testing.T) {
	mover, _, id := sixOne(t)
	mover.Config.Direction = board.Up
	sit(t, mover, Options{}, "UTF-8").press("61\r").sees("6  1/7").press("r612117s\r")
	if got := mover.View(id).Match.LastEvent().Play.String(); got != "13/7 8/7" {
		t.Error(got)
	}
}

func TestMouse(t *testing.T) {
	mover, _, id := sixOne(t)
	u := sit(t, mover, Options{}, "UTF-8")
	c := &tui.Canvas{Theme: u.ui.Theme, Width: tui.MinWidth, Height: tui.MinHeight}
	l := boardview.NewLayout(c, &boardview.Scene{View: mover.View(id).Viewpoint, Colors: "wr"})
	drag := func(from, to board.Point) {
		for i, r := range []tui.Rect{l.PlaceOf(from), l.PlaceOf(to)} {
			u.ui.Handle(tcell.NewEventMouse(r.X, r.Y, []tcell.ButtonMask{tcell.Button1, tcell.ButtonNone}[i], tcell.ModNone))
			u.ui.Draw()
		}
	}
	drag(13, 13)
	drag(7, 7)
	drag(8, 7)
	u.sees("6  13/7", "1  8/7").press("r")
	drag(13, 6)
	u.sees("6  13/7", "1  7/6").press("r")
	drag(8, 3)
	u.sees("cannot go there")
}

func TestNoStrayKeyIsIrreversible(t *testing.T) {
	mover, other, id := sixOne(t)
	runnertest.PlayTurns(id, 1, mover, other)
	other.Do(id, "double")
	runnertest.Settle(mover, other)
	for key := rune(1); key < 127; key++ {
		if key != tui.Ctrl('Z') { // Ctrl-Z would stop the test
			sit(t, mover, Options{}, "UTF-8").press("\r" + string(key))
		}
		if state := mover.View(id).State; state != table.Doubled {
			t.Fatalf("key %q made it %s", key, state)
		}
	}
	sit(t, mover, Options{}, "UTF-8").sees("DOUBLE", "Take", "Pass").press("d").sees("lose 1 point").press("\x1ba\r").sees(" 2 ▗")
	runnertest.Settle(mover, other)
	sit(t, other, Options{}, "UTF-8").sees("Undo").press("c").sees("Gammon (4 points)").press("gconcede\r\r")
	runnertest.Settle(mover, other)
	sit(t, mover, Options{}, "UTF-8").sees("concede a gammon").press("a\r").sees("The game is over", "You won a gammon").press(" ").sees("Score 4-0")
}

func TestEveryLookIsComplete(t *testing.T) {
	mover, _, _ := sixOne(t)
	mover.Config.InitialBoard = config.After
	for _, size := range [][2]int{{80, 24}, {100, 30}, {132, 40}, {200, 60}} {
		for _, charset := range []string{"UTF-8", "US-ASCII"} {
			for _, noColor := range []bool{false, true} {
				u := sit(t, mover, Options{NoColor: noColor}, charset)
				u.screen.SetSize(size[0], size[1])
				u.press("\f").sees("After move", "24", "12", "Opponent", "Quit", "? Help").press("?").sees("make the point").press(" %").sees("Doubles")
				if charset == "US-ASCII" && strings.ContainsFunc(u.text()+u.press(" ").text(), func(r rune) bool { return r > '~' }) {
					t.Errorf("not ASCII:\n%s", u.text())
				}
			}
		}
	}
}

func TestControl(t *testing.T) {
	t.Chdir(t.TempDir())
	mover, other, id := sixOne(t)
	sit(t, mover, Options{Control: true}, "UTF-8").press("r").sees("it is your turn").press("idqn")
	if v := mover.View(id); v.Viewpoint.Inverted {
		t.Error("a discarded change was saved")
	}
	u := sit(t, other, Options{Control: true}, "UTF-8").press("rg").sees("request is queued").press("is").sees("saved in")
	dump, _ := os.ReadFile(play.DumpFile)
	if lines := strings.Split(string(dump), "\n"); len(other.Outgoing()) != 2 || !strings.Contains(lines[2], "12  11  10") {
		t.Errorf("the dump of an inverted board is:\n%s", dump)
	}
	u.press("d").sees("Deleted when").press("d").sees("!Deleted when").press("ny")
	if !u.ui.Closed() || !other.View(id).Viewpoint.Inverted {
		t.Error("the inversion was not saved")
	}
	sit(t, other, Options{Control: true}, "UTF-8").press("dq").sees("cannot be undone").press("ydelete\r")
	runnertest.Settle(mover, other)
	sit(t, mover, Options{}, "UTF-8").sees("abandoned the match")
}

func TestListWelcomesStartsAndOpens(t *testing.T) {
	alice, bob := runnertest.New(t, "Alice\u009b[2J\u202e", 1), runnertest.New(t, "Bob", 1)
	alice.Config.MyAddress = "alice@example.org"
	u := sit(t, alice, Options{}, "UTF-8").sees("Welcome").press("sbob@example.org\r3\r").sees("Waiting for bob@example.org to accept")
	u.press("l").sees("0-0 to 3", "invitation out", "unsent")
	runnertest.Settle(alice, bob)
	sit(t, bob, Options{}, "UTF-8").sees("Alice [2J invites you", "!\u009b", "!\u202e").press("n").sees("invites you", "1 of 1").press("\ra\r").sees("Waiting")
}

func TestReplayAndHints(t *testing.T) {
	mover, other, id := sixOne(t)
	sit(t, mover, Options{}, "UTF-8").press("t").sees("no advice").press("i").sees("4HPwATDgc/ABMA:", "XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:5:12").
		press(" 6818sOops\r\r")
	runnertest.Settle(mover, other)
	u := sit(t, other, Options{}, "UTF-8").press("v").sees("Game 1, turn 1/1", "Said Oops").press("t").sees("no advice").press("q").sees("Playing: ")
	u.press("cbconcede\r\r")
	runnertest.Settle(mover, other)
	runnertest.PlayTurns(id, 2, mover, other)
	mover.Do(id, "delete")
	runnertest.Settle(mover, other)

	u = sit(t, other, Options{Replay: other.View(id).Record()}, "UTF-8")
	(<-u.ui.Posted())() // the analysis
	u.press("f").sees("conceded a backgammon").press("n").sees("Game 2, turn 1/2").press("p").
		sees("Game 1, turn 1/2", "Blunder", "better was 13/7 8/7")
	u.sees("6-1 8/7 8/2  ", " ??", "% for the match")
	u.press("d").sees("shows the better play").press("d").sees("rolled 6-1")
	u.awaits(">8/7 8/2", " 13/7 8/7")
	analysis, err := other.Coach.Analysis(t.Context(), other.View(id).Record(), nil)
	other.Check(err)
	loss := fmt.Sprintf("%.3f", -analysis.Mistakes[0].Loss)
	u.sees("("+loss+")").press("t").sees("thinking").awaits("1. 13/7 8/7", " "+loss+" ", "2-ply <")
	u.press(" t ").work().sees("!1. 13/7 8/7") // a key cancels the search

	mover.Check(other.Study(t.Context(), nil))
	sit(t, other, Options{}, "UTF-8").press("lg").sees("Your progress", "Checker play", mover.Config.MyName)
}

func TestPlayingTheComputer(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	alice.Config.MyAddress = ""
	u := sit(t, alice, Options{}, "UTF-8").press("cc").sees("Playing: Computer (PR 13)").press("t").sees("Hint").press(" ")
	u.press("cbconcede\r").sees("Computer won a backgammon").awaits("You: PR", "The dice favoured")
	u.press(" ").sees("Again").press("a").sees("Score 0-0")
	if len(alice.Outgoing()) > 0 {
		t.Error("the computer was sent mail")
	}
}

func TestNewsLeavesAHalfEnteredMoveAndCommentAlone(t *testing.T) {
	mover, other, _ := sixOne(t)
	u := sit(t, mover, Options{Abilities: play.Abilities{Bell: true}}, "UTF-8")
	arrive := func() {
		mover.Config.AutoAccept = config.AcceptNever
		other.Invite(mover, fivePoints())
		mover.Read(other.Outgoing()...)
		u.playing.Heed(play.Update{Stale: true, Activity: "watching for mail"})
		u.ui.Draw()
	}
	u.press("6131")
	arrive()
	u.sees("6  13/7", "1  from", "in another match", "watching for mail").press("8sHalf")
	arrive()
	answer := make(chan bool, 1)
	u.playing.Heed(play.Update{Question: "Trust it?", Answer: answer})
	if u.press("y\r").sees("Type yes or no"); len(answer) > 0 {
		t.Fatal("typing answered the question")
	}
	if u.press("\x15no\r way").sees("Half way"); <-answer {
		t.Error("no was taken for yes")
	}
}
