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

func (r *replay) draw(c *canvas) {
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
	l := drawScene(c, s)
	drawHeader(c, l, s, fmt.Sprintf("Replay: %s against %s", view.Subject(me), view.Name(me.Other())),
		render.Rules(v.Match.Rules), fmt.Sprintf("Game %d, turn %d/%d",
			t.Game+1, t.Number+1, len(v.Match.Games[t.Game].Events)))
	drawNotice(c, l.footer(0, 2), cmp.Or(r.notice, notice{text: story}))
	r.drawWords(c, l.footer(2, 2))
	r.drawPanels(c, l)
	c.paragraph(l.footer(6, 1), c.faint(), r.reminder())
	r.menu().draw(c, l.menu())
}

// drawPanels fills the pane beside the board, and any column beside that.
func (r *replay) drawPanels(c *canvas, l *layout) {
	const optionRows = 1 + bot.HintRows
	moves, chart := l.pane(), l.footer(4, 2)
	options := rect{moves.x, moves.y + moves.h - optionRows, moves.w, optionRows}
	if column := l.column; column.w > 0 {
		options = rect{column.x, moves.y, column.w, optionRows}
		chart = c.heading(rect{column.x, options.y + optionRows + 1, column.w, min(moves.h-optionRows-1, 11)},
			r.chartTitle())
		below := chart.y + chart.h + 1
		if rows := column.y + column.h - below; rows > 2 {
			drawConversation(c, rect{column.x, below, column.w, rows}, r.view)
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
func (r *replay) drawWords(c *canvas, area rect) {
	t := &r.turns[r.at]
	if remark := t.Remark(r.view.Viewpoint); remark != "" && t.Comment == "" {
		c.paragraph(area, c.accent(), remark)
	} else if remark != "" {
		c.paragraph(rect{area.x, area.y, area.w, 1}, c.accent(), remark)
		area.y, area.h = area.y+1, 1
	}
	if t.Comment != "" {
		c.text(area.x, area.y, c.faint(), "Said")
		c.paragraph(rect{area.x + labelWidth, area.y, area.w - labelWidth, area.h}, c.normal(), t.Comment)
	}
}

// drawChecker marks a line as one side's, and returns the column after that.
func (r *replay) drawChecker(c *canvas, x, y int, seat match.Seat) int {
	ch, style := c.checkers(r.view.Colors)[seat^r.view.Seat()], c.normal()
	if c.painted() {
		style = on(c.palette(r.view.Colors).felt)
	}
	return c.text(x, y, style.Foreground(ch.color), ch.glyph) + 1
}

// drawMoves lists the turns round the present one, under the players' names.
func (r *replay) drawMoves(c *canvas, area rect) {
	const marksWidth = 5
	for side := range match.Seat(2) {
		seat := r.view.Seat() ^ side
		x := r.drawChecker(c, area.x+int(side)*area.w/2, area.y, seat)
		c.text(x, area.y, c.faint().Underline(true), padded(r.view.Viewpoint.Subject(seat), area.w/2-3))
	}
	rows := area.h - 1
	first := max(0, min(r.at-rows/2, len(r.turns)-rows))
	for i := first; i < min(first+rows, len(r.turns)); i++ {
		t, y, style := &r.turns[i], area.y+1+i-first, c.normal()
		if t.Game != r.turns[r.at].Game {
			style = c.faint()
		}
		x := r.drawChecker(c, area.x, y, t.Seat())
		x = c.text(x, y, style.Reverse(i == r.at), padded(r.view.Viewpoint.Brief(t.Event), area.w-2-marksWidth))
		c.text(x+1, y, c.alarm(), t.FaultMark())
		c.text(x+3, y, c.normal(), fmt.Sprintf("%2s", t.LuckMark()))
		c.clickable(rect{area.x, y, area.w, 1}, func() { r.goTo(i) })
	}
}

func (r *replay) drawOptions(c *canvas, area rect) {
	area = c.heading(area, "Choices")
	for i, o := range r.options[r.at] {
		style, mark := c.normal(), " "
		if o.Made {
			style, mark = c.strong(), ">"
		}
		c.text(area.x, area.y+i, style, padded(mark+o.Text, area.w-uniseg.StringWidth(o.Figure))+o.Figure)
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
func (r *replay) drawChart(c *canvas, area rect) {
	n := len(r.turns)
	present := min((2*r.at+1)*area.w/(2*n), area.w-1)
	for column := range area.w {
		turn, style := (2*column+1)*n/(2*area.w), c.faint()
		if column == present {
			turn, style = r.at, c.accent()
		}
		height := float64(r.turns[turn].ChanceOf(r.view.Seat())) * float64(area.h)
		for row := range area.h {
			cell := c.bars().Cell(height - float64(area.h-1-row))
			if column == present && cell == " " {
				cell = c.glyph("│", "|")
			}
			c.text(area.x+column, area.y+row, style, cell)
		}
		c.clickable(rect{area.x + column, area.y, 1, area.h}, func() { r.goTo(turn) })
	}
}

func (t theme) bars() coach.Bars {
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
