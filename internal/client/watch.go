package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
)

const (
	storePoll    = 200 * time.Millisecond
	filePoll     = time.Second
	maxReconnect = 5 * time.Minute
)

// An Event is something that happened in the background.
type Event struct {
	News    []string
	Notice  string // for a screen, which shows matches in place of News
	Changed bool   // matches may have changed, and mail may be queued
	Err     error
}

// A Panic is a goroutine's panic, passed to whoever must first restore the terminal.
type Panic struct{ Text string }

func (p *Panic) Error() string { return p.Text }

// Guard reports a panic as an event, when it is deferred.
func Guard(report func(Event)) {
	if cause := recover(); cause != nil {
		report(Event{Err: &Panic{fmt.Sprintf("%v\n\n%s", cause, debug.Stack())}})
	}
}

// Sleep waits, and reports whether ctx is still alive.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// A Backoff is a delay between attempts that doubles up to a cap.
type Backoff struct {
	Max   time.Duration
	Delay time.Duration
}

// steady is how long a connection must last to count as a success. One that
// drops at once must not reset the delay.
const steady = 30 * time.Second

// Failed notes the end of an attempt, and reports whether it is the first
// failure in a row.
func (b *Backoff) Failed(lasted time.Duration) (first bool) {
	if lasted >= steady {
		b.Delay = 0
	}
	first = b.Delay == 0
	b.Delay = min(max(2*b.Delay, time.Second/4), b.Max)
	return first
}

// poll calls changed whenever the times or sizes of some paths change.
func poll(ctx context.Context, every time.Duration, paths func() []string, changed func()) {
	last, recent := "", false
	for ok := true; ok; ok = Sleep(ctx, every) {
		var stamp string
		again := recent // a second change can hide within the clock's grain
		recent = false
		for _, path := range paths() {
			if info, err := os.Stat(path); err == nil {
				stamp += fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
				recent = recent || time.Since(info.ModTime()).Abs() < every
			}
		}
		if stamp != last || again {
			last = stamp
			changed()
		}
	}
}

// WatchStore calls changed soon after any process saves a match, until ctx ends.
func (c *Client) WatchStore(ctx context.Context, changed func()) {
	poll(ctx, storePoll, func() []string { return []string{c.Store.MatchDir()} }, changed)
}

// WatchMail takes in mail as it arrives, until ctx ends.
func (c *Client) WatchMail(ctx context.Context, login *account.Account, report func(Event)) {
	var wg sync.WaitGroup
	defer wg.Wait()
	// taker returns a function that has some sources read, without waiting.
	taker := func(sources func() []*Source) func() {
		arrived := make(chan struct{}, 1)
		wg.Go(func() { c.take(ctx, arrived, sources, report) })
		return func() {
			if len(arrived) == 0 {
				arrived <- struct{}{}
			}
		}
	}
	for i, server := range c.Config.IMAP {
		arrived := taker(func() []*Source { return c.ServerSources(ctx, login)[i : i+1] })
		wg.Go(func() {
			defer Guard(report)
			for retry := (Backoff{Max: maxReconnect}); Sleep(ctx, retry.Delay); {
				var opened time.Time
				err := mailbox.IMAP{Account: login, Server: server}.Watch(ctx, func() {
					opened = cmp.Or(opened, time.Now())
					arrived()
				})
				if retry.Failed(time.Since(cmp.Or(opened, time.Now()))) && ctx.Err() == nil {
					report(Event{Err: fmt.Errorf("%w; reconnecting", err)})
				}
			}
		})
	}
	poll(ctx, filePoll, c.mailPaths, taker(c.UsualSources))
}

// take reads sources whenever mail arrives, and again later if it could not be saved.
func (c *Client) take(ctx context.Context, arrived <-chan struct{}, sources func() []*Source, report func(Event)) {
	defer Guard(report)
	retry := Backoff{Max: maxReconnect}
	var again <-chan time.Time
	for {
		select {
		case <-arrived:
		case <-again:
		case <-ctx.Done():
			return
		}
		r := (&Intake{Client: c}).Run(sources())
		e := Event{News: r.News, Changed: r.Changed, Err: errors.Join(r.Problems...)}
		if again = nil; !r.Unsaved {
			retry.Delay = 0
		} else {
			if !retry.Failed(0) {
				e.Err = nil // told already
			}
			again = time.After(retry.Delay)
		}
		if ctx.Err() == nil && (e.Err != nil || e.Changed) {
			report(e)
		}
	}
}

// mailPaths returns what changes when mail arrives in a mailfile.
func (c *Client) mailPaths() (paths []string) {
	for _, s := range c.UsualSources() {
		paths = append(paths, s.Name, filepath.Join(s.Name, "new"), filepath.Join(s.Name, "cur"))
	}
	return paths
}
