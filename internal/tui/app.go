// Package tui is the screen: the board, the list of matches and what pops up
// over them. It holds only views and an unfinished move; every change goes
// through the runner, and the network is left to other goroutines.
package tui

import (
	"context"
	"sync"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/background"
	"ldb/internal/client"
	"ldb/internal/fault"
	"ldb/internal/game/render"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/store"
)

// Options say what the screen opens with and what it may do.
type Options struct {
	Runner  *runner.Runner
	NoColor bool
	Control bool         // the -control menu
	Match   packet.ID    // to open first; zero for the first that waits
	Replay  *client.View // to step through, in place of playing
	Notice  string       // about what happened before the screen opened

	// Send lets mail go while the screen is open. Mail that is only printed must wait.
	Send bool
	// Background, if set, runs beside the screen until its context ends.
	Background func(context.Context, func(Update))
	// Bell rings when a match comes round to the player.
	Bell bool
	// Acted, if set, is told when a match has changed here, and Peers who is connected.
	Acted func()
	Peers func() []store.Opponent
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
	ctx      context.Context
	lifetime context.Context // ends with the screen; sending outlasts it
	screen   tcell.Screen
	theme    theme
	page     page
	popup    popup
	notice   notice
	targets  []target
	pressed  *target // where the mouse button went down
	down     bool
	visited  map[packet.ID]bool
	waiting  map[packet.ID]int // what the last look found
	tasks    chan func()
	workers  sync.WaitGroup
	activity string
	touched  bool // a key has been pressed
	rounds   background.Chore
	done     bool
	err      error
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
	defer a.wait()
	defer screen.Fini()
	screen.EnableMouse(tcell.MouseButtonEvents)
	events, stop := make(chan tcell.Event, 64), make(chan struct{})
	defer close(stop)
	go screen.ChannelEvents(events, stop)
	var cancel func()
	a.lifetime, cancel = context.WithCancel(ctx)
	defer cancel()
	if a.Background != nil {
		a.spawn(func() { a.Background(a.lifetime, func(u Update) { a.post(func() { a.update(u) }) }) })
	}
	for a.begin(); !a.done; {
		a.draw()
		select {
		case ev, ok := <-events:
			a.done = !ok
			a.handle(ev)
		case task := <-a.tasks:
			task()
		case <-ctx.Done():
			a.done = true
		}
	}
	return a.err
}

func newApp(ctx context.Context, screen tcell.Screen, opts Options) *app {
	a := &app{
		Options: opts, ctx: ctx, lifetime: ctx, screen: screen, theme: newTheme(screen, opts.NoColor),
		visited: map[packet.ID]bool{}, tasks: make(chan func(), 64),
	}
	a.rounds.Work = a.round
	return a
}

func (a *app) begin() {
	if a.Replay != nil {
		a.replay(a.Replay)
		return
	}
	_, a.waiting = a.turns()
	if a.Control {
		a.control()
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
	v, err := a.Runner.Open(id)
	if err != nil {
		a.fail(err)
		return false
	}
	a.page = newGame(a, v)
	return true
}

// nextGame opens the next match that waits for us or has news, or else the list.
func (a *app) nextGame() {
	list, _ := a.Runner.List() // the list page reports damage
	for _, s := range list {
		if !a.visited[s.ID] && (s.State.MyTurn() || s.Unseen && s.State == store.Over) && a.open(s.ID) {
			return
		}
	}
	a.showList()
}

func (a *app) quit() { a.done = true }

func (a *app) say(text string) { a.notice = notice{text: text} }

func (a *app) fail(err error) {
	text := render.Sentence(err.Error())
	if hint := fault.HintOf(err); hint != "" {
		text += " " + render.Sentence(hint)
	}
	a.notice = notice{text, true}
}

func (a *app) draw() {
	a.screen.Clear()
	a.screen.HideCursor()
	c := &canvas{screen: a.screen, theme: a.theme, activity: a.activity}
	c.width, c.height = a.screen.Size()
	if c.width < minWidth || c.height < minHeight {
		for i, line := range render.Wrap("ldb needs a window of 80 columns and 24 rows. Enlarge this one, or press q.", c.width) {
			c.text(0, i, tcell.StyleDefault, line)
		}
	} else {
		a.page.draw(c)
		if a.popup != nil {
			a.screen.HideCursor()
			c.targets = nil
			a.popup.draw(c)
		}
	}
	a.targets = c.targets
	a.screen.Show()
}

func (a *app) handle(ev tcell.Event) {
	switch ev := ev.(type) {
	case *tcell.EventResize:
		a.screen.Sync()
	case *tcell.EventError: // the terminal has gone
		a.done = true
	case *tcell.EventMouse:
		a.mouse(ev)
	case *tcell.EventKey:
		a.touched = true
		a.key(ev)
	}
}

func (a *app) key(ev *tcell.EventKey) {
	switch super := a.Runner.Config.SuperKey; {
	case super != 0 && ascii(ev) == super:
		a.hide()
	case ascii(ev) == ctrl('L'):
		a.screen.Sync()
	case ascii(ev) == ctrl('C'):
		a.done = true
	case ascii(ev) == ctrl('Z'):
		a.suspended(stopProcess)
	case ev.Key() == tcell.KeyRune && ev.Modifiers()&tcell.ModAlt != 0:
		// A terminal cannot tell Alt from ESC followed quickly by a key.
		a.key(tcell.NewEventKey(tcell.KeyEscape, 0, tcell.ModNone))
		a.key(tcell.NewEventKey(tcell.KeyRune, ev.Rune(), tcell.ModNone))
	case a.popup != nil:
		if p := a.popup; p.key(ev) && a.popup == p {
			a.popup = nil
		}
	default:
		a.notice = notice{}
		a.page.key(ev)
	}
}

func ctrl(letter rune) rune { return letter - '@' }

// ascii returns the code that the terminal sent for a key, or 0.
func ascii(ev *tcell.EventKey) rune {
	switch k := ev.Key(); {
	case k == tcell.KeyRune:
		return ev.Rune()
	case k >= tcell.KeyCtrlSpace && k <= tcell.KeyCtrlUnderscore:
		return rune(k - tcell.KeyCtrlSpace)
	case k <= tcell.KeyDEL:
		return rune(k)
	}
	return 0
}

// mouse treats a press as a click, and a release elsewhere as the end of a drag.
func (a *app) mouse(ev *tcell.EventMouse) {
	var under *target
	x, y := ev.Position()
	for i := range a.targets {
		if a.targets[i].holds(x, y) {
			under = &a.targets[i]
		}
	}
	down := ev.Buttons()&tcell.Button1 != 0
	press, drop := down && !a.down, !down && a.down && a.pressed != nil && !a.pressed.holds(x, y)
	a.down = down
	if press {
		a.pressed = under
	}
	if under != nil && (press || drop && under.droppable && a.pressed.droppable) {
		a.notice = notice{}
		under.click()
	}
}
