package play

import (
	"fmt"

	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// playAhead goes on to the end of the line, after the opponent's guessed reply.
func (g *game) playAhead() {
	v, err := g.Runner.Ahead(g.view.ID)
	if err != nil {
		g.ui.Fail(err)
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
func drawAhead(c *tui.Canvas, l *boardview.Layout, v *table.View) {
	banner := fmt.Sprintf(" PLAYING AHEAD against %s: not the real board. %d of %d turns used.",
		tui.Fit(v.Opponent.Called(), 14), v.Queued, table.MaxAhead)
	style := c.Alarm().Reverse(true)
	c.Fill(tui.Area(l.Whole.X, l.Whole.Y, l.Whole.W, 1), style)
	c.Text(l.Whole.X, l.Whole.Y, style, tui.Fit(banner, l.Whole.W))
}
