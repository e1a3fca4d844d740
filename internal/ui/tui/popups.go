package tui

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/game/render"
)

// PopupWidth is the most that a popup's text has.
const PopupWidth = 76

// Window draws a titled box for some lines of text, and returns its inside.
func (c *Canvas) Window(title, foot string, width, height int, low bool) Rect {
	width = min(max(width, len(title)+2, len(foot)+2), PopupWidth)
	r := Rect{W: width + 4, H: min(height+2, c.Height)}
	r.X, r.Y = (c.Width-r.W)/2, (c.Height-r.H)/2
	if low {
		r.Y = c.Height - r.H
		c.Fill(Area(0, r.Y, c.Width, r.H), c.Normal())
	}
	c.Box(r, c.Normal())
	c.Text(r.X+2, r.Y, c.Accent(), " "+title+" ")
	c.Text(r.X+r.W-len(foot)-4, r.Y+r.H-1, c.Faint(), " "+foot+" ")
	return Area(r.X+2, r.Y+1, width, r.H-2)
}

// A Sheet is text to read. The arrow keys scroll it, and any other closes it.
type Sheet struct {
	Title string
	Lines []string
	top   int
	Low   bool     // it stands under the board, not over it
	More  Commands // that lead on from it
}

// Draw implements [Popup].
func (s *Sheet) Draw(c *Canvas) {
	var lines []string
	width := 0
	for _, line := range s.Lines {
		width = max(width, uniseg.StringWidth(line))
		if uniseg.StringWidth(line) > PopupWidth {
			lines = append(lines, render.Fold(line, PopupWidth)...)
		} else {
			lines = append(lines, line)
		}
	}
	foot := "any key closes"
	if len(s.More) > 0 {
		foot = "others close"
	}
	for _, more := range s.More {
		if more.help != "" {
			foot = more.label + " " + more.help + ", " + foot
		}
	}
	if len(lines) > c.Height-2 {
		foot = "arrows scroll, " + foot
	}
	r := c.Window(s.Title, foot, width, len(lines), s.Low)
	c.Clickable(Area(0, 0, c.Width, c.Height), c.dismiss)
	s.top = max(0, min(s.top, len(lines)-r.H))
	for i := range r.H {
		c.Text(r.X, r.Y+i, c.Normal(), Fit(lines[s.top+i], r.W))
	}
}

// Key implements [Popup].
func (s *Sheet) Key(ev *tcell.EventKey) bool {
	step := ScrollStep(ev)
	s.top += step
	s.More.handle(ev)
	return step == 0
}

// ScrollStep returns how many rows a key scrolls, or 0.
func ScrollStep(ev *tcell.EventKey) int {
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
	answers Commands
}

func (q *question) Draw(c *Canvas) {
	lines := render.Fold(q.text, 56)
	c.Clickable(Area(0, 0, c.Width, c.Height), c.dismiss) // anywhere but on an answer
	r := c.Window("Question", "press the marked key; ESC backs out", 56, len(lines)+1+len(q.answers), false)
	c.Paragraph(r, c.Strong(), q.text)
	q.answers.Draw(c, Area(r.X+2, r.Y+len(lines)+1, r.W, len(q.answers)))
}

func (q *question) Key(ev *tcell.EventKey) bool {
	return ev.Key() == tcell.KeyEscape || q.answers.handle(ev)
}

// Ask pops up a question.
func (ui *Screen) Ask(text string, answers ...Command) {
	for i := range answers {
		run := answers[i].Run
		answers[i].Run = func() { ui.Popup = nil; run() } // a click must close it too
	}
	ui.Popup = &question{text, answers}
}

// IsErase reports whether a key rubs out a character.
func IsErase(ev *tcell.EventKey) bool {
	return ASCII(ev) == '\b' || ev.Key() == tcell.KeyDEL || ev.Key() == tcell.KeyDelete
}

// Enqueue shows a popup without disturbing another.
func (ui *Screen) Enqueue(p popup) {
	ui.queued = append(ui.queued, p)
	ui.showQueued()
}

func (ui *Screen) showQueued() {
	if ui.Popup == nil && len(ui.queued) > 0 {
		ui.Popup, ui.queued = ui.queued[0], ui.queued[1:]
	}
}
