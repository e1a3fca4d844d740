package tui

import (
	"strings"

	"github.com/rivo/uniseg"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
)

// drawMoves lists a game's first events, if there is room for that.
func drawMoves(c *canvas, r rect, v render.Viewpoint, g *match.Game, events int) {
	if r.h == 0 {
		return
	}
	const nameWidth = 8
	var lines []styled
	for i := range g.Events[:events] {
		e := &g.Events[i]
		style := c.normal()
		if e.Seat() == v.Seat {
			style = c.faint()
		}
		first, _, _ := strings.Cut(v.Subject(e.Seat()), " ")
		name := fit(first, nameWidth)
		lines = append(lines, inStyle(
			name+strings.Repeat(" ", nameWidth+1-uniseg.StringWidth(name))+v.Brief(e), style,
		))
	}
	c.tail(c.heading(r, "Moves"), lines)
}

// drawConversation shows the last things said, if there is room for that.
func drawConversation(c *canvas, r rect, v *table.Record) {
	if r.h > 0 && len(v.Remarks) > 0 {
		c.tail(c.heading(r, "Conversation"), conversation(c, v, r.w))
	}
}

// conversation returns all that was said, wrapped to a width.
func conversation(c *canvas, v *table.Record, width int) (lines []styled) {
	for _, remark := range v.Remarks {
		who, style := v.Opponent.Called(), c.accent()
		if remark.Mine {
			who, style = "You", c.faint()
		}
		lines = append(lines, inStyle(fit(who, width-14)+"  "+remark.Time.Local().Format("Jan 2 15:04"), style))
		for _, text := range render.Fold(remark.Text, width-2) {
			lines = append(lines, inStyle("  "+text, c.normal()))
		}
	}
	return lines
}
