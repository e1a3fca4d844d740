package tui

import (
	"strings"

	"github.com/gdamore/tcell/v2"
)

// A theme is what the terminal can show. The board paints its own background,
// and text outside it keeps the terminal's colours, so both suit light and dark.
type theme struct {
	unicode bool
	colors  int // 0 with NO_COLOR
}

func newTheme(screen tcell.Screen, noColor bool) theme {
	t := theme{unicode: strings.EqualFold(strings.ReplaceAll(screen.CharacterSet(), "-", ""), "UTF8")}
	if !noColor && screen.Colors() >= 8 {
		t.colors = screen.Colors()
	}
	return t
}

func (t theme) glyph(fancy, ascii string) string {
	if t.unicode {
		return fancy
	}
	return ascii
}

// painted reports whether the board is made of coloured blocks, not of lines.
func (t theme) painted() bool { return t.unicode && t.colors > 0 }

func (t theme) tint(color tcell.Color) tcell.Style {
	if t.colors == 0 {
		return tcell.StyleDefault
	}
	return tcell.StyleDefault.Foreground(color)
}

func (t theme) normal() tcell.Style { return tcell.StyleDefault }
func (t theme) strong() tcell.Style { return tcell.StyleDefault.Bold(true) }
func (t theme) faint() tcell.Style  { return tcell.StyleDefault.Dim(true) }
func (t theme) accent() tcell.Style { return t.tint(tcell.Color166).Bold(true) }
func (t theme) alarm() tcell.Style  { return t.tint(tcell.Color160).Bold(true) }

// shade picks a true colour, or the best of 256 by eye.
func (t theme) shade(rgb int32, index int) tcell.Color {
	if t.colors > 256 {
		return tcell.NewHexColor(rgb)
	}
	return tcell.PaletteColor(index)
}
