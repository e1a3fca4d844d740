package runner

import (
	"context"
	"errors"
	"sync"
	"time"

	"ldb/internal/base/background"
)

// A Watcher waits for something to happen, until its context ends. An error ends the stay.
type Watcher func(context.Context) error

// A Stay is the one loop of an ldb that keeps running, for a player or for a club:
// its watchers ask for rounds, and so does the clock.
type Stay struct {
	Watchers []Watcher
	// Round does what has fallen due. Only one runs at a time, and asks during it make one more.
	Round func()
	// Every is how often time alone calls for a round, or for Look if that is set. Zero is never.
	Every time.Duration
	Look  func()
	// Report is told of a panic.
	Report func(background.Report)

	once   sync.Once
	rounds background.Chore
}

// Ask has a round done soon, and does not wait.
func (s *Stay) Ask() {
	s.once.Do(func() {
		s.rounds.Work = func() {
			defer background.Guard(s.Report)
			s.Round()
		}
	})
	s.rounds.Ask()
}

// Wait returns once no round is going on or asked for.
func (s *Stay) Wait() { s.rounds.Wait() }

// Run keeps the watchers and the clock going until ctx ends, or a watcher fails.
func (s *Stay) Run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var wg sync.WaitGroup
	errs := make([]error, len(s.Watchers))
	for i, watch := range s.Watchers {
		wg.Go(func() {
			defer background.Guard(s.Report)
			errs[i] = watch(ctx)
			if errs[i] != nil {
				cancel()
			}
		})
	}
	for s.Every > 0 && background.Sleep(ctx, s.Every) {
		if s.Look != nil {
			s.Look()
		} else {
			s.Ask()
		}
	}
	wg.Wait()
	return errors.Join(errs...)
}
