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
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/base/fault"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui/graphics"
)

// A Page fills the screen and takes the keys.
type Page interface {
	Draw(c *Canvas)
	Key(ev *tcell.EventKey)
	// Refresh picks up changes made behind the page's back.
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
	Inputs   int             // keys and clicks so far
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
	bar        bar
	easel      easel
	again      <-chan time.Time // when an animation's next frame is due
	pressed    *target          // where the mouse button went down
	lastPress  *tcell.EventMouse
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
	Graphics *graphics.Terminal // nil for characters alone
	SuperKey rune               // hides it
	SuperCmd string             // runs meanwhile, in place of a shell
}

// New returns the screen on an initialised terminal, which lasts no longer than ctx.
func New(ctx context.Context, terminal tcell.Screen, settings Settings) *Screen {
	ui := &Screen{
		settings: settings, terminal: terminal, Theme: newTheme(terminal, settings.NoColor),
		tasks: make(chan func(), 64), interrupts: make(chan os.Signal, 1),
	}
	ui.Lifetime, ui.end = context.WithCancel(ctx)
	return ui
}

// A Notice is shown under the board until the next key.
type Notice struct {
	Text string
	Bad  bool
}

// Alarming returns a notice of something that has gone wrong.
func Alarming(text string) Notice { return Notice{text, true} }

// Run shows the page that begin puts up, until the player quits. It always restores the terminal.
func (ui *Screen) Run(begin func()) error {
	signal.Notify(ui.interrupts, os.Interrupt, syscall.SIGQUIT)
	defer signal.Stop(ui.interrupts)
	defer ui.Wait()
	ui.listener = listen(ui.terminal)
	defer ui.release()
	ui.terminal.EnableMouse(tcell.MouseButtonEvents)
	ui.terminal.EnablePaste()
	defer ui.end()
	answered := ui.askAboutPictures()
	for begin(); !ui.done; {
		ui.Draw()
		select {
		case in, ok := <-ui.listener.inputs:
			ui.done = !ok
			ui.Take(in)
		case task := <-ui.tasks:
			task()
		case <-answered:
			answered = nil
		case <-ui.again:
		case <-ui.interrupts:
			ui.done = true
		case <-ui.Lifetime.Done():
			ui.done = true
		}
	}
	return ui.err
}

// askAboutPictures waits for the terminal's answer only so long as nobody notices.
// That spares most a first frame in characters.
func (ui *Screen) askAboutPictures() (answered <-chan struct{}) {
	const unnoticed = 30 * time.Millisecond
	if ui.settings.Graphics == nil {
		return nil
	}
	answered = ui.settings.Graphics.Ask()
	select {
	case <-answered:
	case <-time.After(unnoticed):
	}
	return answered
}

// release gives the terminal back for good. Fini alone would stop delivering
// keys first, and then wait for ever if one more came.
func (ui *Screen) release() {
	ui.listener.awaitQuiet()
	ui.settings.Graphics.AwaitAnswers()
	ui.takeDown()
	_ = ui.terminal.Suspend() // Fini does the same again
	ui.terminal.Fini()
}

// GoBack returns to a page, or quits if there was none.
func (ui *Screen) GoBack(to Page) {
	if to == nil {
		ui.Quit()
		return
	}
	ui.Page = to
	to.Refresh()
}

// Close ends the screen at once. Any error is what [Screen.Run] returns.
func (ui *Screen) Close(err error) { ui.done, ui.err = true, err }

// Closed reports whether the screen has ended.
func (ui *Screen) Closed() bool { return ui.done }

// Beep rings the bell. A silent terminal is no harm.
func (ui *Screen) Beep() { _ = ui.terminal.Beep() }

// Quit ends the screen, if the key that asks for that is meant.
func (ui *Screen) Quit() { ui.WhenDeliberate(func() { ui.done = true }) }

// WhenDeliberate does something unless the present key came too fast to be meant.
func (ui *Screen) WhenDeliberate(do func()) {
	if err := ui.Deliberate(); err != nil {
		ui.Fail(err)
		return
	}
	do()
}

// Check shows an error, if there is one.
func (ui *Screen) Check(err error) {
	if err != nil {
		ui.Fail(err)
	}
}

// Say shows a notice until the next key.
func (ui *Screen) Say(text string) { ui.Notice = Notice{Text: text} }

// Fail shows an error until the next key.
func (ui *Screen) Fail(err error) { ui.Notice = Alarming(Explain(err)) }

// Explain puts an error and its hint into sentences.
func Explain(err error) string {
	return strings.TrimSpace(render.Sentence(err.Error()) + " " + render.Sentence(fault.HintOf(err)))
}

// Draw draws a frame.
func (ui *Screen) Draw() {
	ui.terminal.Clear()
	ui.terminal.HideCursor()
	c := &Canvas{Terminal: ui.terminal, Theme: ui.Theme, Activity: ui.Activity, graphics: ui.settings.Graphics, bar: &ui.bar}
	ui.bar = bar{chosen: ui.bar.chosen}
	if ui.Focus() == nil || ui.Popup != nil { // or else ? would be typed
		ui.bar.help = func() { ui.Page.Key(tcell.NewEventKey(tcell.KeyRune, '?', tcell.ModNone)) }
	}
	c.Width, c.Height = ui.terminal.Size()
	if c.Width < MinWidth || c.Height < MinHeight {
		for i, line := range render.Fold("ldb needs a window of 80 columns and 24 rows. "+
			"Enlarge this one, or press q.", c.Width) {
			c.Text(0, i, tcell.StyleDefault, line)
		}
	} else {
		c.Taken = ui.rowsTaken(*c)
		ui.Page.Draw(c)
		if ui.Popup != nil {
			ui.terminal.HideCursor()
			c.targets, c.dismiss = nil, func() { ui.Popup = nil }
			ui.Popup.Draw(c)
		}
	}
	ui.targets, ui.again = c.targets, nil
	if c.again > 0 {
		ui.again = time.After(c.again)
	}
	ui.show(c)
}

// rowsTaken returns how many rows the popup takes from the foot of the screen, which a trial shows.
func (ui *Screen) rowsTaken(trial Canvas) int {
	if ui.Popup != nil {
		ui.Popup.Draw(&trial)
		ui.terminal.Clear()
	}
	return trial.Taken
}

// PlainText returns the page as a file can hold it.
func (ui *Screen) PlainText() string {
	var b strings.Builder
	// Colour does not survive in a file, so the board is drawn in plain ASCII.
	ui.terminal.Clear()
	plainCanvas := &Canvas{Terminal: ui.terminal, bar: &bar{}}
	plainCanvas.Width, plainCanvas.Height = ui.terminal.Size()
	ui.Page.Draw(plainCanvas)
	for y := range plainCanvas.Height {
		line := ""
		for x := 0; x < plainCanvas.Width; {
			text, _, _ := ui.terminal.Get(x, y)
			line += text
			x += max(1, uniseg.StringWidth(text))
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
