package boardview

import (
	"math"
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/picture"
	"ldb/internal/ui/tui"
)

// A felt draws a scene in characters.
type felt struct {
	*tui.Canvas
	*Layout
	*Scene
	pal   palette
	sides [2]checker
}

func (f *felt) draw() {
	f.table()
	for p := board.Off + 1; p < board.Bar; p++ {
		f.triangle(p)
	}
	f.cube()
	for p := board.Off; p <= board.Bar; p++ {
		f.pile(f.slot(p), 0, p)
		f.pile(f.theirs(p), 1, p)
	}
	f.marks()
	f.throw(0)
	f.throw(1)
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
	r := f.area(s)
	r.Y, r.H = f.row(s, -1), 1
	f.Fill(r, on(f.pal.frame))
	f.Centre(r, style, text)
}

func (f *felt) triangle(p board.Point) {
	s := f.slot(p)
	r, color := f.area(s), f.pal.points[p%2]
	f.label(s, f.numbers().Label(p), false)
	for depth := range r.H {
		y := f.row(s, depth)
		if !f.Painted() {
			if depth < r.H-1 {
				f.Text(r.X+(r.W-1)/2, y, f.Faint(), []string{f.Glyph("┊", ":"), f.Glyph("·", ".")}[p%2])
			}
			continue
		}
		const tip = 1 // eighth blocks make the slope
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
		if i >= shown-f.lit(side, p) {
			f.bracket(s, f.level(p, i), side, moved)
		}
	}
	if n > shown {
		r, y := f.area(s), f.row(s, f.level(p, shown-1)*f.checkerH+f.checkerH/2)
		f.Text(r.X+(r.W-1)/2, y, f.face(side), strconv.Itoa(n))
	}
}

// lit returns how many checkers of a stack the first trail is about.
func (f *felt) lit(side int, p board.Point) int {
	if len(f.Trails) == 0 || f.Trails[0].Side != side {
		return 0
	}
	arrived := int(f.Trails[0].After[p]) - int(f.Trails[0].Before[p])
	if f.Unmoved {
		return -arrived
	}
	return arrived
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
	r, ch := f.seat(s, level), f.sides[side]
	x := r.X + (r.W-f.checkerW)/2
	switch {
	case !f.Painted():
		f.Text(x, r.Y, f.face(side), ch.glyph)
	case !ch.round:
		f.Over(x, r.Y, ch.color, ch.glyph)
	case f.checkerH == 1:
		f.pill(x, r.Y, ch.color)
	default:
		f.disc(x, r.Y, ch.color)
	}
}

// pill is a checker of one row. The gap above it lets a stack be counted.
func (f *felt) pill(x, y int, color tcell.Color) {
	for dx, r := range []rune("▗" + strings.Repeat("▆", f.checkerW-2) + "▖") {
		f.Text(x+dx, y, on(f.behind(x+dx, y)).Foreground(color), string(r))
	}
}

// disc is one of several rows, which eighth blocks round off. There are only lower ones, so its underside is
// drawn in the colour behind it.
func (f *felt) disc(x, y int, color tcell.Color) {
	blocks := []rune(" ▁▂▃▄▅▆▇█")
	for dx := range f.checkerW {
		across := (2*float64(dx) + 1 - float64(f.checkerW)) / float64(f.checkerW)
		margin := 1 + int(4*float64(f.checkerH)*(1-math.Sqrt(1-across*across))+0.5) // in eighths, above and below
		for dy := range f.checkerH {
			above, below := min(max(margin-8*dy, 0), 8), min(max(margin-8*(f.checkerH-1-dy), 0), 8)
			switch behind := f.behind(x+dx, y+dy); {
			case above+below >= 8:
			case above > 0:
				f.Text(x+dx, y+dy, on(behind).Foreground(color), string(blocks[8-above]))
			default:
				f.Text(x+dx, y+dy, on(color).Foreground(behind), string(blocks[below]))
			}
		}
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

// A mark tells of a checker in a way that needs no colour: by brackets, or on one that has a middle, by a sign.
type mark struct{ open, shut, narrow string }

var moved, movable = mark{"(", ")", "•"}, mark{"[", "]", "+"}

func (f *felt) bracket(s slot, level, side int, m mark) {
	r, y := f.area(s), f.row(s, level*f.checkerH+f.checkerH/2)
	if f.sides[side].round {
		f.Text(r.X+(r.W-1)/2, y, f.face(side), []string{m.open + m.shut, m.narrow}[r.W%2])
		return
	}
	middle := r.X + (r.W-1)/2
	for x, text := range map[int]string{middle - 1: m.open, middle + 1: m.shut} {
		f.Text(x, y, on(f.behind(x, y)).Foreground(f.pal.mark).Bold(true), text)
	}
}

// tray shows borne-off checkers three to a row.
func (f *felt) tray(s slot, side, n int) {
	r, ch := f.area(s), f.sides[side]
	for i := range n {
		if !ch.round {
			f.Over(r.X+(r.W-3)/2+i%3, f.row(s, i/3), ch.color, ch.glyph)
			continue
		}
		across := (board.Checkers + r.H - 1) / r.H
		width := max((r.W-2)/across, 1)
		f.Over(r.X+(r.W-across*width)/2+i%across*width, f.row(s, i/across), ch.color, strings.Repeat("▆", width))
	}
	if n > 0 {
		f.label(s, strconv.Itoa(n), false)
	}
}

func (f *felt) marks() {
	for _, p := range f.movable {
		f.bracket(f.slot(p), f.level(p, min(f.count(0, p), f.stack)-1), 0, movable)
		if p != board.Bar {
			f.label(f.slot(p), f.numbers().Label(p), true)
		}
	}
	for _, p := range f.Landing {
		f.label(f.slot(p), f.numbers().Label(p), true)
	}
}

// throw draws one side's dice: ours on the right, as at a real board.
func (f *felt) throw(side int) {
	const width, gap = 7, 1
	band := f.band(1 - side)
	x := band.X + (band.W-2*width-gap+1)/2
	for i, d := range f.Dice[side] {
		r := tui.Area(x+i*(width+gap), band.Y+(band.H-diceRows)/2, width, diceRows)
		style := on(f.pal.ink).Foreground(f.pal.ivory).Reverse(true)
		switch {
		case d.Chosen:
			style = style.Foreground(f.pal.mark).Bold(true)
		case d.Spent && f.Painted():
			style = style.Foreground(f.pal.spent)
		case d.Spent:
			style = f.Faint()
		}
		pips := []string{"", "    o    ", "  o   o  ", "  o o o  ", "o o   o o", "o o o o o", "o oo oo o"}[d.Die]
		for dy := range diceRows {
			row := strings.Join(strings.Split(pips[3*dy:3*dy+3], ""), " ")
			f.Text(r.X, r.Y+dy, style, " "+strings.ReplaceAll(row, "o", f.Glyph("●", "o"))+" ")
		}
	}
}

// cube stands on the bar: at its owner's end, or in the middle.
func (f *felt) cube() {
	cube, r := picture.CubeOf(f.State, f.View.Seat), f.area(slot{barColumn, 0})
	style, text := on(f.pal.ink).Foreground(f.pal.ivory).Reverse(true).Bold(true), strconv.Itoa(cube.Value)
	r.Y, r.H = f.band(0).Y+(f.band(0).H-1)/2, 1
	switch {
	case cube.Value == 0:
		return
	case cube.Offered:
		style = style.Foreground(f.pal.mark)
	case cube.Owner != match.Nobody:
		r.Y = f.row(slot{barColumn, f.slot(board.Off).half ^ int(cube.Owner)}, 0)
	}
	if f.Painted() {
		f.Centre(r, style, " "+text+" ")
		return
	}
	f.Fill(r, f.Normal())
	f.Centre(r, style, "["+text+"]")
}
