package boardview

import (
	"image/color"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/protocol/packet"
	"ldb/internal/ui/tui"
)

// A palette colours the board. Its zero value is the terminal's own colours.
type palette struct {
	frame, felt, tray, label, mark tcell.Color
	points                         [2]tcell.Color
	ivory, ink, spent              tcell.Color
}

func paletteOf(t tui.Theme, colors packet.Colors) palette {
	if !t.Painted() {
		return palette{}
	}
	p := palette{
		frame: t.Shade(0x5b3a22, 94), felt: t.Shade(0x12261f, 234), tray: t.Shade(0x2c1b10, 233),
		label:  t.Shade(0xe6d2ae, 223),
		points: [2]tcell.Color{t.Shade(0x6e5533, 58), t.Shade(0x25594f, 23)},
		mark:   tcell.Color226, ivory: tcell.Color230, ink: tcell.Color16, spent: tcell.Color243,
	}
	if isBlack(colors[0]) || isBlack(colors[1]) { // which would vanish on the dark board
		p.felt, p.tray = t.Shade(0x4f7460, 65), t.Shade(0x8a6846, 101)
		p.points = [2]tcell.Color{t.Shade(0xb08f5e, 137), t.Shade(0x7d9c95, 109)}
	}
	if t.Colors < 256 {
		p = palette{
			frame: tcell.ColorOlive, felt: tcell.ColorBlack, tray: tcell.ColorTeal, label: tcell.ColorBlack,
			points: [2]tcell.Color{tcell.ColorGreen, tcell.ColorTeal},
			mark:   tcell.ColorYellow, ivory: tcell.ColorSilver, ink: tcell.ColorBlack, spent: tcell.ColorTeal,
		}
	}
	return p
}

func isBlack(c byte) bool { return c|0x20 == 'b' || c|0x20 == 'k' }

// A checker is how one side's checkers look.
type checker struct {
	glyph string
	color tcell.Color
	round bool
}

// named are the colours that the letters of a setting stand for, with the best of 256 by eye.
var named = map[rune]struct {
	rgb   int32
	index int
}{
	'r': {0xe0443a, 203}, 'w': {0xf7f2e4, 231}, 'b': {0x101010, 16}, 'k': {0x101010, 16}, 'g': {0x5fff5f, 83},
	'y': {0xffff5f, 227}, 'o': {0xff8700, 208}, 'p': {0xd787ff, 177}, 'v': {0xaf87ff, 141}, 'm': {0xff5fff, 207},
	'c': {0x5fffff, 87},
}

// paintsOf returns each side's colour in a picture, or zero for a letter that names none.
func paintsOf(colors packet.Colors) (paints [2]color.RGBA) {
	for i := range paints {
		if c, known := named[unicode.ToLower(rune(colors[i]))]; known {
			paints[i] = color.RGBA{uint8(c.rgb >> 16), uint8(c.rgb >> 8), uint8(c.rgb), 0xff}
		}
	}
	return paints
}

// isPaintable reports whether both sides have a colour of their own. If not, their checkers are those letters.
func isPaintable(colors packet.Colors) bool {
	paints := paintsOf(colors)
	return paints[0].A > 0 && paints[1].A > 0 && paints[0] != paints[1]
}

func checkersOf(t tui.Theme, colors packet.Colors) (sides [2]checker) {
	for i := range sides {
		sides[i] = checker{glyph: string(colors[i])}
		switch {
		case t.Unicode && isPaintable(colors) && t.Colors == 0:
			sides[i].glyph = []string{"●", "○"}[i]
		case t.Painted() && isPaintable(colors):
			c := named[unicode.ToLower(rune(colors[i]))]
			sides[i] = checker{"●", t.Shade(c.rgb, c.index), true}
		case t.Painted():
			sides[i].color = []tcell.Color{tcell.Color231, tcell.Color117}[i]
		case t.Colors > 0 && colors[i]|0x20 == 'r':
			sides[i].color = tcell.Color160
		}
	}
	return sides
}
