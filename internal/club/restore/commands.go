package restore

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/command"
	"ldb/internal/mail/reply"
	"ldb/internal/runner/inbox"
)

// lostCommands returns the copies in some mail of commands that the club does not remember, in their order.
func (r Restorer) lostCommands(arrivals []inbox.Arrival) (copies []*command.Copy) {
	found := map[string]bool{}
	for _, a := range arrivals {
		if !bytes.Contains(a.Raw, []byte(command.CopySubject)) {
			continue
		}
		parsed := reply.Parse(a.Raw)
		if c := command.ReadCopy(r.Identity, parsed.Context()); c != nil && !r.Commands[c.ID()] && !found[c.ID()] {
			copies, found[c.ID()] = append(copies, c), true
		}
	}
	slices.SortFunc(copies, func(a, b *command.Copy) int { return cmp.Or(a.Time.Compare(b.Time), a.Entry-b.Entry) })
	return copies
}

// refound dates a club that has been founded anew back to its first founding, so that the mail since then counts.
func (r Restorer) refound(copies []*command.Copy) error {
	if len(copies) == 0 || !copies[0].Founded.Before(r.Founded) {
		return nil
	}
	return r.At(copies[0].Founded).Commit(book.Founded{})
}

// obeyDue carries out the lost commands before which nothing is missing any more.
func (r *rebuilding) obeyDue() error {
	for len(r.found.copies) > 0 {
		c := r.found.copies[0]
		heard := c.After.Digest == "" || r.HasHandled(c.After.Who, c.After.Digest, c.After.Written)
		if !heard || r.Packets < c.Packets {
			return nil
		}
		if refusal, err := r.obeyNext(); refusal != nil || err != nil {
			return err // it may fit after more mail
		}
	}
	return nil
}

// obeyNext carries out the first of the lost commands, or says why it does not fit.
func (r *rebuilding) obeyNext() (refusal, err error) {
	c := r.found.copies[0]
	refusal = r.At(latest(r.moment, c.Time)).Obey(c)
	if fault.Retryable(refusal) {
		return nil, refusal
	} else if refusal != nil {
		return refusal, nil
	}
	r.found.copies = r.found.copies[1:]
	r.reach(c.Time)
	return nil, r.follow()
}

// adoptEarlier takes the club's word for something that came before the first of the lost commands, as a loss on time.
func (r *rebuilding) adoptEarlier() error {
	if len(r.found.copies) == 0 {
		return nil
	}
	return r.adoptBefore(r.found.copies[0].Time)
}

// forceNext carries out the first of the lost commands, though what came before it has not been found.
func (r *rebuilding) forceNext() (err error) {
	if len(r.found.copies) > 0 {
		r.refusal, err = r.obeyNext()
	}
	return err
}

// dropNext gives that command up, and tells the organiser. While a match is missing, its mail may still be found.
func (r *rebuilding) dropNext() error {
	if len(r.found.copies) == 0 {
		return nil
	}
	c := r.found.copies[0]
	r.found.copies = r.found.copies[1:]
	if len(r.Restore.Missing) > 0 {
		return nil
	}
	r.news = append(r.news, fmt.Sprintf("Your command %q of %s could not be carried out again: %v.",
		plain.Clip(c.Text, 80), c.Time.Format(book.DateAndTime), r.refusal))
	return r.past.Commit(book.Commanded{ID: c.ID(), Again: true})
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }
