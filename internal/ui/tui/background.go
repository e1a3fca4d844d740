package tui

import (
	"context"
	"errors"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/background"
	"ldb/internal/base/plain"
)

// Post has the screen's goroutine run task, unless the screen has closed.
func (ui *Screen) Post(task func()) {
	select {
	case ui.tasks <- task:
	case <-ui.Lifetime.Done():
	}
}

// Spawn runs slow work away from the keys.
func (ui *Screen) Spawn(work func()) {
	ui.workers.Go(func() {
		defer background.Guard(ui.Rethrow)
		work()
	})
}

// Rethrow ends ldb for a crash in the background, on the screen's goroutine, where the terminal gets restored.
func (ui *Screen) Rethrow(r background.Report) {
	if crash, ok := errors.AsType[*background.Panic](r.Err); ok {
		ui.Post(func() { panic(crash.Text) })
	}
}

// Await has the screen wait for some more work in the background, before it ends.
func (ui *Screen) Await(waits ...func()) { ui.awaited = append(ui.awaited, waits...) }

// Wait returns when all work in the background has ended.
func (ui *Screen) Wait() {
	ui.workers.Wait()
	for _, wait := range ui.awaited {
		wait()
	}
}

// Posted yields what the background has posted, for whoever drives a screen without [Screen.Run].
func (ui *Screen) Posted() <-chan func() { return ui.tasks }

// Interrupt asks a question that may pop up under someone's typing, so that no
// single key can say yes to it.
func (ui *Screen) Interrupt(question string, answer chan<- bool) {
	covered := ui.Popup
	reply := func(yes bool) {
		answer <- yes
		ui.Popup = covered
	}
	ui.Popup = &Prompt{Title: "A new key", Text: question + " Type yes or no.",
		cancel: func() { reply(false) }, Accept: func(text string) error {
			if text != "yes" && text != "no" {
				return errors.New("type yes or no")
			}
			reply(text == "yes")
			return nil
		}}
}

// Flash writes on the last row at once, from any goroutine: for when the screen's
// own is held up. The next drawing removes it.
func Flash(screen tcell.Screen, text string) {
	width, height := screen.Size()
	screen.PutStrStyled(0, height-1, Padded(plain.Line(text), width), tcell.StyleDefault.Reverse(true))
	screen.Show()
}

// A musing stands for a search, which any key cancels.
type musing struct {
	Sheet
	cancel func()
}

func (m *musing) Key(*tcell.EventKey) bool {
	m.cancel()
	return true
}

// Think runs a search away from the keys, and then what it returns, unless it has been dismissed.
func (ui *Screen) Think(title string, search func(context.Context) (then func())) {
	ctx, cancel := context.WithCancel(ui.Lifetime)
	m := &musing{Sheet{Title: title, Lines: []string{"The computer is thinking."}, Low: true}, cancel}
	ui.Popup = m
	ui.Spawn(func() {
		defer cancel()
		then := search(ctx)
		ui.Post(func() {
			if ui.Popup == m {
				ui.Popup = nil
				then()
			}
		})
	})
}

// ThinkingFor tells from any goroutine how far that search has got.
func (ui *Screen) ThinkingFor(percent int64) {
	ui.Post(func() {
		if waiting, ok := ui.Popup.(*musing); ok {
			waiting.Lines = []string{fmt.Sprintf("The computer is thinking: %d%%.", percent)}
		}
	})
}
