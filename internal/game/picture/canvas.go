package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A spot is a place in the picture, in pixels of its usual size.
type spot struct{ x, y float64 }

// A canvas draws anti-aliased shapes and text, at some scale. It has a palette, which keeps it quick to encode.
type canvas struct {
	*image.Paletted
	scale   float64
	margin  float64 // that is left out above and below
	flipped bool
	indices map[color.RGBA]uint8
	raster  vector.Rasterizer
	faces   map[float64]font.Face
}

var typeface = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // a broken build
	}
	return f
})

func newCanvas(width int, margin float64, flipped bool) *canvas {
	scale := float64(width) / Width
	return &canvas{
		Paletted: image.NewPaletted(image.Rect(0, 0, width, int(math.Round(scale*(Height-2*margin)))), nil),
		scale:    scale, margin: margin, flipped: flipped,
		indices: map[color.RGBA]uint8{}, faces: map[float64]font.Face{},
	}
}

// pixel returns where a spot lies on the canvas.
func (c *canvas) pixel(s spot) spot {
	if c.flipped {
		s.y = Height - s.y
	}
	return spot{c.scale * s.x, c.scale * (s.y - c.margin)}
}

// index returns a colour's place in the palette or, once that is full, the nearest.
func (c *canvas) index(paint color.RGBA) uint8 {
	const paletteSize = 255 // a sixel encoder keeps one for itself
	if _, known := c.indices[paint]; !known {
		if len(c.Palette) < paletteSize {
			c.Palette = append(c.Palette, paint)
		}
		c.indices[paint] = uint8(c.Palette.Index(paint))
	}
	return c.indices[paint]
}

func (c *canvas) rect(x, y, width, height int, paint color.RGBA) {
	from, to := c.pixel(spot{float64(x), float64(y)}), c.pixel(spot{float64(x + width), float64(y + height)})
	box := image.Rect(int(from.x+0.5), int(from.y+0.5), int(to.x+0.5), int(to.y+0.5)).Intersect(c.Rect)
	row := bytes.Repeat([]byte{c.index(paint)}, box.Dx())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		copy(c.Pix[c.PixOffset(box.Min.X, y):], row)
	}
}

// fill paints the inside of some outlines. One that runs the other way round is a hole.
func (c *canvas) fill(paint color.RGBA, outlines ...[]spot) {
	var box image.Rectangle
	for _, s := range outlines[0] {
		s = c.pixel(s)
		box = box.Union(image.Rect(int(s.x)-1, int(s.y)-1, int(s.x)+2, int(s.y)+2))
	}
	c.raster.Reset(box.Dx(), box.Dy())
	c.raster.DrawOp = draw.Src
	for _, outline := range outlines {
		to := c.raster.MoveTo
		for _, s := range outline {
			s = c.pixel(s)
			to(float32(s.x)-float32(box.Min.X), float32(s.y)-float32(box.Min.Y))
			to = c.raster.LineTo
		}
		c.raster.ClosePath()
	}
	mask := image.NewAlpha(box.Sub(box.Min))
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = box
	c.stamp(mask, paint)
}

// shades is how many steps an edge has. Few keep the picture within a palette, and so small.
const shades = 4

func (c *canvas) stamp(mask *image.Alpha, paint color.RGBA) {
	box, solid := mask.Rect.Intersect(c.Rect), c.index(paint)
	var blends [shades][256]uint16 // by the shade and the index beneath; one more than an index, once known
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := c.Pix[c.PixOffset(box.Min.X, y):][:box.Dx()]
		for x, alpha := range mask.Pix[mask.PixOffset(box.Min.X, y):][:len(row)] {
			switch shade := (int(alpha)*shades + 127) / 255; shade {
			case 0:
			case shades:
				row[x] = solid
			default:
				known := &blends[shade][row[x]]
				if *known == 0 {
					*known = 1 + uint16(c.index(blend(c.Palette[row[x]], paint, shade)))
				}
				row[x] = uint8(*known - 1)
			}
		}
	}
}

func blend(beneath color.Color, paint color.RGBA, shade int) color.RGBA {
	r, g, b, _ := beneath.RGBA()
	mix := func(under uint32, over uint8) uint8 {
		return uint8((int(under>>8)*(shades-shade) + int(over)*shade) / shades)
	}
	return color.RGBA{mix(r, paint.R), mix(g, paint.G), mix(b, paint.B), 0xff}
}

// rounded returns the outline of a box with round corners. With no straight sides it is a circle.
func rounded(centre spot, halfWidth, halfHeight, radius float64) (outline []spot) {
	const steps = 12 // to a corner
	for corner, side := range []spot{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		for i := range steps + 1 {
			sin, cos := math.Sincos((float64(corner) + float64(i)/steps) * math.Pi / 2)
			outline = append(outline, spot{
				centre.x + side.x*(halfWidth-radius) + radius*cos,
				centre.y + side.y*(halfHeight-radius) + radius*sin,
			})
		}
	}
	return outline
}

func circle(centre spot, radius float64) []spot { return rounded(centre, radius, radius, radius) }

func (c *canvas) ring(centre spot, radius, width float64, paint color.RGBA) {
	hole := circle(centre, radius-width)
	slices.Reverse(hole)
	c.fill(paint, circle(centre, radius), hole)
}

// arrow points from one spot to another, and keeps clear of both by a margin.
func (c *canvas) arrow(from, to spot, margin float64, paint color.RGBA) {
	const shaft, head, barb = 2.5, 20, 10
	length := math.Hypot(to.x-from.x, to.y-from.y)
	if length < margin+head {
		return
	}
	along := spot{(to.x - from.x) / length, (to.y - from.y) / length}
	at := func(forward, aside float64) spot {
		return spot{from.x + forward*along.x - aside*along.y, from.y + forward*along.y + aside*along.x}
	}
	tip := length - margin
	tail := min(margin, tip-head)
	c.fill(paint, []spot{
		at(tail, shaft), at(tip-head, shaft), at(tip-head, barb), at(tip, 0), at(tip-head, -barb), at(tip-head, -shaft),
		at(tail, -shaft),
	})
}

func (c *canvas) face(size float64) font.Face {
	if c.faces[size] == nil {
		c.faces[size], _ = opentype.NewFace(typeface(), &opentype.FaceOptions{Size: size, DPI: 72}) // it never fails
	}
	return c.faces[size]
}

// An anchor says which part of a text stands at its spot.
type anchor float64

const (
	left   anchor = 0
	centre anchor = 0.5
	right  anchor = 1
)

// text writes s with the middle of its digits at the height of a spot.
func (c *canvas) text(at spot, a anchor, size float64, paint color.RGBA, s string) {
	const digitHeight = 0.72
	at, size = c.pixel(at), c.scale*size
	d := font.Drawer{Src: image.Opaque, Face: c.face(size)}
	x := at.x - float64(a)*float64(d.MeasureString(s))/64
	d.Dot = fixed.P(int(math.Round(x)), int(math.Round(at.y+size*digitHeight/2)))
	bounds, _ := d.BoundString(s)
	mask := image.NewAlpha(image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(),
		bounds.Max.Y.Ceil()))
	d.Dst = mask
	d.DrawString(s)
	c.stamp(mask, paint)
}

// canWrite reports whether the font has every character of s.
func canWrite(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		glyph, err := typeface().GlyphIndex(nil, r)
		return err != nil || glyph == 0
	})
}
