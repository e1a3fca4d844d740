package client

import (
	"cmp"
	"errors"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Tx is a snapshot that was taken under the store's lock. Whatever is done to its match is saved as one change.
type Tx struct{ Snapshot }

// ErrUnchanged ends a change that finds nothing to do. Nothing is saved, and it is no error.
var ErrUnchanged = errors.New("there is nothing to change")

// Update changes one match: all of the change is saved, or none.
func (c *Client) Update(id packet.ID, change func(*Tx) error) error {
	return c.locked(func(t *Tx) error { return t.Also(id, change) })
}

// Create is [Client.Update] for a match that is empty so far. It does nothing if there is one with that id.
func (c *Client) Create(id packet.ID, fill func(*Tx) error) error {
	return c.locked(func(t *Tx) error { return t.create(id, fill) })
}

// Also changes another match under the same lock. That one is saved first, and by itself.
func (t *Tx) Also(id packet.ID, change func(*Tx) error) error {
	m, err := t.client.store.Load(id)
	if err != nil {
		return err
	}
	return t.with(m).run(change)
}

func (t *Tx) create(id packet.ID, fill func(*Tx) error) error {
	if _, err := t.client.store.Load(id); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return t.blank(id).run(fill)
}

// locked runs work with a transaction that has no match yet.
func (c *Client) locked(work func(*Tx) error) error {
	// Making an identity takes the lock, so that comes first.
	if _, err := c.Identity(); err != nil {
		return err
	}
	return c.store.Lock(func() error {
		s, err := c.begin()
		if err != nil {
			return err
		}
		return work(&Tx{*s})
	})
}

func (t *Tx) with(m *table.Match) *Tx {
	other := *t
	other.Match = m
	return &other
}

func (t *Tx) blank(id packet.ID) *Tx {
	return t.with(&table.Match{Record: exchange.Record{ID: id}, Notes: table.Notes{Changed: t.Now}})
}

// run makes a change, adds what needs no decision, and saves.
func (t *Tx) run(change func(*Tx) error) error {
	if err := change(t); errors.Is(err, ErrUnchanged) {
		return nil
	} else if err != nil {
		return err
	}
	t.settle()
	return t.client.store.Save(t.Match)
}

// settle adds what needs no decision, or has been decided for good.
func (t *Tx) settle() {
	m, policy := t.Match, t.client.policy
	if err := cmp.Or(t.payOwed(), t.followLine()); err != nil {
		t.home().Notice = render.Sentence(err.Error()) // what came before must still be saved
	}
	m.Shared = m.Shared || policy.CopySelf && m.BetweenLDBs()
	m.Settle(t.me())
	if policy.AutoRoll {
		m.RollIfFree()
	}
}

// payOwed writes the packets that the protocol demands of the seats held here.
func (t *Tx) payOwed() error {
	for m := t.Match; m.HeldTurn(); {
		kind, owed := t.Keys.For(m, m.Writer()).Owed(&m.Log)
		if !owed {
			break
		}
		if err := t.Write(packet.Fields{Kind: kind}, true); err != nil {
			return err
		}
	}
	return nil
}

// Write adds the next packet to the log, for the seat whose turn it is. automatic is whether no person asked for it.
func (t *Tx) Write(f packet.Fields, automatic bool) error {
	m := t.Match
	writer := &m.Seats[m.Writer()]
	f.Comment = tidy(f.Comment)
	// A seat's own packets are no news to it, unless one was decided for it or ends a game.
	seen := writer.Seen == m.Len() && (!automatic || !f.Kind.IsEvent())
	ended := m.Match.GamesEnded()
	if cause := m.Cause(); cause != nil && (automatic && m.BetweenLDBs() || m.Dealt()) {
		f.Time = cause.Time // so that each of the owner's machines, or a store that is rebuilt, writes the same bytes
	}
	if err := m.Say(t.Keys.For(m, m.Writer()), f, automatic, t.Now); err != nil {
		return err
	}
	m.Moved(t.Now)
	if seen && ended == m.Match.GamesEnded() {
		writer.Seen = m.Len()
	}
	return nil
}

func tidy(comment string) string {
	return plain.Clip(strings.TrimSpace(plain.Lines(comment)), packet.MaxComment)
}
