package app

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/config"
	"ldb/internal/mail/email"
	"ldb/internal/runner"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/ui/tui/play"
)

// A watchedScreen notes when the terminal is given back.
type watchedScreen struct {
	tcell.Screen
	restored bool
}

func (s *watchedScreen) Fini() {
	s.restored = true
	s.Screen.Fini()
}

func TestTerminalIsRestoredAfterASignalOrAPanic(t *testing.T) {
	for _, crash := range []bool{false, true} {
		screen := &watchedScreen{Screen: tcell.NewSimulationScreen("")}
		alice := runnertest.New(t, "Alice", 1)
		alice.Check(screen.Init())
		ctx, signal := context.WithCancel(t.Context())
		func() {
			defer func() {
				if text, _ := recover().(string); strings.Contains(text, "in the background") != crash || !screen.restored {
					t.Errorf("panic %q, restored %v", text, screen.restored)
				}
			}()
			watcher := func(context.Context) error {
				if crash {
					panic("in the background")
				}
				signal()
				return nil
			}
			watchers := func(func(play.Update)) []runner.Watcher { return []runner.Watcher{watcher} }
			alice.Check(Run(ctx, screen, Options{Runner: alice.Runner, Abilities: play.Abilities{Watchers: watchers}}))
		}()
		signal()
	}
}

func TestSuperKeyWorksEvenInAComment(t *testing.T) {
	t.Chdir(t.TempDir())
	mover, _, _ := sixOne(t)
	mover.Config.SuperKey, mover.Config.SuperCmd = '`', "touch hidden"
	sit(t, mover, Options{}, "UTF-8").press("613psone`two").sees("onetwo")
	if _, err := os.Stat("hidden"); err != nil {
		t.Error(err)
	}
}

// A slowServer answers when it is told to.
type slowServer chan error

func (s slowServer) Send(context.Context, *email.Message) error { return <-s }

func TestTheScreenDoesNotWaitForMail(t *testing.T) {
	mover, _, _ := sixOne(t)
	server := make(slowServer)
	mover.Sender = server
	u := sit(t, mover, Options{Abilities: play.Abilities{Send: true}}, "UTF-8")
	(<-u.ui.Posted())() // the first round, which finds nothing to send
	u.press("613ps\r").sees("has not gone yet").press("l").sees("unsent")
	server <- errors.New("the server is down")
	close(server)
	(<-u.ui.Posted())()
	u.ui.Draw()
	u.sees("the server is down.")
}

func TestAutoMovePutsTheOnlyPlayOnTheBoard(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 3, fivePoints())
	for {
		mover, _ := runnertest.OnTurn(id, alice, bob)
		v := mover.View(id)
		if v.Refusal(table.Roll) == nil {
			v = mover.Do(id, "roll")
		}
		if len(v.Plays()) == 1 {
			sit(t, mover, Options{}, "UTF-8").sees("one legal play", "!ready")
			mover.Config.AutoMove = config.MoveShow
			sit(t, mover, Options{}, "UTF-8").sees("Your play is ready")
			return
		}
		runnertest.PlayTurns(id, 1, alice, bob)
	}
}
