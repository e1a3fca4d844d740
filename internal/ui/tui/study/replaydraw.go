package study

import (
	"cmp"
	"fmt"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// reviewPane is the width that a move with its marks needs.
const reviewPane = 28

func (r *replay) Draw(c *tui.Canvas) {
	t, v := &r.turns[r.at], r.view
	view, me := r.numbers, v.Seat()
	s := &boardview.Scene{View: view, Colors: v.Colors, State: t.After, Position: t.Before.SeenBy(me), Pane: reviewPane, Rows: 6}
	s.Turned = t.Seat() != me
	story := t.Story(&v.Match, view)
	if t.Act == match.Play {
		play := t.Play
		if r.showBetter {
			play = *t.BetterPlay()
			story = fmt.Sprintf("The board shows the better play, %s. Press d for %s again.",
				view.Play(t.Seat(), play), view.Play(t.Seat(), t.Play))
		}
		s.ShowPlay(&t.Before, play, r.showBetter, &boardview.Block{})
		if better := t.BetterPlay(); better != nil && !r.showBetter {
			s.Trace(&t.Before, better, true)
		}
	}
	l := boardview.Draw(c, s, boardview.Header{
		Title: fmt.Sprintf("Replay: %s against %s", view.Subject(me), view.Name(me.Other())),
		Terms: cmp.Or(r.ratings(), render.Rules(v.Match.Rules)),
		Which: fmt.Sprintf("Game %d, turn %d/%d", t.Game+1, t.Number+1, len(v.Match.Games[t.Game].Events)),
	})
	tui.DrawNotice(c, l.Footer(0, 2), cmp.Or(r.ui.Notice, tui.Notice{Text: story}))
	r.drawPanels(c, l)
	if why := r.advice[r.at].why; why != nil { // which needs the chart's rows too, where that is under the board
		c.Fill(l.Footer(2, 4), c.Normal())
		r.drawWords(c, l.Footer(2, 4), " "+why.String())
	} else {
		r.drawWords(c, l.Footer(2, 2), "")
	}
	r.menu().DrawBar(c, l.Whole.X, tcell.KeyLeft, tcell.KeyRight)
}

// ratings tells the terms with each side's PR, once those are known.
func (r *replay) ratings() string {
	if r.analysis == nil {
		return ""
	}
	me, all := r.view.Seat(), &r.analysis.Ratings
	return fmt.Sprintf("%s, PR %s to %s",
		render.Rules(r.view.Match.Rules), coach.PR(all[me].Overall()), coach.PR(all[me.Other()].Overall()))
}

// drawPanels fills the pane beside the board, and any column beside that.
func (r *replay) drawPanels(c *tui.Canvas, l *boardview.Layout) {
	const optionRows = 1 + bot.HintRows
	moves, chart := l.Pane(), l.Footer(4, 2)
	options := tui.Area(moves.X, moves.Y+moves.H-optionRows, moves.W, optionRows)
	if column := l.Column; column.W > 0 {
		options = tui.Area(column.X, moves.Y, column.W, optionRows)
		chart = c.Heading(tui.Area(column.X, options.Y+optionRows+1, column.W, min(moves.H-optionRows-1, 11)),
			r.chartTitle())
		below := chart.Y + chart.H + 1
		if rows := column.Y + column.H - below; rows > 2 {
			boardview.DrawConversation(c, tui.Area(column.X, below, column.W, rows), r.view)
		}
	} else if r.view.MayStudy() == nil {
		moves.H -= optionRows
	}
	r.drawMoves(c, moves)
	if r.analysis != nil {
		r.drawOptions(c, options)
		if l.Column.W == 0 {
			title := r.chartTitle()
			chart.W -= uniseg.StringWidth(title) + 2
			c.Text(chart.X+chart.W+2, chart.Y+1, c.Faint(), title)
		}
		r.drawChart(c, chart)
	} else if r.view.MayStudy() == nil {
		c.Paragraph(options, c.Faint(), "The computer is going through the match.")
	}
}

// drawWords has the computer's remark on the turn, and the player's comment.
func (r *replay) drawWords(c *tui.Canvas, box tui.Rect, why string) {
	t := &r.turns[r.at]
	if remark := t.Remark(r.numbers) + why; remark != "" && t.Comment == "" {
		c.Paragraph(box, c.Accent(), remark)
	} else if remark != "" {
		c.Paragraph(tui.Area(box.X, box.Y, box.W, box.H-1), c.Accent(), remark)
		box.Y, box.H = box.Y+box.H-1, 1
	}
	if t.Comment != "" {
		c.Text(box.X, box.Y, c.Faint(), "Said")
		c.Paragraph(
			tui.Area(box.X+boardview.LabelWidth, box.Y, box.W-boardview.LabelWidth, box.H),
			c.Normal(),
			t.Comment,
		)
	}
}

// drawMoves lists the turns round the present one, under the players' names.
func (r *replay) drawMoves(c *tui.Canvas, box tui.Rect) {
	const marksWidth = 5
	for side := range match.Seat(2) {
		seat := r.view.Seat() ^ side
		x := boardview.DrawChecker(c, box.X+int(side)*box.W/2, box.Y, r.view.Colors, side)
		c.Text(x, box.Y, c.Faint().Underline(true), tui.Padded(r.view.Viewpoint.Subject(seat), box.W/2-3))
	}
	rows := box.H - 1
	first := max(0, min(r.at-rows/2, len(r.turns)-rows))
	for i := first; i < min(first+rows, len(r.turns)); i++ {
		t, y, style := &r.turns[i], box.Y+1+i-first, c.Normal()
		if t.Game != r.turns[r.at].Game {
			style = c.Faint()
		}
		x := boardview.DrawChecker(c, box.X, y, r.view.Colors, t.Seat()^r.view.Seat())
		x = c.Text(x, y, style.Reverse(i == r.at), tui.Padded(t.Brief(r.numbers), box.W-2-marksWidth))
		c.Text(x+1, y, c.Alarm(), t.FaultMark())
		c.Text(x+3, y, c.Normal(), fmt.Sprintf("%2s", t.LuckMark()))
		c.Clickable(tui.Area(box.X, y, box.W, 1), func() { r.goTo(i) })
	}
}

func (r *replay) drawOptions(c *tui.Canvas, box tui.Rect) {
	box = c.Heading(box, "Choices")
	for i, o := range r.advice[r.at].options {
		style, mark := c.Normal(), " "
		if o.Made {
			style, mark = c.Strong(), ">"
		}
		c.Text(box.X, box.Y+i, style, tui.Padded(mark+o.Text, box.W-uniseg.StringWidth(o.Figure))+o.Figure)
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
		tui.Fit(r.view.Viewpoint.Subject(r.view.Seat()), 12), 100*r.turns[r.at].ChanceOf(r.view.Seat()), of)
}

// drawChart has a bar for the chances at each stretch of the match, and the present one stands out.
func (r *replay) drawChart(c *tui.Canvas, box tui.Rect) {
	n := len(r.turns)
	present := min((2*r.at+1)*box.W/(2*n), box.W-1)
	for column := range box.W {
		turn, style := (2*column+1)*n/(2*box.W), c.Faint()
		if column == present {
			turn, style = r.at, c.Accent()
		}
		height := float64(r.turns[turn].ChanceOf(r.view.Seat())) * float64(box.H)
		for row := range box.H {
			cell := bars(c.Theme).Cell(height - float64(box.H-1-row))
			if column == present && cell == " " {
				cell = c.Glyph("│", "|")
			}
			c.Text(box.X+column, box.Y+row, style, cell)
		}
		c.Clickable(tui.Area(box.X+column, box.Y, 1, box.H), func() { r.goTo(turn) })
	}
}

func bars(t tui.Theme) coach.Bars {
	return coach.Bars(t.Glyph(string(coach.Blocks), string(coach.PlainBars)))
}
