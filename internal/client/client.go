// Package client is the transaction by which a match changes: lock, replay,
// judge, save.
//
// [Client.Update] is that transaction, for anyone. [Client.Act] and [Client.Receive]
// use it for a seat's action and for packets. Nothing is shown before it is saved,
// and the packets that are written wait in the match's outbox for someone else to send.
package client

import (
	"cmp"
	"io"
	"sync"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Client acts on one store. It is safe for concurrent use.
type Client struct {
	MyAddress plain.Address // from -myaddr, which beats every file
	// Vouch returns the relay that has signed a pairing, or says why the owner does not play through it.
	Vouch func(pairing *packet.Packet) (table.Player, error)

	store  *store.Store
	policy *config.Policy
	guard  exchange.Guard
	now    func() time.Time
	random io.Reader

	chains   *dice.Memo
	mu       sync.Mutex
	identity exchange.Identity
}

// New returns the client of a store. guard says when a move keeps back the opponent's roll.
func New(s *store.Store, policy *config.Policy, guard exchange.Guard, now func() time.Time, random io.Reader) *Client {
	return &Client{store: s, policy: policy, guard: guard, now: now, random: random, chains: &dice.Memo{}}
}

// At returns a client of the same store, for which it is always some moment.
func (c *Client) At(moment time.Time) *Client {
	at := New(c.store, c.policy, c.guard, func() time.Time { return moment }, c.random)
	at.MyAddress, at.Vouch, at.chains = c.MyAddress, c.Vouch, c.chains
	return at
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

// Salt returns random bytes that keep two packets apart.
func (c *Client) Salt() (s packet.Salt, err error) {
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
func (c *Client) Clone(dir string) (behind []table.Summary, err error) {
	if _, err := c.Identity(); err != nil {
		return nil, err
	}
	return c.store.Clone(dir)
}

// Address returns the owner's usual address, or says that there is none.
func (c *Client) Address() (plain.Address, error) { return c.required(c.myAddressFor(nil)) }

func (c *Client) required(mine plain.Address) (plain.Address, error) {
	if mine == "" {
		return "", fault.Hint(ErrNoAddress, "set myaddr in "+c.policy.Path+", or give -myaddr")
	}
	return mine, nil
}

// Sign signs a packet that is in no log, as the store's owner.
func (c *Client) Sign(f packet.Fields) (*packet.Packet, error) {
	id, err := c.Identity()
	if err != nil {
		return nil, err
	}
	return (&exchange.Player{Identity: id, Address: c.myAddressFor(nil)}).Sign(f, c.now().UTC())
}
