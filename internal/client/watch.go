package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"ldb/internal/account"
	"ldb/internal/mailbox"
)

const (
	storePoll    = 200 * time.Millisecond
	filePoll     = time.Second
	maxReconnect = 5 * time.Minute
)

// An Event is something that happened in the background.
type Event struct {
	News    []string
	Changed bool // matches may have changed, and mail may be queued
	Err     error
}

// A Panic is a goroutine's panic, passed to whoever must first restore the terminal.
type Panic struct{ Text string }

func (p *Panic) Error() string { return p.Text }

// Guard, when deferred, reports a panic as an event.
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
	delay time.Duration
}

// Reset follows a success.
func (b *Backoff) Reset() { b.delay = 0 }

// Fresh reports whether this is the first failure in a row.
func (b *Backoff) Fresh() bool { return b.delay == 0 }

// Wait sleeps for the next delay.
func (b *Backoff) Wait(ctx context.Context) {
	b.delay = min(max(2*b.delay, time.Second/4), b.Max)
	Sleep(ctx, b.delay)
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
	// take reports whether all is saved.
	take := func(sources ...*Source) bool {
		r := (&Intake{Client: c}).Run(sources)
		if err := errors.Join(r.Problems...); ctx.Err() == nil && (err != nil || r.Changed) {
			report(Event{r.News, r.Changed, err})
		}
		return !r.Unsaved
	}
	persist := func(sources func() []*Source) {
		for retry := (Backoff{Max: maxReconnect}); !take(sources()...) && ctx.Err() == nil; {
			retry.Wait(ctx)
		}
	}
	var wg sync.WaitGroup
	defer wg.Wait()
	for i, server := range c.Config.IMAP {
		wg.Go(func() {
			defer Guard(report)
			for retry := (Backoff{Max: maxReconnect}); ctx.Err() == nil; retry.Wait(ctx) {
				err := mailbox.IMAP{Account: login, Server: server}.Watch(ctx, func() {
					retry.Reset()
					persist(func() []*Source { return c.ServerSources(ctx, login)[i : i+1] })
				})
				if ctx.Err() == nil && retry.Fresh() {
					report(Event{Err: fmt.Errorf("%w; reconnecting", err)})
				}
			}
		})
	}
	poll(ctx, filePoll, c.mailPaths, func() { persist(c.UsualSources) })
}

// mailPaths returns what changes when mail arrives in a mailfile.
func (c *Client) mailPaths() (paths []string) {
	for _, s := range c.UsualSources() {
		paths = append(paths, s.Name, filepath.Join(s.Name, "new"), filepath.Join(s.Name, "cur"))
	}
	return paths
}
