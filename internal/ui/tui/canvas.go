package tui

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/base/plain"
	"ldb/internal/game/render"
)

const (
	minWidth  = 80
	minHeight = 24
)

type rect struct{ x, y, w, h int }

// area returns a rect by its corner and its size.
func area(x, y, w, h int) rect { return rect{x, y, w, h} }

func (r rect) holds(x, y int) bool { return x >= r.x && x < r.x+r.w && y >= r.y && y < r.y+r.h }

// A target is somewhere to click.
type target struct {
	rect
	click     func()
	droppable bool // a checker can be dragged from or to it
}

// A canvas is the screen while one frame is drawn.
type canvas struct {
	theme
	screen        tcell.Screen
	width, height int
	targets       []target
	activity      string // of the background, for the header
	dismiss       func() // closes the popup that is being drawn
}

// text draws s and returns the column after it. Everything drawn passes through
// here, so nobody's text can act as terminal control.
func (c *canvas) text(x, y int, style tcell.Style, s string) int {
	s = plain.Line(s)
	c.screen.PutStrStyled(x, y, s, style)
	return x + uniseg.StringWidth(s)
}

// over draws s in a colour, keeping the background that is there.
func (c *canvas) over(x, y int, color tcell.Color, s string) {
	for _, r := range s {
		_, style, _ := c.screen.Get(x, y)
		x = c.text(x, y, style.Foreground(color), string(r))
	}
}

func (c *canvas) fill(r rect, style tcell.Style) {
	for y := r.y; y < r.y+r.h; y++ {
		c.text(r.x, y, style, strings.Repeat(" ", r.w))
	}
}

func (c *canvas) centre(r rect, style tcell.Style, s string) {
	c.text(r.x+(r.w-uniseg.StringWidth(s)+1)/2, r.y+r.h/2, style, s)
}

// paragraph wraps text into r.
func (c *canvas) paragraph(r rect, style tcell.Style, text string) {
	lines := render.Fold(text, r.w)
	for i := range min(len(lines), r.h) {
		if i == r.h-1 {
			lines[i] = strings.Join(lines[i:], " ")
		}
		c.text(r.x, r.y+i, style, fit(lines[i], r.w))
	}
}

// box draws a frame round r and blanks its inside.
func (c *canvas) box(r rect, style tcell.Style) {
	g := []rune(c.glyph("╭╮╰╯─│", "++++-|"))
	across := strings.Repeat(string(g[4]), r.w-2)
	c.text(r.x, r.y, style, string(g[0])+across+string(g[1]))
	for y := r.y + 1; y < r.y+r.h-1; y++ {
		c.text(r.x, y, style, string(g[5])+strings.Repeat(" ", r.w-2)+string(g[5]))
	}
	c.text(r.x, r.y+r.h-1, style, string(g[2])+across+string(g[3]))
}

func (c *canvas) clickable(r rect, click func()) {
	c.targets = append(c.targets, target{r, click, false})
}

// fit shortens s to at most width columns.
func fit(s string, width int) string {
	if uniseg.StringWidth(s) <= width {
		return s
	}
	var b strings.Builder
	for g := uniseg.NewGraphemes(s); g.Next(); {
		width -= g.Width()
		if width < 2 {
			break
		}
		b.WriteString(g.Str())
	}
	return b.String() + ".."
}

// column returns the middle of the screen, no wider than a table reads well.
func (c *canvas) column() rect {
	width := min(c.width, 110)
	return area((c.width-width)/2, 0, width, c.height)
}

// A styled is a line of text that is ready to draw.
type styled struct {
	text  string
	style tcell.Style
}

// tail draws the last lines that fit in r.
func (c *canvas) tail(r rect, lines []styled) {
	for i, l := range lines[max(0, len(lines)-r.h):] {
		c.text(r.x, r.y+i, l.style, fit(l.text, r.w))
	}
}

// inStyle returns a line in a style.
func inStyle(text string, style tcell.Style) styled { return styled{text, style} }

// heading titles a side panel, and returns the room under the title.
func (c *canvas) heading(r rect, title string) rect {
	c.text(r.x, r.y, c.faint().Underline(true), fmt.Sprintf("%-*s", r.w, title))
	return area(r.x, r.y+1, r.w, r.h-1)
}

func padded(text string, width int) string {
	text = fit(plain.Line(text), width)
	return text + strings.Repeat(" ", width-uniseg.StringWidth(text))
}

func drawNotice(c *canvas, r rect, n notice) {
	style := c.strong()
	if n.bad {
		style = c.alarm()
	}
	c.paragraph(r, style, n.text)
}

// idDigits is enough of an id to tell two matches apart, and for -game.
const idDigits = 6

// draggable makes a place one to click, and to drag a checker from or to.
func (c *canvas) draggable(r rect, click func()) {
	c.targets = append(c.targets, target{r, click, true})
}
