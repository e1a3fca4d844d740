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
func (a *Screen) Post(task func()) {
	select {
	case a.tasks <- task:
	case <-a.Lifetime.Done():
	}
}

// Spawn runs slow work away from the keys.
func (a *Screen) Spawn(work func()) {
	a.workers.Go(func() {
		defer background.Guard(a.Rethrow)
		work()
	})
}

// Rethrow ends ldb for a crash in the background, on the screen's goroutine, where the terminal gets restored.
func (a *Screen) Rethrow(r background.Report) {
	if crash, ok := errors.AsType[*background.Panic](r.Err); ok {
		a.Post(func() { panic(crash.Text) })
	}
}

// Await has the screen wait for some more work in the background, before it ends.
func (a *Screen) Await(waits ...func()) { a.awaited = append(a.awaited, waits...) }

// Wait returns when all work in the background has ended.
func (a *Screen) Wait() {
	a.workers.Wait()
	for _, wait := range a.awaited {
		wait()
	}
}

// Posted yields what the background has posted, for whoever drives a screen without [Screen.Run].
func (a *Screen) Posted() <-chan func() { return a.tasks }

// Interrupt asks a question that may pop up under someone's typing, so that no
// single key can say yes to it.
func (a *Screen) Interrupt(question string, answer chan<- bool) {
	covered := a.Popup
	reply := func(yes bool) {
		answer <- yes
		a.Popup = covered
	}
	a.Popup = &Prompt{Title: "A new key", Text: question + " Type yes or no.",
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
func (a *Screen) Think(title string, search func(context.Context) (then func())) {
	ctx, cancel := context.WithCancel(a.Lifetime)
	m := &musing{Sheet{Title: title, Lines: []string{"The computer is thinking."}, Low: true}, cancel}
	a.Popup = m
	a.Spawn(func() {
		defer cancel()
		then := search(ctx)
		a.Post(func() {
			if a.Popup == m {
				a.Popup = nil
				then()
			}
		})
	})
}

// ThinkingFor tells from any goroutine how far that search has got.
func (a *Screen) ThinkingFor(percent int64) {
	a.Post(func() {
		if waiting, ok := a.Popup.(*musing); ok {
			waiting.Lines = []string{fmt.Sprintf("The computer is thinking: %d%%.", percent)}
		}
	})
}
