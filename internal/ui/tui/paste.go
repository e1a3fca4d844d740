package tui

import (
	"errors"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/protocol/packet"
	"ldb/internal/runner/inbox"
)

// A field is somewhere to type.
type field interface {
	// paste adds text without sending it, or says why it does not fit.
	paste(text string) error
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
	if g, ok := a.page.(*game); ok && a.popup == nil && g.editor != nil {
		return g.editor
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
		a.paste(text)
	case !isText && text == "": // an arrow key, held down
		a.press(in.keys)
	case len(in.keys) <= longestTyped:
		a.press(in.keys)
	default:
		a.paste(text)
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
		a.key(ev)
		if a.burst.left > 0 && (a.burst.broken || a.notice.bad && a.focus() == nil) {
			a.notice = notice{strings.TrimSpace(a.notice.text + " The keys that came with that one are ignored."), true}
			return
		}
	}
}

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
func (a *app) paste(text string) {
	a.notice = notice{}
	switch f := a.focus(); {
	case len([]rune(text)) > maxPaste:
		a.fail(errors.New("that paste is too long: save it as a file, and run ldb FILE"))
	case a.Organiser == nil && a.Runner.Inbox.Wants([]byte(text)):
		a.takeMail(text)
	case f != nil:
		a.check(f.paste(text))
	default:
		a.popup = nil
		a.say("The pasted text holds no ldb packet or reference, so it is ignored.")
	}
}

// takeMail takes in a pasted message, and shows its match unless something is being typed.
func (a *app) takeMail(text string) {
	reading := a.Runner.Read([]*inbox.Source{inbox.PastedSource(text)}, nil)
	if len(reading.Events) > 0 && a.focus() == nil && !a.Control {
		a.popup = nil
		if id := reading.Events[0].Match; id == (packet.ID{}) {
			a.showClub("")
		} else {
			a.open(id)
		}
	} else {
		a.page.refresh()
	}
	switch {
	case len(reading.Problems) > 0:
		a.fail(reading.Problems[0])
	case len(reading.Events) == 0:
		a.say("Nothing new: that mail has been read before, or is not for this ldb.")
	case a.focus() != nil || a.Control:
		a.say("The pasted mail is taken in.")
	}
	_, a.waiting = a.turns()
	a.send()
}
