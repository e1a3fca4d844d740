// Package picture draws a board: for a mail as a [Scene], and for a terminal as a bare [Board] of any size.
package picture

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strconv"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	night, wood, felt, well = rgb(0x231a14), rgb(0x5b3a22), rgb(0x17382d), rgb(0x2c1b10)
	points                  = [2]color.RGBA{rgb(0x9a7a4a), rgb(0x2f6f62)}
	label, ink, mark, dull  = rgb(0xf1e3c6), rgb(0x1a1410), rgb(0xffd83d), rgb(0x9aa79f)
	checkers                = [2]color.RGBA{rgb(0xf7f2e4), rgb(0xd93a30)} // the reader's first
	better                  = rgb(0x5fe08a)
)

// A Board is all that lies on one. Side 0 is the reader's, which runs from the top right to the bottom right.
type Board struct {
	Position board.Position
	Numbers  board.Direction // that the reader's points bear
	Flipped  bool            // from top to bottom
	Paints   [2]color.RGBA   // of the checkers; zero for white and red
	Cube     Cube
	Dice     [2][]Die
	Trails   []Trail

	Movable, Landing []board.Point // the reader's
}

// A Cube is how that stands. With no value there is none.
type Cube struct {
	Value   int
	Owner   match.Seat // as a side
	Offered bool
}

// CubeOf returns that of a moment, for the reader in some seat.
func CubeOf(s *match.State, reader match.Seat) Cube {
	switch {
	case s.CrawfordGame || s.Length == 1:
		return Cube{}
	case s.Phase == match.Doubled:
		return Cube{2 * s.Cube, match.Nobody, true}
	case s.Owner == match.Nobody:
		return Cube{s.Cube, match.Nobody, false}
	}
	return Cube{s.Cube, s.Owner ^ reader, false}
}

// A Die is one that lies on the board.
type Die struct {
	board.Die
	Spent, Chosen bool
}

// A Trail is a play of one side, drawn as arrows.
type Trail struct {
	Side          int
	Before, After board.Side
	Better        bool // it has not been made, and should have been
}

// TrailOf returns that of a play, for the reader in some seat.
func TrailOf(before *match.State, play *board.Play, reader match.Seat) Trail {
	return Trail{Side: int(before.Turn ^ reader), Before: before.Position.Mine, After: play.Result.Mine}
}

// A drawing is a board on its way to a canvas.
type drawing struct {
	*canvas
	*Board
	sides [2]board.Side
}

// Draw returns the board at some width.
func (b *Board) Draw(width int) *image.Paletted {
	return b.draw(newCanvas(width, nameHeight, b.Flipped)).Paletted
}

func (b *Board) draw(c *canvas) *drawing {
	d := &drawing{c, b, [2]board.Side{b.Position.Mine, b.Position.Theirs}}
	d.table()
	for side := range d.sides {
		d.tray(side)
		for p := board.Off + 1; p <= board.Bar; p++ {
			d.stack(side, p)
		}
		d.dice(side)
	}
	d.cube()
	for _, t := range b.Trails {
		d.trail(t)
	}
	for _, p := range b.Movable {
		d.ring(checkerAt(0, p, int(d.sides[0][p])-1), radius+2, 6, mark)
	}
	return d
}

func (d *drawing) paint(side int) color.RGBA { return cmp.Or(d.Paints[side], checkers[side]) }

func (d *drawing) table() {
	d.rect(0, 0, Width, Height, night)
	d.rect(0, nameHeight, Width, Height-2*nameHeight, wood)
	for _, column := range []int{0, barColumn + 1} {
		d.rect(edge+column*pointWidth, top, barColumn*pointWidth, Height-2*top, felt)
	}
	for _, y := range []int{top, Height - top - pointHeight} {
		d.rect(Width-edge-trayWidth, y, trayWidth, pointHeight, well)
	}
	for p := board.Off; p < board.Bar; p++ {
		d.point(p)
	}
}

// point draws one with its number, or for the tray an arrow.
func (d *drawing) point(p board.Point) {
	const half = pointWidth/2.0 - 1
	x, upper := locate(0, p)
	cloth, writing, y := points[p%2], label, inward(upper, -numberHeight/2)
	if slices.Contains(d.Landing, p) {
		cloth, writing = blend(cloth, mark, shades-1), mark
	} else if slices.Contains(d.Movable, p) {
		writing = mark
	}
	if p == board.Off {
		d.arrow(spot{x - trayWidth/2, y}, spot{x + trayWidth/2, y}, 4, writing)
		return
	}
	d.fill(cloth, []spot{{x - half, inward(upper, 0)}, {x + half, inward(upper, 0)}, {x, inward(upper, pointHeight-8)}})
	d.text(spot{x, y}, centre, 27, writing, d.Numbers.Label(p))
}

func (d *drawing) stack(side int, p board.Point) {
	n, room, paint := int(d.sides[side][p]), stackHeight, d.paint(side)
	if p == board.Bar {
		room = barHeight
	}
	contrast := ink
	if isDark := int(paint.R)+int(paint.G)+int(paint.B) < 150; isDark {
		contrast = label
	}
	for i := range min(n, room) {
		at := checkerAt(side, p, i)
		d.fill(blend(paint, contrast, 1), circle(at, radius))
		d.fill(paint, circle(at, radius-3))
	}
	if n > room {
		d.text(checkerAt(side, p, n), centre, 26, contrast, strconv.Itoa(n))
	}
}

func (d *drawing) tray(side int) {
	for i := range int(d.sides[side][board.Off]) {
		d.fill(d.paint(side), rounded(slab(side, i), trayWidth/2-3, 6.5, 4))
	}
}

// cube stands on the bar: at its owner's end, or in the middle.
func (d *drawing) cube() {
	at, paint := spot{columnX(barColumn), Height / 2}, label
	switch {
	case d.Cube.Value == 0:
		return
	case d.Cube.Offered:
		paint = mark
	case d.Cube.Owner != match.Nobody:
		at.y = inward(d.Cube.Owner != 0, pitch/2)
	}
	d.fill(paint, rounded(at, 23, 23, 7))
	text := strconv.Itoa(d.Cube.Value)
	d.text(at, centre, min(30, 70/float64(len(text))), ink, text)
}

// dice lie on their thrower's right, as at a real board.
func (d *drawing) dice(side int) {
	const half, gap, pip = 30, 16, 5.5
	middle := columnX([2]int{9, 2}[side]) + pointWidth/2
	for i, die := range d.Dice[side] {
		at, paint := spot{middle + float64(2*i-1)*(half+7), Height / 2}, checkers[0]
		if die.Chosen {
			paint = mark
		} else if die.Spent {
			paint = dull
		}
		d.fill(paint, rounded(at, half, half, 11))
		for _, p := range pips(die.Die) {
			d.fill(ink, circle(spot{at.x + gap*p.x, at.y + gap*p.y}, pip))
		}
	}
}

func pips(die board.Die) []spot {
	pairs := []spot{{1, -1}, {-1, 1}, {-1, -1}, {1, 1}, {-1, 0}, {1, 0}}[:die/2*2]
	if die%2 == 1 {
		return append(slices.Clip(pairs), spot{})
	}
	return pairs
}

// trail rings where each checker has landed, with an arrow from where it stood.
func (d *drawing) trail(t Trail) {
	paint := mark
	if t.Better {
		paint = better
	}
	var from, to []spot
	for p := board.Bar; p > board.Off; p-- {
		for i := t.After[p]; i < t.Before[p]; i++ {
			from = append(from, checkerAt(t.Side, p, int(i)))
		}
		for i := t.Before[p]; i < t.After[p]; i++ {
			to = append(to, checkerAt(t.Side, p, int(i)))
			d.ring(to[len(to)-1], radius+1, 4.5, paint)
		}
	}
	for i := t.Before[board.Off]; i < t.After[board.Off]; i++ {
		to = append(to, slab(t.Side, int(i)))
	}
	for i := range min(len(from), len(to)) {
		d.ring(from[i], 9, 3, paint)
		d.arrow(from[i], to[i], radius/2, paint)
	}
}
