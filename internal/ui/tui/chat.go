package tui

import (
	"github.com/gdamore/tcell/v2"

	"ldb/internal/game/render"
	"ldb/internal/table"
)

// A chat is the conversation of a match, over a line for the next message.
type chat struct {
	*game
	draft   line
	back    int // lines scrolled back
	problem string
}

func (g *game) openChat() { g.popup = &chat{game: g} }

// A styled is a line of text that is ready to draw.
type styled struct {
	text  string
	style tcell.Style
}

// conversation returns all that was said, wrapped to a width.
func conversation(c *canvas, v *table.Record, width int) (lines []styled) {
	for _, remark := range v.Remarks {
		who, style := v.Opponent.Called(), c.accent()
		if remark.Mine {
			who, style = "You", c.faint()
		}
		lines = append(lines, styled{fit(who, width-14) + "  " + remark.Time.Local().Format("Jan 2 15:04"), style})
		for _, text := range render.Fold(remark.Text, width-2) {
			lines = append(lines, styled{"  " + text, c.normal()})
		}
	}
	return lines
}

// tail draws the last lines that fit in r.
func (c *canvas) tail(r rect, lines []styled) {
	for i, l := range lines[max(0, len(lines)-r.h):] {
		c.text(r.x, r.y+i, l.style, fit(l.text, r.w))
	}
}

func (ch *chat) draw(c *canvas) {
	r := c.window("Conversation", "Return sends, arrows scroll, ESC closes", popupWidth, min(c.height-4, 30), false)
	past := rect{r.x, r.y, r.w, r.h - 4}
	lines := conversation(c, ch.view.Record(), r.w)
	if len(lines) == 0 {
		lines = []styled{{"Nothing has been said yet.", c.faint()}}
	}
	ch.back = max(0, min(ch.back, len(lines)-past.h))
	c.tail(past, lines[:len(lines)-ch.back])
	ch.draft.draw(c, rect{r.x, r.y + r.h - 3, r.w, 1}, "> ")
	c.paragraph(rect{r.x, r.y + r.h - 2, r.w, 2}, c.alarm(), ch.problem)
}

func (ch *chat) key(ev *tcell.EventKey) bool {
	ch.problem = ""
	ch.back -= scrollStep(ev)
	switch {
	case ev.Key() == tcell.KeyEscape, ev.Key() == tcell.KeyEnter && ch.draft.String() == "":
		return true
	case ev.Key() == tcell.KeyEnter:
		if err := ch.submit(); err != nil {
			ch.problem = explain(err)
		}
	default:
		ch.draft.edit(ev)
	}
	return false
}

func (ch *chat) submit() error {
	if err := ch.typedInto(ch); err != nil {
		return err
	}
	if err := ch.act(ch.view, table.Action{Verb: table.Say, Comment: ch.draft.String()}); err != nil {
		return err
	}
	ch.draft, ch.back = nil, 0
	return nil
}

func (ch *chat) paste(text string) error {
	err := ch.draft.paste(text)
	if err != nil {
		ch.problem = explain(err)
	}
	return err
}
