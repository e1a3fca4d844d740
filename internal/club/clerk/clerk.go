// Package clerk works out the facts that follow from a club's book and settings: who is paired, when an event
// starts, who may join, who gets an answer, and what a token proves.
package clerk

import (
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// Settings are what the organiser has chosen for a club.
type Settings struct {
	Name        string
	Address     plain.Address
	Organiser   plain.Address
	InvitedOnly bool
	Grace, Pool time.Duration
	SendLimit   int // mails a day
	Bulletin    time.Duration
	SiteURL     string // of its pages, if they are published
}

// A Clerk works out the facts that follow from the state, under some settings. It changes nothing.
type Clerk struct {
	*book.State
	Settings Settings
	Identity exchange.Identity // of the club, from which ids, lots and tokens follow
	Now      func() time.Time
	Filed    func(packet.ID) bool // reports whether a match has a file
	// Replaying says that old mail is being taken again, so that all before Now has been read.
	Replaying bool
}

// looksPerGrace bounds how many looks the ledger records. One left out only favours the players.
const looksPerGrace = 200

// LookEvery is how often a look at the mailbox is worth a line of the ledger, by the shortest clock that runs.
func (c Clerk) LookEvery() time.Duration {
	shortest := c.Settings.Grace
	for _, running := range c.RunningClocks() {
		shortest = min(shortest, running.Grace)
	}
	return max(shortest/looksPerGrace, time.Second)
}
