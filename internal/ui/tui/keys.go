package tui

import "github.com/gdamore/tcell/v2"

func (a *app) handle(ev tcell.Event) {
	switch ev := ev.(type) {
	case *tcell.EventResize:
		a.screen.Sync()
	case *tcell.EventError: // the terminal has gone
		a.done = true
	case *tcell.EventMouse:
		a.mouse(ev)
		a.showQueued()
	case *tcell.EventKey:
		a.take(input{keys: []*tcell.EventKey{ev}})
	}
}

func (a *app) Key(ev *tcell.EventKey) {
	switch super := a.settings.SuperKey; {
	case super != 0 && ascii(ev) == super:
		a.whenDeliberate(a.hide)
	case ascii(ev) == ctrl('L'):
		a.screen.Sync()
	case ascii(ev) == ctrl('C'):
		a.done = true
	case ascii(ev) == ctrl('Z'):
		a.suspended(stopProcess)
	case ev.Key() == tcell.KeyRune && ev.Modifiers()&tcell.ModAlt != 0:
		// A terminal cannot tell Alt from ESC followed quickly by a key.
		a.Key(tcell.NewEventKey(tcell.KeyEscape, 0, tcell.ModNone))
		a.Key(tcell.NewEventKey(tcell.KeyRune, ev.Rune(), tcell.ModNone))
	case a.popup != nil:
		a.notice = notice{}
		a.popupKey(ev)
	default:
		a.notice = notice{}
		a.page.Key(ev)
	}
}

func (a *app) popupKey(ev *tcell.EventKey) {
	p := a.popup
	done := p.Key(ev)
	if done && a.popup == p {
		a.popup = nil
	}
	switch p := p.(type) {
	case *prompt:
		a.burst.broken = a.burst.broken || p.problem != ""
	case *sheet: // any letter closes one, so that shows no sense
		a.burst.broken = done
	case *question:
		a.burst.broken = a.burst.broken || !done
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
