// Package inbox takes in mail: it reads sources, hands a [Desk] the packets in them
// as one batch and then the ordinary replies, and only then moves their places on.
package inbox

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/guest"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Desk deals with what an inbox finds.
type Desk interface {
	// Survey sees all the mail of a reading first, so that a store that has gone back can find that out.
	Survey([]Arrival) ([]table.Event, error)
	// Receive takes all the packets of one reading.
	Receive(batch []*packet.Packet) []client.Receipt
	// Marked reports whether some text makes its mail one to answer.
	Marked(text []byte) bool
	// Answer takes such a mail.
	Answer(Arrival) (guest.Receipt, error)
	// Bounced takes a report on our own mail.
	Bounced(Bounce) ([]table.Event, error)
}

// An Arrival is one mail.
type Arrival struct {
	Packets []*packet.Packet
	Quotes  bool   // it holds or quotes packets, perhaps damaged ones
	Raw     []byte // nil unless it is marked
	Stamp   packet.Stamp
	Junk    bool // it lies in a folder for spam
}

// Marked returns the mails that are.
func Marked(arrivals []Arrival) (mails [][]byte) {
	for _, a := range arrivals {
		if a.Raw != nil {
			mails = append(mails, a.Raw)
		}
	}
	return mails
}

// An Inbox is where one store's mail comes in.
type Inbox struct {
	desk   Desk
	client *client.Client
	store  *store.Store
	config *config.Config
	now    func() time.Time

	emptied sync.Map // of the sources' keys: those whose latest reading took in all that was there
}

// New returns the inbox of a store.
func New(desk Desk, c *client.Client, s *store.Store, cfg *config.Config, now func() time.Time) *Inbox {
	return &Inbox{desk: desk, client: c, store: s, config: cfg, now: now}
}

// A Report is the result of taking in mail.
type Report struct {
	Events   []table.Event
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
