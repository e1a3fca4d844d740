package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/config"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// pressOn returns an entry after one key of move entry, unless the key is refused.
func pressOn(e boardview.Entry, key rune) (boardview.Entry, bool) {
	var err error
	switch key {
	case '\r':
		err = e.Repeat()
	case ' ':
		err = e.CarryOn()
	case 'p':
		err = e.MakePoint()
	case 'o':
		err = e.BearOff()
	default:
		err = e.Digit(key)
	}
	return e, err == nil
}

// keysToEnter returns the fewest keys, of some, that put a play on the board.
func keysToEnter(s *match.State, result board.Position, allowed string) string {
	type attempt struct {
		boardview.Entry
		keys string
	}
	queue := []attempt{{Entry: boardview.Entry{Draft: board.NewDraft(s.Position, s.Roll)}}}
	if len(queue[0].Legal()) <= 1 {
		return ""
	}
	seen := map[string]bool{}
	for ; ; queue = queue[1:] {
		at := queue[0]
		if at.Done() && at.Position() == result {
			return at.keys
		}
		for _, key := range allowed {
			if key == '\r' && !strings.Contains(allowed, "p") && at.Typed == "" {
				continue // here Return only ends a point
			}
			next, ok := pressOn(at.Entry, key)
			if state := fmt.Sprint(next.Moves(), next.Die, next.Typed); ok && !seen[state] {
				seen[state], queue = true, append(queue, attempt{next, at.keys + string(key)})
			}
		}
	}
}

const (
	digitsOnly = "0123456789\r"
	allKeys    = digitsOnly + " po"
)

func TestAMatchTakesAtMostSixKeysAMove(t *testing.T) {
	basetest.Long(t)
	alice, bob, id := runnertest.Pair(t, 4, runnertest.Terms(3, packet.Coin))
	engine := bot.New()
	keys, moves := 0, 0
	for alice.View(id).State != table.Over {
		mover, _ := runnertest.OnTurn(id, alice, bob)
		u := sit(t, mover, Options{}, "UTF-8")
		press := func(text string) { u.press(text); keys += len(text) }
		if u.ui.Popup != nil {
			press(" ")
		}
		if mover.View(id).State == table.ToRoll {
			press("r")
		}
		v := mover.View(id)
		if v.State == table.Waiting { // for dice that were kept back
			u.ui.Wait()
			runnertest.Settle(alice, bob)
			continue
		}
		press(keysToEnter(&v.Match.State, engine.Play(&v.Match.State, 1).Result, allKeys) + "x")
		if moves++; len(mover.View(id).Log) == len(v.Log) {
			t.Fatalf("the play was not sent:\n%s", u.text())
		}
		u.ui.Wait()
		runnertest.Settle(alice, bob)
	}
	if keys > 6*moves {
		t.Errorf("%d keys for %d moves", keys, moves)
	}
}

// BenchmarkKeys counts the keys that the .mat files named by LDB_MATCHES would
// have taken: to roll where one could double, to enter each play and send it,
// to answer the cube, and to close the sheet after each game.
func BenchmarkKeys(b *testing.B) {
	paths, _ := filepath.Glob(cmp.Or(os.Getenv("LDB_MATCHES"), "../../../testdata/matches/*.mat"))
	for name, allowed := range map[string]string{"shortcuts": allKeys, "digits": digitsOnly} {
		keys, moves := 0, 0
		for _, path := range paths {
			data, _ := os.ReadFile(path)
			f, err := matfile.Read(data)
			if err != nil {
				continue
			}
			for _, g := range f.Match.Games {
				keys++
				for i, e := range g.Events {
					keys += keysOf(&e, i == 0, allowed)
					if e.Act == match.Play {
						moves++
					}
				}
			}
		}
		b.ReportMetric(float64(keys)/float64(moves), "keys/move-"+name)
		b.ReportMetric(float64(moves), "moves")
	}
}

func keysOf(e *match.Event, opening bool, allowed string) int {
	switch e.Act {
	case match.Play:
		keys, before := keysToEnter(&e.Before, e.Play.Result, allowed)+"x", e.Before
		if before.Phase = match.Rolling; !opening && before.CanDouble() == nil {
			keys += "r"
		}
		return len(keys)
	case match.Drop:
		return len("ppass\r\rn")
	case match.Concede:
		return len("csconcede\r\rn")
	default:
		return len("a\rn")
	}
}

func TestExpressOpensTheNextMatch(t *testing.T) {
	mover, other, id := sixOne(t)
	mover.Config.AutoAccept, mover.Time = config.AcceptNever, mover.Time.Add(time.Hour)
	second := other.Invite(mover, fivePoints())
	runnertest.Settle(mover, other)
	sit(t, mover, Options{}, "UTF-8").press("613px").sees("You played 13/7 8/7", "invites you").
		press("l").sees(id.String()[:tui.IDDigits], second.String()[:tui.IDDigits])
}

func TestTheMouseFinishesATurn(t *testing.T) {
	mover, _, id := sixOne(t)
	u := sit(t, mover, Options{}, "UTF-8").press("613p").click("Send ").click("sends")
	if state := mover.View(id).State; state != table.Waiting {
		t.Errorf("state %s:\n%s", state, u.text())
	}
}

func TestOrdersAndChatOnTheScreen(t *testing.T) {
	mover, other, id := sixOne(t)
	u := sit(t, mover, Options{}, "UTF-8").press("613g1").sees("Orders (g): roll", "6  13/7").press("g2").sees("(g): roll,", " take").press("g1").sees("Orders (g): take")
	u.press("m").sees("Nothing has been said").press("Hello there\r").sees("You  Jan 1", "Hello there")
	u.gets(strings.Repeat("x", 1001), true).press("\r").sees("the limit is", "1000").press("\x1b").sees("6  13/7")
	u.press("px")
	runnertest.Settle(mover, other)
	u = sit(t, other, Options{}, "UTF-8").sees("Hello there").press(":say Hello back\r")
	for _, size := range [][2]int{{160, 50}, {140, 24}} {
		u.screen.SetSize(size[0], size[1])
		u.press("\f").sees("Moves", "6-1 12/18 17/18", "Conversation", "  Hello there")
	}
	u.press("d\r").press("cbconcede\r").sees("must be answered first")
	runnertest.Settle(mover, other)
	other.Turn(id)
	u = sit(t, other, Options{Match: id}, "UTF-8").press("cbconcede\r").sees("Orders (g): concede")
	runnertest.Settle(mover, other)
	runnertest.PlayTurns(id, 1, mover, other)
	runnertest.Settle(mover, other)
	if v := mover.View(id); v.Score != [2]int{6, 0} {
		t.Fatalf("score %v", v.Score)
	}
	u.press("l").press("p").sees("you lost", "0-6 to 5").press("t").sees("Forfeits", "0-6")
}
