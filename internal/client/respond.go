package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// A Response is all that one reply of a guest does, which is saved as one change.
type Response struct {
	Visit  store.Visit // as it is to be
	Action Action      // for the guest's seat; without a verb, none
	Words  string      // for the host
	Notice string      // likewise, from ldb
}

// MatchOf returns the match that a token was made for, if we made it.
func (c *Client) MatchOf(token seal.Token) (id packet.ID, found bool, err error) {
	ids, err := c.store.Starting(token.Match())
	if len(ids) == 0 {
		return id, false, err
	}
	me, err := c.Identity()
	if err != nil {
		return id, false, err
	}
	for _, id := range ids {
		if token.Genuine(me.Dice, id) {
			return id, true, nil
		}
	}
	return id, false, nil
}

// GuestView returns a match as the guest in a seat sees it, or nil if the seat can have none.
func (c *Client) GuestView(id packet.ID, seat match.Seat) (*View, error) {
	m, err := c.store.Load(id)
	if err != nil {
		return nil, err
	}
	m.Face(seat)
	if seat == m.Seat || !m.MayBeGuest() {
		return nil, nil
	}
	t, err := c.begin()
	if err != nil {
		return nil, err
	}
	return t.guestView(m), nil
}

// AnswersToday counts the mails that have only answered a guest today, in all current matches.
func (c *Client) AnswersToday(v *View) (n int) {
	if v.Hosted { // a club has too many to look through, and a limit of its own
		return 0
	}
	current, _ := c.store.Current() // a damaged match answers nobody
	for _, s := range current {
		if s.Opponent.Address.Is(v.Opponent.Address) {
			n += s.Guest.Answers.On(c.now())
		}
	}
	return n
}

// Respond saves a response to what a [Client.GuestView] showed.
func (c *Client) Respond(v *View, r Response) (events []Event, err error) {
	err = c.locked(func(t *tx) error {
		m, err := t.store.Load(v.ID)
		if err != nil {
			return err
		}
		seat := v.Viewpoint.Seat
		m.Face(seat)
		if !m.MayBeGuest() || stampOf(m, seat) != v.stamp || m.Visit.Version != v.Visit.Version {
			return ErrStale
		}
		had, ended := m.Len(), m.Ended()
		m.Visit = r.Visit
		m.Visit.Version++
		m.Notice = cmp.Or(r.Notice, m.Notice)
		events = []Event{{Kind: Replied, Match: m.ID, Text: r.Notice}}
		if r.Action.Verb != "" {
			t.seatGuest(m)
			r.Action.Comment = r.Words
			if err := t.act(m, seat, r.Action); err != nil {
				return err
			}
			m.Visit.Since, m.Trouble, m.Notice = had, "", ""
			if m.Visit.Due.Occasion != store.ForHelp {
				m.Visit.Due = store.Due{} // the next question says it all
			}
		}
		if had < 2 && m.Begun() {
			events = append(events, Event{Kind: Begun, Match: m.ID})
		}
		if m.Len() > had || m.Ended() != ended {
			m.Seen = min(m.Seen, m.Len()-1)
			events = append(events, Event{Kind: Advanced, Match: m.ID, Had: had})
		} else if (r.Notice == "" || !m.Hosted()) && t.passOn(m, r.Words) { // a failed play is not for an opponent's eyes
			events = append(events, Event{Kind: Said, Match: m.ID, Text: r.Words})
		}
		return t.commit(m)
	})
	if err != nil {
		return nil, err
	}
	return events, nil
}

// passOn adds a guest's words to the conversation, and reports whether it could.
func (t *tx) passOn(m *store.Match, words string) bool {
	salt, err := t.salt()
	if words == "" || m.Deleted || err != nil {
		return false
	}
	pl, outbox := t.guest(m, m.Seat.Other()), m.Outbox
	pl.Address = m.Opponent.Address
	err = m.Chat(pl, tidy(words), salt, t.now)
	m.Outbox = outbox // they have arrived already
	return err == nil
}

// silenced returns the matches in which an address has said stop.
func (c *Client) silenced(address plain.Address) []store.Summary {
	all, _ := c.store.All() // a damaged match is reported by lists
	return slices.DeleteFunc(all, func(s store.Summary) bool { return !s.Guest.Silenced || !s.Opponent.Address.Is(address) })
}

func (c *Client) mayWriteTo(o store.Opponent) error {
	if o.Key != (packet.Key{}) || len(c.silenced(o.Address)) == 0 {
		return nil
	}
	return fault.Hint(fmt.Errorf("%s has asked for no more mail from your ldb", o.Address), "they can undo that by replying help to any of its mails")
}

// Silence ends every match of a guest, and all mail to that address. id is the match in which it
// was asked for, by a mail with some Date.
func (c *Client) Silence(id packet.ID, address plain.Address, date string) (events []Event, err error) {
	current, _ := c.store.Current() // a damaged match sends no mail
	ids := []packet.ID{id}
	for _, s := range current {
		if s.ID != id && s.Opponent.Address.Is(address) && !s.Guest.Silenced {
			ids = append(ids, s.ID)
		}
	}
	for _, id := range ids {
		err = errors.Join(err, c.update(id, func(t *tx, m *store.Match) error {
			if !m.MayBeGuest() {
				return nil
			}
			if !m.Ended() {
				t.seatGuest(m)
				if err := t.abandon(m, m.Seat.Other(), Action{}); err != nil {
					return err
				}
				m.Seen = min(m.Seen, m.Len()-1)
				events = append(events, Event{Kind: Advanced, Match: id, Had: m.Len()})
			}
			m.Visit.Version++
			m.Visit.Silenced, m.Visit.Closed, m.Visit.Due = true, true, store.Due{}
			m.Visit.StopDate = date
			m.Outbox, m.Stopped, m.Orders = nil, true, store.Orders{}
			return nil
		}))
	}
	return events, err
}

// Unsilence lets mail go to an address again.
func (c *Client) Unsilence(address plain.Address) (err error) {
	for _, s := range c.silenced(address) {
		err = errors.Join(err, c.update(s.ID, func(_ *tx, m *store.Match) error {
			m.Visit.Version++
			m.Visit.Silenced = false
			return nil
		}))
	}
	return err
}
