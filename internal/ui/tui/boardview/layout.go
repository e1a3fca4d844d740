package boardview

import (
	"math"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/picture"
	"ldb/internal/ui/tui"
)

// The fixed parts of the screen, in cells.
const (
	headerRows  = 2
	TextRows    = 4
	diceRows    = 3
	leastHeight = 13 // to which a board shrinks, so as to stay in view over a popup
	paneWidth   = 19
	LabelWidth  = 5
)

// The columns that are not points.
const (
	barColumn  = 6
	trayColumn = 13
)

// A Layout places the parts of the board screen.
type Layout struct {
	Whole       tui.Rect
	frame       tui.Rect
	Moves, Talk tui.Rect // for the list of moves and the conversation; empty without spare room
	Column      tui.Rect // that they share, if they have one

	columns [trayColumn + 1]span
	halves  [2]span
	points  [2][12]board.Point // the top row, then the bottom
	stack   int                // checkers that a point has room for
	pixels  int                // of the picture's width, if the board is one

	point, checkerW, checkerH int // in a board of characters
}

// A span is some cells in a row or a column, from the frame's edge.
type span struct{ from, length int }

// NewLayout makes the board as large as the window allows.
func NewLayout(c *tui.Canvas, s *Scene) Layout {
	var l Layout
	pane := max(s.Pane, paneWidth)
	width, height := c.Width-pane-2, c.Height-headerRows-max(s.Rows, TextRows)-1
	height = min(height, max(c.Height-headerRows-c.Taken, leastHeight))
	if _, _, _, can := c.PictureRoom(); can && isPaintable(s.Colors) {
		l.fitPicture(c, width, height)
	} else {
		l.fitCharacters(width, height, checkersOf(c.Theme, s.Colors)[0].round)
	}
	l.place(c, pane)
	l.points[0], l.points[1] = s.View.Rows()
	return l
}

func (l *Layout) fitCharacters(width, height int, round bool) {
	const usualStack, edges = 5, 3
	half := (height - diceRows - 2) / 2
	l.point, l.checkerW, l.checkerH = (width-edges)/len(l.columns), 1, 1
	if round {
		l.checkerH = max(1, min(half/usualStack, l.point/2))
	}
	l.point = min(l.point, 2*l.checkerH+3)
	if round {
		l.checkerW = min(l.point, 2*l.checkerH+2-l.point%2)
	}
	l.stack, l.frame = min(half/l.checkerH, board.Checkers/2), tui.Rect{W: len(l.columns)*l.point + edges, H: height}
	half = min(half, (l.stack+2)*l.checkerH)
	for i := range l.columns {
		l.columns[i] = span{1 + i*l.point + i/trayColumn, l.point}
	}
	l.halves = [2]span{{1, half}, {height - 1 - half, half}}
}

func (l *Layout) fitPicture(c *tui.Canvas, width, height int) {
	cellWidth, cellHeight, widest, _ := c.PictureRoom()
	l.stack, l.pixels = picture.Stack, min(width*cellWidth, height*cellHeight*picture.Width/picture.BoardHeight, widest)
	across := float64(l.pixels) / float64(cellWidth)
	down := float64(l.pixels) * picture.BoardHeight / picture.Width / float64(cellHeight)
	l.frame = tui.Rect{W: int(math.Ceil(across)), H: min(int(math.Ceil(down)), height)}
	between := func(from, to float64) span {
		return span{int(math.Round(from)), int(math.Round(to)) - int(math.Round(from))}
	}
	for i := range l.columns {
		left, right := picture.Column(i)
		l.columns[i] = between(left*across, right*across)
	}
	l.halves[0] = between(picture.PointBase*down, picture.PointTip*down)
	l.halves[1] = between((1-picture.PointTip)*down, (1-picture.PointBase)*down)
}

// place centres the screen, and finds room for the side panels: in a column of
// their own, or else under the move blocks of a tall board.
func (l *Layout) place(c *tui.Canvas, pane int) {
	const narrowest, widest, blockRows = 26, 44, 7
	spare, column := c.Width-l.frame.W-2, 0
	if spare >= pane+2+narrowest {
		column = min(spare-pane, widest)
	}
	l.Whole = tui.Rect{W: l.frame.W + 2 + min(spare-column, widest), H: c.Height}
	l.Whole.X = (c.Width - l.Whole.W - column) / 2
	l.frame.X, l.frame.Y = l.Whole.X, headerRows
	switch pane := l.Pane(); {
	case column > 0:
		l.Column = tui.Area(l.Whole.X+l.Whole.W+2, l.frame.Y, column-2, l.frame.H)
		l.Moves = tui.Area(l.Column.X, l.Column.Y, l.Column.W, l.Column.H/2)
		l.Talk = tui.Area(l.Moves.X, l.Moves.Y+l.Moves.H+1, l.Moves.W, l.Column.H-l.Moves.H-1)
		l.Whole.W += column
	case pane.H/2-blockRows >= 5 && pane.W >= narrowest:
		l.Moves = tui.Area(pane.X, pane.Y+blockRows, pane.W, pane.H/2-blockRows)
		l.Talk = tui.Area(pane.X, l.Moves.Y+pane.H/2, pane.W, l.Moves.H-1)
	}
}

// A slot is a place for a stack: a column in the top (0) or bottom (1) half.
type slot struct{ column, half int }

func (l *Layout) area(s slot) tui.Rect {
	column, half := l.columns[s.column], l.halves[s.half]
	return tui.Area(l.frame.X+column.from, l.frame.Y+half.from, column.length, half.length)
}

// row returns the screen row that lies depth rows in from a slot's edge.
func (l *Layout) row(s slot, depth int) int {
	r := l.area(s)
	if s.half == 0 {
		return r.Y + depth
	}
	return r.Y + r.H - 1 - depth
}

// seat returns the cells of the checker at some level of a slot.
func (l *Layout) seat(s slot, level int) tui.Rect {
	r, rows := l.area(s), l.stack*l.checkerH
	if l.pixels > 0 {
		rows = r.H
	}
	first, end := level*rows/l.stack, (level+1)*rows/l.stack
	r.Y, r.H = min(l.row(s, first), l.row(s, end-1)), end-first
	return r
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
	first, last := l.area(slot{side * (barColumn + 1), 0}), l.area(slot{side*(barColumn+1) + barColumn - 1, 1})
	return tui.Area(first.X, first.Y+first.H, last.X+last.W-first.X, last.Y-first.Y-first.H)
}

// Pane returns the room beside the board.
func (l *Layout) Pane() tui.Rect {
	x, end := l.frame.X+l.frame.W+2, l.Whole.X+l.Whole.W
	if l.Column.W > 0 {
		end = l.Column.X - 2
	}
	return tui.Area(x, l.frame.Y, end-x, l.frame.H)
}

// Footer returns rows of the text under the board.
func (l *Layout) Footer(first, rows int) tui.Rect {
	return tui.Area(l.Whole.X, l.frame.Y+l.frame.H+first, l.Whole.W, rows)
}

// BlockOf returns the top of a side's block, which is level with its home board.
func (l *Layout) BlockOf(side match.Seat) tui.Rect {
	pane, half := l.Pane(), l.slot(board.Off).half^int(side)
	return tui.Area(pane.X, pane.Y+half*(pane.H/2), pane.W, 3)
}

// PlaceOf returns where one of our points lies.
func (l *Layout) PlaceOf(p board.Point) tui.Rect { return l.area(l.slot(p)) }
