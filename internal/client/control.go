package client

import (
	"errors"
	"fmt"

	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

func allowedControl(m *store.Match, verb Verb) error {
	mail := verb == Resend || verb == GetResend
	switch {
	case mail && m.Holders.AllHere():
		return errors.New("the computer gets no mail")
	case mail && m.State() == store.Invited:
		return errors.New("nothing is mailed until you answer the invitation")
	case verb == Resend && m.MyTurn():
		return errors.New("it is your turn, so your last mail arrived")
	case verb == GetResend && m.Ended() && !m.Gap():
		return errors.New("the match is over")
	case verb == Stop && !m.Summary().Terms.Permanent:
		return errors.New("this is not a permanent game")
	}
	return nil
}

func (t *tx) control(m *store.Match, a Action) error {
	switch a.Verb {
	case Resend:
		last := m.LastSent(t.me.Key())
		if last == nil {
			return errors.New("cannot resend: you have sent nothing in this match")
		}
		m.Queue(false, last...)
		m.Trouble, m.Timeouts, m.Nudged = "", 0, t.now
	case GetResend:
		m.Trouble, m.Timeouts = "", 0
		return m.Ask(t.player(m), false, t.now)
	case Invert:
		m.Inverted = !m.Inverted
	case Stop:
		m.Stopped = true
	case Delete:
		if !m.Ended() {
			if err := t.abandon(m, a.Comment, false); err != nil {
				return err
			}
		}
		m.Delete(t.me.Key())
		m.Stopped, m.Trouble = true, ""
	}
	return nil
}

func (t *tx) abandon(m *store.Match, comment string, automatic bool) error {
	if err := m.Abandon(t.player(m), tidy(comment), t.now); err != nil {
		return err
	}
	m.Changed, m.Outbox[0].Automatic = t.now, automatic
	if m.Order != nil && m.Len() == 0 {
		m.Outbox = nil // the other player never heard of it
	}
	return nil
}

// Tend does what falls due with time: it resends after a timeout, continues
// permanent series and archives old matches. It returns a line for each mail.
func (c *Client) Tend() (news []string, err error) {
	list, _ := c.Store.Current() // damaged files are reported by List
	var errs []error
	for _, s := range list {
		period := c.Config.Timeout
		switch {
		case s.Rematch:
			errs = append(errs, c.update(s.ID, (*tx).rematch))
		case !c.listed(&s):
			errs = append(errs, c.archive(s.ID))
		case period > 0 && s.Unsent == 0 && !s.Expecting.IsZero() && c.Now().Sub(s.Expecting) >= period:
			errs = append(errs, c.update(s.ID, func(t *tx, m *store.Match) error {
				asked, err := m.TimeOut(t.player(m), period, t.now)
				if asked {
					news = append(news, fmt.Sprintf("%s: no answer for a while; sending your last mail again", title(&s)))
				}
				return err
			}))
		}
	}
	return news, errors.Join(errs...)
}

func (c *Client) archive(id packet.ID) error {
	return c.Store.Lock(func() error {
		m, err := c.Store.Load(id)
		if err != nil || c.listed(new(m.Summary())) {
			return err
		}
		return c.Store.Archive(id)
	})
}

// MarkSeen notes that the player has been shown what v shows.
func (c *Client) MarkSeen(v *View) error {
	if !v.Unseen && v.Notice == "" {
		return nil
	}
	return c.update(v.ID, func(_ *tx, m *store.Match) error {
		m.Seen, m.Notice = max(m.Seen, v.Packets), ""
		return nil
	})
}

func title(s *store.Summary) string { return fmt.Sprintf("%s (%s)", s.Opponent.Called(), s.ID.Short()) }
