package tui

import "github.com/gdamore/tcell/v2"

func (a *Screen) Handle(ev tcell.Event) {
	switch ev := ev.(type) {
	case *tcell.EventResize:
		a.terminal.Sync()
	case *tcell.EventError: // the terminal has gone
		a.done = true
	case *tcell.EventMouse:
		a.mouse(ev)
		a.showQueued()
	case *tcell.EventKey:
		a.Take(Input{Keys: []*tcell.EventKey{ev}})
	}
}

func (a *Screen) Key(ev *tcell.EventKey) {
	switch super := a.settings.SuperKey; {
	case super != 0 && ASCII(ev) == super:
		a.WhenDeliberate(a.hide)
	case ASCII(ev) == Ctrl('L'):
		a.terminal.Sync()
	case ASCII(ev) == Ctrl('C'):
		a.done = true
	case ASCII(ev) == Ctrl('Z'):
		a.suspended(stopProcess)
	case ev.Key() == tcell.KeyRune && ev.Modifiers()&tcell.ModAlt != 0:
		// A terminal cannot tell Alt from ESC followed quickly by a key.
		a.Key(tcell.NewEventKey(tcell.KeyEscape, 0, tcell.ModNone))
		a.Key(tcell.NewEventKey(tcell.KeyRune, ev.Rune(), tcell.ModNone))
	case a.Popup != nil:
		a.Notice = Notice{}
		a.popupKey(ev)
	default:
		a.Notice = Notice{}
		a.Page.Key(ev)
	}
}

func (a *Screen) popupKey(ev *tcell.EventKey) {
	p := a.Popup
	done := p.Key(ev)
	if done && a.Popup == p {
		a.Popup = nil
	}
	switch p := p.(type) {
	case *Prompt:
		a.burst.broken = a.burst.broken || p.problem != ""
	case *Sheet: // any letter closes one, so that shows no sense
		a.burst.broken = done
	case *question:
		a.burst.broken = a.burst.broken || !done
	}
}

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
func (a *Screen) mouse(ev *tcell.EventMouse) {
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
		a.Notice = Notice{}
		under.click()
	}
}
