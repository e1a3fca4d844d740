package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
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

// A spot is a place in the picture, in pixels.
type spot struct{ x, y float64 }

// A canvas draws anti-aliased shapes and text.
type canvas struct {
	*image.RGBA
	raster vector.Rasterizer
	faces  map[float64]font.Face
}

var typeface = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // a broken build
	}
	return f
})

func newCanvas(width, height int) *canvas {
	return &canvas{RGBA: image.NewRGBA(image.Rect(0, 0, width, height)), faces: map[float64]font.Face{}}
}

func (c *canvas) rect(x, y, width, height int, paint color.RGBA) {
	draw.Draw(c, image.Rect(x, y, x+width, y+height), image.NewUniform(paint), image.Point{}, draw.Src)
}

// fill paints the inside of some outlines. One that runs the other way round is a hole.
func (c *canvas) fill(paint color.RGBA, outlines ...[]spot) {
	var box image.Rectangle
	for _, s := range outlines[0] {
		box = box.Union(image.Rect(int(s.x)-1, int(s.y)-1, int(s.x)+2, int(s.y)+2))
	}
	c.raster.Reset(box.Dx(), box.Dy())
	for _, outline := range outlines {
		to := c.raster.MoveTo
		for _, s := range outline {
			to(float32(s.x)-float32(box.Min.X), float32(s.y)-float32(box.Min.Y))
			to = c.raster.LineTo
		}
		c.raster.ClosePath()
	}
	mask := image.NewAlpha(box.Sub(box.Min))
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	c.stamp(box, mask, image.Point{}, paint)
}

// shades is how many steps an edge has. Few keep the picture within a palette, and so small.
const shades = 5

func (c *canvas) stamp(box image.Rectangle, mask *image.Alpha, from image.Point, paint color.RGBA) {
	for i, a := range mask.Pix {
		mask.Pix[i] = uint8((int(a)*shades + 127) / 255 * 255 / shades)
	}
	draw.DrawMask(c.RGBA, box, image.NewUniform(paint), image.Point{}, mask, from, draw.Over)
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
	d := font.Drawer{Src: image.Opaque, Face: c.face(size)}
	x := at.x - float64(a)*float64(d.MeasureString(s))/64
	d.Dot = fixed.P(int(math.Round(x)), int(math.Round(at.y+size*digitHeight/2)))
	bounds, _ := d.BoundString(s)
	mask := image.NewAlpha(image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(),
		bounds.Max.Y.Ceil()))
	d.Dst = mask
	d.DrawString(s)
	c.stamp(mask.Rect, mask, mask.Rect.Min, paint)
}

// canWrite reports whether the font has every character of s.
func canWrite(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		glyph, err := typeface().GlyphIndex(nil, r)
		return err != nil || glyph == 0
	})
}

// encode returns the picture as a PNG with a palette.
func (c *canvas) encode() []byte {
	const paletteSize = 256
	out := image.NewPaletted(c.Rect, nil)
	known := map[color.RGBA]uint8{}
	var last color.RGBA
	var index uint8
	for i := range out.Pix {
		pixel := color.RGBA{c.Pix[4*i], c.Pix[4*i+1], c.Pix[4*i+2], 0xff}
		if pixel != last {
			if _, ok := known[pixel]; !ok {
				if len(out.Palette) < paletteSize {
					out.Palette = append(out.Palette, pixel)
				}
				known[pixel] = uint8(out.Palette.Index(pixel))
			}
			last, index = pixel, known[pixel]
		}
		out.Pix[i] = index
	}
	var b bytes.Buffer
	_ = png.Encode(&b, out) // a buffer takes everything
	return b.Bytes()
}
