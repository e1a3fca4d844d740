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

// A line is text being typed, with the cursor at its end.
type line []rune

func (l *line) String() string { return strings.TrimSpace(string(*l)) }

func (l *line) edit(ev *tcell.EventKey) {
	switch {
	case isErase(ev):
		*l = (*l)[:max(0, len(*l)-1)]
	case ascii(ev) == ctrl('U'):
		*l = nil
	case ascii(ev) == ctrl('W'):
		kept := strings.TrimRight(string(*l), " ")
		*l = line(kept[:strings.LastIndexByte(kept, ' ')+1])
	case ev.Key() == tcell.KeyRune && unicode.IsGraphic(ev.Rune()):
		*l = append(*l, ev.Rune())
	}
}

// maxLine is more than any field needs, yet keeps drawing quick.
const maxLine = 4000

func (l *line) Paste(text string) error {
	added := line(strings.Join(strings.Fields(plain.Line(text)), " "))
	if len(*l)+len(added) > maxLine {
		return errors.New("that paste is too long for this line, so it is ignored")
	}
	*l = append(*l, added...)
	return nil
}

// draw shows as much of the end as fits, after a mark.
func (l *line) Draw(c *canvas, r rect, mark string) {
	shown := (*l)[max(0, len(*l)-r.w):]
	for uniseg.StringWidth(string(shown)) > r.w-len(mark)-1 {
		shown = shown[1:]
	}
	c.screen.ShowCursor(c.text(c.text(r.x, r.y, c.accent(), mark), r.y, c.strong(), string(shown)), r.y)
}

// A prompt asks for one line, until accept takes it.
type prompt struct {
	title, text string
	low         bool // it stands under the board, not over it
	accept      func(string) error
	cancel      func() // may be nil
	value       line
	problem     string
}

func (p *prompt) Draw(c *canvas) {
	const width = popupWidth
	rows := len(render.Fold(p.text, width))
	r := c.window(p.title, "Return accepts, ESC backs out", width, rows+4, p.low)
	c.paragraph(r, c.normal(), p.text)
	r.y += rows
	p.value.Draw(c, r, "> ")
	c.paragraph(area(r.x, r.y+1, r.w, 3), c.alarm(), p.problem)
}

func (p *prompt) Key(ev *tcell.EventKey) bool {
	p.problem = ""
	switch ev.Key() {
	case tcell.KeyEnter:
		err := p.accept(p.value.String())
		if err != nil {
			p.problem = explain(err)
		}
		return err == nil
	case tcell.KeyEscape:
		if p.cancel != nil {
			p.cancel()
		}
		return true
	default:
		p.value.edit(ev)
		return false
	}
}

func (p *prompt) Paste(text string) error {
	err := p.value.Paste(text)
	if err != nil {
		p.problem = explain(err)
	}
	return err
}

// A confirmation is something that cannot be undone, and the word that confirms it.
type confirmation struct{ word, text string }

// confirming returns a confirmation by its word and its warning.
func confirming(word, text string) confirmation { return confirmation{word, text} }

// confirm goes on only if the player types a word, which no habit or stray key supplies.
func (a *app) confirm(risk confirmation, then func()) {
	p := &prompt{title: "Are you sure?", text: fmt.Sprintf("%s To go on, type %s.", risk.text, risk.word), low: true}
	p.accept = func(typed string) error {
		if err := cmp.Or(a.deliberate(), a.typedInto(p)); err != nil {
			p.value = nil
			return err
		}
		if !strings.EqualFold(typed, risk.word) {
			p.value = nil
			return fmt.Errorf("type %s, or press ESC to back out", risk.word)
		}
		a.popup = nil
		then()
		return nil
	}
	a.popup = p
}
