package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/fault"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
)

const (
	filePoll     = time.Second
	maxReconnect = 5 * time.Minute
)

// ErrStopped reports a folder that is no longer watched, since trying again could lock the account.
var ErrStopped = errors.New("ldb has stopped watching it")

// Watch takes in mail as it arrives, until ctx ends.
func (b *Inbox) Watch(ctx context.Context, login *account.Account, report func(Report)) {
	var wg sync.WaitGroup
	defer wg.Wait()
	// taker returns a function that has some sources read, without waiting.
	taker := func(sources func() []*Source) func() {
		arrived := make(chan struct{}, 1)
		wg.Go(func() { b.keepTaking(ctx, arrived, sources, report) })
		return func() {
			if len(arrived) == 0 {
				arrived <- struct{}{}
			}
		}
	}
	for i, server := range b.config.IMAP {
		arrived := taker(func() []*Source { return b.ServerSources(ctx, login)[i : i+1] })
		wg.Go(func() {
			defer background.Guard(asProblem(report))
			for retry := (background.Backoff{Max: maxReconnect}); background.Sleep(ctx, retry.Delay); {
				var opened time.Time
				err := mailbox.IMAP{Account: login, Server: server}.Watch(ctx, func() {
					opened = cmp.Or(opened, time.Now())
					arrived()
				})
				if errors.Is(err, account.ErrLogin) {
					report(Report{Problems: []error{fmt.Errorf("%w; %w", err, ErrStopped)}})
					return
				}
				if retry.Failed(time.Since(cmp.Or(opened, time.Now()))) && ctx.Err() == nil {
					report(Report{Problems: []error{fmt.Errorf("%w; reconnecting", err)}})
				}
			}
		})
	}
	background.Poll(ctx, filePoll, b.mailPaths, taker(b.UsualSources))
}

// keepTaking reads sources whenever mail arrives, and again later if it could not be saved.
func (b *Inbox) keepTaking(
	ctx context.Context, arrived <-chan struct{}, sources func() []*Source, report func(Report),
) {
	defer background.Guard(asProblem(report))
	retry := background.Backoff{Max: maxReconnect}
	var again <-chan time.Time
	for {
		select {
		case <-arrived:
		case <-again:
		case <-ctx.Done():
			return
		}
		r := b.Take(sources(), nil)
		again = nil
		if !fault.Retryable(r.Err()) {
			retry.Delay = 0
		} else {
			if !retry.Failed(0) {
				r.Problems = nil // told already
			}
			again = time.After(retry.Delay)
		}
		if ctx.Err() == nil && (len(r.Problems) > 0 || r.Changed) {
			report(r)
		}
	}
}

func asProblem(report func(Report)) func(background.Report) {
	return func(r background.Report) { report(Report{Problems: []error{r.Err}}) }
}

// mailPaths returns what changes when mail arrives in a mailfile.
func (b *Inbox) mailPaths() (paths []string) {
	for _, s := range b.UsualSources() {
		paths = append(paths, s.Name, filepath.Join(s.Name, "new"), filepath.Join(s.Name, "cur"))
	}
	return paths
}
