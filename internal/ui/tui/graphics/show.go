package graphics

import (
	"bytes"
	"fmt"
	"image"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
	"github.com/mattn/go-sixel"

	"ldb/internal/config"
)

// A Tile is part of a picture, and the cell of its top left corner.
type Tile struct {
	image.Image
	Column, Row int
}

// firstID is that of our first picture in kitty, and those of further tiles follow.
const firstID = 0x6c6400

// Show puts up some tiles in place of the last. With none, it only takes those down; but
// sixels last until their cells are written.
func (t *Terminal) Show(tiles ...Tile) {
	t.mu.Lock()
	protocol, colors := t.settled, t.known.colors
	t.mu.Unlock()
	var out bytes.Buffer
	for i := len(tiles); i < t.shown; i++ {
		out.WriteString(ansi.KittyGraphics(nil, "a=d", "d=I", "q=2", fmt.Sprint("i=", firstID+i)))
	}
	t.shown = 0
	for i, tile := range tiles {
		out.WriteString(ansi.SaveCursor + ansi.CursorPosition(tile.Column+1, tile.Row+1))
		// A buffer takes everything.
		if protocol == config.Kitty {
			t.shown++
			_ = kitty.EncodeGraphics(&out, tile.Image, &kitty.Options{
				Action: kitty.TransmitAndPut, Transmission: kitty.Direct, Format: kitty.PNG, Chunk: true,
				ID: firstID + i, PlacementID: 1, Quiet: 2, DoNotMoveCursor: true,
			})
		} else {
			encoder := sixel.NewEncoder(&out)
			encoder.Colors, encoder.Transparent = colors, true // so that its last band spills into no other row
			_ = encoder.Encode(tile.Image)
		}
		out.WriteString(ansi.RestoreCursor)
	}
	if out.Len() > 0 {
		_, _ = t.Write(out.Bytes()) // a terminal that has gone is tcell's to report
	}
}
