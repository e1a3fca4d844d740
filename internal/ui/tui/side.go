package tui

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
)

// heading titles a side panel, and returns the room under the title.
func (c *canvas) heading(r rect, title string) rect {
	c.text(r.x, r.y, c.faint().Underline(true), fmt.Sprintf("%-*s", r.w, title))
	return rect{r.x, r.y + 1, r.w, r.h - 1}
}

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
		lines = append(lines, styled{
			name + strings.Repeat(" ", nameWidth+1-uniseg.StringWidth(name)) + v.Brief(e), style,
		})
	}
	c.tail(c.heading(r, "Moves"), lines)
}

// drawConversation shows the last things said, if there is room for that.
func drawConversation(c *canvas, r rect, v *table.Record) {
	if r.h > 0 && len(v.Remarks) > 0 {
		c.tail(c.heading(r, "Conversation"), conversation(c, v, r.w))
	}
}

// drawOrders names the standing orders that are on, at the foot of the pane.
func drawOrders(c *canvas, l *layout, orders table.Orders) {
	var names []string
	for _, order := range orders.List() {
		names = append(names, string(order))
	}
	if len(names) > 0 {
		pane := l.pane()
		c.paragraph(rect{pane.x, pane.y + pane.h - 2, pane.w, 2}, c.accent(), "Orders (g): "+strings.Join(names, ", "))
	}
}
