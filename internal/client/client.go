// Package client is the only code that changes a match.
//
// Every change takes one path: lock, re-read and replay the match, let exchange
// judge or write a packet, add the automatic replies, save. Only then is
// anything shown. [Client.Flush] sends the queued mail later, outside the lock.
package client

import (
	"cmp"
	"io"
	"sync"
	"time"

	"ldb/internal/config"
	"ldb/internal/mail/mailer"
	"ldb/internal/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// A Client acts for one player. It is safe for concurrent use.
type Client struct {
	Config    *config.Config
	Store     *store.Store
	Sender    mailer.Sender
	Now       func() time.Time
	Random    io.Reader
	MyAddress plain.Address // from -myaddr, which beats every file
	Download  string        // where an invitee can get ldb, if that is known
	// Carried, if set, reports whether a live link takes an opponent's packets, so that mail can wait.
	Carried func(packet.Key) bool

	mu       sync.Mutex
	identity exchange.Identity
	flushing sync.Mutex
}

// Identity returns the player's secrets, creating them on first use.
func (c *Client) Identity() (id exchange.Identity, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.identity.Signing == nil {
		c.identity, err = c.Store.Identity(c.Random)
	}
	return c.identity, err
}

func (c *Client) salt() (s packet.Salt, err error) {
	_, err = io.ReadFull(c.Random, s[:])
	return s, err
}

// A tx is one turn at the store's lock.
type tx struct {
	*Client
	me      *exchange.Player
	machine *exchange.Player // the computer, once needed
	people  *store.People
	now     time.Time
}

func (c *Client) locked(change func(*tx) error) error {
	id, err := c.Identity()
	if err != nil {
		return err
	}
	return c.Store.Lock(func() error {
		people, err := c.Store.People()
		if err != nil {
			return err
		}
		return change(&tx{Client: c, me: &exchange.Player{Identity: id}, people: people, now: c.Now().UTC().Truncate(time.Second)})
	})
}

// update changes one match and saves it.
func (c *Client) update(id packet.ID, change func(*tx, *store.Match) error) error {
	return c.locked(func(t *tx) error {
		m, err := t.Store.Load(id)
		if err != nil {
			return err
		}
		if err := change(t, m); err != nil {
			return err
		}
		return t.Store.Save(m)
	})
}

// player returns us as we sign in one match.
func (t *tx) player(m *store.Match) *exchange.Player {
	t.me.Address = m.MyAddress
	return t.me
}

// myAddressFor returns the address at which an opponent should reach us.
func (c *Client) myAddressFor(person *store.Person) plain.Address {
	if person == nil || isStandIn(person.MyAddress) && c.Config.MyAddress != "" {
		return cmp.Or(c.MyAddress, c.Config.MyAddress)
	}
	return cmp.Or(c.MyAddress, person.MyAddress, c.Config.MyAddress)
}
