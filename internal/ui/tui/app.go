// Package tui is the screen: the board, the list of matches and what pops up
// over them. It holds only views and an unfinished move; every change goes
// through the runner, and the network is left to other goroutines.
package tui

import (
	"context"
	"math/rand/v2"
	"os"
	"os/signal"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/background"
	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/table"
)

// Options say what the screen opens with and what it may do.
type Options struct {
	Runner  *runner.Runner
	NoColor bool
	Control bool            // the -control menu
	Match   packet.ID       // to open first; zero for the first that waits
	Replay  *table.Record   // to step through, in place of playing
	Board   *table.Record   // whose position to set up, likewise
	Drills  []coach.Problem // to set, likewise
	Club    plain.Address   // whose page to open first
	Notice  string          // about what happened before the screen opened

	// Organiser, if set, is a club to run, in place of playing. ClubRound reads and sends its mail, and may be nil.
	Organiser Organiser
	ClubRound func(context.Context) error

	// Send lets mail go while the screen is open. Mail that is only printed must wait.
	Send bool
	// Watchers, if set, returns what runs beside the screen, given the way to update it.
	Watchers func(update func(Update)) []runner.Watcher
	// Every is how often time alone calls for a round, if it does.
	Every time.Duration
	// Study has finished matches analysed in the background.
	Study bool
	// Bell rings when a match comes round to the player.
	Bell bool
	// Acted, if set, is told when a match has changed here, and Peers who is connected.
	Acted func()
	Peers func() []table.Player
	// Introduce records the player's name and address.
	Introduce func(name string, address plain.Address) error
}

// A page fills the screen and takes the keys.
type page interface {
	draw(c *canvas)
	key(ev *tcell.EventKey)
	// refresh picks up changes made behind the page's back.
	refresh()
}

// A popup covers a page until it is done.
type popup interface {
	draw(c *canvas)
	key(ev *tcell.EventKey) (done bool)
}

type app struct {
	Options
	ctx               context.Context
	lifetime          context.Context // ends with the screen; sending outlasts it
	screen            tcell.Screen
	theme             theme
	page              page
	popup             popup
	queued            []popup // to show once that one is done
	listener          *listener
	burst             burst
	interrupts        chan os.Signal
	notice            notice
	targets           []target
	pressed           *target // where the mouse button went down
	down              bool
	visited           map[packet.ID]bool
	waiting           map[packet.ID]int // what the last look found
	tasks             chan func()
	workers           sync.WaitGroup
	activity          string
	touched           bool // a key has been pressed
	stay              runner.Stay
	searches, studies background.Chore
	studied           string                      // how far that has got, while it goes on
	studiesImports    atomic.Pointer[coach.Query] // those that a page has asked for
	dice              *rand.Rand                  // for practice
	done              bool
	err               error
}

// A notice is shown under the board until the next key.
type notice struct {
	text string
	bad  bool
}

// Run shows an initialised screen until the player quits or ctx ends. It always
// restores the terminal.
func Run(ctx context.Context, screen tcell.Screen, opts Options) error {
	a := newApp(ctx, screen, opts)
	signal.Notify(a.interrupts, os.Interrupt, syscall.SIGQUIT)
	defer signal.Stop(a.interrupts)
	defer a.wait()
	a.listener = listen(screen)
	defer a.release()
	screen.EnableMouse(tcell.MouseButtonEvents)
	screen.EnablePaste()
	var cancel func()
	a.lifetime, cancel = context.WithCancel(ctx)
	defer cancel()
	if a.Watchers != nil {
		a.stay.Watchers = a.Watchers(func(u Update) { a.post(func() { a.update(u) }) })
	}
	a.spawn(func() {
		if err := a.stay.Run(a.lifetime); err != nil {
			a.report(background.Report{Changed: true, Err: err})
		}
	})
	for a.begin(); !a.done; {
		a.draw()
		select {
		case in, ok := <-a.listener.inputs:
			a.done = !ok
			a.take(in)
		case task := <-a.tasks:
			task()
		case <-a.interrupts:
			a.done = true
		case <-ctx.Done():
			a.done = true
		}
	}
	return a.err
}

// release gives the terminal back for good. Fini alone would stop delivering
// keys first, and then wait for ever if one more came.
func (a *app) release() {
	a.listener.awaitQuiet()
	_ = a.screen.Suspend() // Fini does the same again
	a.screen.Fini()
}

func newApp(ctx context.Context, screen tcell.Screen, opts Options) *app {
	a := &app{
		Options: opts, ctx: ctx, lifetime: ctx, screen: screen, theme: newTheme(screen, opts.NoColor),
		dice:    rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), //nolint:gosec // nothing is at stake
		visited: map[packet.ID]bool{}, tasks: make(chan func(), 64), interrupts: make(chan os.Signal, 1),
	}
	a.stay = runner.Stay{Round: a.round, Every: opts.Every, Report: a.report}
	if opts.Organiser != nil {
		a.stay.Round, a.stay.Every = a.clubRound, officeRound
	}
	a.searches.Work, a.studies.Work = a.search, a.study
	return a
}

func (a *app) begin() {
	if a.Organiser != nil {
		a.organise()
		return
	}
	if a.Replay != nil {
		a.replay(a.Replay)
		return
	}
	if v := a.Board; v != nil {
		a.setUp(*v.Match.Showing(), v.Viewpoint, v.Note)
		return
	}
	if a.Drills != nil {
		a.drill(a.Drills)
		return
	}
	_, a.waiting = a.turns()
	if a.Control {
		a.control()
	} else if a.Club != "" {
		a.showClub(a.Club)
	} else if a.Match == (packet.ID{}) || !a.open(a.Match) {
		a.nextGame()
	}
	if a.Notice != "" {
		a.notice = notice{a.Notice, true}
	}
	a.send()
}

// open shows a match, and reports whether it could.
func (a *app) open(id packet.ID) bool {
	a.visited[id] = true
	v, err := a.Runner.Client.Open(id)
	if err != nil {
		a.fail(err)
		return false
	}
	a.page = newGame(a, v)
	return true
}

// openNext opens the next match that waits for us or has news, and reports whether there is one.
func (a *app) openNext() bool {
	list, _ := a.Runner.List() // the list page reports damage
	for _, s := range list {
		hasNews := s.Unread || s.Visitor.Held || s.Untold || s.Unseen && s.State == table.Over
		if !a.visited[s.ID] && (s.State.MyTurn() || hasNews) && a.open(s.ID) {
			return true
		}
	}
	return false
}

func (a *app) nextGame() {
	if !a.openNext() {
		a.showList()
	}
}

// goBack returns to a page, or quits if there was none.
func (a *app) goBack(to page) {
	if to == nil {
		a.quit()
		return
	}
	a.page = to
	to.refresh()
}

func (a *app) quit() { a.whenDeliberate(func() { a.done = true }) }

func (a *app) whenDeliberate(do func()) {
	if err := a.deliberate(); err != nil {
		a.fail(err)
		return
	}
	do()
}

func (a *app) check(err error) {
	if err != nil {
		a.fail(err)
	}
}

func (a *app) say(text string) { a.notice = notice{text: text} }

func (a *app) fail(err error) { a.notice = notice{explain(err), true} }

// explain puts an error and its hint into sentences.
func explain(err error) string {
	return strings.TrimSpace(render.Sentence(err.Error()) + " " + render.Sentence(fault.HintOf(err)))
}

func (a *app) draw() {
	a.screen.Clear()
	a.screen.HideCursor()
	c := &canvas{screen: a.screen, theme: a.theme, activity: a.activity}
	c.width, c.height = a.screen.Size()
	if c.width < minWidth || c.height < minHeight {
		for i, line := range render.Fold("ldb needs a window of 80 columns and 24 rows. "+
			"Enlarge this one, or press q.", c.width) {
			c.text(0, i, tcell.StyleDefault, line)
		}
	} else {
		a.page.draw(c)
		if a.popup != nil {
			a.screen.HideCursor()
			c.targets, c.dismiss = nil, func() { a.popup = nil }
			a.popup.draw(c)
		}
	}
	a.targets = c.targets
	a.screen.Show()
}
