package boardview

import (
	"maps"
	"slices"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/game/board"
	"ldb/internal/ui/tui"
)

// A stepper turns a step of move entry into what a key or a click does on some page.
type stepper func(step func() error) func()

// Key takes a digit, or the erasing of one, and reports whether ev is that.
func (e *Entry) Key(ev *tcell.EventKey, enter stepper) bool {
	switch r := ev.Rune(); {
	case ev.Key() == tcell.KeyRune && '0' <= r && r <= '9':
		enter(func() error { return e.Digit(r) })()
	case tui.IsErase(ev) || ev.Key() == tcell.KeyEscape:
		e.Cancel()
	default:
		return false
	}
	return true
}

// Commands returns the shortcuts.
func (e *Entry) Commands(enter stepper) tui.Commands {
	return tui.Commands{
		tui.Keyed("\r\n", "Return", "the next die from the same point", enter(e.Repeat)),
		tui.Keyed(" ", "Space", "the next die with the same checker", enter(e.CarryOn)),
		tui.Keyed("p", "p", "make the point that you last moved to", enter(e.MakePoint)),
		tui.Keyed("o", "o", "bear off", enter(e.BearOff)),
		tui.Keyed("u", "u", "undo one move", enter(func() error { e.Set(e.Undo()); return nil })),
	}
}

// Dress adds the move being entered to a scene.
func (e *Entry) Dress(s *Scene, b *Block, enter stepper) {
	s.Position, s.Dice[0] = e.Position(), b.Faces()
	if e.Die != 0 {
		s.movable = e.Movable(e.Die)
	}
	if e.held != board.Off {
		s.movable, s.Landing = []board.Point{e.held}, slices.Collect(maps.Keys(routes(e.Draft, e.held)))
	}
	s.ClickPoint = func(p board.Point) { enter(func() error { return e.click(p) })() }
	s.ClickDie = func(d board.Die) { enter(func() error { return e.choose(d) })() }
}
