package play

import (
	"github.com/gdamore/tcell/v2"

	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// A chat is the conversation of a match, over a line for the next message.
type chat struct {
	*game
	draft   tui.Line
	back    int // lines scrolled back
	problem string
}

func (g *game) openChat() { g.ui.Popup = &chat{game: g} }

func (ch *chat) Draw(c *tui.Canvas) {
	r := c.Window("Conversation", "Return sends, arrows scroll, ESC closes", tui.PopupWidth, min(c.Height-4, 30), false)
	past := tui.Area(r.X, r.Y, r.W, r.H-4)
	lines := boardview.Conversation(c, ch.view.Record(), r.W)
	if len(lines) == 0 {
		lines = []tui.Styled{tui.InStyle("Nothing has been said yet.", c.Faint())}
	}
	ch.back = max(0, min(ch.back, len(lines)-past.H))
	c.Tail(past, lines[:len(lines)-ch.back])
	ch.draft.Draw(c, tui.Area(r.X, r.Y+r.H-3, r.W, 1), "> ")
	c.Paragraph(tui.Area(r.X, r.Y+r.H-2, r.W, 2), c.Alarm(), ch.problem)
}

func (ch *chat) Key(ev *tcell.EventKey) bool {
	ch.problem = ""
	ch.back -= tui.ScrollStep(ev)
	switch {
	case ev.Key() == tcell.KeyEscape, ev.Key() == tcell.KeyEnter && ch.draft.String() == "":
		return true
	case ev.Key() == tcell.KeyEnter:
		if err := ch.submit(); err != nil {
			ch.problem = tui.Explain(err)
		}
	default:
		ch.draft.Edit(ev)
	}
	return false
}

func (ch *chat) submit() error {
	if err := ch.ui.TypedInto(ch); err != nil {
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
		ch.problem = tui.Explain(err)
	}
	return err
}
