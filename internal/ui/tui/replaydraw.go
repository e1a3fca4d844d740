package tui

import (
	"cmp"
	"fmt"

	"github.com/rivo/uniseg"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// reviewPane is the width that a move with its marks needs.
const reviewPane = 28

func (r *replay) Draw(c *canvas) {
	t, v := &r.turns[r.at], r.view
	view, me := v.Viewpoint, v.Seat()
	s := &scene{view: view, colors: v.Colors, state: t.After, position: t.Before.SeenBy(me), pane: reviewPane}
	story := t.Story(&v.Match, view)
	if t.Act == match.Play {
		play := t.Play
		if r.showBetter {
			play = *t.BetterPlay()
			story = fmt.Sprintf("The board shows the better play, %s. Press d for %s again.",
				view.Play(t.Seat(), play), view.Play(t.Seat(), t.Play))
		}
		s.showPlay(&t.Before, play, &block{})
	}
	l := drawBoard(c, s, header{
		title: fmt.Sprintf("Replay: %s against %s", view.Subject(me), view.Name(me.Other())),
		terms: render.Rules(v.Match.Rules),
		which: fmt.Sprintf("Game %d, turn %d/%d", t.Game+1, t.Number+1, len(v.Match.Games[t.Game].Events)),
	})
	drawNotice(c, l.footer(0, 2), cmp.Or(r.ui.notice, notice{text: story}))
	r.drawWords(c, l.footer(2, 2))
	r.drawPanels(c, l)
	c.paragraph(l.footer(6, 1), c.faint(), r.reminder())
	r.menu().Draw(c, l.menu())
}

// drawPanels fills the pane beside the board, and any column beside that.
func (r *replay) drawPanels(c *canvas, l *layout) {
	const optionRows = 1 + bot.HintRows
	moves, chart := l.pane(), l.footer(4, 2)
	options := area(moves.x, moves.y+moves.h-optionRows, moves.w, optionRows)
	if column := l.column; column.w > 0 {
		options = area(column.x, moves.y, column.w, optionRows)
		chart = c.heading(area(column.x, options.y+optionRows+1, column.w, min(moves.h-optionRows-1, 11)),
			r.chartTitle())
		below := chart.y + chart.h + 1
		if rows := column.y + column.h - below; rows > 2 {
			drawConversation(c, area(column.x, below, column.w, rows), r.view)
		}
	} else if r.view.MayStudy() == nil {
		moves.h -= optionRows
	}
	r.drawMoves(c, moves)
	if r.analysis != nil {
		r.drawOptions(c, options)
		r.drawChart(c, chart)
	}
}

// drawWords has the computer's remark on the turn, and the player's comment.
func (r *replay) drawWords(c *canvas, box rect) {
	t := &r.turns[r.at]
	if remark := t.Remark(r.view.Viewpoint); remark != "" && t.Comment == "" {
		c.paragraph(box, c.accent(), remark)
	} else if remark != "" {
		c.paragraph(area(box.x, box.y, box.w, 1), c.accent(), remark)
		box.y, box.h = box.y+1, 1
	}
	if t.Comment != "" {
		c.text(box.x, box.y, c.faint(), "Said")
		c.paragraph(area(box.x+labelWidth, box.y, box.w-labelWidth, box.h), c.normal(), t.Comment)
	}
}

// drawMoves lists the turns round the present one, under the players' names.
func (r *replay) drawMoves(c *canvas, box rect) {
	const marksWidth = 5
	for side := range match.Seat(2) {
		seat := r.view.Seat() ^ side
		x := drawChecker(c, box.x+int(side)*box.w/2, box.y, r.view.Colors, side)
		c.text(x, box.y, c.faint().Underline(true), padded(r.view.Viewpoint.Subject(seat), box.w/2-3))
	}
	rows := box.h - 1
	first := max(0, min(r.at-rows/2, len(r.turns)-rows))
	for i := first; i < min(first+rows, len(r.turns)); i++ {
		t, y, style := &r.turns[i], box.y+1+i-first, c.normal()
		if t.Game != r.turns[r.at].Game {
			style = c.faint()
		}
		x := drawChecker(c, box.x, y, r.view.Colors, t.Seat()^r.view.Seat())
		x = c.text(x, y, style.Reverse(i == r.at), padded(r.view.Viewpoint.Brief(t.Event), box.w-2-marksWidth))
		c.text(x+1, y, c.alarm(), t.FaultMark())
		c.text(x+3, y, c.normal(), fmt.Sprintf("%2s", t.LuckMark()))
		c.clickable(area(box.x, y, box.w, 1), func() { r.goTo(i) })
	}
}

func (r *replay) drawOptions(c *canvas, box rect) {
	box = c.heading(box, "Choices")
	for i, o := range r.options[r.at] {
		style, mark := c.normal(), " "
		if o.Made {
			style, mark = c.strong(), ">"
		}
		c.text(box.x, box.y+i, style, padded(mark+o.Text, box.w-uniseg.StringWidth(o.Figure))+o.Figure)
	}
}

func (r *replay) chartTitle() string {
	if r.analysis == nil {
		return ""
	}
	of := "match"
	if r.view.Match.Length == 0 {
		of = "game"
	}
	return fmt.Sprintf("%s: %.0f%% for the %s",
		fit(r.view.Viewpoint.Subject(r.view.Seat()), 12), 100*r.turns[r.at].ChanceOf(r.view.Seat()), of)
}

// drawChart has a bar for the chances at each stretch of the match, and the present one stands out.
func (r *replay) drawChart(c *canvas, box rect) {
	n := len(r.turns)
	present := min((2*r.at+1)*box.w/(2*n), box.w-1)
	for column := range box.w {
		turn, style := (2*column+1)*n/(2*box.w), c.faint()
		if column == present {
			turn, style = r.at, c.accent()
		}
		height := float64(r.turns[turn].ChanceOf(r.view.Seat())) * float64(box.h)
		for row := range box.h {
			cell := bars(c.theme).Cell(height - float64(box.h-1-row))
			if column == present && cell == " " {
				cell = c.glyph("│", "|")
			}
			c.text(box.x+column, box.y+row, style, cell)
		}
		c.clickable(area(box.x+column, box.y, 1, box.h), func() { r.goTo(turn) })
	}
}

func bars(t theme) coach.Bars {
	return coach.Bars(t.glyph(string(coach.Blocks), string(coach.PlainBars)))
}

func (r *replay) reminder() string {
	switch {
	case r.view.MayStudy() != nil:
		return "Arrows step - i position IDs - * bookmark - ? help"
	case r.analysis == nil:
		return "The computer is going through the match - ? help"
	}
	return r.chartTitle() + " - t hint - ? more"
}
