package tui

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

const popupWidth = 74

// window draws a titled box for some lines of text, and returns its inside.
func (c *canvas) window(title, foot string, width, height int, low bool) rect {
	width = min(max(width, len(title)+2, len(foot)+2), popupWidth)
	r := rect{w: width + 4, h: min(height+2, c.height)}
	r.x, r.y = (c.width-r.w)/2, (c.height-r.h)/2
	if low {
		r.y = c.height - r.h
		c.fill(rect{0, r.y, c.width, r.h}, c.normal())
	}
	c.box(r, c.normal())
	c.text(r.x+2, r.y, c.accent(), " "+title+" ")
	c.text(r.x+r.w-len(foot)-4, r.y+r.h-1, c.faint(), " "+foot+" ")
	return rect{r.x + 2, r.y + 1, width, r.h - 2}
}

// A sheet is text to read. The arrow keys scroll it, and any other closes it.
type sheet struct {
	title string
	lines []string
	top   int
	low   bool // it stands under the board, not over it
}

func (s *sheet) draw(c *canvas) {
	var lines []string
	width := 0
	for _, line := range s.lines {
		width = max(width, uniseg.StringWidth(line))
		if uniseg.StringWidth(line) > popupWidth {
			lines = append(lines, render.Wrap(line, popupWidth)...)
		} else {
			lines = append(lines, line)
		}
	}
	foot := "any key closes"
	if len(lines) > c.height-2 {
		foot = "arrows scroll, " + foot
	}
	r := c.window(s.title, foot, width, len(lines), s.low)
	s.top = max(0, min(s.top, len(lines)-r.h))
	for i := range r.h {
		c.text(r.x, r.y+i, c.normal(), fit(lines[s.top+i], r.w))
	}
}

func (s *sheet) key(ev *tcell.EventKey) bool {
	step := scrollStep(ev)
	s.top += step
	return step == 0
}

func scrollStep(ev *tcell.EventKey) int {
	return map[tcell.Key]int{tcell.KeyUp: -1, tcell.KeyDown: 1, tcell.KeyPgUp: -15, tcell.KeyPgDn: 15}[ev.Key()]
}

// A question has a few answers, each on its own key. ESC backs out.
type question struct {
	text    string
	answers commands
}

func (q *question) draw(c *canvas) {
	lines := render.Wrap(q.text, 56)
	r := c.window("Question", "type a first letter; ESC backs out", 56, len(lines)+1+len(q.answers), false)
	c.paragraph(r, c.strong(), q.text)
	q.answers.draw(c, rect{r.x + 2, r.y + len(lines) + 1, r.w, len(q.answers)})
}

func (q *question) key(ev *tcell.EventKey) bool {
	return ev.Key() == tcell.KeyEscape || q.answers.handle(ev)
}

func (a *app) ask(text string, answers ...command) {
	for i := range answers {
		run := answers[i].run
		answers[i].run = func() { a.popup = nil; run() } // a click must close it too
	}
	a.popup = &question{text, answers}
}

// A prompt asks for one line, until accept takes it.
type prompt struct {
	title, text string
	value       []rune
	accept      func(string) error
	cancel      func() // may be nil
	problem     string
}

func (p *prompt) draw(c *canvas) {
	const width = 64
	rows := len(render.Wrap(p.text, width))
	r := c.window(p.title, "Return accepts, ESC backs out", width, rows+4, false)
	c.paragraph(r, c.normal(), p.text)
	r.y += rows + 1
	value := string(p.value[max(0, len(p.value)-r.w+4):])
	c.screen.ShowCursor(c.text(c.text(r.x, r.y, c.accent(), "> "), r.y, c.strong(), value), r.y)
	c.paragraph(rect{r.x, r.y + 1, r.w, 2}, c.alarm(), p.problem)
}

func (p *prompt) key(ev *tcell.EventKey) bool {
	p.problem = ""
	switch {
	case ev.Key() == tcell.KeyEnter:
		err := p.accept(strings.TrimSpace(string(p.value)))
		if err != nil {
			p.problem = render.Sentence(err.Error())
		}
		return err == nil
	case ev.Key() == tcell.KeyEscape && p.cancel != nil:
		p.cancel()
	case isErase(ev):
		p.value = p.value[:max(0, len(p.value)-1)]
	case ascii(ev) == ctrl('U'):
		p.value = nil
	case ev.Key() == tcell.KeyRune && unicode.IsGraphic(ev.Rune()):
		p.value = append(p.value, ev.Rune())
	}
	return ev.Key() == tcell.KeyEscape
}

func isErase(ev *tcell.EventKey) bool {
	return ascii(ev) == '\b' || ev.Key() == tcell.KeyDEL || ev.Key() == tcell.KeyDelete
}

// statsSheet compares both players' dice with what fair dice give.
func statsSheet(t theme, m *match.Match, v render.Viewpoint) *sheet {
	const columns = 24
	all := m.RollStats()
	stats := [2]match.RollStats{all[v.Seat], all[v.Seat.Other()]}
	most := 1.0
	for _, s := range stats {
		for _, n := range s.Faces {
			most = max(most, float64(n), s.ExpectedFace())
		}
	}
	row := func(label string, cell func(match.RollStats) string) string {
		return fmt.Sprintf("%-9s%-32s%s", label, cell(stats[0]), cell(stats[1]))
	}
	lines := []string{
		fmt.Sprintf("%-9s%-32s%s", "", fit(v.Subject(v.Seat), 30), fit(v.Name(v.Seat.Other()), 30)),
		row("Rolls", func(s match.RollStats) string { return fmt.Sprint(s.Rolls) }),
		row("Doubles", func(s match.RollStats) string {
			return fmt.Sprintf("%d (expected %.1f)", s.Doubles, s.ExpectedDoubles())
		}),
		row("Pips", func(s match.RollStats) string { return fmt.Sprintf("%d (expected %.0f)", s.Pips, s.ExpectedPips()) }),
		row("Each face", func(s match.RollStats) string { return fmt.Sprintf(" expected %.1f, at the |", s.ExpectedFace()) }),
		"",
	}
	for face := range 6 {
		lines = append(lines, row(fmt.Sprintf("%ds", face+1), func(s match.RollStats) string {
			size := func(n float64) int { return int(math.Round(n * columns / most)) }
			n := size(float64(s.Faces[face]))
			bar := []rune(strings.Repeat(t.glyph("■", "#"), n) + strings.Repeat(" ", columns+1-n))
			bar[size(s.ExpectedFace())] = '|'
			return fmt.Sprintf("%3d %s", s.Faces[face], string(bar))
		}))
	}
	return &sheet{title: "Roll statistics", lines: lines}
}
