// Package boardview draws a board with its panels, by [Draw], and takes a play that is typed or clicked, as an [Entry].
package boardview

import (
	"fmt"
	"image"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/picture"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/ui/tui"
)

// A Scene is one picture of the board. Pairs have ours first.
type Scene struct {
	View     render.Viewpoint
	Colors   packet.Colors
	State    *match.State    // for the cube
	Position board.Position  // from our side
	Trails   []picture.Trail // of the last play, and of a better one
	Unmoved  bool            // the board is the one before those
	movable  []board.Point
	Landing  []board.Point
	Dice     [2][]picture.Die
	Turned   bool // the points have the opponent's numbers

	Pane, Rows int // the width that it needs beside the board and the rows under it, if more than usual

	ClickPoint func(board.Point) // may be nil
	ClickDie   func(board.Die)
	// ClickStack is told of a place for a checker, from 1. The side is that of a bar, and the point is ours.
	ClickStack func(side int, p board.Point, height int)
}

// A Header is the words over a board.
type Header struct {
	Title, Terms string
	Which        string // board it is, unless it is the present one
	NoPips       bool   // they are for the player to count
}

// Draw draws a board under its header, and beside it each side's block, if there are any.
// It returns where everything lies, for whatever else a page draws.
func Draw(c *tui.Canvas, s *Scene, h Header, blocks ...Block) *Layout {
	l := NewLayout(c, s)
	if l.pixels > 0 {
		b := s.picture()
		c.Picture(l.frame, fmt.Sprint(l.pixels, b), func() *image.Paletted { return b.Draw(l.pixels) })
	} else {
		(&felt{c, &l, s, paletteOf(c.Theme, s.Colors), checkersOf(c.Theme, s.Colors)}).draw()
	}
	s.offerClicks(c, &l)
	drawHeader(c, &l, s, h)
	drawBlocks(c, &l, s, blocks)
	return &l
}

func (s *Scene) numbers() board.Direction {
	if s.Turned {
		return s.View.Direction.Opposite()
	}
	return s.View.Direction
}

func (s *Scene) picture() picture.Board {
	top, _ := s.View.Rows()
	return picture.Board{
		Position: s.Position, Numbers: s.numbers(), Flipped: top[0] < 13, Paints: paintsOf(s.Colors),
		Cube: picture.CubeOf(s.State, s.View.Seat), Dice: s.Dice, Trails: s.Trails,
		Movable: s.movable, Landing: s.Landing,
	}
}

func (s *Scene) count(side int, p board.Point) int {
	return int([]*board.Side{&s.Position.Mine, &s.Position.Theirs}[side][p])
}

// level returns the place in its slot of checker i: the bar fills from the middle.
func (l *Layout) level(p board.Point, i int) int {
	if p == board.Bar {
		return l.stack - 1 - i
	}
	return i
}

func (s *Scene) offerClicks(c *tui.Canvas, l *Layout) {
	for p := board.Off; p <= board.Bar && s.ClickPoint != nil; p++ {
		c.Draggable(l.PlaceOf(p), func() { s.ClickPoint(p) })
	}
	for i := 0; i < len(s.Dice[0]) && s.ClickDie != nil; i++ {
		band := l.band(1)
		c.Clickable(tui.Area(band.X+i*band.W/2, band.Y, band.W/2, band.H), func() { s.ClickDie(s.Dice[0][i].Die) })
	}
	if s.ClickStack == nil {
		return
	}
	offer := func(at slot, side int, p board.Point) {
		for i := range l.stack {
			height := i + 1
			if n := s.count(0, p) + s.count(1, p.Opposite()); height == l.stack && n >= l.stack && p != board.Bar {
				height = n + 1 // a full column grows
			}
			c.Clickable(l.seat(at, l.level(p, i)), func() { s.ClickStack(side, p, height) })
		}
	}
	for p := board.Off + 1; p <= board.Bar; p++ {
		offer(l.slot(p), 0, p)
	}
	offer(l.theirs(board.Bar), 1, board.Bar)
}

// Trace adds the trail of a play.
func (s *Scene) Trace(before *match.State, play *board.Play, better bool) {
	trail := picture.TrailOf(before, play, s.View.Seat)
	trail.Better = better
	s.Trails = append(s.Trails, trail)
}

// ShowPlay puts a play on the board and in its side's block, with its trail.
func (s *Scene) ShowPlay(before *match.State, play board.Play, better bool, b *Block) {
	side := before.Turn ^ s.View.Seat
	*b, s.Position = BlockOf(b.Title, &match.Event{Before: *before, Play: play}), play.Result
	if side == 1 {
		s.Position = s.Position.Flip()
	}
	s.Trace(before, &play, better)
	s.Dice[side] = (&Block{Roll: before.Roll}).Faces()
}
