package tui

import (
	"context"
	"errors"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/background"
	"ldb/internal/base/plain"
)

// post has the screen's goroutine run task, unless the screen has closed.
func (a *app) post(task func()) {
	select {
	case a.tasks <- task:
	case <-a.lifetime.Done():
	}
}

// spawn runs slow work away from the keys.
func (a *app) spawn(work func()) {
	a.workers.Go(func() {
		defer background.Guard(a.Rethrow)
		work()
	})
}

// Rethrow ends ldb for a crash in the background, on the screen's goroutine, where the terminal gets restored.
func (a *app) Rethrow(r background.Report) {
	if crash, ok := errors.AsType[*background.Panic](r.Err); ok {
		a.post(func() { panic(crash.Text) })
	}
}

// Await has the screen wait for some more work in the background, before it ends.
func (a *app) Await(waits ...func()) { a.awaited = append(a.awaited, waits...) }

// wait returns when all work in the background has ended.
func (a *app) wait() {
	a.workers.Wait()
	for _, wait := range a.awaited {
		wait()
	}
}

// Posted yields what the background has posted, for whoever drives a screen without [Screen.Run].
func (a *app) Posted() <-chan func() { return a.tasks }

// interrupt asks a question that may pop up under someone's typing, so that no
// single key can say yes to it.
func (a *app) interrupt(question string, answer chan<- bool) {
	covered := a.popup
	reply := func(yes bool) {
		answer <- yes
		a.popup = covered
	}
	a.popup = &prompt{title: "A new key", text: question + " Type yes or no.",
		cancel: func() { reply(false) }, accept: func(text string) error {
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
	screen.PutStrStyled(0, height-1, padded(plain.Line(text), width), tcell.StyleDefault.Reverse(true))
	screen.Show()
}

// A musing stands for a search, which any key cancels.
type musing struct {
	sheet
	cancel func()
}

func (m *musing) Key(*tcell.EventKey) bool {
	m.cancel()
	return true
}

// think runs a search away from the keys, and then what it returns, unless it has been dismissed.
func (a *app) think(title string, search func(context.Context) (then func())) {
	ctx, cancel := context.WithCancel(a.lifetime)
	m := &musing{sheet{title: title, lines: []string{"The computer is thinking."}, low: true}, cancel}
	a.popup = m
	a.spawn(func() {
		defer cancel()
		then := search(ctx)
		a.post(func() {
			if a.popup == m {
				a.popup = nil
				then()
			}
		})
	})
}

// ThinkingFor tells from any goroutine how far that search has got.
func (a *app) ThinkingFor(percent int64) {
	a.post(func() {
		if waiting, ok := a.popup.(*musing); ok {
			waiting.lines = []string{fmt.Sprintf("The computer is thinking: %d%%.", percent)}
		}
	})
}
