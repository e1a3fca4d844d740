// Package fault holds the two things that an error can say beside its cause:
// what to do next, and whether trying again can help.
package fault

import "errors"

type hinted struct {
	error
	hint string
}

func (h *hinted) Unwrap() error { return h.error }

// Hint adds the likely next step to an error.
func Hint(err error, hint string) error { return &hinted{err, hint} }

// HintOf returns an error's next step, or "".
func HintOf(err error) string {
	if h, ok := errors.AsType[*hinted](err); ok {
		return h.hint
	}
	return ""
}

// A verdict is an error that knows whether it may pass.
type verdict interface {
	error
	Retryable() bool
}

type later struct{ error }

func (l later) Unwrap() error { return l.error }
func (later) Retryable() bool { return true }

// Later marks work that is not lost, and that a later run takes up again.
func Later(err error) error { return later{err} }

// Retryable reports whether trying again can help with an error, or with any of
// several. The outermost error that has a Retryable method decides.
func Retryable(err error) bool {
	for _, leaf := range Split(err) {
		if v, ok := errors.AsType[verdict](leaf); ok && v.Retryable() {
			return true
		}
	}
	return false
}

// ErrWait reports mail that cannot be dealt with yet. It is kept, and offered again at every reading.
var ErrWait = errors.New("it is kept")
