// Package boardview draws a board with its panels, by [Draw], and takes a play that is typed or clicked, as an [Entry].
package boardview

import (
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/ui/tui"
)

// A Scene is one picture of the board. Pairs have ours first.
type Scene struct {
	View     render.Viewpoint
	Colors   packet.Colors
	State    *match.State   // for the cube
	Position board.Position // from our side
	Lit      [2]board.Side  // how many checkers of each stack are highlighted
	movable  []board.Point
	Landing  []board.Point
	Dice     [2][]Face
	Turned   bool // the points have the opponent's numbers
	Pane     int  // the width that it needs beside the board, if more than usual

	ClickPoint func(board.Point) // may be nil
	ClickDie   func(board.Die)
	// clickStack is told of a place for a checker, from 1. The side is that of a bar, and the point is ours.
	ClickStack func(side int, p board.Point, height int)
}

// A Face is a die lying on the board.
type Face struct {
	board.Die
	spent, chosen bool
}

// A felt draws a scene.
type felt struct {
	*tui.Canvas
	*Layout
	*Scene
	pal   palette
	sides [2]checker
}

// A Header is the words over a board.
type Header struct {
	Title, Terms string
	Which        string // board it is
	NoPips       bool   // they are for the player to count
}

// Draw draws a board under its header, and beside it each side's block, if there are any.
// It returns where everything lies, for whatever else a page draws.
func Draw(c *tui.Canvas, s *Scene, h Header, blocks ...Block) *Layout {
	l := drawScene(c, s)
	drawHeader(c, l, s, h)
	drawBlocks(c, l, s, blocks)
	return l
}

func drawScene(c *tui.Canvas, s *Scene) *Layout {
	sides := checkersOf(c.Theme, s.Colors)
	l := NewLayout(c, s.View, sides[0].round && sides[1].round, s.Pane)
	f := felt{c, &l, s, paletteOf(c.Theme, s.Colors), sides}
	f.table()
	for p := board.Off + 1; p < board.Bar; p++ {
		f.triangle(p)
	}
	for p := board.Off; p <= board.Bar; p++ {
		f.pile(f.slot(p), 0, p)
		f.pile(f.theirs(p), 1, p)
		if s.ClickPoint != nil {
			c.Draggable(f.PlaceOf(p), func() { s.ClickPoint(p) })
		}
	}
	f.stackTargets()
	f.marks()
	f.throw(0)
	f.throw(1)
	f.cube()
	return &l
}

func on(background tcell.Color) tcell.Style { return tcell.StyleDefault.Background(background) }

func (f *felt) table() {
	bar, tray := f.area(slot{barColumn, 0}), f.area(slot{trayColumn, 0})
	if f.Painted() {
		f.Fill(f.frame, on(f.pal.frame))
		for side := range 2 {
			f.Fill(tui.Area(f.band(side).X, bar.Y, f.band(side).W, f.frame.H-2), on(f.pal.felt))
			f.Fill(f.area(slot{trayColumn, side}), on(f.pal.tray))
		}
	} else {
		f.Box(f.frame, f.Normal())
		for y := bar.Y; y < f.frame.Y+f.frame.H-1; y++ {
			for _, x := range []int{bar.X, bar.X + bar.W - 1, tray.X - 1} {
				f.Text(x, y, f.Normal(), f.Glyph("│", "|"))
			}
		}
	}
	// We travel away from the opponent's home, then towards our own.
	f.label(f.slot(board.Bar), f.Glyph("◀", "<"), false)
	f.label(slot{barColumn, f.slot(board.Off).half}, f.Glyph("▶", ">"), false)
}

// label writes on the frame at the edge of a slot.
func (f *felt) label(s slot, text string, lit bool) {
	style := on(f.pal.frame).Foreground(f.pal.label)
	if lit {
		style = on(f.pal.ink).Foreground(f.pal.mark).Reverse(true).Bold(true)
	}
	if !f.Painted() {
		text = " " + text + " "[:min(1, max(0, f.point-len([]rune(text))-1))]
	}
	r := f.area(s)
	f.Text(r.X+(r.W-len([]rune(text)))/2, f.row(s, -1), style, text)
}

func (s *Scene) number(p board.Point) string {
	if s.Turned {
		return s.View.Direction.Opposite().Label(p)
	}
	return s.View.Direction.Label(p)
}

func (f *felt) triangle(p board.Point) {
	s := f.slot(p)
	r, color := f.area(s), f.pal.points[p%2]
	f.label(s, f.number(p), false)
	for depth := range r.H {
		y := f.row(s, depth)
		if !f.Painted() {
			if depth < r.H-1 {
				f.Text(r.X+r.W/2, y, f.Faint(), []string{f.Glyph("┊", ":"), f.Glyph("·", ".")}[p%2])
			}
			continue
		}
		// Eighth blocks make the slope. A small checker needs the middle cell whole.
		tip := 2
		if f.checkerH == 1 {
			tip = 4
		}
		half := tip + (4*r.W-1-tip)*(r.H-1-depth)/(r.H-1)
		for i := range r.W {
			left, right := min(max(4*r.W-half-8*i, 0), 8), min(max(4*r.W+half-8*i, 0), 8)
			switch blocks := []rune(" ▏▎▍▌▋▊▉"); {
			case left == right:
			case left == 0 && right == 8:
				f.Text(r.X+i, y, on(color), " ")
			case left == 0:
				f.Text(r.X+i, y, on(f.pal.felt).Foreground(color), string(blocks[right]))
			default:
				f.Text(r.X+i, y, on(color).Foreground(f.pal.felt), string(blocks[left]))
			}
		}
	}
}

func (f *felt) count(side int, p board.Point) int {
	return int([]*board.Side{&f.Position.Mine, &f.Position.Theirs}[side][p])
}

// pile draws one side's checkers on one of its points.
func (f *felt) pile(s slot, side int, p board.Point) {
	n := f.count(side, p)
	if p == board.Off {
		f.tray(s, side, n)
		return
	}
	shown := min(n, f.stack)
	for i := range shown {
		f.checker(s, f.level(p, i), side)
		if i >= shown-int(f.Lit[side][p]) {
			f.bracket(s, f.level(p, i), side, "(", ")")
		}
	}
	if n > shown {
		r, y := f.area(s), f.row(s, f.level(p, shown-1)*f.checkerH+f.checkerH/2)
		f.Text(r.X+(r.W-1)/2, y, f.face(side), strconv.Itoa(n))
	}
}

// level returns the place in its slot of checker i: the bar fills from the middle.
func (f *felt) level(p board.Point, i int) int {
	if p == board.Bar {
		return f.stack - 1 - i
	}
	return i
}

// face is the style for writing on a checker.
func (f *felt) face(side int) tcell.Style {
	color, ink := f.sides[side].color, f.pal.ink
	if color == ink {
		ink = f.pal.ivory
	}
	if !f.Painted() {
		return f.Tint(color).Bold(true)
	}
	return on(color).Foreground(ink).Bold(true)
}

func (f *felt) checker(s slot, level, side int) {
	r, ch := f.area(s), f.sides[side]
	x, y := r.X+(r.W-f.checkerW)/2, min(f.row(s, level*f.checkerH), f.row(s, (level+1)*f.checkerH-1))
	if f.checkerH == 1 {
		if !f.Painted() {
			f.Text(x, y, f.face(side), ch.glyph)
			return
		}
		f.Over(x, y, ch.color, ch.glyph)
		return
	}
	// Eighth blocks round it off. There are only lower ones, so its underside is
	// drawn in the colour behind it.
	blocks := []rune(" ▁▂▃▄▅▆▇")
	for dx, eighths := range map[int][]int{3: {5, 7, 5}, 4: {5, 7, 7, 5}, 6: {2, 6, 7, 7, 6, 2}}[f.checkerW] {
		column, bottom := x+dx, y+f.checkerH-1
		f.Text(column, y, on(f.behind(column, y)).Foreground(ch.color), string(blocks[eighths]))
		f.Text(column, bottom, on(ch.color).Foreground(f.behind(column, bottom)), string(blocks[8-eighths]))
		f.Fill(tui.Area(column, y+1, 1, f.checkerH-2), on(ch.color))
	}
}

// behind returns the colour that fills most of a cell.
func (f *felt) behind(x, y int) tcell.Color {
	text, style, _ := f.Terminal.Get(x, y)
	fg, bg, _ := style.Decompose()
	if strings.ContainsAny(text, "▋▊▉") {
		return fg
	}
	return bg
}

// bracket marks a checker in a way that needs no colour.
func (f *felt) bracket(s slot, level, side int, open, shut string) {
	r, y := f.area(s), f.row(s, level*f.checkerH+f.checkerH/2)
	if f.checkerH > 1 {
		mark := open + shut
		if r.W%2 == 1 {
			mark = map[string]string{"()": "•", "[]": "+"}[mark]
		}
		f.Text(r.X+(r.W-1)/2, y, f.face(side), mark)
		return
	}
	for x, text := range map[int]string{r.X + r.W/2 - 1: open, r.X + r.W/2 + 1: shut} {
		f.Text(x, y, on(f.behind(x, y)).Foreground(f.pal.mark).Bold(true), text)
	}
}

// tray shows borne-off checkers three to a row.
func (f *felt) tray(s slot, side, n int) {
	r, ch := f.area(s), f.sides[side]
	for i := range n {
		if f.checkerH == 1 {
			f.Over(r.X+r.W/2-1+i%3, f.row(s, i/3), ch.color, ch.glyph)
			continue
		}
		across := (board.Checkers + r.H - 1) / r.H
		width := (r.W - 2) / across
		f.Over(r.X+1+i%across*width, f.row(s, i/across), ch.color, strings.Repeat("▆", width))
	}
	if n > 0 {
		f.label(s, strconv.Itoa(n), false)
	}
}

func (f *felt) stackTargets() {
	add := func(s slot, side int, p board.Point) {
		for i := range f.stack {
			r, level := f.area(s), f.level(p, i)
			r.Y, r.H = min(f.row(s, level*f.checkerH), f.row(s, (level+1)*f.checkerH-1)), f.checkerH
			height := i + 1
			if n := f.count(0, p) + f.count(1, p.Opposite()); height == f.stack && n >= f.stack && p != board.Bar {
				height = n + 1 // a full column grows
			}
			f.Clickable(r, func() { f.ClickStack(side, p, height) })
		}
	}
	if f.ClickStack == nil {
		return
	}
	for p := board.Off + 1; p <= board.Bar; p++ {
		add(f.slot(p), 0, p)
	}
	add(f.theirs(board.Bar), 1, board.Bar)
}

func (f *felt) marks() {
	for _, p := range f.movable {
		f.bracket(f.slot(p), f.level(p, min(f.count(0, p), f.stack)-1), 0, "[", "]")
		if p != board.Bar {
			f.label(f.slot(p), f.number(p), true)
		}
	}
	for _, p := range f.Landing {
		f.label(f.slot(p), f.number(p), true)
	}
}

// throw draws one side's dice: ours on the right, as at a real board.
func (f *felt) throw(side int) {
	const width, gap = 7, 1
	band := f.band(1 - side)
	x := band.X + (band.W-2*width-gap+1)/2
	for i, d := range f.Dice[side] {
		r := tui.Area(x+i*(width+gap), band.Y, width, diceRows)
		style := on(f.pal.ink).Foreground(f.pal.ivory).Reverse(true)
		switch {
		case d.chosen:
			style = style.Foreground(f.pal.mark).Bold(true)
		case d.spent && f.Painted():
			style = style.Foreground(f.pal.spent)
		case d.spent:
			style = f.Faint()
		}
		pips := []string{"", "    o    ", "  o   o  ", "  o o o  ", "o o   o o", "o o o o o", "o oo oo o"}[d.Die]
		for dy := range diceRows {
			row := strings.Join(strings.Split(pips[3*dy:3*dy+3], ""), " ")
			f.Text(r.X, r.Y+dy, style, " "+strings.ReplaceAll(row, "o", f.Glyph("●", "o"))+" ")
		}
		if side == 0 && f.ClickDie != nil {
			f.Clickable(r, func() { f.ClickDie(d.Die) })
		}
	}
}

// cube draws the cube level with its owner's home board, or in the middle.
func (f *felt) cube() {
	s := f.State
	if s.CrawfordGame {
		return
	}
	r, value, style := tui.Area(f.Whole.X, f.band(0).Y, cubeWidth, diceRows), s.Cube, f.Strong()
	home := f.slot(board.Off).half
	switch {
	case s.Phase == match.Doubled:
		value, style = 2*value, f.Accent()
	case s.Owner != match.Nobody:
		r.Y = f.frame.Y + (home^int(s.Owner^f.View.Seat))*(f.frame.H-diceRows)
	}
	f.Box(r, style)
	f.Centre(r, style, strconv.Itoa(value))
}
