package tui

import (
	"errors"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// A Field is somewhere to type.
type Field interface {
	// paste adds text without sending it, or says why it does not fit.
	Paste(text string) error
}

// A burst is keys that came together. They may be a short paste from a terminal
// that cannot say so, so they count only while each makes sense.
type burst struct {
	began  Field // that had the keys before the burst, if any did
	keys   int
	left   int  // keys after the present one
	broken bool // one of them made no sense
}

var errTooFast = errors.New("those keys came too fast to be typing, so nothing is done")

// Focus returns the field that has the keys, or nil.
func (a *Screen) Focus() Field {
	if f, ok := a.Popup.(Field); ok {
		return f
	}
	if p, ok := a.Page.(interface{ Focus() Field }); ok && a.Popup == nil { // it has a field only at times
		return p.Focus()
	}
	if f, ok := a.Page.(Field); ok && a.Popup == nil {
		return f
	}
	return nil
}

// Take handles an input.
func (a *Screen) Take(in Input) {
	defer a.showQueued()
	if in.event != nil {
		a.Handle(in.event)
		return
	}
	a.Touched = true
	text, isText := textOf(in.Keys)
	switch {
	case in.Pasted:
		a.Paste(text)
	case !isText && text == "": // an arrow key, held down
		a.press(in.Keys)
	case len(in.Keys) <= longestTyped:
		a.press(in.Keys)
	default:
		a.Paste(text)
	}
}

// textOf returns the text that some keys spell, and whether all of them are text.
func textOf(keys []*tcell.EventKey) (text string, all bool) {
	var b strings.Builder
	all = true
	for _, ev := range keys {
		if r := ASCII(ev); r == '\r' || r == '\n' || r == '\t' || ev.Key() == tcell.KeyRune {
			b.WriteRune(r)
		} else {
			all = false
		}
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(b.String()), all
}

// press handles keys in turn, and drops those after one that makes no sense.
func (a *Screen) press(keys []*tcell.EventKey) {
	a.burst = burst{began: a.Focus(), keys: len(keys)}
	defer func() { a.burst = burst{} }()
	for i, ev := range keys {
		a.burst.left = len(keys) - 1 - i
		a.Key(ev)
		if a.burst.left > 0 && (a.burst.broken || a.Notice.Bad && a.Focus() == nil) {
			a.Notice = Alarming(strings.TrimSpace(a.Notice.Text + " The keys that came with that one are ignored."))
			return
		}
	}
}

// InBurst reports whether the present key has come together with others.
func (a *Screen) InBurst() bool { return a.burst.keys > 1 }

// Deliberate says why the present key must not send, save or quit, or returns nil.
func (a *Screen) Deliberate() error {
	if a.burst.left > 0 {
		a.burst.broken = true
		return errTooFast
	}
	return nil
}

// Alone is [app.deliberate] for a key that may cost points, which must come by itself.
func (a *Screen) Alone() error {
	if a.burst.keys > 1 {
		a.burst.broken = true
		return errTooFast
	}
	return nil
}

// TypedInto is [app.deliberate] for words, which must come after their field is on the screen.
func (a *Screen) TypedInto(f Field) error {
	if a.burst.began != f {
		a.burst.broken = true
		return errTooFast
	}
	return nil
}

// paste takes text that was not typed. It is never run as keys.
func (a *Screen) Paste(text string) {
	a.Notice = Notice{}
	switch f := a.Focus(); {
	case len([]rune(text)) > maxPaste:
		a.Fail(errors.New("that paste is too long: save it as a file, and run ldb FILE"))
	case a.TakeMail != nil && a.TakeMail(text):
	case f != nil:
		a.Check(f.Paste(text))
	default:
		a.Popup = nil
		a.Say("The pasted text holds no ldb packet or reference, so it is ignored.")
	}
}
