package client

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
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
	waiting []table.Player
}

// admit makes room for a stranger's invitation, if there is any.
func (l *lobby) admit(t *Snapshot, p *packet.Packet) error {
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
		return fault.Hint(fmt.Errorf("%w: %d from %s", ErrCrowded, same, p.From),
			"answer them, or run ldb -decline "+plain.Quote(string(p.From)))
	case len(l.waiting) >= MaxStrangers:
		return fault.Hint(fmt.Errorf("%w: %d from strangers", ErrCrowded, MaxStrangers),
			"answer some, or run ldb -decline strangers")
	}
	l.waiting = append(l.waiting, table.Player{Address: p.From, Key: p.Key})
	return nil
}

// strangers returns the invitations and remote starts that wait, but for known people's invitations.
func (t *Snapshot) strangers() []table.Summary {
	list, _ := t.client.store.Current() // a damaged match waits for nothing
	return slices.DeleteFunc(list, func(s table.Summary) bool {
		return s.State != table.Invited || s.Relayed() || t.people.ByKey(t.proposer(s).Key) != nil
	})
}

// proposer returns who has asked for a match: in a remote start, that is not the opponent.
func (t *Snapshot) proposer(s table.Summary) table.Player {
	if s.Packets == 0 {
		if m, err := t.client.store.Load(s.ID); err == nil && m.Origin != nil {
			return table.Player{Address: m.Origin.From, Key: m.Origin.Key}
		}
	}
	return s.Opponent
}

// Strangers returns the matches that unknown keys have proposed, and that wait for an answer.
func (c *Client) Strangers() ([]table.Summary, error) {
	t, err := c.begin()
	if err != nil {
		return nil, err
	}
	return t.strangers(), nil
}

// DeclineAll declines the invitations among some matches, and returns how many. A
// stranger gets no mail, since the address may be someone else's.
func (c *Client) DeclineAll(list []table.Summary) (declined int, err error) {
	for _, s := range list {
		if s.State != table.Invited {
			continue
		}
		err = errors.Join(err, c.Update(s.ID, func(t *Tx) error {
			m := t.Match
			if m.StateOf(m.Home()) != table.Invited {
				return ErrUnchanged
			}
			declined++
			err := t.Abandon(m.Home(), table.Action{})
			if t.people.ByKey(t.away().Key) == nil && !m.IsPaired() {
				m.Outbox, m.Discarded = nil, true
			}
			return err
		}))
	}
	return declined, err
}
