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

// A Page fills the screen and takes the keys.
type Page interface {
	Draw(c *Canvas)
	Key(ev *tcell.EventKey)
	// refresh picks up changes made behind the page's back.
	Refresh()
}

// A popup covers a page until it is done.
type popup interface {
	Draw(c *Canvas)
	Key(ev *tcell.EventKey) (done bool)
}

// A Screen is the terminal while ldb has it.
type Screen struct {
	Page     Page
	Popup    popup
	Notice   Notice
	Activity string // of the background, for the header
	Theme    Theme
	Lifetime context.Context // ends with the screen
	Touched  bool            // a key has been pressed
	// TakeMail, if set, is offered each paste first, and reports whether it was mail.
	TakeMail func(text string) bool

	settings   Settings
	terminal   tcell.Screen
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
func New(ctx context.Context, terminal tcell.Screen, settings Settings) *Screen {
	a := &Screen{
		settings: settings, terminal: terminal, Theme: newTheme(terminal, settings.NoColor),
		tasks: make(chan func(), 64), interrupts: make(chan os.Signal, 1),
	}
	a.Lifetime, a.end = context.WithCancel(ctx)
	return a
}

// A Notice is shown under the board until the next key.
type Notice struct {
	Text string
	Bad  bool
}

// Alarming returns a notice of something that has gone wrong.
func Alarming(text string) Notice { return Notice{text, true} }

// Run shows the page that begin puts up, until the player quits. It always restores the terminal.
func (a *Screen) Run(begin func()) error {
	signal.Notify(a.interrupts, os.Interrupt, syscall.SIGQUIT)
	defer signal.Stop(a.interrupts)
	defer a.Wait()
	a.listener = listen(a.terminal)
	defer a.release()
	a.terminal.EnableMouse(tcell.MouseButtonEvents)
	a.terminal.EnablePaste()
	defer a.end()
	for begin(); !a.done; {
		a.Draw()
		select {
		case in, ok := <-a.listener.inputs:
			a.done = !ok
			a.Take(in)
		case task := <-a.tasks:
			task()
		case <-a.interrupts:
			a.done = true
		case <-a.Lifetime.Done():
			a.done = true
		}
	}
	return a.err
}

// release gives the terminal back for good. Fini alone would stop delivering
// keys first, and then wait for ever if one more came.
func (a *Screen) release() {
	a.listener.awaitQuiet()
	_ = a.terminal.Suspend() // Fini does the same again
	a.terminal.Fini()
}

// GoBack returns to a page, or quits if there was none.
func (a *Screen) GoBack(to Page) {
	if to == nil {
		a.Quit()
		return
	}
	a.Page = to
	to.Refresh()
}

// Close ends the screen at once. Any error is what [Screen.Run] returns.
func (a *Screen) Close(err error) { a.done, a.err = true, err }

// Closed reports whether the screen has ended.
func (a *Screen) Closed() bool { return a.done }

// Beep rings the bell. A silent terminal is no harm.
func (a *Screen) Beep() { _ = a.terminal.Beep() }

// Quit ends the screen, if the key that asks for that is meant.
func (a *Screen) Quit() { a.WhenDeliberate(func() { a.done = true }) }

func (a *Screen) WhenDeliberate(do func()) {
	if err := a.Deliberate(); err != nil {
		a.Fail(err)
		return
	}
	do()
}

func (a *Screen) Check(err error) {
	if err != nil {
		a.Fail(err)
	}
}

func (a *Screen) Say(text string) { a.Notice = Notice{Text: text} }

func (a *Screen) Fail(err error) { a.Notice = Alarming(Explain(err)) }

// Explain puts an error and its hint into sentences.
func Explain(err error) string {
	return strings.TrimSpace(render.Sentence(err.Error()) + " " + render.Sentence(fault.HintOf(err)))
}

func (a *Screen) Draw() {
	a.terminal.Clear()
	a.terminal.HideCursor()
	c := &Canvas{Terminal: a.terminal, Theme: a.Theme, Activity: a.Activity}
	c.Width, c.Height = a.terminal.Size()
	if c.Width < MinWidth || c.Height < MinHeight {
		for i, line := range render.Fold("ldb needs a window of 80 columns and 24 rows. "+
			"Enlarge this one, or press q.", c.Width) {
			c.Text(0, i, tcell.StyleDefault, line)
		}
	} else {
		a.Page.Draw(c)
		if a.Popup != nil {
			a.terminal.HideCursor()
			c.targets, c.dismiss = nil, func() { a.Popup = nil }
			a.Popup.Draw(c)
		}
	}
	a.targets = c.targets
	a.terminal.Show()
}

// PlainText returns the page as a file can hold it.
func (a *Screen) PlainText() string {
	var b strings.Builder
	// Colour does not survive in a file, so the board is drawn in plain ASCII.
	a.terminal.Clear()
	plainCanvas := &Canvas{Terminal: a.terminal}
	plainCanvas.Width, plainCanvas.Height = a.terminal.Size()
	a.Page.Draw(plainCanvas)
	for y := range plainCanvas.Height {
		line := ""
		for x := 0; x < plainCanvas.Width; {
			text, _, _ := a.terminal.Get(x, y)
			line += text
			x += max(1, uniseg.StringWidth(text))
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
