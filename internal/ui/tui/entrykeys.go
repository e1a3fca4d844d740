package tui

import (
	"maps"
	"slices"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/game/board"
)

// A stepper turns a step of move entry into what a key or a click does on some page.
type stepper func(step func() error) func()

// key takes a digit, or the erasing of one, and reports whether ev is that.
func (e *entry) Key(ev *tcell.EventKey, enter stepper) bool {
	switch r := ev.Rune(); {
	case ev.Key() == tcell.KeyRune && '0' <= r && r <= '9':
		enter(func() error { return e.digit(r) })()
	case isErase(ev) || ev.Key() == tcell.KeyEscape:
		e.cancel()
	default:
		return false
	}
	return true
}

// commands returns the shortcuts.
func (e *entry) commands(enter stepper) commands {
	return commands{
		keyed("\r\n", "Return", "the next die from the same point", enter(e.repeat)),
		keyed(" ", "Space", "the next die with the same checker", enter(e.carryOn)),
		keyed("p", "p", "make the point that you last moved to", enter(e.makePoint)),
		keyed("o", "o", "bear off", enter(e.bearOff)),
		keyed("u", "u", "undo one move", enter(func() error { e.set(e.Undo()); return nil })),
	}
}

// dress adds the move being entered to a scene.
func (e *entry) dress(s *scene, b *block, enter stepper) {
	s.position, s.dice[0] = e.position(), b.faces()
	if e.die != 0 {
		s.movable = e.Movable(e.die)
	}
	if e.held != board.Off {
		s.movable, s.landing = []board.Point{e.held}, slices.Collect(maps.Keys(routes(e.Draft, e.held)))
	}
	s.clickPoint = func(p board.Point) { enter(func() error { return e.click(p) })() }
	s.clickDie = func(d board.Die) { enter(func() error { return e.choose(d) })() }
}
