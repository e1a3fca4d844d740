package tui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

// A command is a key, declared once for the menu, the key handler and the help.
type command struct {
	keys  string // any of these characters; a menu underlines the first
	label string
	help  string
	run   func() // nil if the key is only explained here
}

// keyed returns the command for any of some keys.
func keyed(keys, label, help string, run func()) command { return command{keys, label, help, run} }

// item returns a menu entry, which is chosen by its first letter.
func item(label, help string, run func()) command {
	return keyed(strings.ToLower(label[:1]), label, help, run)
}

type commands []command

// handle runs the command for a key, and reports whether there is one.
func (cs commands) handle(ev *tcell.EventKey) bool {
	i := slices.IndexFunc(cs, func(c command) bool {
		return c.run != nil && strings.ContainsRune(c.keys, unicode.ToLower(ascii(ev)))
	})
	if i >= 0 {
		cs[i].run()
	}
	return i >= 0
}

// draw lists a menu at the bottom of r, growing upwards if it must.
func (cs commands) Draw(c *canvas, r rect) {
	for i, cmd := range cs {
		cmd.Draw(c, r.x, r.y+min(0, r.h-len(cs))+i)
	}
}

// drawAcross lists a menu on one row.
func (cs commands) drawAcross(c *canvas, x, y int) { cs.drawSpaced(c, x, y, 2) }

// drawSpaced does so with some gap, and returns the column after the last.
func (cs commands) drawSpaced(c *canvas, x, y, gap int) int {
	for _, cmd := range cs {
		cmd.Draw(c, x, y)
		x += len(cmd.label) + gap
	}
	return x
}

func (cmd command) Draw(c *canvas, x, y int) {
	c.text(x, y, c.normal(), cmd.label)
	if hot := strings.IndexByte(strings.ToLower(cmd.label), cmd.keys[0]); hot >= 0 {
		c.text(x+hot, y, c.accent().Underline(true), cmd.label[hot:hot+1])
	}
	c.clickable(area(x, y, len(cmd.label), 1), cmd.run)
}

func (cs commands) explain() []string {
	var lines []string
	for _, cmd := range cs {
		if cmd.help != "" {
			lines = append(lines, fmt.Sprintf("%-14s %s", cmd.label, cmd.help))
		}
	}
	return lines
}

// dispatch runs a page's command for a key, or the help that explains them all.
func (a *app) dispatch(ev *tcell.EventKey, intro string, cs commands) {
	cs = append(cs, keyed("", "Ctrl-L", "redraw the screen", nil))
	help := keyed("?h", "? or h", "this help", func() {
		a.popup = &sheet{title: "Help", lines: append([]string{intro, ""}, cs.explain()...)}
	})
	if !append(cs, help).handle(ev) && scrollStep(ev) == 0 {
		a.burst.broken = true
	}
}
