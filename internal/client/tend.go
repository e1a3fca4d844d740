package client

import (
	"cmp"
	"errors"

	"ldb/internal/config"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// lookEvery is how often a wait is noted, so that a turn which was kept back cannot be claimed as old.
const lookEvery = config.Day

// Tend does what falls due with time, to the current matches in a list: it asks
// again after a timeout, continues permanent series and archives old matches.
func (c *Client) Tend(current []table.Summary) (events []table.Event, err error) {
	var errs []error
	now, period := c.now(), c.policy.Timeout
	c.store.Sweep(now)
	for _, s := range current {
		switch {
		case s.Rematch:
			errs = append(errs, c.Update(s.ID, (*Tx).rematch))
		case !s.Listed(now, c.policy.KeepOld) && s.Looked.IsZero() && s.Visitor.Answers.On(now) == 0:
			errs = append(errs, c.Update(s.ID, (*Tx).archive))
		case period > 0 && s.Unsent == 0 && !s.Expecting.IsZero() && now.Sub(s.Expecting).Abs() >= period:
			errs = append(errs, c.Update(s.ID, func(t *Tx) error {
				asked, err := t.Match.TimeOut(t.owner(), period, t.Now)
				if asked {
					t.Match.Remind(t.Match.Home().Other())
					events = append(events, table.Event{Kind: table.TimedOut, Match: s.ID})
				}
				return err
			}))
		case !s.Looked.IsZero() && now.Sub(s.Looked) >= lookEvery:
			errs = append(errs, c.Update(s.ID, func(t *Tx) error {
				t.Match.Looked = exchange.Look{Time: t.Now}
				return nil
			}))
		}
	}
	return events, errors.Join(errs...)
}

func (t *Tx) archive() error {
	if s := t.Match.Summary(t.Match.Home()); s.Listed(t.client.now(), t.client.policy.KeepOld) {
		return ErrUnchanged // it has changed meanwhile
	}
	return cmp.Or(t.client.store.Archive(t.Match.ID), ErrUnchanged)
}

// rematch writes the next invitation of a permanent series. The new id follows
// from the old, so doing this twice does no harm.
func (t *Tx) rematch() error {
	old, home, away := t.Match, t.home(), t.away()
	old.Rematch = false
	if old.Stopped || old.Deleted || len(t.client.store.Silenced(away.Address)) > 0 {
		return nil
	}
	inviter := ownersSeat(home.Address, home.Display)
	invitee := table.Seat{Player: away.Player, Signer: away.Signer, Strength: away.Strength}
	if away.AskedByMail() { // each match needs its own yes, which may come from an ldb this time
		invitee.Signer, invitee.Key = table.Remote, packet.Key{}
	}
	if person := t.people.ByKey(invitee.Key); person != nil {
		invitee.Address = person.Address
		inviter.Address = cmp.Or(t.client.MyAddress, person.MyAddress, home.Address)
	}
	return t.create(old.ID.Next(), func(next *Tx) error {
		next.Match.Seats, next.Match.Previous = [2]table.Seat{inviter, invitee}, old.Last()
		return next.invite(old.Terms().Renewed(), "", true)
	})
}
