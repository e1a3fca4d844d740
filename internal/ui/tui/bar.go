package tui

import (
	"slices"

	"github.com/gdamore/tcell/v2"
)

// A bar is the commands at the foot of a page, among which Left, Right and Tab choose.
type bar struct {
	commands Commands
	chosen   int         // from 1, or 0 while the keys are the page's
	pageKeys []tcell.Key // that the page needs for itself until then
	help     func()
}

const barGap = 2

func widthOf(cs Commands) (width int) {
	for _, cmd := range cs {
		text, _ := cmd.shown()
		width += len(text) + barGap
	}
	return width - barGap
}

// DrawBar lists a page's commands on the last row, and then the help. Where room is short,
// those before the last are left to the help. Shift-Tab reaches the bar even if the page keeps some keys.
func (cs Commands) DrawBar(c *Canvas, x int, pageKeys ...tcell.Key) {
	const kept = 2
	cs = slices.Clone(cs)
	if c.bar.help != nil {
		cs = append(cs, Keyed("?", "Help", "", c.bar.help))
	}
	for widthOf(cs) > c.Width-x && len(cs) > kept {
		cs = slices.Delete(cs, len(cs)-kept-1, len(cs)-kept)
	}
	c.bar.pageKeys = pageKeys
	cs.DrawAcross(c, x, c.Height-1)
}

// DrawAcross lists some more of the bar's commands, on a row of their own.
func (cs Commands) DrawAcross(c *Canvas, x, y int) {
	for i, cmd := range cs {
		width := widthOf(cs[i : i+1])
		c.bar.commands = append(c.bar.commands, cmd)
		cmd.draw(c, Area(x, y, width, 1), len(c.bar.commands) == c.bar.chosen)
		x += width + barGap
	}
}

// takes reports whether a key is the bar's. Any other gives the keys back to the page. before is called ahead of a command.
func (b *bar) takes(ev *tcell.EventKey, before func()) bool {
	n, chosen := len(b.commands), b.chosen
	step := map[tcell.Key]int{tcell.KeyRight: 1, tcell.KeyTab: 1, tcell.KeyLeft: -1, tcell.KeyBacktab: -1}[ev.Key()]
	b.chosen = 0
	switch {
	case n == 0 || chosen == 0 && (step == 0 || slices.Contains(b.pageKeys, ev.Key())):
		return false
	case chosen == 0:
		b.chosen = 1
	case step != 0:
		b.chosen = (chosen-1+step+n)%n + 1
	case ev.Key() == tcell.KeyEnter && chosen <= n:
		before()
		b.commands[chosen-1].Run()
	default:
		return ev.Key() == tcell.KeyEscape
	}
	return true
}
