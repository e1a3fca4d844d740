package tui

import (
	"slices"

	"github.com/gdamore/tcell/v2"
)

// A bar is the commands at the foot of a page, among which Left, Right and Tab choose.
type bar struct {
	commands Commands
	chosen   choice
	pageKeys []tcell.Key // that the page needs for itself until then
	help     func()
}

// A choice is a command and its place, so that it never passes to another that comes to stand there.
// It is zero while the keys are the page's.
type choice struct {
	place int
	label string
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
		cmd.draw(c, Area(x, y, width, 1), c.bar.chosen == choice{len(c.bar.commands), cmd.label})
		c.bar.commands = append(c.bar.commands, cmd)
		x += width + barGap
	}
}

// takes reports whether a key is the bar's. Any other gives the keys back to the page. before is called ahead of a command.
func (b *bar) takes(ev *tcell.EventKey, before func()) bool {
	n, at := len(b.commands), b.chosen.place
	isChosen := at < n && b.commands[at].label == b.chosen.label
	step := map[tcell.Key]int{tcell.KeyRight: 1, tcell.KeyTab: 1, tcell.KeyLeft: -1, tcell.KeyBacktab: -1}[ev.Key()]
	b.chosen = choice{}
	switch {
	case n == 0 || !isChosen && (step == 0 || slices.Contains(b.pageKeys, ev.Key())):
		return false
	case !isChosen:
		b.chosen = choice{0, b.commands[0].label}
	case step != 0:
		at = (at + step + n) % n
		b.chosen = choice{at, b.commands[at].label}
	case ev.Key() == tcell.KeyEnter:
		before()
		b.commands[at].Run()
	default:
		return ev.Key() == tcell.KeyEscape
	}
	return true
}
