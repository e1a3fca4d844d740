package tui

import (
	"slices"
	"strings"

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
	c.covered = r
	if low {
		r.Y, c.Taken = c.Height-r.H, r.H
		c.covered = Area(0, r.Y, c.Width, r.H)
		c.Fill(c.covered, c.Normal())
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

// A question has a few answers, each on its own key. The arrows choose one too, and ESC backs out.
type question struct {
	text    string
	answers Commands
	chosen  int // or -1: unless an answer has Return for its key, habit cannot give one
	low     bool
}

func (q *question) Draw(c *Canvas) {
	width := 56
	if q.low {
		width = PopupWidth
	}
	lines := render.Fold(q.text, width)
	c.Clickable(Area(0, 0, c.Width, c.Height), c.dismiss) // anywhere but on the question
	const foot = "marked key, or arrows and Return; ESC backs out"
	r := c.Window("Question", foot, width, len(lines)+1+len(q.answers), q.low)
	c.Clickable(c.covered, func() {})
	c.Paragraph(r, c.Strong(), q.text)
	for i, answer := range q.answers {
		answer.draw(c, Area(r.X+2, r.Y+len(lines)+1+i, r.W-4, 1), i == q.chosen)
	}
}

func (q *question) Key(ev *tcell.EventKey) bool {
	n := len(q.answers)
	switch k := ev.Key(); {
	case k == tcell.KeyDown || k == tcell.KeyRight || k == tcell.KeyTab:
		q.chosen = (q.chosen + 1) % n
	case k == tcell.KeyUp || k == tcell.KeyLeft || k == tcell.KeyBacktab:
		q.chosen = (max(q.chosen, 0) + n - 1) % n
	case ASCII(ev) == '\r' && q.chosen >= 0:
		q.answers[q.chosen].Run()
		return true
	default:
		return k == tcell.KeyEscape || q.answers.handle(ev)
	}
	return false
}

// Ask pops up a question.
func (ui *Screen) Ask(text string, answers ...Command) { ui.Popup = ui.newQuestion(text, answers) }

// AskBelow is [Screen.Ask] for one about the board, which stays in view.
func (ui *Screen) AskBelow(text string, answers ...Command) {
	q := ui.newQuestion(text, answers)
	q.low, ui.Popup = true, q
}

func (ui *Screen) newQuestion(text string, answers Commands) *question {
	for i := range answers {
		run := answers[i].Run
		answers[i].Run = func() { ui.Popup = nil; run() } // a click must close it too
	}
	usual := slices.IndexFunc(answers, func(c Command) bool { return strings.Contains(c.Keys, "\r") })
	return &question{text: text, answers: answers, chosen: usual}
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
