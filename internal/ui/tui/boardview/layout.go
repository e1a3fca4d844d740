package boardview

import (
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui"
)

// The fixed parts of the screen, in cells.
const (
	headerRows = 2
	footerRows = 7
	diceRows   = 3
	cubeWidth  = 5
	paneWidth  = 20
	LabelWidth = 5
	TextWidth  = LabelWidth + render.CommentWidth
)

// A scale is the size of a point and of a checker on it.
type scale struct{ point, checkerW, checkerH, stack int }

// A Layout places the parts of the board screen.
type Layout struct {
	scale
	Whole       tui.Rect
	frame       tui.Rect
	Moves, Talk tui.Rect           // for the list of moves and the conversation; empty without spare room
	Column      tui.Rect           // that they share, if they have one
	points      [2][12]board.Point // the top row, then the bottom
}

// NewLayout chooses the largest board that fits, with a pane of some width beside it.
func NewLayout(c *tui.Canvas, v render.Viewpoint, round bool, pane int) Layout {
	var l Layout
	for _, s := range []scale{
		{8, 6, 3, 5}, {6, 4, 2, 5}, {5, 3, 2, 5}, {6, 4, 2, 4}, {5, 3, 2, 4},
		{7, 1, 1, 7}, {5, 1, 1, 7}, {5, 1, 1, 5}, {3, 1, 1, 7}, {3, 1, 1, 5},
	} {
		l.scale = s
		l.frame = tui.Rect{W: 14*s.point + 3, H: 2*s.stack*s.checkerH + diceRows + 2}
		l.Whole = tui.Rect{
			W: max(tui.MinWidth, cubeWidth+l.frame.W+2+max(pane, paneWidth)), H: headerRows + l.frame.H + footerRows,
		}
		if l.Whole.W <= c.Width && l.Whole.H <= c.Height && (round || s.checkerH == 1) {
			break
		}
	}
	l.place(c)
	l.points[0], l.points[1] = v.Rows()
	return l
}

// place centres the screen, and finds room for the side panels: in a column of
// their own, or else under the move blocks of a tall board.
func (l *Layout) place(c *tui.Canvas) {
	const narrowest, widest, blockRows = 32, 44, 7
	spare, column := c.Width-l.Whole.W-2, 0
	tall := l.frame.H/2-blockRows >= 5 && paneWidth+spare >= narrowest
	if spare >= narrowest+2 {
		column = min(spare, widest)
	} else if tall {
		l.Whole.W += min(spare, widest-paneWidth)
	}
	l.Whole.X, l.Whole.Y = (c.Width-l.Whole.W-column)/2, (c.Height-l.Whole.H)/2
	l.frame.X, l.frame.Y = l.Whole.X+cubeWidth, l.Whole.Y+headerRows
	switch pane := l.Pane(); {
	case column > 0:
		l.Column = tui.Area(l.Whole.X+l.Whole.W+2, l.Whole.Y, column-2, l.Whole.H)
		l.Moves = tui.Area(l.Column.X, l.Column.Y, l.Column.W, l.Column.H/2)
		l.Talk = tui.Area(l.Moves.X, l.Moves.Y+l.Moves.H+1, l.Moves.W, l.Whole.H-l.Moves.H-1)
	case tall:
		l.Moves = tui.Area(pane.X, pane.Y+blockRows, pane.W, pane.H/2-blockRows)
		l.Talk = tui.Area(pane.X, l.Moves.Y+pane.H/2, pane.W, l.Moves.H-1)
	}
}

// The columns that are not points.
const (
	barColumn  = 6
	trayColumn = 13
)

// A slot is a place for a stack: a column in the top (0) or bottom (1) half.
type slot struct{ column, half int }

func (l *Layout) area(s slot) tui.Rect {
	r := tui.Area(l.frame.X+1+s.column*l.point, l.frame.Y+1, l.point, l.stack*l.checkerH)
	if s.column == trayColumn {
		r.X++
	}
	r.Y += s.half * (r.H + diceRows)
	return r
}

// row returns the screen row that lies depth rows in from a slot's edge.
func (l *Layout) row(s slot, depth int) int {
	r := l.area(s)
	if s.half == 0 {
		return r.Y + depth
	}
	return r.Y + r.H - 1 - depth
}

// slot returns the place of one of our points. Our bar is beside the quarter
// that we enter, and our tray beside our home.
func (l *Layout) slot(p board.Point) slot {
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
func (l *Layout) theirs(p board.Point) slot {
	if p == board.Bar || p == board.Off {
		s := l.slot(p)
		return slot{s.column, 1 - s.half}
	}
	return l.slot(p.Opposite())
}

// band returns the strip between the rows of points, left (0) or right (1) of the bar.
func (l *Layout) band(side int) tui.Rect {
	r := l.area(slot{side * (barColumn + 1), 0})
	return tui.Area(r.X, r.Y+r.H, barColumn*l.point, diceRows)
}

// Pane returns the room beside the board.
func (l *Layout) Pane() tui.Rect {
	x := l.frame.X + l.frame.W + 2
	return tui.Area(x, l.frame.Y, l.Whole.X+l.Whole.W-x, l.frame.H)
}

// Footer returns rows of the text under the board.
func (l *Layout) Footer(first, rows int) tui.Rect {
	return tui.Area(l.Whole.X, l.frame.Y+l.frame.H+first, l.Menu().X-l.Whole.X-2, rows)
}

// Menu returns the corner for the menu.
func (l *Layout) Menu() tui.Rect {
	x := max(l.Pane().X, l.Whole.X+TextWidth+3)
	return tui.Area(x, l.Whole.Y+l.Whole.H-footerRows, l.Whole.X+l.Whole.W-x, footerRows)
}

// BlockOf returns the top of a side's block, which is level with its home board.
func (l *Layout) BlockOf(side match.Seat) tui.Rect {
	pane, half := l.Pane(), l.slot(board.Off).half^int(side)
	return tui.Area(pane.X, pane.Y+half*(pane.H/2), pane.W, 3)
}

// PlaceOf returns where one of our points lies.
func (l *Layout) PlaceOf(p board.Point) tui.Rect { return l.area(l.slot(p)) }
