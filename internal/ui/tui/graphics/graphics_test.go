package graphics_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"regexp"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mattn/go-sixel"

	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/picture"
	"ldb/internal/ui/tui/graphics"
	"ldb/internal/ui/tui/graphics/graphicstest"
)

func TestTheTerminalsAnswersDecide(t *testing.T) {
	const kitty, sixels, neither = graphicstest.Kitty, graphicstest.Sixel, "\x1b[6;20;10t\x1b[?62;22c"
	for name, c := range map[string]struct {
		wanted  config.Graphics
		answers string
		after   time.Duration
		begins  string // each picture; empty for none
	}{
		"kitty":           {config.AutoGraphics, kitty, 0, "\x1b_G"},
		"sixel":           {config.AutoGraphics, sixels, 0, "\x1bP"},
		"neither":         {config.AutoGraphics, neither, 0, ""},
		"silent":          {config.AutoGraphics, "", 0, ""},
		"a slow line":     {config.AutoGraphics, kitty, time.Second, ""},
		"no size of cell": {config.AutoGraphics, "\x1b[?63;4c", 0, ""},
		"a VT100's 4":     {config.AutoGraphics, "\x1b[6;20;10t\x1b[?4;6c", 0, ""},
		"told to":         {config.Sixel, "", 0, "\x1bP"},
	} {
		synctest.Test(t, func(t *testing.T) {
			tty := &graphicstest.Tty{}
			terminal := graphics.Wrap(tty, c.wanted)
			terminal.Ask()
			time.Sleep(c.after)
			tty.In.WriteString("r" + c.answers + "\x1b[A")
			keys := make([]byte, 256)
			if n, _ := terminal.Read(keys); string(keys[:n]) != "r\x1b[A" {
				t.Errorf("%s: the keys are %q", name, keys[:n])
			}
			if _, _, _, can := terminal.Room(); can != (c.begins != "") {
				t.Errorf("%s: pictures: %v", name, can)
			} else if can {
				tty.Out.Reset()
				terminal.Show(graphics.Tile{Image: new(picture.Board).Draw(100)})
				if !bytes.Contains(tty.Out.Bytes(), []byte(c.begins)) {
					t.Errorf("%s: a picture is %.40q", name, tty.Out.Bytes())
				}
			}
		})
	}
}

func sent(protocol config.Graphics, img image.Image) []byte {
	tty := &graphicstest.Tty{}
	graphics.Wrap(tty, protocol).Show(graphics.Tile{Image: img})
	return tty.Out.Bytes()
}

func TestWhatIsSentDecodesToTheBoard(t *testing.T) {
	b := picture.Board{Position: board.Start(), Dice: [2][]picture.Die{{{Die: 6}, {Die: 1}}}}
	whole := b.Draw(700)
	for _, want := range []image.Image{whole, whole.SubImage(image.Rect(300, 101, 700, 350))} {
		var fromSixels image.Image
		data := sent(config.Sixel, want)
		if err := sixel.NewDecoder(bytes.NewReader(data[bytes.Index(data, []byte("\x1bP")):])).Decode(&fromSixels); err != nil {
			t.Fatal(err)
		}
		compare(t, fromSixels, want, 3) // sixel's colours are in hundredths

		var chunks []byte
		for _, m := range regexp.MustCompile(`\x1b_G[^;]*;([^\x1b]*)`).FindAllSubmatch(sent(config.Kitty, want), -1) {
			chunks = append(chunks, m[1]...)
		}
		fromKitty, err := png.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(chunks)))
		if err != nil {
			t.Fatal(err)
		}
		compare(t, fromKitty, want, 0)
	}
}

func compare(t *testing.T, got, want image.Image, slack uint32) {
	t.Helper()
	area := want.Bounds()
	if got.Bounds().Size() != area.Size() {
		t.Fatalf("the size is %v, not %v", got.Bounds().Size(), area.Size())
	}
	near := func(a, b uint32) bool { return max(a, b)>>8-min(a, b)>>8 <= slack }
	for y := range area.Dy() {
		for x := range area.Dx() {
			r, g, b, _ := got.At(x, y).RGBA()
			if wr, wg, wb, _ := want.At(area.Min.X+x, area.Min.Y+y).RGBA(); !near(r, wr) || !near(g, wg) || !near(b, wb) {
				t.Fatalf("pixel %d, %d is %v, not %v", x, y, got.At(x, y), want.At(area.Min.X+x, area.Min.Y+y))
			}
		}
	}
}

func TestAnswersMayComeInPieces(t *testing.T) {
	for _, answers := range []string{graphicstest.Kitty, graphicstest.Sixel} {
		for cut := 2; cut < len(answers); cut++ {
			tty := &graphicstest.Tty{}
			terminal, keys := graphics.Wrap(tty, config.AutoGraphics), make([]byte, 128)
			terminal.Ask()
			for _, piece := range []string{answers[:cut], answers[cut:]} {
				tty.In.WriteString(piece)
				if n, _ := terminal.Read(keys); n > 0 {
					t.Errorf("%q of %q is taken for keys", keys[:n], piece)
				}
			}
			if _, _, _, can := terminal.Room(); !can {
				t.Errorf("no picture after %q", answers[:cut])
			}
		}
	}
}
