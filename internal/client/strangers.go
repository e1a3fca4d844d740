package client

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// How many invitations from unknown keys may wait at once: in all, and from one key or address.
const (
	MaxStrangers   = 200
	MaxPerStranger = 5
)

// ErrCrowded reports an invitation for which there is no room yet.
var ErrCrowded = errors.New("too many invitations are waiting")

// A lobby counts the strangers' invitations that wait, once for a whole batch.
type lobby struct {
	counted bool
	waiting []store.Opponent
}

// admit makes room for a stranger's invitation, if there is any.
func (l *lobby) admit(t *tx, p *packet.Packet) error {
	if !l.counted {
		for _, s := range t.strangers() {
			l.waiting = append(l.waiting, t.proposer(s))
		}
		l.counted = true
	}
	same := 0
	for _, o := range l.waiting {
		if o.Key == p.Key || o.Address.Is(p.From) {
			same++
		}
	}
	switch {
	case same >= MaxPerStranger:
		return fault.Hint(fmt.Errorf("%w: %d from %s", ErrCrowded, same, p.From), "answer them, or run ldb -decline "+plain.Quote(string(p.From)))
	case len(l.waiting) >= MaxStrangers:
		return fault.Hint(fmt.Errorf("%w: %d from strangers", ErrCrowded, MaxStrangers), "answer some, or run ldb -decline strangers")
	}
	l.waiting = append(l.waiting, store.Opponent{Address: p.From, Key: p.Key})
	return nil
}

// strangers returns the invitations and remote starts that wait, but for known people's invitations.
func (t *tx) strangers() []store.Summary {
	list, _ := t.store.Current() // a damaged match waits for nothing
	return slices.DeleteFunc(list, func(s store.Summary) bool {
		return s.State != store.Invited || s.Club != store.Dealer{} || t.people.ByKey(t.proposer(s).Key) != nil
	})
}

// proposer returns who has asked for a match: in a remote start, that is not the opponent.
func (t *tx) proposer(s store.Summary) store.Opponent {
	if s.Packets == 0 {
		if m, err := t.store.Load(s.ID); err == nil && m.Origin != nil {
			return store.Opponent{Address: m.Origin.From, Key: m.Origin.Key}
		}
	}
	return s.Opponent
}

// Strangers returns the matches that unknown keys have proposed, and that wait for an answer.
func (c *Client) Strangers() ([]store.Summary, error) {
	t, err := c.begin()
	if err != nil {
		return nil, err
	}
	return t.strangers(), nil
}

// DeclineAll declines the invitations among some matches, and returns how many. A
// stranger gets no mail, since the address may be someone else's.
func (c *Client) DeclineAll(list []store.Summary) (declined int, err error) {
	for _, s := range list {
		if s.State != store.Invited {
			continue
		}
		err = errors.Join(err, c.update(s.ID, func(t *tx, m *store.Match) error {
			if m.State() != store.Invited {
				return nil
			}
			declined++
			if err := t.abandon(m, m.Seat, Action{}); err != nil {
				return err
			}
			if t.people.ByKey(m.Opponent.Key) == nil && m.Club == (store.Dealer{}) {
				m.Outbox = nil
				m.Delete(t.me.Key())
			}
			return nil
		}))
	}
	return declined, err
}
