// Package tui is the core of the screen: the loop, the keys, the canvas and what pops up over a page. It knows
// nothing of backgammon. The pages are in play, study and club, and app puts them together.
//
// A page is a type with the methods of [Page]. It is shown by setting [Screen.Page], draws on a [Canvas], and
// hands its keys to [Screen.Dispatch] as [Commands], from which its menu and its help follow.
package tui

import (
	"context"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/base/fault"
	"ldb/internal/game/render"
)

// A page fills the screen and takes the keys.
type page interface {
	Draw(c *canvas)
	Key(ev *tcell.EventKey)
	// refresh picks up changes made behind the page's back.
	Refresh()
}

// A popup covers a page until it is done.
type popup interface {
	Draw(c *canvas)
	Key(ev *tcell.EventKey) (done bool)
}

// A Screen is the terminal while ldb has it.
type app struct {
	page     page
	popup    popup
	notice   notice
	activity string // of the background, for the header
	theme    theme
	lifetime context.Context // ends with the screen
	touched  bool            // a key has been pressed
	// TakeMail, if set, is offered each paste first, and reports whether it was mail.
	TakeMail func(text string) bool

	settings   Settings
	screen     tcell.Screen
	end        func()  // of the lifetime
	queued     []popup // to show once the popup is done
	listener   *listener
	burst      burst
	interrupts chan os.Signal
	targets    []target
	pressed    *target // where the mouse button went down
	down       bool
	tasks      chan func()
	workers    sync.WaitGroup
	awaited    []func()
	done       bool
	err        error
}

// Settings are what the user has chosen for the screen as a whole.
type Settings struct {
	NoColor  bool
	SuperKey rune   // hides it
	SuperCmd string // runs meanwhile, in place of a shell
}

// New returns the screen on an initialised terminal, which lasts no longer than ctx.
func New(ctx context.Context, terminal tcell.Screen, settings Settings) *app {
	a := &app{
		settings: settings, screen: terminal, theme: newTheme(terminal, settings.NoColor),
		tasks: make(chan func(), 64), interrupts: make(chan os.Signal, 1),
	}
	a.lifetime, a.end = context.WithCancel(ctx)
	return a
}

// A notice is shown under the board until the next key.
type notice struct {
	text string
	bad  bool
}

// alarming returns a notice of something that has gone wrong.
func alarming(text string) notice { return notice{text, true} }

// Run shows the page that begin puts up, until the player quits. It always restores the terminal.
func (a *app) Run(begin func()) error {
	signal.Notify(a.interrupts, os.Interrupt, syscall.SIGQUIT)
	defer signal.Stop(a.interrupts)
	defer a.wait()
	a.listener = listen(a.screen)
	defer a.release()
	a.screen.EnableMouse(tcell.MouseButtonEvents)
	a.screen.EnablePaste()
	defer a.end()
	for begin(); !a.done; {
		a.Draw()
		select {
		case in, ok := <-a.listener.inputs:
			a.done = !ok
			a.take(in)
		case task := <-a.tasks:
			task()
		case <-a.interrupts:
			a.done = true
		case <-a.lifetime.Done():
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

// goBack returns to a page, or quits if there was none.
func (a *app) goBack(to page) {
	if to == nil {
		a.quit()
		return
	}
	a.page = to
	to.Refresh()
}

// Close ends the screen at once. Any error is what [Screen.Run] returns.
func (a *app) Close(err error) { a.done, a.err = true, err }

// Closed reports whether the screen has ended.
func (a *app) Closed() bool { return a.done }

// Beep rings the bell. A silent terminal is no harm.
func (a *app) Beep() { _ = a.screen.Beep() }

// quit ends the screen, if the key that asks for that is meant.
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

func (a *app) fail(err error) { a.notice = alarming(explain(err)) }

// explain puts an error and its hint into sentences.
func explain(err error) string {
	return strings.TrimSpace(render.Sentence(err.Error()) + " " + render.Sentence(fault.HintOf(err)))
}

func (a *app) Draw() {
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
		a.page.Draw(c)
		if a.popup != nil {
			a.screen.HideCursor()
			c.targets, c.dismiss = nil, func() { a.popup = nil }
			a.popup.Draw(c)
		}
	}
	a.targets = c.targets
	a.screen.Show()
}

// PlainText returns the page as a file can hold it.
func (a *app) PlainText() string {
	var b strings.Builder
	// Colour does not survive in a file, so the board is drawn in plain ASCII.
	a.screen.Clear()
	plainCanvas := &canvas{screen: a.screen}
	plainCanvas.width, plainCanvas.height = a.screen.Size()
	a.page.Draw(plainCanvas)
	for y := range plainCanvas.height {
		line := ""
		for x := 0; x < plainCanvas.width; {
			text, _, _ := a.screen.Get(x, y)
			line += text
			x += max(1, uniseg.StringWidth(text))
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
