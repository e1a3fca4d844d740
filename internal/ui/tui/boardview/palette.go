package boardview

import (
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

func checkersOf(t tui.Theme, colors packet.Colors) (sides [2]checker) {
	paints := map[rune]tcell.Color{
		'r': t.Shade(0xf0483e, 203), 'w': t.Shade(0xf7f2e4, 231), 'b': tcell.Color16, 'k': tcell.Color16,
		'g': tcell.Color83,
		'y': tcell.Color227, 'o': tcell.Color208, 'p': tcell.Color177, 'v': tcell.Color141, 'm': tcell.Color207,
		'c': tcell.Color87,
	}
	var paint [2]tcell.Color
	for i := range paint {
		paint[i] = paints[unicode.ToLower(rune(colors[i]))]
	}
	for i := range sides {
		sides[i] = checker{glyph: string(colors[i])}
		switch {
		case t.Unicode && paint[i].Valid() && t.Colors == 0:
			sides[i].glyph = []string{"●", "○"}[i]
		case t.Painted() && paint[i].Valid() && paint[0] != paint[1]:
			sides[i] = checker{"●", paint[i], true}
		case t.Painted():
			sides[i].color = []tcell.Color{tcell.Color231, tcell.Color117}[i]
		case t.Colors > 0 && i == 0:
			sides[i].color = tcell.Color160
		}
	}
	return sides
}
