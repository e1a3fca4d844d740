package client

import (
	"cmp"
	"errors"

	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// Tend does what falls due with time, to the current matches in a list: it asks
// again after a timeout, continues permanent series and archives old matches.
func (c *Client) Tend(current []store.Summary) (events []Event, err error) {
	var errs []error
	c.store.Sweep(c.now())
	period := c.policy.Timeout
	for _, s := range current {
		switch {
		case s.Rematch:
			errs = append(errs, c.update(s.ID, (*tx).rematch))
		case !s.Listed(c.now(), c.policy.KeepOld) && s.Guest.Answers.On(c.now()) == 0: // today's answers still count
			errs = append(errs, c.archive(s.ID))
		case period > 0 && s.Unsent == 0 && !s.Expecting.IsZero() && c.now().Sub(s.Expecting).Abs() >= period:
			errs = append(errs, c.update(s.ID, func(t *tx, m *store.Match) error {
				asked, err := m.TimeOut(t.player(m), period, t.now)
				if asked && m.Holders.Theirs == store.Guest {
					m.Outbox = nil
					m.Visit.Owe(store.ForReminder, "")
				}
				if asked {
					events = append(events, Event{Kind: TimedOut, Match: m.ID})
				}
				return err
			}))
		}
	}
	return events, errors.Join(errs...)
}

func (c *Client) archive(id packet.ID) error {
	return c.store.Lock(func() error {
		m, err := c.store.Load(id)
		if err != nil {
			return err
		}
		if s := m.Summary(); s.Listed(c.now(), c.policy.KeepOld) {
			return nil // it has changed meanwhile
		}
		return c.store.Archive(id)
	})
}

// rematch sends the next invitation of a permanent series. The new id follows
// from the old, so doing this twice does no harm.
func (t *tx) rematch(old *store.Match) error {
	old.Rematch = false
	if _, err := t.store.Load(old.ID.Next()); !errors.Is(err, store.ErrNotFound) || old.Stopped || old.Deleted {
		return nil
	}
	m := &store.Match{Heading: store.Heading{Opponent: old.Opponent, Holders: old.Holders}}
	m.ID, m.Inverted, m.Level = old.ID.Next(), old.Inverted, old.Level
	m.MyAddress, m.Previous = old.MyAddress, old.Last()
	if old.Holders.Theirs == store.Guest { // each match needs its own yes, which may come from an ldb this time
		m.Holders.Theirs, m.Opponent.Key = store.Remote, packet.Key{}
	}
	if person := t.people.ByKey(m.Opponent.Key); person != nil {
		m.Opponent.Address, m.MyAddress = person.Address, cmp.Or(t.MyAddress, person.MyAddress, old.MyAddress)
	}
	ch := Challenge{Terms: old.Terms(), Colors: old.Colors, Direction: old.Direction, Insisted: old.Insisted}
	if err := t.invite(m, ch, true); err != nil {
		return err
	}
	return t.commit(m)
}
