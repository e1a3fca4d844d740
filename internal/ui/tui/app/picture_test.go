package app

import (
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/mattn/go-sixel"

	"ldb/internal/config"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/graphics"
	"ldb/internal/ui/tui/graphics/graphicstest"
	"ldb/internal/ui/tui/play"
)

// withPictures sits at a terminal that has given some answers.
func withPictures(tb testing.TB, p *runnertest.Player, answers string) (user, *graphicstest.Tty) {
	tty := &graphicstest.Tty{}
	terminal := graphics.Wrap(tty, config.AutoGraphics)
	terminal.Ask()
	tty.In.WriteString(answers)
	_, err := terminal.Read(make([]byte, len(answers)))
	p.Check(err)
	return sit(tb, p, Options{Graphics: terminal}, "UTF-8"), tty
}

// cellsOfSixels returns the cells of each picture that has been sent since the last call.
func cellsOfSixels(t *testing.T, tty *graphicstest.Tty) (cells []image.Rectangle) {
	defer tty.Out.Reset()
	for _, m := range regexp.MustCompile(`\x1b\[(\d+);(\d+)H(\x1bP[^\x1b]*\x1b\\)`).FindAllStringSubmatch(tty.Out.String(), -1) {
		var img image.Image
		if err := sixel.NewDecoder(strings.NewReader(m[3])).Decode(&img); err != nil {
			t.Fatal(err)
		}
		row, _ := strconv.Atoi(m[1])
		column, _ := strconv.Atoi(m[2])
		size := img.Bounds().Size()
		cells = append(cells, image.Rect(0, 0, (size.X+9)/10, (size.Y+19)/20).Add(image.Pt(column-1, row-1)))
	}
	return cells
}

func TestAPictureNeverLiesOverText(t *testing.T) {
	mover, _, _ := sixOne(t)
	u, tty := withPictures(t, mover, graphicstest.Sixel)
	for _, keys := range []string{"", "6", "13", "?", " ", "i", " c"} {
		for _, key := range keys {
			tty.Out.Reset()
			u.press(string(key))
		}
		tiles := cellsOfSixels(t, tty)
		if len(tiles) == 0 && keys != "?" {
			t.Errorf("after %q there is no new picture", keys)
		}
		for _, tile := range tiles {
			for i := range tile.Dx() * tile.Dy() {
				if text, _, _ := u.screen.Get(tile.Min.X+i%tile.Dx(), tile.Min.Y+i/tile.Dx()); text != " " {
					t.Fatalf("after %q the picture at %v covers %q of:\n%s", keys, tile, text, u.text())
				}
			}
		}
	}
	if u.ui.Draw(); tty.Out.Len() > 0 {
		t.Error("a board that has not changed is sent again")
	}
}

func TestKittysPictureGoesWithItsBoard(t *testing.T) {
	t.Chdir(t.TempDir())
	mover, _, _ := sixOne(t)
	mover.Config.SuperKey, mover.Config.SuperCmd = '`', "true"
	for name, leave := range map[string]func(user){
		"the list":       func(u user) { u.press("l") },
		"the superkey":   func(u user) { u.ui.Handle(keyFor('`')) },
		"a small window": func(u user) { u.screen.SetSize(40, 10); u.ui.Draw() },
	} {
		u, tty := withPictures(t, mover, graphicstest.Kitty)
		tty.Out.Reset()
		if leave(u); !strings.Contains(tty.Out.String(), "a=d") || strings.Contains(tty.Out.String(), "a=T") {
			t.Errorf("%s sends %.60q", name, tty.Out.String())
		}
	}
}

// BenchmarkPicture is from a key to the last byte of a board 1,000 pixels wide.
func BenchmarkPicture(b *testing.B) {
	for name, answers := range map[string]string{"kitty": graphicstest.Kitty, "sixel": graphicstest.Sixel} {
		b.Run(name, func(b *testing.B) {
			mover, _, _ := sixOne(b)
			u, tty := withPictures(b, mover, answers)
			u.screen.SetSize(121, 60)
			tty.Out.Reset()
			keys := "613pr"
			frames := 0
			for b.Loop() {
				for tty.Out.Reset(); tty.Out.Len() == 0; frames++ {
					u.press(keys[frames%len(keys):][:1])
				}
			}
			b.ReportMetric(float64(tty.Out.Len())/1000, "KB")
		})
	}
}

func TestTheOpponentsPlayIsShownMoveByMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mover, other, id := sixOne(t)
		mover.Do(id, "13/7 8/7")
		runnertest.Settle(mover, other)
		u := sit(t, other, Options{Abilities: play.Abilities{Animate: true}}, "UTF-8")
		for _, pips := range []int{167, 161, 160} {
			u.sees(fmt.Sprint("them ", pips))
			time.Sleep(400 * time.Millisecond)
			u.ui.Draw()
		}
		runnertest.PlayTurns(id, 1, mover, other)
		now := fmt.Sprint("them ", mover.View(id).Match.Position.Theirs.Pips())
		sit(t, mover, Options{Abilities: play.Abilities{Animate: true}}, "UTF-8").sees("!" + now).press("r").sees(now)
	})
}

func (u user) presses(keys ...tcell.Key) user {
	for _, key := range keys {
		u.ui.Handle(tcell.NewEventKey(key, 0, tcell.ModNone))
		u.ui.Draw()
	}
	return u
}

func TestArrowsAndTheMouseChoose(t *testing.T) {
	mover, _, id := sixOne(t)
	u := sit(t, mover, Options{}, "UTF-8").press("613p")
	u.presses(tcell.KeyRight, tcell.KeyRight, tcell.KeyRight, tcell.KeyEnter).sees("!13/7") // Reset
	u.press("613p").presses(tcell.KeyTab, tcell.KeyTab, tcell.KeyEnter)                     // Express
	if state := mover.View(id).State; state != table.Waiting {
		t.Errorf("the state is %s", state)
	}
	alice := runnertest.New(t, "Alice", 1)
	u = sit(t, alice, Options{}, "UTF-8").press("c").presses(tcell.KeyDown, tcell.KeyEnter).sees("Computer (PR 13)")
	u.press("lc").click("Intermediate").sees("Computer (PR 9)")
}

func TestWhatComesUnderAClickOrAChoiceIsNotRun(t *testing.T) {
	mover, other, id := sixOne(t)
	runnertest.PlayTurns(id, 1, mover, other)
	u := sit(t, other, Options{}, "UTF-8")
	for _, button := range []tcell.ButtonMask{tcell.Button1, tcell.ButtonNone, tcell.Button1, tcell.ButtonNone} {
		u.ui.Handle(tcell.NewEventMouse(len("Roll  Dou"), tui.MinHeight-1, button, tcell.ModNone))
		u.ui.Draw()
	}
	u.sees("Double to 2?")

	u = sit(t, mover, Options{Match: id}, "UTF-8").presses(tcell.KeyRight) // on Message
	runnertest.PlayTurns(id, 1, mover, other)
	u.ui.Page.Refresh()
	u.ui.Draw()
	if u.sees("Roll  Double").presses(tcell.KeyEnter); mover.View(id).State != table.ToRoll {
		t.Error("Return has rolled")
	}
}
