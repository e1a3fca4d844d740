package client

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Snapshot is a match as the store held it at one moment, with the keys of the seats held here.
type Snapshot struct {
	Match *table.Match
	Keys  table.Keyring
	Now   time.Time

	client *Client
	people *store.People
}

// begin returns a snapshot that still lacks its match.
func (c *Client) begin() (*Snapshot, error) {
	id, err := c.Identity()
	if err != nil {
		return nil, err
	}
	people, err := c.store.People()
	if err != nil {
		return nil, err
	}
	keys := table.Keyring{Owner: id, Chains: c.chains, Guard: c.guard, Machine: c.store.Machine()}
	return &Snapshot{Keys: keys, Now: c.now().UTC().Truncate(time.Second), client: c, people: people}, nil
}

// Inspect reads a match, without the lock.
func (c *Client) Inspect(id packet.ID) (*Snapshot, error) {
	m, err := c.store.Load(id)
	if err != nil {
		return nil, err
	}
	s, err := c.begin()
	if err != nil {
		return nil, err
	}
	s.Match = m
	return s, nil
}

// View is [table.Match.View], with what the settings and the people file add to it.
func (s *Snapshot) View(seat match.Seat) *table.View {
	v, policy := s.Match.View(seat, s.Keys, s.Now), s.client.policy
	if person := s.people.ByKey(v.Opponent.Key); person != nil {
		v.Opponent.Address = person.Address
		v.Opponent.Name = cmp.Or(person.Name, v.Opponent.Name)
	}
	v.Viewpoint.Names[seat.Other()] = v.Opponent.Called()
	v.Colors = s.Match.Seats[seat].Display.ColorsOr(policy.Colors)
	v.Viewpoint.Marks = [2]byte([]byte(v.Colors))
	v.Viewpoint.Direction = s.Match.Seats[seat].Display.DirectionOr(policy.Direction)
	if v.Proposal != nil && !s.Match.IsPaired() {
		v.Caution, v.Withdrawals = s.caution(v.Proposal), s.withdrawals(v.Proposal)
	}
	return v
}

// Open returns the owner's present view of a match.
func (c *Client) Open(id packet.ID) (*table.View, error) {
	v, err := c.Look(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && v.Deleted {
		return nil, fault.Hint(fmt.Errorf("there is no match %s", id.Short()), "ldb -list shows your matches")
	}
	return v, err
}

// Look is [Client.Open] for a match that may have been deleted.
func (c *Client) Look(id packet.ID) (*table.View, error) {
	s, err := c.Inspect(id)
	if err != nil {
		return nil, err
	}
	return s.View(s.Match.Home()), nil
}

// Turn returns the view of the seat that must act next, for an automatic action,
// or nil if this store holds no such seat. Dice that cost no double are rolled.
func (c *Client) Turn(id packet.ID) (*table.View, error) {
	s, err := c.Inspect(id)
	if err != nil || !s.Match.HeldTurn() {
		return nil, err
	}
	s.Match.RollIfFree()
	return s.View(s.Match.Writer()), nil
}

// me returns the owner's key.
func (s *Snapshot) me() packet.Key { return s.Keys.Owner.Key() }

// home and away return the owner's seat and the other.
func (s *Snapshot) home() *table.Seat { return &s.Match.Seats[s.Match.Home()] }
func (s *Snapshot) away() *table.Seat { return &s.Match.Seats[s.Match.Home().Other()] }

// owner returns who signs for the owner's seat.
func (s *Snapshot) owner() *exchange.Player { return s.Keys.For(s.Match, s.Match.Home()) }

// Record returns what [Client.Look] shows of the match itself.
func (c *Client) Record(id packet.ID) (*table.Record, error) {
	v, err := c.Look(id)
	if err != nil {
		return nil, err
	}
	return v.Record(), nil
}
