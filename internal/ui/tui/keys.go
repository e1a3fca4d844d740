package tui

import (
	"time"

	"github.com/gdamore/tcell/v2"
)

// Handle takes an event of the terminal.
func (ui *Screen) Handle(ev tcell.Event) {
	switch ev := ev.(type) {
	case *tcell.EventResize:
		ui.repaint()
	case *tcell.EventError: // the terminal has gone
		ui.done = true
	case *tcell.EventMouse:
		ui.mouse(ev)
		ui.showQueued()
	case *tcell.EventKey:
		ui.Take(Input{Keys: []*tcell.EventKey{ev}})
	}
}

func (ui *Screen) key(ev *tcell.EventKey) {
	switch super := ui.settings.SuperKey; {
	case super != 0 && ASCII(ev) == super:
		ui.WhenDeliberate(ui.hide)
	case ASCII(ev) == Ctrl('L'):
		ui.repaint()
	case ASCII(ev) == Ctrl('C'):
		ui.done = true
	case ASCII(ev) == Ctrl('Z'):
		ui.suspended(stopProcess)
	case ev.Key() == tcell.KeyRune && ev.Modifiers()&tcell.ModAlt != 0:
		// A terminal cannot tell Alt from ESC followed quickly by a key.
		ui.key(tcell.NewEventKey(tcell.KeyEscape, 0, tcell.ModNone))
		ui.key(tcell.NewEventKey(tcell.KeyRune, ev.Rune(), tcell.ModNone))
	case ui.Popup != nil:
		ui.Notice = Notice{}
		ui.popupKey(ev)
	case ui.Focus() == nil && ui.bar.takes(ev, func() { ui.Notice = Notice{} }):
	default:
		ui.Notice = Notice{}
		ui.Page.Key(ev)
	}
}

func (ui *Screen) popupKey(ev *tcell.EventKey) {
	p := ui.Popup
	done := p.Key(ev)
	if done && ui.Popup == p {
		ui.Popup = nil
	}
	switch p := p.(type) {
	case *Prompt:
		ui.burst.broken = ui.burst.broken || p.problem != ""
	case *Sheet: // any letter closes one, so that shows no sense
		ui.burst.broken = done
	case *question:
		ui.burst.broken = ui.burst.broken || !done && ev.Key() == tcell.KeyRune
	}
}

// Ctrl returns the code of a letter with Ctrl held down.
func Ctrl(letter rune) rune { return letter - '@' }

// ASCII returns the code that the terminal sent for a key, or 0.
func ASCII(ev *tcell.EventKey) rune {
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
func (ui *Screen) mouse(ev *tcell.EventMouse) {
	var under *target
	x, y := ev.Position()
	for i := range ui.targets {
		if ui.targets[i].holds(x, y) {
			under = &ui.targets[i]
		}
	}
	down := ev.Buttons()&tcell.Button1 != 0
	press, drop := down && !ui.down, !down && ui.down && ui.pressed != nil && !ui.pressed.holds(x, y)
	ui.down = down
	if press {
		if ui.isEcho(ev, under) {
			return
		}
		ui.pressed, ui.lastPress = under, ev
		ui.Inputs++
	}
	if under != nil && (press || drop && under.droppable && ui.pressed.droppable) {
		ui.Notice, ui.bar.chosen = Notice{}, choice{}
		under.click()
	}
}

// isEcho reports whether a press is the second of a double click, on something that the first has put there.
func (ui *Screen) isEcho(ev *tcell.EventMouse, under *target) bool {
	const doubleClick = 500 * time.Millisecond
	if under == nil || ui.pressed == nil || under.label == ui.pressed.label {
		return false
	}
	x, y := ui.lastPress.Position()
	return Area(x-1, y, 3, 1).holds(ev.Position()) && ev.When().Sub(ui.lastPress.When()) < doubleClick
}
