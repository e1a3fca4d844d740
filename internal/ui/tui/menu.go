package tui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

// A Command is a key, declared once for the menu, the key handler and the help.
type Command struct {
	Keys  string // any of these characters; a menu underlines the first
	label string
	help  string
	Run   func() // nil if the key is only explained here
}

// Keyed returns the command for any of some keys.
func Keyed(keys, label, help string, run func()) Command { return Command{keys, label, help, run} }

// Item returns a menu entry, which is chosen by its first letter.
func Item(label, help string, run func()) Command {
	return Keyed(strings.ToLower(label[:1]), label, help, run)
}

// Commands are a menu, or all of a page's keys.
type Commands []Command

// handle runs the command for a key, and reports whether there is one.
func (cs Commands) handle(ev *tcell.EventKey) bool {
	i := slices.IndexFunc(cs, func(c Command) bool {
		return c.Run != nil && strings.ContainsRune(c.Keys, unicode.ToLower(ASCII(ev)))
	})
	if i >= 0 {
		cs[i].Run()
	}
	return i >= 0
}

// shown returns a command as a menu has it: with its key first, unless that is one of its letters.
func (cmd Command) shown() (text string, hot int) {
	hot = strings.IndexByte(strings.ToLower(cmd.label), cmd.Keys[0])
	if hot >= 0 || cmd.Keys[0] <= ' ' {
		return cmd.label, hot
	}
	return cmd.Keys[:1] + " " + cmd.label, 0
}

func (cmd Command) draw(c *Canvas, r Rect, chosen bool) {
	text, hot := cmd.shown()
	c.Text(r.X, r.Y, c.Normal().Reverse(chosen), Padded(text, r.W))
	if hot >= 0 {
		c.Text(r.X+hot, r.Y, c.Accent().Underline(true).Reverse(chosen), text[hot:hot+1])
	}
	c.targets = append(c.targets, target{Rect: r, click: cmd.Run, label: cmd.label})
}

func (cs Commands) explain() []string {
	var lines []string
	for _, cmd := range cs {
		if cmd.help != "" {
			lines = append(lines, fmt.Sprintf("%-14s %s", cmd.label, cmd.help))
		}
	}
	return lines
}

// Dispatch runs a page's command for a key, or the help that explains them all.
func (ui *Screen) Dispatch(ev *tcell.EventKey, intro string, cs Commands) {
	cs = append(cs, Keyed("", "Ctrl-L", "redraw the screen", nil))
	help := Keyed("?h", "? or h", "this help", func() {
		ui.Popup = &Sheet{Title: "Help", Lines: append([]string{intro, ""}, cs.explain()...)}
	})
	if !append(cs, help).handle(ev) && ScrollStep(ev) == 0 {
		ui.burst.broken = true
	}
}
