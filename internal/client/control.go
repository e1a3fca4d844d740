package client

import (
	"errors"
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

func allowedControl(m *store.Match, verb Verb) error {
	mail := verb == Resend || verb == GetResend || verb == Say
	switch {
	case mail && m.Visit.Silenced:
		return errors.New("your guest has asked for no more mail")
	case mail && !m.Holders.Theirs.ByMail():
		return fmt.Errorf("the %s gets no mail", m.Holders.Theirs)
	case mail && m.State() == store.Invited:
		return errors.New("nothing is mailed until you answer the invitation")
	case verb == Resend && m.MyTurn() && m.Trouble == "":
		return errors.New("it is your turn, so your last mail arrived")
	case verb == GetResend && m.Ended() && !m.Gap() && !m.MayDiffer():
		return errors.New("the match is over")
	case verb == Give && m.Ended():
		return errors.New("the match is over")
	case verb == Stop && !m.Summary().Terms.Permanent:
		return errors.New("this is not a permanent game")
	}
	return nil
}

func (t *tx) control(m *store.Match, a Action) error {
	if m.Holders.Theirs == store.Guest && (a.Verb == Resend || a.Verb == GetResend) {
		m.Visit.Owe(store.ForReminder, "")
		m.Trouble, m.Timeouts = "", 0
		return nil
	}
	switch a.Verb {
	case Pose:
		m.Pose()
	case Resend:
		last := m.LastSent(t.me.Key())
		if last == nil {
			return errors.New("cannot resend: you have sent nothing in this match")
		}
		m.Queue(false, append(last, m.ChatsSince(t.me.Key(), m.Head())...)...)
		m.Trouble, m.Timeouts, m.Nudged = "", 0, t.now
	case GetResend:
		m.Trouble, m.Timeouts = "", 0
		return m.Ask(t.player(m), false, t.now)
	case Give:
		return wrap("give that order", give(m, a))
	case Cancel:
		return wrap("cancel", cancel(m, a.Order))
	case Say:
		return wrap("say that", t.chat(m, a.Comment))
	case Invert:
		m.Inverted = !m.Inverted
	case Stop:
		m.Stopped = true
	case Delete:
		if !m.Ended() {
			if err := t.abandon(m, m.Seat, a); err != nil {
				return err
			}
		}
		tendVisit(m)
		if m.Visit.Due == (store.Due{}) || !m.Begun() {
			m.Delete(t.me.Key())
		} else {
			m.Visit.Bury = true
		}
		m.Stopped, m.Trouble = true, ""
	}
	return nil
}

func wrap(attempt string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s: %w", attempt, err)
}

// abandon declines an invitation, or leaves a match, for a seat.
func (t *tx) abandon(m *store.Match, seat match.Seat, a Action) error {
	if err := m.Abandon(t.playerAt(m, seat), tidy(a.Comment), t.now); err != nil {
		return err
	}
	m.Changed, m.Outbox[len(m.Outbox)-1].Automatic = t.now, a.Automatic
	if m.Origin != nil && m.Origin.Kind == packet.RemoteStart && m.Len() == 0 {
		m.Outbox = nil // the other player never heard of it
	}
	return nil
}

// MarkSeen notes that the player has been shown what v shows.
func (c *Client) MarkSeen(v *View) error {
	if !v.Unseen && !v.Unread && v.Notice == "" {
		return nil
	}
	return c.update(v.ID, func(_ *tx, m *store.Match) error {
		m.Seen, m.Read, m.Notice = max(m.Seen, v.Packets), max(m.Read, v.Chats), ""
		return nil
	})
}
