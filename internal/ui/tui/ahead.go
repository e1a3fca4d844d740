package tui

import (
	"fmt"

	"ldb/internal/table"
)

// playAhead goes on to the end of the line, after the opponent's guessed reply.
func (g *game) playAhead() {
	v, err := g.Runner.Ahead(g.view.ID)
	if err != nil {
		g.ui.fail(err)
		return
	}
	g.show(v)
}

// reopen returns the match as this page looks at it: as it stands, or at the end of the line.
func (g *game) reopen() (*table.View, error) {
	if g.view.Imagined() {
		return g.Runner.Client.Ahead().Open(g.view.ID)
	}
	return g.Runner.Client.Open(g.view.ID)
}

// drawAhead makes it plain that a board is not the real one, in place of the header's first words.
func drawAhead(c *canvas, l *layout, v *table.View) {
	banner := fmt.Sprintf(" PLAYING AHEAD against %s: not the real board. %d of %d turns used.",
		fit(v.Opponent.Called(), 14), v.Queued, table.MaxAhead)
	style := c.alarm().Reverse(true)
	c.fill(area(l.whole.x, l.whole.y, l.whole.w, 1), style)
	c.text(l.whole.x, l.whole.y, style, fit(banner, l.whole.w))
}
