// Package inbox takes in mail: it reads sources, hands the packets in them to
// the client as one batch and guests' replies to package guest, and only then
// moves their places on.
package inbox

import (
	"errors"
	"fmt"
	"time"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/guest"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/store"
)

// A Desk deals with what an inbox finds.
type Desk interface {
	// Receive takes all the packets of one reading.
	Receive(batch []*packet.Packet) []client.Receipt
	// Marked reports whether some text makes its mail one to answer.
	Marked(text []byte) bool
	// Answer takes such a mail. hasPackets is whether it holds or quotes any.
	Answer(raw []byte, hasPackets bool) (guest.Receipt, error)
}

// A playersDesk answers only guests.
type playersDesk struct{ *client.Client }

func (playersDesk) Marked(text []byte) bool { return seal.HasToken(text) }

func (d playersDesk) Answer(raw []byte, _ bool) (guest.Receipt, error) {
	return guest.Take(d.Client, raw)
}

// An Inbox is where one store's mail comes in.
type Inbox struct {
	Desk Desk

	client *client.Client
	store  *store.Store
	config *config.Config
	now    func() time.Time
}

// New returns the inbox of a store.
func New(c *client.Client, s *store.Store, cfg *config.Config, now func() time.Time) *Inbox {
	return &Inbox{Desk: playersDesk{c}, client: c, store: s, config: cfg, now: now}
}

// A Report is the result of taking in mail.
type Report struct {
	Events   []client.Event
	Problems []error
	Outcomes []exchange.Outcome
	Changed  bool
}

// Err joins the problems. It is [fault.Retryable] if some mail should be offered again.
func (r Report) Err() error { return errors.Join(r.Problems...) }

// NotApplied explains why a packet has not changed its match.
func NotApplied(p *packet.Packet, why error) error {
	return fmt.Errorf("%v of match %s is not applied: %w", p, p.Match.Short(), why)
}

// Wants reports whether some text may be worth taking in.
func (b *Inbox) Wants(text []byte) bool { return packet.Present(text) || seal.HasToken(text) }
