package tui

import (
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// The fixed parts of the screen, in cells.
const (
	headerRows = 2
	footerRows = 7
	diceRows   = 3
	cubeWidth  = 5
	paneWidth  = 20
	labelWidth = 5
	textWidth  = labelWidth + render.CommentWidth
)

// A scale is the size of a point and of a checker on it.
type scale struct{ point, checkerW, checkerH, stack int }

// A layout places the parts of the board screen.
type layout struct {
	scale
	whole       rect
	frame       rect
	moves, talk rect               // for the list of moves and the conversation; empty without spare room
	column      rect               // that they share, if they have one
	points      [2][12]board.Point // the top row, then the bottom
}

func newLayout(c *canvas, v render.Viewpoint, round bool, pane int) layout {
	var l layout
	for _, s := range []scale{
		{8, 6, 3, 5}, {6, 4, 2, 5}, {5, 3, 2, 5}, {6, 4, 2, 4}, {5, 3, 2, 4},
		{7, 1, 1, 7}, {5, 1, 1, 7}, {5, 1, 1, 5}, {3, 1, 1, 7}, {3, 1, 1, 5},
	} {
		l.scale = s
		l.frame = rect{w: 14*s.point + 3, h: 2*s.stack*s.checkerH + diceRows + 2}
		l.whole = rect{
			w: max(minWidth, cubeWidth+l.frame.w+2+max(pane, paneWidth)), h: headerRows + l.frame.h + footerRows,
		}
		if l.whole.w <= c.width && l.whole.h <= c.height && (round || s.checkerH == 1) {
			break
		}
	}
	l.place(c)
	l.points[0], l.points[1] = v.Rows()
	return l
}

// place centres the screen, and finds room for the side panels: in a column of
// their own, or else under the move blocks of a tall board.
func (l *layout) place(c *canvas) {
	const narrowest, widest, blockRows = 32, 44, 7
	spare, column := c.width-l.whole.w-2, 0
	tall := l.frame.h/2-blockRows >= 5 && paneWidth+spare >= narrowest
	if spare >= narrowest+2 {
		column = min(spare, widest)
	} else if tall {
		l.whole.w += min(spare, widest-paneWidth)
	}
	l.whole.x, l.whole.y = (c.width-l.whole.w-column)/2, (c.height-l.whole.h)/2
	l.frame.x, l.frame.y = l.whole.x+cubeWidth, l.whole.y+headerRows
	switch pane := l.pane(); {
	case column > 0:
		l.column = area(l.whole.x+l.whole.w+2, l.whole.y, column-2, l.whole.h)
		l.moves = area(l.column.x, l.column.y, l.column.w, l.column.h/2)
		l.talk = area(l.moves.x, l.moves.y+l.moves.h+1, l.moves.w, l.whole.h-l.moves.h-1)
	case tall:
		l.moves = area(pane.x, pane.y+blockRows, pane.w, pane.h/2-blockRows)
		l.talk = area(pane.x, l.moves.y+pane.h/2, pane.w, l.moves.h-1)
	}
}

// The columns that are not points.
const (
	barColumn  = 6
	trayColumn = 13
)

// A slot is a place for a stack: a column in the top (0) or bottom (1) half.
type slot struct{ column, half int }

func (l *layout) area(s slot) rect {
	r := area(l.frame.x+1+s.column*l.point, l.frame.y+1, l.point, l.stack*l.checkerH)
	if s.column == trayColumn {
		r.x++
	}
	r.y += s.half * (r.h + diceRows)
	return r
}

// row returns the screen row that lies depth rows in from a slot's edge.
func (l *layout) row(s slot, depth int) int {
	r := l.area(s)
	if s.half == 0 {
		return r.y + depth
	}
	return r.y + r.h - 1 - depth
}

// slot returns the place of one of our points. Our bar is beside the quarter
// that we enter, and our tray beside our home.
func (l *layout) slot(p board.Point) slot {
	switch p {
	case board.Bar:
		return slot{barColumn, l.slot(board.Bar - 1).half}
	case board.Off:
		return slot{trayColumn, l.slot(1).half}
	}
	for half, row := range l.points {
		for i := range row {
			if row[i] == p {
				return slot{i + i/barColumn, half}
			}
		}
	}
	return slot{}
}

// theirs returns the place of one of the opponent's points.
func (l *layout) theirs(p board.Point) slot {
	if p == board.Bar || p == board.Off {
		s := l.slot(p)
		return slot{s.column, 1 - s.half}
	}
	return l.slot(p.Opposite())
}

// band returns the strip between the rows of points, left (0) or right (1) of the bar.
func (l *layout) band(side int) rect {
	r := l.area(slot{side * (barColumn + 1), 0})
	return area(r.x, r.y+r.h, barColumn*l.point, diceRows)
}

func (l *layout) pane() rect {
	x := l.frame.x + l.frame.w + 2
	return area(x, l.frame.y, l.whole.x+l.whole.w-x, l.frame.h)
}

// footer returns rows of the text under the board.
func (l *layout) footer(first, rows int) rect {
	return area(l.whole.x, l.frame.y+l.frame.h+first, l.menu().x-l.whole.x-2, rows)
}

func (l *layout) menu() rect {
	x := max(l.pane().x, l.whole.x+textWidth+3)
	return area(x, l.whole.y+l.whole.h-footerRows, l.whole.x+l.whole.w-x, footerRows)
}

// blockOf returns the top of a side's block, which is level with its home board.
func (l *layout) blockOf(side match.Seat) rect {
	pane, half := l.pane(), l.slot(board.Off).half^int(side)
	return area(pane.x, pane.y+half*(pane.h/2), pane.w, 3)
}

// placeOf returns where one of our points lies.
func (l *layout) placeOf(p board.Point) rect { return l.area(l.slot(p)) }
