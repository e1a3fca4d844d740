package tui

import (
	"github.com/gdamore/tcell/v2"

	"ldb/internal/table"
)

// A chat is the conversation of a match, over a line for the next message.
type chat struct {
	*game
	draft   line
	back    int // lines scrolled back
	problem string
}

func (g *game) openChat() { g.ui.popup = &chat{game: g} }

func (ch *chat) Draw(c *canvas) {
	r := c.window("Conversation", "Return sends, arrows scroll, ESC closes", popupWidth, min(c.height-4, 30), false)
	past := area(r.x, r.y, r.w, r.h-4)
	lines := conversation(c, ch.view.Record(), r.w)
	if len(lines) == 0 {
		lines = []styled{inStyle("Nothing has been said yet.", c.faint())}
	}
	ch.back = max(0, min(ch.back, len(lines)-past.h))
	c.tail(past, lines[:len(lines)-ch.back])
	ch.draft.Draw(c, area(r.x, r.y+r.h-3, r.w, 1), "> ")
	c.paragraph(area(r.x, r.y+r.h-2, r.w, 2), c.alarm(), ch.problem)
}

func (ch *chat) Key(ev *tcell.EventKey) bool {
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
	if err := ch.ui.typedInto(ch); err != nil {
		return err
	}
	if err := ch.act(ch.view, table.Action{Verb: table.Say, Comment: ch.draft.String()}); err != nil {
		return err
	}
	ch.draft, ch.back = nil, 0
	return nil
}

func (ch *chat) Paste(text string) error {
	err := ch.draft.Paste(text)
	if err != nil {
		ch.problem = explain(err)
	}
	return err
}
