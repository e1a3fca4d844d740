// Package background holds what long-running work shares: how it reports to
// whoever has the terminal, and how it waits.
package background

import (
	"fmt"
	"runtime/debug"
)

// A Report is something that happened in the background.
type Report struct {
	News    []string
	Notice  string // for a screen, which shows matches in place of News
	Changed bool   // matches may have changed, and mail may be queued
	Err     error
}

// A Panic is a goroutine's panic, passed to whoever must first restore the terminal.
type Panic struct{ Text string }

func (p *Panic) Error() string { return p.Text }

// Guard reports a panic, when it is deferred.
func Guard(report func(Report)) {
	if cause := recover(); cause != nil {
		report(Report{Err: &Panic{fmt.Sprintf("%v\n\n%s", cause, debug.Stack())}})
	}
}
