// Package picture draws a board as an opaque PNG, at twice the size of a phone's screen.
package picture

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// The parts of the picture, in pixels.
const (
	Width  = 2*edge + 13*pointWidth + trayGap + trayWidth
	Height = 2*(nameHeight+numberHeight+pointHeight) + bandHeight

	edge, trayGap, trayWidth = 14, 12, 51
	pointWidth, pointHeight  = 53, stackHeight * pitch
	nameHeight, numberHeight = 50, 38
	bandHeight               = 76
	top                      = nameHeight + numberHeight

	stackHeight, pitch, radius = 5, 49, 24 // of checkers
	barColumn                  = 6
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	night, wood, felt, well = rgb(0x231a14), rgb(0x5b3a22), rgb(0x17382d), rgb(0x2c1b10)
	points                  = [2]color.RGBA{rgb(0x9a7a4a), rgb(0x2f6f62)}
	label, ink, mark, dull  = rgb(0xf1e3c6), rgb(0x1a1410), rgb(0xffd83d), rgb(0x9aa79f)
	checkers                = [2]color.RGBA{rgb(0xf7f2e4), rgb(0xd93a30)} // the reader's first
	rims                    = [2]color.RGBA{rgb(0xb9b09a), rgb(0x8e1f19)}
)

// A Scene is one moment of a match, from the reader's side.
type Scene struct {
	State    *match.State
	Seat     match.Seat
	Reader   string // may be empty
	Opponent string
	Last     *match.Event // the opponent's play that led here, or nil
	Advice   []board.Move // for the reader, drawn as arrows
}

// A drawing is a scene on its way to a canvas. Side 0 is the reader's.
type drawing struct {
	*canvas
	Scene
	sides [2]board.Side
}

// PNG draws the scene. The reader's checkers are white, and run from 24 down to 1.
func (s Scene) PNG() []byte {
	pos := s.State.SeenBy(s.Seat)
	d := drawing{newCanvas(Width, Height), s, [2]board.Side{pos.Mine, pos.Theirs}}
	d.table()
	for side := range d.sides {
		d.caption(side)
		d.tray(side)
		for p := board.Off + 1; p <= board.Bar; p++ {
			d.stack(side, p)
		}
	}
	d.cube()
	if s.Last != nil {
		d.lastPlay()
		d.dice(1, s.Last.Before.Roll, dull)
	}
	if s.State.Phase == match.Moving && s.State.Turn == s.Seat {
		d.dice(0, s.State.Roll, checkers[0])
	}
	d.advice()
	return d.encode()
}

func columnX(column int) float64 { return edge + (float64(column)+0.5)*pointWidth }

// inward returns the height that lies some way in from the top or the bottom edge of the felt.
func inward(upper bool, depth float64) float64 {
	if upper {
		return top + depth
	}
	return Height - top - depth
}

// locate returns the column and the half of one side's point.
func locate(side int, p board.Point) (x float64, upper bool) {
	switch p {
	case board.Bar:
		return columnX(barColumn), side == 0
	case board.Off:
		return Width - edge - trayWidth/2.0, side == 1
	}
	if side == 1 {
		p = p.Opposite()
	}
	column, upper := 12-int(p), p > 12
	if upper {
		column = int(p) - 13
	}
	return columnX(column + column/barColumn), upper
}

// checkerAt returns the middle of a checker that stands on some others. The bar fills from the middle.
func checkerAt(side int, p board.Point, under int) spot {
	x, upper := locate(side, p)
	level := min(under, stackHeight-1)
	if p == board.Bar {
		level = stackHeight - 1 - min(under, barHeight-1)
	}
	return spot{x, inward(upper, (float64(level)+0.5)*pitch)}
}

// barHeight leaves the ends of the bar for the cube.
const barHeight = 3

func (d *drawing) table() {
	d.rect(0, 0, Width, Height, night)
	d.rect(0, nameHeight, Width, Height-2*nameHeight, wood)
	for _, column := range []int{0, barColumn + 1} {
		d.rect(edge+column*pointWidth, top, barColumn*pointWidth, Height-2*top, felt)
	}
	for _, y := range []int{top, Height - top - pointHeight} {
		d.rect(Width-edge-trayWidth, y, trayWidth, pointHeight, well)
	}
	for p := board.Off + 1; p < board.Bar; p++ {
		x, upper := locate(0, p)
		const half = pointWidth/2.0 - 1
		d.fill(points[p%2], []spot{
			{x - half, inward(upper, 0)}, {x + half, inward(upper, 0)}, {x, inward(upper, pointHeight-8)},
		})
		d.text(spot{x, inward(upper, -numberHeight/2)}, centre, 27, label, board.Down.Label(p))
	}
	x, _ := locate(0, board.Off)
	y := inward(false, -numberHeight/2)
	d.arrow(spot{x - trayWidth/2, y}, spot{x + trayWidth/2, y}, 4, label) // the way off
}

// caption has a side's name, how far it has to go, and its score. It holds no word, as a picture has no language.
func (d *drawing) caption(side int) {
	const size, longestName, plate = 27, 20, 46
	y, name := inward(side == 1, -numberHeight-nameHeight/2), []rune([2]string{d.Reader, d.Opponent}[side])
	if len(name) > longestName {
		name = append(name[:longestName-1], '…')
	}
	d.fill(checkers[side], circle(spot{edge + 15, y}, 14))
	if len(name) > 0 && canWrite(string(name)) {
		d.text(spot{edge + 40, y}, left, size, label, string(name))
	}
	end := float64(Width - edge)
	if s := d.State; s.Length > 1 {
		d.fill(wood, rounded(spot{end - plate, y}, plate, 19, 8))
		score := s.Capped(s.Score)[d.Seat^match.Seat(side)]
		d.text(spot{end - plate, y}, centre, size, label, fmt.Sprintf("%d/%d", score, s.Length))
		end -= 2*plate + 20
	}
	d.text(spot{end, y}, right, size, label, fmt.Sprintf("%d →", d.sides[side].Pips()))
}

func (d *drawing) stack(side int, p board.Point) {
	n, room := int(d.sides[side][p]), stackHeight
	if p == board.Bar {
		room = barHeight
	}
	for i := range min(n, room) {
		at := checkerAt(side, p, i)
		d.fill(rims[side], circle(at, radius))
		d.fill(checkers[side], circle(at, radius-3))
	}
	if n > room {
		d.text(checkerAt(side, p, n), centre, 26, ink, strconv.Itoa(n))
	}
}

// slab returns the middle of a checker that lies in the tray on some others.
func slab(side, under int) spot {
	x, upper := locate(side, board.Off)
	return spot{x, inward(upper, 10+16*float64(under))}
}

func (d *drawing) tray(side int) {
	for i := range int(d.sides[side][board.Off]) {
		d.fill(checkers[side], rounded(slab(side, i), trayWidth/2-3, 6.5, 4))
	}
}

// cube stands on the bar: at its owner's end, or in the middle.
func (d *drawing) cube() {
	s := d.State
	at, value, paint := spot{columnX(barColumn), Height / 2}, s.Cube, label
	switch {
	case s.CrawfordGame:
		return
	case s.Phase == match.Doubled:
		value, paint = 2*value, mark
	case s.Owner != match.Nobody:
		at.y = inward(s.Owner != d.Seat, pitch/2)
	}
	d.fill(paint, rounded(at, 23, 23, 7))
	text := strconv.Itoa(value)
	d.text(at, centre, min(30, 70/float64(len(text))), ink, text)
}

// dice lie on their thrower's right, as at a real board.
func (d *drawing) dice(side int, roll board.Roll, paint color.RGBA) {
	const half, gap, pip = 30, 16, 5.5
	middle := columnX(9) + pointWidth/2
	if side == 1 {
		middle = columnX(2) + pointWidth/2
	}
	for i, die := range roll {
		at := spot{middle + float64(2*i-1)*(half+7), Height / 2}
		d.fill(paint, rounded(at, half, half, 11))
		for _, p := range pips(die) {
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

// lastPlay rings the checkers that the opponent moved, with an arrow from where each stood.
func (d *drawing) lastPlay() {
	before, after := d.Last.Before.Position.Mine, d.Last.Play.Result.Mine
	var from, to []spot
	for p := board.Bar; p > board.Off; p-- {
		for i := after[p]; i < before[p]; i++ {
			from = append(from, checkerAt(1, p, int(i)))
		}
		for i := before[p]; i < after[p]; i++ {
			to = append(to, checkerAt(1, p, int(i)))
			d.ring(to[len(to)-1], radius+1, 4.5, mark)
		}
	}
	for i := before[board.Off]; i < after[board.Off]; i++ {
		to = append(to, slab(1, int(i)))
	}
	for i := range min(len(from), len(to)) {
		d.ring(from[i], 9, 3, mark)
		d.arrow(from[i], to[i], radius/2, mark)
	}
}

// advice draws an arrow for each move, from its checker to a ring where that would land.
func (d *drawing) advice() {
	mine := d.sides[0]
	for _, m := range d.Advice {
		mine[m.From]--
		from, to := checkerAt(0, m.From, int(mine[m.From])), checkerAt(0, m.To(), int(mine[m.To()]))
		if m.To() == board.Off {
			to = slab(0, int(mine[board.Off]))
		}
		mine[m.To()]++
		d.ring(to, radius-2, 4.5, mark)
		d.arrow(from, to, radius/2, mark)
	}
}
