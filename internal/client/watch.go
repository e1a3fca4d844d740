package client

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"ldb/internal/background"
	"ldb/internal/fault"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
)

const (
	storePoll    = 200 * time.Millisecond
	filePoll     = time.Second
	maxReconnect = 5 * time.Minute
)

// WatchStore calls changed soon after any process saves a match, until ctx ends.
func (c *Client) WatchStore(ctx context.Context, changed func()) {
	background.Poll(ctx, storePoll, func() []string { return []string{c.Store.MatchDir()} }, changed)
}

// WatchMail takes in mail as it arrives, until ctx ends.
func (c *Client) WatchMail(ctx context.Context, login *account.Account, report func(background.Report)) {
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
			defer background.Guard(report)
			for retry := (background.Backoff{Max: maxReconnect}); background.Sleep(ctx, retry.Delay); {
				var opened time.Time
				err := mailbox.IMAP{Account: login, Server: server}.Watch(ctx, func() {
					opened = cmp.Or(opened, time.Now())
					arrived()
				})
				if retry.Failed(time.Since(cmp.Or(opened, time.Now()))) && ctx.Err() == nil {
					report(background.Report{Err: fmt.Errorf("%w; reconnecting", err)})
				}
			}
		})
	}
	background.Poll(ctx, filePoll, c.mailPaths, taker(c.UsualSources))
}

// take reads sources whenever mail arrives, and again later if it could not be saved.
func (c *Client) take(ctx context.Context, arrived <-chan struct{}, sources func() []*Source, report func(background.Report)) {
	defer background.Guard(report)
	retry := background.Backoff{Max: maxReconnect}
	var again <-chan time.Time
	for {
		select {
		case <-arrived:
		case <-again:
		case <-ctx.Done():
			return
		}
		r := (&Intake{Client: c}).Run(sources())
		e := background.Report{News: r.News, Changed: r.Changed, Err: r.Err()}
		again = nil
		if !fault.Retryable(e.Err) {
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
