package club

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/club/book"
	"ldb/internal/mail/email"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
)

// Round reads the mailbox, answers it, runs the clocks and sends. Time passes
// only if all of the mailbox could be read.
func (c *Club) Round(ctx context.Context, sources []*inbox.Source) (inbox.Report, runner.Round) {
	if err := c.Ready(); err != nil {
		return inbox.Report{}, runner.Round{Err: err}
	}
	began := c.Now()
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
	ran := false
	round.Err = c.with(false, func(w *work) (err error) {
		ran = true
		round.Sent, err = w.endRound(ctx, look)
		round.News, c.notes = c.notes.log, notes{}
		return err
	})
	if c.Publish != nil && ran {
		if err := c.Publish(); err != nil {
			round.News = append(round.News, fmt.Sprintf("The club's pages are not up to date: %v.", err))
		}
	}
	return round
}

// endRound runs the clocks up to a look at the mailbox, if there has been one, and sends.
func (w *work) endRound(ctx context.Context, look time.Time) ([]*email.Message, error) {
	if w.notes.waiting > 0 {
		w.tell("Mail without a reference waits for room among the day's: %d so far.", w.notes.waiting)
	}
	damage := w.checkFiles()
	if fault.Retryable(damage) {
		return nil, damage
	}
	if !look.IsZero() && look.Sub(w.Looked) >= w.LookEvery() {
		if err := w.Commit(book.Looked{Began: look}); err != nil {
			return nil, err
		}
	}
	err := w.Settle()
	if fault.Retryable(err) {
		return nil, err
	}
	sent, sendErr := w.send(ctx)
	return sent, errors.Join(damage, err, w.unsettled(), sendErr, w.journal.noteEnd())
}
