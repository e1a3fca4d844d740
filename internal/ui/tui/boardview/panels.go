package boardview

import (
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/picture"
	"ldb/internal/protocol/packet"
	"ldb/internal/ui/tui"
)

// A Block is one side's dice and what became of them.
type Block struct {
	Title  string
	Roll   board.Roll
	Moves  []board.Move
	Chosen board.Die // with the digits typed for it
	Typed  string
	Note   string // in place of dice
}

// BlockOf returns the block of a play, or an empty one for nil.
func BlockOf(title string, e *match.Event) Block {
	if e == nil {
		return Block{Title: title}
	}
	return Block{Title: title, Roll: e.Before.Roll, Moves: e.Play.Moves()}
}

// Faces returns the dice as they lie on the board.
func (b *Block) Faces() []picture.Die {
	if b.Roll == (board.Roll{}) {
		return nil
	}
	faces := []picture.Die{{Die: b.Roll[0]}, {Die: b.Roll[1]}}
	for i := range faces {
		f := &faces[i]
		f.Spent = slices.ContainsFunc(b.Moves, func(m board.Move) bool { return m.Die == f.Die })
		if b.Roll.Double() {
			f.Spent = len(b.Moves) >= 2*(i+1)
		}
		f.Chosen = !f.Spent && f.Die == b.Chosen && (i == 0 || !faces[0].Chosen)
	}
	return faces
}

// drawBlocks puts each side's block level with its home board.
func drawBlocks(c *tui.Canvas, l *Layout, s *Scene, blocks []Block) {
	pane := l.Pane()
	for side, b := range blocks {
		y := l.BlockOf(match.Seat(side)).Y + 1
		glyph, style := swatch(c, s.Colors, match.Seat(side))
		x := c.Text(pane.X, y, style, " "+glyph+" ")
		c.Text(x+1, y, c.Strong(), tui.Fit(b.Title, pane.W-4))
		b.draw(c, tui.Area(pane.X, y+1, pane.W, 4), s.View.Numbering(s.View.Seat^match.Seat(side)))
	}
}

func (b *Block) draw(c *tui.Canvas, r tui.Rect, d board.Direction) {
	if b.Roll == (board.Roll{}) {
		c.Text(r.X+4, r.Y, c.Normal(), b.Note)
		return
	}
	moves, chosen := slices.Clone(b.Moves), b.Chosen
	for row, die := range b.Roll.Dice() {
		x := c.Text(r.X, r.Y+row, c.Strong(), fmt.Sprintf(" %d  ", die))
		switch i := slices.IndexFunc(moves, func(m board.Move) bool { return m.Die == die }); {
		case i >= 0:
			c.Text(x, r.Y+row, c.Normal(), moves[i].Format(d))
			moves = slices.Delete(moves, i, i+1)
		case die == chosen:
			c.Terminal.ShowCursor(c.Text(x, r.Y+row, c.Accent(), "from "+b.Typed), r.Y+row)
			chosen = 0
		}
	}
}

// drawHeader writes the top two lines. terms stands at the right of the first.
func drawHeader(c *tui.Canvas, l *Layout, s *Scene, h Header) {
	r, title, terms, which := l.Whole, h.Title, h.Terms, h.Which
	right := func(y int, style tcell.Style, text string) int {
		x := r.X + r.W - uniseg.StringWidth(text)
		c.Text(x, y, style, text)
		return x
	}
	room := r.W - uniseg.StringWidth(title) - 2
	if uniseg.StringWidth(terms) > room {
		terms = tui.Fit(terms, max(room, r.W/2))
	}
	c.Text(r.X, r.Y, c.Strong(), tui.Fit(title, right(r.Y, c.Faint(), terms)-r.X-2))
	mine, theirs := s.Position.Mine.Pips(), s.Position.Theirs.Pips()
	x := r.X
	if which != "" {
		x = c.Text(x, r.Y+1, c.Accent(), which) + 2
	}
	pips := "Pips %d to %d (%+d)"
	if s.View.Names[s.View.Seat] == "" {
		pips = "Pips: you %d, them %d (%+d)"
	}
	if !h.NoPips {
		x = c.Text(x, r.Y+1, c.Normal(), fmt.Sprintf(pips, mine, theirs, mine-theirs))
	}
	score := fmt.Sprintf("Score %d-%d", s.State.Score[s.View.Seat], s.State.Score[s.View.Seat.Other()])
	if s.State.CrawfordGame {
		score = "Crawford game  " + score
	}
	end := right(r.Y+1, c.Normal(), score)
	c.Text(x+2, r.Y+1, c.Accent(), tui.Fit(c.Activity, end-x-3))
}

// DrawChecker marks a line as one side's, and returns the column after that.
func DrawChecker(c *tui.Canvas, x, y int, colors packet.Colors, side match.Seat) int {
	glyph, style := swatch(c, colors, side)
	return c.Text(x, y, style, glyph) + 1
}

// swatch returns a side's checker for use off the board. It brings the felt, so that it shows on any background.
func swatch(c *tui.Canvas, colors packet.Colors, side match.Seat) (glyph string, style tcell.Style) {
	ch, style := checkersOf(c.Theme, colors)[side], c.Normal()
	if c.Painted() {
		style = on(paletteOf(c.Theme, colors).felt)
	}
	return ch.glyph, style.Foreground(ch.color)
}
