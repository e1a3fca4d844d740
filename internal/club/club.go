// Package club runs a club from one mailbox: members, pairings, events, clocks
// and ratings. docs/club.md is the organiser's manual.
//
// All that the club knows is replayed from its ledger. The matches are in files
// of their own, which the client changes as it does a player's. Whatever must
// happen in both places happens in the file first, and can be done twice, so a
// crash between the two is put right by the next round.
package club

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/club/ledger"
	"ldb/internal/coach"
	"ldb/internal/config"
	"ldb/internal/dealer"
	"ldb/internal/engine/bot"
	"ldb/internal/guest"
	"ldb/internal/mail/mailer"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/runner/autoplay"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
	"ldb/internal/store/record"
	"ldb/internal/table"
	"ldb/internal/words/letter"
)

// A Club is one store's. It is safe for concurrent use.
type Club struct {
	Inbox    *inbox.Inbox
	Sender   mailer.Sender
	TextOnly bool // the sender passes on nothing but a message's text
	// Review, if set, gives the computer's opinion for a guest's last mail of a match.
	Review func(*table.View) letter.Review

	config *config.Config
	store  *store.Store
	client *client.Client
	dealer *dealer.Dealer
	guests *guest.Desk
	seats  autoplay.Deciders
	clock  func() time.Time

	mu sync.Mutex // with the ledger's lock, it guards the rest
	replay
	log     []string
	waiting int                       // mails that have been put off since the last round
	then    atomic.Pointer[time.Time] // while old mail is taken again: when it was written
}

// New returns the club of the store that some settings name.
func New(cfg *config.Config, sender mailer.Sender, on runner.Machine) *Club {
	s := on.Store(cfg)
	c := &Club{
		Sender: sender, TextOnly: mailer.TextOnly(sender), Review: coach.ReviewAnew,
		config: cfg, clock: on.Now, store: s, replay: replay{ledger: ledger.Of(s)},
		seats: autoplay.Deciders{table.Computer: autoplay.Computer, table.Guest: autoplay.Guest},
	}
	c.client = client.New(s, &cfg.Policy, bot.PeekPays, c.now, on.Random)
	c.dealer, c.guests = dealer.New(c.client), guest.New(c.client, s, &cfg.Policy)
	c.Inbox = inbox.New(desk{c}, c.client, s, cfg, on.Now)
	return c
}

// InStore reports whether the store that some settings name is a club's.
func InStore(cfg *config.Config) bool {
	return ledger.Of(store.Open(cfg.DataDir, "", store.OS{})).Exists()
}

// CheckStore refuses a store that a player uses.
func CheckStore(cfg *config.Config) error {
	if InStore(cfg) || store.Open(cfg.DataDir, "", store.OS{}).IsEmpty() {
		return nil
	}
	return fault.Hint(fmt.Errorf("%s holds a player's matches, and a club needs a store of its own", cfg.DataDir),
		"ldb -rc club.rc -host -setup founds one with its own settings")
}

// Title returns the club's name.
func (c *Club) Title() string { return c.config.Club.Name }

func (c *Club) now() time.Time {
	if then := c.then.Load(); then != nil {
		return *then
	}
	return c.clock().UTC().Truncate(time.Second)
}

func (c *Club) commit(facts ...Fact) error { return c.replay.commit(c.now(), facts...) }

// tell adds a line for the organiser.
func (c *Club) tell(format string, args ...any) { c.log = append(c.log, fmt.Sprintf(format, args...)) }

// with runs work on the club as the ledger now has it.
func (c *Club) with(whole bool, work func() error) error {
	if err := c.checkSettings(); err != nil {
		return err
	}
	if !c.ledger.Exists() { // the folder may be mistyped, or its disk not mounted
		return cmp.Or(c.ledger.CheckPresent(), CheckStore(c.config),
			fault.Hint(fmt.Errorf("there is no club in %s", c.config.DataDir),
				"check datadir, and that its disk is mounted; ldb -host -do found founds a new club there"))
	}
	if _, err := c.client.Identity(); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ledger.Lock(func() error {
		if err := c.catchUp(whole); err != nil {
			return fault.Hint(err, "nothing has been changed: restore the club's folder from a backup, "+
				"or -do repair keeps what can be read, and regains the rest from the mail")
		}
		if err := c.revise(); err != nil {
			return err
		}
		err := work()
		return errors.Join(err, c.keepSnapshot())
	})
}

// revise marks where a ledger of version 1 ends: what was announced before that stands.
func (c *Club) revise() error {
	if c.Revised || c.Founded.IsZero() {
		return nil
	}
	return c.commit(Revised{})
}

func (c *Club) checkSettings() error {
	if c.Title() == "" || c.config.MyAddress == "" {
		return fault.Hint(fmt.Errorf("there is no club: %s needs clubname and myaddr", c.config.Path),
			"ldb -host -setup founds one")
	}
	return nil
}

// Found begins the club's ledger, unless there is one.
func (c *Club) Found() (isNew bool, err error) {
	if err := cmp.Or(c.checkSettings(), c.ledger.CheckPresent(), CheckStore(c.config)); err != nil {
		return false, err
	}
	if _, err := c.client.Identity(); err != nil {
		return false, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	err = c.ledger.Lock(func() error {
		isNew = !c.ledger.Exists()
		if !isNew {
			return nil
		}
		c.restart(true)
		return c.commit(Founded{}, Revised{})
	})
	return isNew, err
}

// Ready says why the club cannot run, or returns nil.
func (c *Club) Ready() error { return c.with(false, func() error { return nil }) }

// Read gives a function the club with all its history. It must change nothing.
func (c *Club) Read(read func(*State) error) error {
	return c.with(true, func() error { return read(c.State) })
}

// Record returns a match as other programs read it, or nil if nothing was played.
func (c *Club) Record(id packet.ID) ([]byte, error) {
	v, err := c.client.Look(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && v.Match.LastEvent() == nil {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	f, err := v.MatFile()
	if err != nil {
		return nil, err
	}
	return f.Bytes(), nil
}

// Look returns the club's own view of a match.
func (c *Club) Look(id packet.ID) (*table.View, error) { return c.client.Look(id) }

// Game returns what is public of the match whose id begins with some digits: never a roll that has not been played.
func (c *Club) Game(digits string) (*table.View, error) {
	id, err := c.findMatch(digits)
	if err != nil {
		return nil, fault.Hint(err, "ldb -host -show lists the matches")
	}
	v, err := c.client.Look(id)
	if err != nil {
		return nil, err
	} else if len(v.Log) == 0 {
		return nil, fmt.Errorf("nothing has been played in match %s", id.Short())
	}
	log, err := v.SignedLog()
	if err != nil {
		return nil, err
	}
	return record.OfLog("Match "+id.Short(), log, &c.config.Policy)
}
