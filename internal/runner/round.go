package runner

import (
	"context"
	"errors"

	"ldb/internal/mail/email"
	"ldb/internal/runner/autoplay"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Round is what one look at the chores did.
type Round struct {
	News []string
	Sent []*email.Message
	Err  error
}

// Tend does what has fallen due, and leaves any mail in the outbox.
func (r *Runner) Tend() Round {
	current, _ := r.Current() // damaged files are reported by List
	events, err := r.Client.Tend(current)
	errs := []error{err}
	for _, s := range current {
		id := s.ID
		if s.Rematch && s.Against != table.Remote {
			id = id.Next() // its invitation has just been written, unless the series has ended
		} else if !autoplay.Overdue(&s, &r.Config.Policy, r.away) {
			continue
		}
		if _, err := r.prompt().Play(r.Client, id); !errors.Is(err, store.ErrNotFound) {
			errs = append(errs, err)
		}
	}
	return Round{News: r.news(events), Err: errors.Join(errs...)}
}

// Ponder takes the computer's turns that a hurried runner has left, until ctx ends.
func (r *Runner) Ponder(ctx context.Context) (played bool, err error) {
	current, _ := r.Current() // damaged files are reported by List
	for _, s := range current {
		if r.Hurried && s.State == table.Waiting && s.Against == table.Computer {
			moved, problem := r.Seats.Until(ctx).Play(r.Client, s.ID)
			played, err = played || moved, errors.Join(err, problem)
		}
	}
	return played, err
}

// Round does what has fallen due, and sends all queued mail.
func (r *Runner) Round(ctx context.Context) Round {
	round := r.Tend()
	sent, err := r.Flush(ctx)
	round.Sent, round.Err = sent, errors.Join(round.Err, err)
	return round
}
