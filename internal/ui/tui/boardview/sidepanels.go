package boardview

import (
	"strings"

	"github.com/rivo/uniseg"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
)

// DrawMoves lists a game's first events, if there is room for that.
func DrawMoves(c *tui.Canvas, r tui.Rect, v render.Viewpoint, g *match.Game, events int) {
	if r.H == 0 {
		return
	}
	const nameWidth = 8
	var lines []tui.Styled
	for i := range g.Events[:events] {
		e := &g.Events[i]
		style := c.Normal()
		if e.Seat() == v.Seat {
			style = c.Faint()
		}
		first, _, _ := strings.Cut(v.Subject(e.Seat()), " ")
		name := tui.Fit(first, nameWidth)
		lines = append(lines, tui.InStyle(
			name+strings.Repeat(" ", nameWidth+1-uniseg.StringWidth(name))+v.Brief(e), style,
		))
	}
	c.Tail(c.Heading(r, "Moves"), lines)
}

// DrawConversation shows the last things said, if there is room for that.
func DrawConversation(c *tui.Canvas, r tui.Rect, v *table.Record) {
	if r.H > 0 && len(v.Remarks) > 0 {
		c.Tail(c.Heading(r, "Conversation"), Conversation(c, v, r.W))
	}
}

// Conversation returns all that was said, wrapped to a width.
func Conversation(c *tui.Canvas, v *table.Record, width int) (lines []tui.Styled) {
	for _, remark := range v.Remarks {
		who, style := v.Opponent.Called(), c.Accent()
		if remark.Mine {
			who, style = "You", c.Faint()
		}
		lines = append(lines, tui.InStyle(tui.Fit(who, width-14)+"  "+remark.Time.Local().Format("Jan 2 15:04"), style))
		for _, text := range render.Fold(remark.Text, width-2) {
			lines = append(lines, tui.InStyle("  "+text, c.Normal()))
		}
	}
	return lines
}
