package tui

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/base/plain"
	"ldb/internal/game/render"
)

// A Line is text being typed, with the cursor at its end.
type Line []rune

func (l *Line) String() string { return strings.TrimSpace(string(*l)) }

// Edit takes a key.
func (l *Line) Edit(ev *tcell.EventKey) {
	switch {
	case IsErase(ev):
		*l = (*l)[:max(0, len(*l)-1)]
	case ASCII(ev) == Ctrl('U'):
		*l = nil
	case ASCII(ev) == Ctrl('W'):
		kept := strings.TrimRight(string(*l), " ")
		*l = Line(kept[:strings.LastIndexByte(kept, ' ')+1])
	case ev.Key() == tcell.KeyRune && unicode.IsGraphic(ev.Rune()):
		*l = append(*l, ev.Rune())
	}
}

// maxLine is more than any field needs, yet keeps drawing quick.
const maxLine = 4000

// Paste implements [Field].
func (l *Line) Paste(text string) error {
	added := Line(strings.Join(strings.Fields(plain.Line(text)), " "))
	if len(*l)+len(added) > maxLine {
		return errors.New("that paste is too long for this line, so it is ignored")
	}
	*l = append(*l, added...)
	return nil
}

// Draw shows as much of the end as fits, after a mark.
func (l *Line) Draw(c *Canvas, r Rect, mark string) {
	shown := (*l)[max(0, len(*l)-r.W):]
	for uniseg.StringWidth(string(shown)) > r.W-len(mark)-1 {
		shown = shown[1:]
	}
	c.Terminal.ShowCursor(c.Text(c.Text(r.X, r.Y, c.Accent(), mark), r.Y, c.Strong(), string(shown)), r.Y)
}

// A Prompt asks for one line, until accept takes it.
type Prompt struct {
	Title, Text string
	Low         bool // it stands under the board, not over it
	Accept      func(string) error
	cancel      func() // may be nil
	Value       Line
	problem     string
}

// Draw implements [Popup].
func (p *Prompt) Draw(c *Canvas) {
	const width = PopupWidth
	rows := len(render.Fold(p.Text, width))
	r := c.Window(p.Title, "Return accepts, ESC backs out", width, rows+4, p.Low)
	c.Paragraph(r, c.Normal(), p.Text)
	r.Y += rows
	p.Value.Draw(c, r, "> ")
	c.Paragraph(Area(r.X, r.Y+1, r.W, 3), c.Alarm(), p.problem)
}

// Key implements [Popup].
func (p *Prompt) Key(ev *tcell.EventKey) bool {
	p.problem = ""
	switch ev.Key() {
	case tcell.KeyEnter:
		err := p.Accept(p.Value.String())
		if err != nil {
			p.problem = Explain(err)
		}
		return err == nil
	case tcell.KeyEscape:
		if p.cancel != nil {
			p.cancel()
		}
		return true
	default:
		p.Value.Edit(ev)
		return false
	}
}

// Paste implements [Field].
func (p *Prompt) Paste(text string) error {
	err := p.Value.Paste(text)
	if err != nil {
		p.problem = Explain(err)
	}
	return err
}

// A Confirmation is something that cannot be undone, and the word that confirms it.
type Confirmation struct{ word, text string }

// Confirming returns a confirmation by its word and its warning.
func Confirming(word, text string) Confirmation { return Confirmation{word, text} }

// Confirm goes on only if the player types a word, which no habit or stray key supplies.
func (ui *Screen) Confirm(risk Confirmation, then func()) {
	p := &Prompt{Title: "Are you sure?", Text: fmt.Sprintf("%s To go on, type %s.", risk.text, risk.word), Low: true}
	p.Accept = func(typed string) error {
		if err := cmp.Or(ui.Deliberate(), ui.TypedInto(p)); err != nil {
			p.Value = nil
			return err
		}
		if !strings.EqualFold(typed, risk.word) {
			p.Value = nil
			return fmt.Errorf("type %s, or press ESC to back out", risk.word)
		}
		ui.Popup = nil
		then()
		return nil
	}
	ui.Popup = p
}
