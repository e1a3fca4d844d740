package app

import (
	"strings"
	"testing"

	"ldb/internal/coach"
	"ldb/internal/game/match"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store/library"
	"ldb/internal/store/record"
)

// awaits lets tasks from the background finish until the first of some texts is on the screen, and then sees them all.
func (u user) awaits(wants ...string) user {
	for !strings.Contains(u.text(), wants[0]) {
		u.work()
	}
	return u.sees(wants...)
}

func atTheBoard(t *testing.T, p *runnertest.Player) user {
	s := match.New(match.Rules{}).State
	s.Phase = match.Rolling
	return sit(t, p, Options{Board: record.OfPosition("", s, &p.Config.Policy)}, "UTF-8")
}

func TestAPositionIsSetUpByKeys(t *testing.T) {
	u := atTheBoard(t, runnertest.New(t, "Alice", 1)).sees("XGID=-b----E-C---eE---c-e----B-:0:0:1:00")
	u.press("9").sees("Illegal: a side has more than 15", "!XGID").press("t").sees("!Hint").press("u").sees("XGID")
	u.press("e").sees("0 on the board")
	u.press(strings.Repeat(" ", 21) + "2\t" + strings.Repeat(" ", 11)) // from 14 to 2, and on to 23
	u.press("1cs3-2 to 7\r").sees("XGID=--B--------------------a--:1:1:1:00:3:2:0:7")
	u.press("s9-2 to 7\r").sees("Illegal: the score").press("u").press("d71\r").sees("A roll like").press("\x1b")
	u.press("t").awaits("Double, take").press(" d21\r").sees("2-1 to play")
}

func TestTheBoardTakesAClipboard(t *testing.T) {
	const id = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:0:0:0:3:8"
	u := atTheBoard(t, runnertest.New(t, "Alice", 1))
	u.gets(id+"\r\n\r\nX:Player 1   O:Player 2\r\n +13-14-15-16-17-18------19-20-21-22-23-24-+\r\n", true)
	u.sees("Bottom has 6-3 to play", "3-point match").gets("no such thing", true).sees("3-point match")
}

func TestAHintLooksDeeperOnRequest(t *testing.T) {
	u := atTheBoard(t, runnertest.New(t, "Alice", 1)).press("d31\rt").awaits("1. 8/5 6/5", "t looks deeper")
	u.press("t").awaits("1. 8/5 6/5", "Hint at level 4", "!looks deeper")
}

func TestAPositionIsPlayedOnAndNothingIsKept(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	u := atTheBoard(t, alice)
	u.gets("XGID=-B-----------------f------:0:0:1:00:0:0:0:0:10", true)
	u.press("o").sees("Playing on", "roll, or double").press("d").
		sees("You won", "New Try").press("q").sees("Empty Board")
	if list, _ := alice.List(); len(list) > 0 {
		t.Errorf("%v is kept", list)
	}
}

func TestFromTheLibraryToADrill(t *testing.T) {
	alice := runnertest.New(t, "Alice", 1)
	const testdata = "../../../../testdata/"
	files := []string{testdata + "dialects/illegal-play.mat", testdata + "matches/gnubg-3pt-seed305.mat"}
	alice.Check(alice.Coach.Import(t.Context(), files, func(library.Outcome) {}))
	all, err := alice.Coach.History(coach.Query{})
	alice.Check(err)
	alice.Check(alice.Coach.CatchUp(t.Context(), all, nil))

	u := sit(t, alice, Options{}, "UTF-8").press("p").sees("2 matches", "4-2 to 3")
	u.press("sblunderz\r").sees("the nearest is blunder").press("\x1b").press("sagainst bob\r").sees("1 match.")
	u.press("sanyone doubtful plays against bob\r").awaits("to play", "!0 mistakes").press("\r").awaits("better was")
	u.press("*Look again\r").sees("bookmarked").press("qb").sees("Look again", "1 bookmark")
	u.press("d").sees("Drill: problem 1 of 1")
}
