package play

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// An editor takes the two-line comment that confirms an action.
type editor struct {
	action table.Action
	title  string
	lines  []string
}

type editResult uint8

const (
	editing editResult = iota
	full
	finished
	aborted
)

func (e *editor) text() string { return strings.TrimSpace(strings.Join(e.lines, "\n")) }

func (e *editor) Key(ev *tcell.EventKey) editResult {
	row := len(e.lines) - 1
	line := &e.lines[row]
	switch k, code := ev.Key(), tui.ASCII(ev); {
	case k == tcell.KeyEscape:
		return aborted
	case k == tcell.KeyEnter && (*line == "" || row == render.CommentLines-1):
		return finished
	case k == tcell.KeyEnter:
		e.lines = append(e.lines, "")
	case code == tui.Ctrl('X'), code == tui.Ctrl('U'), tui.IsErase(ev) && *line == "":
		*line = ""
		e.lines = e.lines[:max(row, 1)]
	case tui.IsErase(ev):
		runes := []rune(*line)
		*line = string(runes[:len(runes)-1])
	case code == tui.Ctrl('W'), code == tui.Ctrl('B'):
		if strings.TrimSpace(*line) == "" && row > 0 {
			e.lines, line = e.lines[:row], &e.lines[row-1]
		}
		kept := strings.TrimRight(*line, " ")
		*line = kept[:strings.LastIndexByte(kept, ' ')+1]
	case k == tcell.KeyTab:
		return e.insert(' ')
	case k == tcell.KeyRune && unicode.IsGraphic(ev.Rune()):
		return e.insert(ev.Rune())
	}
	return editing
}

func (e *editor) Paste(text string) error {
	fitted, err := render.FitComment(strings.TrimLeft(strings.Join(e.lines, "\n")+text, "\n"))
	if err != nil {
		return fmt.Errorf("the paste is ignored: %w", err)
	}
	e.lines = strings.Split(fitted, "\n")
	return nil
}

// insert adds a character, taking the last word along when a line is full.
func (e *editor) insert(r rune) editResult {
	row := len(e.lines) - 1
	line := e.lines[row] + string(r)
	switch cut := strings.LastIndexByte(line, ' '); {
	case uniseg.StringWidth(line) <= render.CommentWidth && len([]rune(line)) <= render.CommentWidth:
		e.lines[row] = line
	case row == render.CommentLines-1:
		return full
	case cut < 0:
		e.lines = append(e.lines, string(r))
	default:
		e.lines = append(e.lines[:row], line[:cut], line[cut+1:])
	}
	return editing
}

func (e *editor) Draw(c *tui.Canvas, r tui.Rect) {
	c.Text(r.X, r.Y, c.Accent(), "You:")
	for i := range render.CommentLines {
		c.Fill(tui.Area(r.X+boardview.LabelWidth, r.Y+i, render.CommentWidth, 1), c.Normal().Underline(true))
		if i < len(e.lines) {
			c.Terminal.ShowCursor(
				c.Text(r.X+boardview.LabelWidth, r.Y+i, c.Normal().Underline(true), e.lines[i]),
				r.Y+i,
			)
		}
	}
}
