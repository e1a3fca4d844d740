package tui

import (
	"errors"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// A field is somewhere to type.
type field interface {
	// paste adds text without sending it, or says why it does not fit.
	Paste(text string) error
}

// A burst is keys that came together. They may be a short paste from a terminal
// that cannot say so, so they count only while each makes sense.
type burst struct {
	began  field // that had the keys before the burst, if any did
	keys   int
	left   int  // keys after the present one
	broken bool // one of them made no sense
}

var errTooFast = errors.New("those keys came too fast to be typing, so nothing is done")

// focus returns the field that has the keys, or nil.
func (a *app) focus() field {
	if f, ok := a.popup.(field); ok {
		return f
	}
	if p, ok := a.page.(interface{ Focus() field }); ok && a.popup == nil { // it has a field only at times
		return p.Focus()
	}
	if f, ok := a.page.(field); ok && a.popup == nil {
		return f
	}
	return nil
}

// take handles an input.
func (a *app) take(in input) {
	defer a.showQueued()
	if in.event != nil {
		a.handle(in.event)
		return
	}
	a.touched = true
	text, isText := textOf(in.keys)
	switch {
	case in.pasted:
		a.Paste(text)
	case !isText && text == "": // an arrow key, held down
		a.press(in.keys)
	case len(in.keys) <= longestTyped:
		a.press(in.keys)
	default:
		a.Paste(text)
	}
}

// textOf returns the text that some keys spell, and whether all of them are text.
func textOf(keys []*tcell.EventKey) (text string, all bool) {
	var b strings.Builder
	all = true
	for _, ev := range keys {
		if r := ascii(ev); r == '\r' || r == '\n' || r == '\t' || ev.Key() == tcell.KeyRune {
			b.WriteRune(r)
		} else {
			all = false
		}
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(b.String()), all
}

// press handles keys in turn, and drops those after one that makes no sense.
func (a *app) press(keys []*tcell.EventKey) {
	a.burst = burst{began: a.focus(), keys: len(keys)}
	defer func() { a.burst = burst{} }()
	for i, ev := range keys {
		a.burst.left = len(keys) - 1 - i
		a.Key(ev)
		if a.burst.left > 0 && (a.burst.broken || a.notice.bad && a.focus() == nil) {
			a.notice = alarming(strings.TrimSpace(a.notice.text + " The keys that came with that one are ignored."))
			return
		}
	}
}

// InBurst reports whether the present key has come together with others.
func (a *app) InBurst() bool { return a.burst.keys > 1 }

// deliberate says why the present key must not send, save or quit, or returns nil.
func (a *app) deliberate() error {
	if a.burst.left > 0 {
		a.burst.broken = true
		return errTooFast
	}
	return nil
}

// alone is [app.deliberate] for a key that may cost points, which must come by itself.
func (a *app) alone() error {
	if a.burst.keys > 1 {
		a.burst.broken = true
		return errTooFast
	}
	return nil
}

// typedInto is [app.deliberate] for words, which must come after their field is on the screen.
func (a *app) typedInto(f field) error {
	if a.burst.began != f {
		a.burst.broken = true
		return errTooFast
	}
	return nil
}

// paste takes text that was not typed. It is never run as keys.
func (a *app) Paste(text string) {
	a.notice = notice{}
	switch f := a.focus(); {
	case len([]rune(text)) > maxPaste:
		a.fail(errors.New("that paste is too long: save it as a file, and run ldb FILE"))
	case a.TakeMail != nil && a.TakeMail(text):
	case f != nil:
		a.check(f.Paste(text))
	default:
		a.popup = nil
		a.say("The pasted text holds no ldb packet or reference, so it is ignored.")
	}
}
