package picture

import "ldb/internal/game/board"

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

// slab returns the middle of a checker that lies in the tray on some others.
func slab(side, under int) spot {
	x, upper := locate(side, board.Off)
	return spot{x, inward(upper, 10+16*float64(under))}
}

// Stack is how many checkers a point shows.
const Stack = stackHeight

// BoardHeight is that of a [Board], which has no captions, at the usual width.
const BoardHeight = Height - 2*nameHeight

// Column returns the edges of one of a board's 14, as shares of its width. The bar is the seventh, and the tray the last.
func Column(i int) (left, right float64) {
	if i == 2*barColumn+1 {
		return float64(Width-edge-trayWidth) / Width, 1
	}
	return float64(edge+i*pointWidth) / Width, float64(edge+(i+1)*pointWidth) / Width
}

// The edges of a point, as shares of a board's height from its own side.
const (
	PointBase = float64(numberHeight) / BoardHeight
	PointTip  = float64(numberHeight+pointHeight) / BoardHeight
)
