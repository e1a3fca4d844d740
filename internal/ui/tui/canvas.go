package tui

import (
	"fmt"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/base/plain"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui/graphics"
)

// The least size of a window.
const (
	MinWidth  = 80
	MinHeight = 24
)

// A Rect is some cells of the screen.
type Rect struct{ X, Y, W, H int }

// Area returns a rect by its corner and its size.
func Area(x, y, w, h int) Rect { return Rect{x, y, w, h} }

func (r Rect) holds(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// A target is somewhere to click.
type target struct {
	Rect
	click     func()
	label     string // of a command
	droppable bool   // a checker can be dragged from or to it
}

// A Canvas is the screen while one frame is drawn.
type Canvas struct {
	Theme
	Terminal      tcell.Screen
	Width, Height int
	Taken         int // rows at the foot, by a popup
	targets       []target
	Activity      string // of the background, for the header
	dismiss       func() // closes the popup that is being drawn
	covered       Rect   // by that popup
	graphics      *graphics.Terminal
	picture       picture
	bar           *bar
	again         time.Duration // until the next frame, if this one is of an animation
}

// Text draws s and returns the column after it. Everything drawn passes through
// here, so nobody's text can act as terminal control.
func (c *Canvas) Text(x, y int, style tcell.Style, s string) int {
	s = plain.Line(s)
	c.Terminal.PutStrStyled(x, y, s, style)
	return x + uniseg.StringWidth(s)
}

// Over draws s in a colour, keeping the background that is there.
func (c *Canvas) Over(x, y int, color tcell.Color, s string) {
	for _, r := range s {
		_, style, _ := c.Terminal.Get(x, y)
		x = c.Text(x, y, style.Foreground(color), string(r))
	}
}

// Fill blanks r in a style.
func (c *Canvas) Fill(r Rect, style tcell.Style) {
	for y := r.Y; y < r.Y+r.H; y++ {
		c.Text(r.X, y, style, strings.Repeat(" ", r.W))
	}
}

// Centre writes in the middle of r.
func (c *Canvas) Centre(r Rect, style tcell.Style, s string) {
	c.Text(r.X+(r.W-uniseg.StringWidth(s)+1)/2, r.Y+r.H/2, style, s)
}

// Paragraph wraps text into r.
func (c *Canvas) Paragraph(r Rect, style tcell.Style, text string) {
	lines := render.Fold(text, r.W)
	for i := range min(len(lines), r.H) {
		if i == r.H-1 {
			lines[i] = strings.Join(lines[i:], " ")
		}
		c.Text(r.X, r.Y+i, style, Fit(lines[i], r.W))
	}
}

// Box draws a frame round r and blanks its inside.
func (c *Canvas) Box(r Rect, style tcell.Style) {
	g := []rune(c.Glyph("╭╮╰╯─│", "++++-|"))
	across := strings.Repeat(string(g[4]), r.W-2)
	c.Text(r.X, r.Y, style, string(g[0])+across+string(g[1]))
	for y := r.Y + 1; y < r.Y+r.H-1; y++ {
		c.Text(r.X, y, style, string(g[5])+strings.Repeat(" ", r.W-2)+string(g[5]))
	}
	c.Text(r.X, r.Y+r.H-1, style, string(g[2])+across+string(g[3]))
}

// Clickable has a click in r do something, until the next frame.
func (c *Canvas) Clickable(r Rect, click func()) {
	c.targets = append(c.targets, target{Rect: r, click: click})
}

// DrawAgainIn asks for another frame after some time.
func (c *Canvas) DrawAgainIn(d time.Duration) { c.again = d }

// Fit shortens s to at most width columns.
func Fit(s string, width int) string {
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

// Column returns the middle of the screen, no wider than a table reads well.
func (c *Canvas) Column() Rect {
	width := min(c.Width, 110)
	return Area((c.Width-width)/2, 0, width, c.Height)
}

// A Styled is a line of text that is ready to draw.
type Styled struct {
	text  string
	style tcell.Style
}

// Tail draws the last lines that fit in r.
func (c *Canvas) Tail(r Rect, lines []Styled) {
	for i, l := range lines[max(0, len(lines)-r.H):] {
		c.Text(r.X, r.Y+i, l.style, Fit(l.text, r.W))
	}
}

// InStyle returns a line in a style.
func InStyle(text string, style tcell.Style) Styled { return Styled{text, style} }

// Heading titles a side panel, and returns the room under the title.
func (c *Canvas) Heading(r Rect, title string) Rect {
	c.Text(r.X, r.Y, c.Faint().Underline(true), fmt.Sprintf("%-*s", r.W, title))
	return Area(r.X, r.Y+1, r.W, r.H-1)
}

// Padded returns a text of just some width.
func Padded(text string, width int) string {
	text = Fit(plain.Line(text), width)
	return text + strings.Repeat(" ", width-uniseg.StringWidth(text))
}

// DrawNotice writes a notice into r.
func DrawNotice(c *Canvas, r Rect, n Notice) {
	style := c.Strong()
	if n.Bad {
		style = c.Alarm()
	}
	c.Paragraph(r, style, n.Text)
}

// IDDigits is enough of an id to tell two matches apart, and for -game.
const IDDigits = 6

// Draggable makes a place one to click, and to drag a checker from or to.
func (c *Canvas) Draggable(r Rect, click func()) {
	c.targets = append(c.targets, target{Rect: r, click: click, droppable: true})
}
