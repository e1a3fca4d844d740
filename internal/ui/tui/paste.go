package tui

import (
	"errors"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// A Field is somewhere to type.
type Field interface {
	// Paste adds text without sending it, or says why it does not fit.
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
func (ui *Screen) Focus() Field {
	if f, ok := ui.Popup.(Field); ok {
		return f
	}
	if p, ok := ui.Page.(interface{ Focus() Field }); ok && ui.Popup == nil { // it has a field only at times
		return p.Focus()
	}
	if f, ok := ui.Page.(Field); ok && ui.Popup == nil {
		return f
	}
	return nil
}

// Take handles an input.
func (ui *Screen) Take(in Input) {
	defer ui.showQueued()
	if in.event != nil {
		ui.Handle(in.event)
		return
	}
	ui.Inputs++
	text, isText := textOf(in.Keys)
	switch {
	case in.Pasted:
		ui.paste(text)
	case !isText && text == "": // an arrow key, held down
		ui.press(in.Keys)
	case len(in.Keys) <= longestTyped:
		ui.press(in.Keys)
	default:
		ui.paste(text)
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
func (ui *Screen) press(keys []*tcell.EventKey) {
	ui.burst = burst{began: ui.Focus(), keys: len(keys)}
	defer func() { ui.burst = burst{} }()
	for i, ev := range keys {
		ui.burst.left = len(keys) - 1 - i
		ui.key(ev)
		if ui.burst.left > 0 && (ui.burst.broken || ui.Notice.Bad && ui.Focus() == nil) {
			ui.Notice = Alarming(strings.TrimSpace(ui.Notice.Text + " The keys that came with that one are ignored."))
			return
		}
	}
}

// InBurst reports whether the present key has come together with others.
func (ui *Screen) InBurst() bool { return ui.burst.keys > 1 }

// Deliberate says why the present key must not send, save or quit, or returns nil.
func (ui *Screen) Deliberate() error {
	if ui.burst.left > 0 {
		ui.burst.broken = true
		return errTooFast
	}
	return nil
}

// Alone is [Screen.Deliberate] for a key that may cost points, which must come by itself.
func (ui *Screen) Alone() error {
	if ui.burst.keys > 1 {
		ui.burst.broken = true
		return errTooFast
	}
	return nil
}

// TypedInto is [Screen.Deliberate] for words, which must come after their field is on the screen.
func (ui *Screen) TypedInto(f Field) error {
	if ui.burst.began != f {
		ui.burst.broken = true
		return errTooFast
	}
	return nil
}

// paste takes text that was not typed. It is never run as keys.
func (ui *Screen) paste(text string) {
	ui.Notice = Notice{}
	switch f := ui.Focus(); {
	case len([]rune(text)) > maxPaste:
		ui.Fail(errors.New("that paste is too long: save it as a file, and run ldb FILE"))
	case ui.TakeMail != nil && ui.TakeMail(text):
	case f != nil:
		ui.Check(f.Paste(text))
	default:
		ui.Popup = nil
		ui.Say("The pasted text holds no ldb packet or reference, so it is ignored.")
	}
}
