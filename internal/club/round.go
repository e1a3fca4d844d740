package club

import (
	"context"
	"errors"
	"slices"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
)

// Round reads the mailbox, answers it, runs the clocks and sends. Time passes
// only if all of the mailbox could be read.
func (c *Club) Round(ctx context.Context, sources []*inbox.Source) (inbox.Report, runner.Round) {
	if err := c.Ready(); err != nil {
		return inbox.Report{}, runner.Round{Err: err}
	}
	began := c.now()
	report := c.Inbox.Take(sources, nil)
	missed := fault.Retryable(report.Err()) || slices.ContainsFunc(sources, func(s *inbox.Source) bool {
		return s.Missed
	})
	if missed {
		return report, c.Tend(ctx)
	}
	return report, c.finish(ctx, began)
}

// Tend is a round without a look at the mailbox.
func (c *Club) Tend(ctx context.Context) runner.Round { return c.finish(ctx, time.Time{}) }

func (c *Club) finish(ctx context.Context, look time.Time) (round runner.Round) {
	round.Err = c.with(false, func() error {
		defer func() { round.News, c.log, c.waiting = c.log, nil, 0 }()
		if c.waiting > 0 {
			c.tell("Mail without a reference waits for room among the day's: %d so far.", c.waiting)
		}
		damage := c.checkFiles()
		if fault.Retryable(damage) {
			return damage
		}
		if !look.IsZero() && look.Sub(c.Looked) >= c.lookEvery() {
			if err := c.commit(Looked{Began: look}); err != nil {
				return err
			}
		}
		err := c.settle()
		if fault.Retryable(err) {
			return err
		}
		var sendErr error
		round.Sent, sendErr = c.send(ctx)
		return errors.Join(damage, err, c.unsettled(), sendErr, c.noteEnd())
	})
	return round
}
