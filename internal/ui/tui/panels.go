package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A block is one side's dice and what became of them.
type block struct {
	title  string
	roll   board.Roll
	moves  []board.Move
	chosen board.Die // with the digits typed for it
	typed  string
	note   string // in place of dice
}

func blockOf(title string, e *match.Event) block {
	if e == nil {
		return block{title: title}
	}
	return block{title: title, roll: e.Before.Roll, moves: e.Play.Moves()}
}

// faces returns the dice as they lie on the board.
func (b *block) faces() []face {
	if b.roll == (board.Roll{}) {
		return nil
	}
	faces := []face{{Die: b.roll[0]}, {Die: b.roll[1]}}
	for i := range faces {
		f := &faces[i]
		f.spent = slices.ContainsFunc(b.moves, func(m board.Move) bool { return m.Die == f.Die })
		if b.roll.Double() {
			f.spent = len(b.moves) >= 2*(i+1)
		}
		f.chosen = !f.spent && f.Die == b.chosen && (i == 0 || !faces[0].chosen)
	}
	return faces
}

// drawBlocks puts each side's block level with its home board.
func drawBlocks(c *canvas, l *layout, s *scene, blocks []block) {
	pane := l.pane()
	for side, b := range blocks {
		y := l.blockOf(match.Seat(side)).y + 1
		ch, style := checkersOf(c.theme, s.colors)[side], c.normal()
		if c.painted() {
			style = on(paletteOf(c.theme, s.colors).felt)
		}
		x := c.text(pane.x, y, style.Foreground(ch.color), " "+ch.glyph+" ")
		c.text(x+1, y, c.strong(), fit(b.title, pane.w-4))
		b.Draw(c, area(pane.x, y+1, pane.w, 4), s.view.Numbering(s.view.Seat^match.Seat(side)))
	}
}

func (b *block) Draw(c *canvas, r rect, d board.Direction) {
	if b.roll == (board.Roll{}) {
		c.text(r.x+4, r.y, c.normal(), b.note)
		return
	}
	moves, chosen := slices.Clone(b.moves), b.chosen
	for row, die := range b.roll.Dice() {
		x := c.text(r.x, r.y+row, c.strong(), fmt.Sprintf(" %d  ", die))
		switch i := slices.IndexFunc(moves, func(m board.Move) bool { return m.Die == die }); {
		case i >= 0:
			c.text(x, r.y+row, c.normal(), moves[i].Format(d))
			moves = slices.Delete(moves, i, i+1)
		case die == chosen:
			c.screen.ShowCursor(c.text(x, r.y+row, c.accent(), "from "+b.typed), r.y+row)
			chosen = 0
		default:
			c.text(x, r.y+row, c.faint(), "UNUSED")
		}
	}
}

// drawHeader writes the top two lines. terms stands at the right of the first.
func drawHeader(c *canvas, l *layout, s *scene, title, terms, which string) {
	r := l.whole
	right := func(y int, style tcell.Style, text string) int {
		x := r.x + r.w - uniseg.StringWidth(text)
		c.text(x, y, style, text)
		return x
	}
	room := r.w - uniseg.StringWidth(title) - 2
	if uniseg.StringWidth(terms) > room {
		terms = strings.NewReplacer("-point match", " pts", "money game", "money", " dice", "", "permanent", "perm.",
			"-point nackgammon match", " pts nack", "-point hypergammon match", " pts hyper", "gammon money game",
			" money", ", ", " ").Replace(terms)
	}
	c.text(r.x, r.y, c.strong(), fit(title, right(r.y, c.faint(), terms)-r.x-2))
	mine, theirs := s.position.Mine.Pips(), s.position.Theirs.Pips()
	x := c.text(r.x, r.y+1, c.accent(), which)
	pips := "Pips %d to %d (%+d)"
	if s.view.Names[s.view.Seat] == "" {
		pips = "Pips: you %d, them %d (%+d)"
	}
	x = c.text(max(x+2, r.x+15), r.y+1, c.normal(), fmt.Sprintf(pips, mine, theirs, mine-theirs))
	score := fmt.Sprintf("Score %d-%d", s.state.Score[s.view.Seat], s.state.Score[s.view.Seat.Other()])
	if s.state.CrawfordGame {
		score = "Crawford game  " + score
	}
	end := right(r.y+1, c.normal(), score)
	c.text(x+2, r.y+1, c.accent(), fit(c.activity, end-x-3))
}

// showPlay puts a play on the board and in its side's block, with the moved checkers marked.
func (s *scene) showPlay(before *match.State, play board.Play, b *block) {
	e, side := &match.Event{Before: *before, Play: play}, before.Turn^s.view.Seat
	*b, s.position = blockOf(b.title, e), play.Result
	if side == 1 {
		s.position = s.position.Flip()
	}
	s.lit[side], s.dice[side] = highlight(e, true), (&block{roll: before.Roll}).faces()
}

// highlight counts the checkers that a play takes from each point, or brings to it.
func highlight(e *match.Event, after bool) (lit board.Side) {
	from, to := e.Before.Position.Mine, e.Play.Result.Mine
	if after {
		from, to = to, from
	}
	for p := range lit {
		lit[p] = from[p] - min(from[p], to[p])
	}
	return lit
}

// drawChecker marks a line as one side's, and returns the column after that.
func drawChecker(c *canvas, x, y int, colors packet.Colors, side match.Seat) int {
	ch, style := checkersOf(c.theme, colors)[side], c.normal()
	if c.painted() {
		style = on(paletteOf(c.theme, colors).felt)
	}
	return c.text(x, y, style.Foreground(ch.color), ch.glyph) + 1
}
