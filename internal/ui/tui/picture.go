package tui

import (
	"image"
	"slices"

	"ldb/internal/ui/tui/graphics"
)

// A picture is what a frame shows in some cells, if the terminal can.
type picture struct {
	Rect
	key  string // which differs if the image does
	draw func() *image.Paletted
}

// PictureRoom returns the pixels of a cell, and the most that a picture may be wide, if the terminal can show one.
func (c *Canvas) PictureRoom() (cellWidth, cellHeight, widest int, can bool) {
	return c.graphics.Room()
}

// Picture shows an image in some cells, which must stay blank. It is drawn only when its key has changed.
func (c *Canvas) Picture(r Rect, key string, draw func() *image.Paletted) {
	c.picture = picture{r, key, draw}
}

// without returns the parts of r that lie outside another.
func (r Rect) without(hole Rect) []Rect {
	cut := r.bounds().Intersect(hole.bounds())
	if cut.Empty() {
		cut = image.Rect(r.X, r.Y, r.X, r.Y)
	}
	parts := []Rect{
		{r.X, r.Y, r.W, cut.Min.Y - r.Y}, {r.X, cut.Max.Y, r.W, r.Y + r.H - cut.Max.Y},
		{r.X, cut.Min.Y, cut.Min.X - r.X, cut.Dy()}, {cut.Max.X, cut.Min.Y, r.X + r.W - cut.Max.X, cut.Dy()},
	}
	return slices.DeleteFunc(parts, func(part Rect) bool { return part.W <= 0 || part.H <= 0 })
}

func (r Rect) bounds() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.W, r.Y+r.H) }

// An easel is the picture that the terminal has now.
type easel struct {
	key   string
	tiles []Rect
}

// show sends a frame's cells, and then as much of its picture as no popup covers.
func (ui *Screen) show(c *Canvas) {
	p, pictures := c.picture, ui.settings.Graphics
	next := easel{p.key, p.without(c.covered)}
	moved := !slices.Equal(next.tiles, ui.easel.tiles)
	if moved {
		ui.takeDown()
	}
	ui.terminal.Show()
	if len(next.tiles) == 0 || !moved && next.key == ui.easel.key {
		return
	}
	width, height, _, _ := pictures.Room()
	whole := p.draw()
	var tiles []graphics.Tile
	for _, r := range next.tiles {
		pixels := Area((r.X-p.X)*width, (r.Y-p.Y)*height, r.W*width, r.H*height).bounds()
		if pixels.Overlaps(whole.Rect) {
			tiles = append(tiles, graphics.Tile{Image: whole.SubImage(pixels), Column: r.X, Row: r.Y})
		}
	}
	pictures.Show(tiles...)
	ui.easel = next
}

// takeDown removes the picture, and has its cells written again.
func (ui *Screen) takeDown() {
	for _, r := range ui.easel.tiles {
		ui.terminal.LockRegion(r.X, r.Y, r.W, r.H, false)
	}
	if ui.easel.tiles != nil {
		ui.settings.Graphics.Show()
	}
	ui.easel = easel{}
}

// repaint clears the terminal, for a next frame in full.
func (ui *Screen) repaint() {
	ui.takeDown()
	ui.terminal.Sync()
}
