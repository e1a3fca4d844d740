package tui

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/game/render"
)

const popupWidth = 76

// window draws a titled box for some lines of text, and returns its inside.
func (c *canvas) window(title, foot string, width, height int, low bool) rect {
	width = min(max(width, len(title)+2, len(foot)+2), popupWidth)
	r := rect{w: width + 4, h: min(height+2, c.height)}
	r.x, r.y = (c.width-r.w)/2, (c.height-r.h)/2
	if low {
		r.y = c.height - r.h
		c.fill(area(0, r.y, c.width, r.h), c.normal())
	}
	c.box(r, c.normal())
	c.text(r.x+2, r.y, c.accent(), " "+title+" ")
	c.text(r.x+r.w-len(foot)-4, r.y+r.h-1, c.faint(), " "+foot+" ")
	return area(r.x+2, r.y+1, width, r.h-2)
}

// A sheet is text to read. The arrow keys scroll it, and any other closes it.
type sheet struct {
	title string
	lines []string
	top   int
	low   bool     // it stands under the board, not over it
	more  commands // that lead on from it
}

func (s *sheet) Draw(c *canvas) {
	var lines []string
	width := 0
	for _, line := range s.lines {
		width = max(width, uniseg.StringWidth(line))
		if uniseg.StringWidth(line) > popupWidth {
			lines = append(lines, render.Fold(line, popupWidth)...)
		} else {
			lines = append(lines, line)
		}
	}
	foot := "any key closes"
	for _, more := range s.more {
		foot = more.label + " " + more.help + ", any other key closes"
	}
	if len(lines) > c.height-2 {
		foot = "arrows scroll, " + foot
	}
	r := c.window(s.title, foot, width, len(lines), s.low)
	c.clickable(area(0, 0, c.width, c.height), c.dismiss)
	s.top = max(0, min(s.top, len(lines)-r.h))
	for i := range r.h {
		c.text(r.x, r.y+i, c.normal(), fit(lines[s.top+i], r.w))
	}
}

func (s *sheet) Key(ev *tcell.EventKey) bool {
	step := scrollStep(ev)
	s.top += step
	s.more.handle(ev)
	return step == 0
}

func scrollStep(ev *tcell.EventKey) int {
	const page = 15
	switch ev.Key() {
	case tcell.KeyUp:
		return -1
	case tcell.KeyDown:
		return 1
	case tcell.KeyPgUp:
		return -page
	case tcell.KeyPgDn:
		return page
	default:
		return 0
	}
}

// A question has a few answers, each on its own key. ESC backs out.
type question struct {
	text    string
	answers commands
}

func (q *question) Draw(c *canvas) {
	lines := render.Fold(q.text, 56)
	c.clickable(area(0, 0, c.width, c.height), c.dismiss) // anywhere but on an answer
	r := c.window("Question", "press the marked key; ESC backs out", 56, len(lines)+1+len(q.answers), false)
	c.paragraph(r, c.strong(), q.text)
	q.answers.Draw(c, area(r.x+2, r.y+len(lines)+1, r.w, len(q.answers)))
}

func (q *question) Key(ev *tcell.EventKey) bool {
	return ev.Key() == tcell.KeyEscape || q.answers.handle(ev)
}

func (a *app) ask(text string, answers ...command) {
	for i := range answers {
		run := answers[i].run
		answers[i].run = func() { a.popup = nil; run() } // a click must close it too
	}
	a.popup = &question{text, answers}
}

func isErase(ev *tcell.EventKey) bool {
	return ascii(ev) == '\b' || ev.Key() == tcell.KeyDEL || ev.Key() == tcell.KeyDelete
}

// enqueue shows a popup without disturbing another.
func (a *app) enqueue(p popup) {
	a.queued = append(a.queued, p)
	a.showQueued()
}

func (a *app) showQueued() {
	if a.popup == nil && len(a.queued) > 0 {
		a.popup, a.queued = a.queued[0], a.queued[1:]
	}
}
