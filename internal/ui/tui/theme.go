package tui

import (
	"strings"

	"github.com/gdamore/tcell/v2"
)

// A Theme is what the terminal can show. The board paints its own background,
// and text outside it keeps the terminal's colours, so both suit light and dark.
type Theme struct {
	Unicode bool
	Colors  int // 0 with NO_COLOR
}

func newTheme(screen tcell.Screen, noColor bool) Theme {
	t := Theme{Unicode: strings.EqualFold(strings.ReplaceAll(screen.CharacterSet(), "-", ""), "UTF8")}
	if !noColor && screen.Colors() >= 8 {
		t.Colors = screen.Colors()
	}
	return t
}

// Glyph picks what the terminal can show.
func (t Theme) Glyph(fancy, ascii string) string {
	if t.Unicode {
		return fancy
	}
	return ascii
}

// Painted reports whether the board is made of coloured blocks, not of lines.
func (t Theme) Painted() bool { return t.Unicode && t.Colors > 0 }

// Tint returns the style of a colour, if colours are on.
func (t Theme) Tint(color tcell.Color) tcell.Style {
	if t.Colors == 0 {
		return tcell.StyleDefault
	}
	return tcell.StyleDefault.Foreground(color)
}

// Normal is the style of plain text.
func (t Theme) Normal() tcell.Style { return tcell.StyleDefault }

// Strong is that of a heading or a notice.
func (t Theme) Strong() tcell.Style { return tcell.StyleDefault.Bold(true) }

// Faint is that of a reminder.
func (t Theme) Faint() tcell.Style { return tcell.StyleDefault.Dim(true) }

// Accent is that of a key, or of news.
func (t Theme) Accent() tcell.Style { return t.Tint(tcell.Color166).Bold(true) }

// Alarm is that of a fault.
func (t Theme) Alarm() tcell.Style { return t.Tint(tcell.Color160).Bold(true) }

// Shade picks a true colour, or the best of 256 by eye.
func (t Theme) Shade(rgb int32, index int) tcell.Color {
	if t.Colors > 256 {
		return tcell.NewHexColor(rgb)
	}
	return tcell.PaletteColor(index)
}
