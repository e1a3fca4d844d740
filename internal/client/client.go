// Package client is the transaction by which a match changes: lock, replay,
// judge, save.
//
// A change begins from a [View], which is refused if it has gone stale, or from
// packets received. Nothing is shown before it is saved. The packets that it
// writes wait in the match's outbox, for someone else to send.
package client

import (
	"cmp"
	"io"
	"sync"
	"time"

	"ldb/internal/config"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/plain"
)

// A Client acts on one store. It is safe for concurrent use.
type Client struct {
	MyAddress plain.Address // from -myaddr, which beats every file

	store  *store.Store
	policy *config.Policy
	now    func() time.Time
	random io.Reader

	chains   dice.Memo
	mu       sync.Mutex
	identity exchange.Identity
}

// New returns the client of a store.
func New(s *store.Store, policy *config.Policy, now func() time.Time, random io.Reader) *Client {
	return &Client{store: s, policy: policy, now: now, random: random}
}

// Identity returns the owner's secrets, creating them on first use.
func (c *Client) Identity() (id exchange.Identity, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.identity.Signing == nil {
		c.identity, err = c.store.Identity(c.random)
	}
	return c.identity, err
}

func (c *Client) salt() (s packet.Salt, err error) {
	_, err = io.ReadFull(c.random, s[:])
	return s, err
}

// myAddressFor returns the address at which an opponent should reach us.
func (c *Client) myAddressFor(person *store.Person) plain.Address {
	if person == nil || store.IsStandIn(person.MyAddress) && c.policy.MyAddress != "" {
		return cmp.Or(c.MyAddress, c.policy.MyAddress)
	}
	return cmp.Or(c.MyAddress, person.MyAddress, c.policy.MyAddress)
}

// Clone is [store.Store.Clone], for an owner who has an identity by then.
func (c *Client) Clone(dir string) (behind []store.Summary, err error) {
	if _, err := c.Identity(); err != nil {
		return nil, err
	}
	return c.store.Clone(dir)
}
