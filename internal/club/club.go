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
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/club/book"
	"ldb/internal/club/command"
	"ldb/internal/club/ledger"
	"ldb/internal/club/tournament"
	"ldb/internal/coach"
	"ldb/internal/config"
	"ldb/internal/engine/bot"
	"ldb/internal/mail/mailer"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
	"ldb/internal/store/record"
	"ldb/internal/table"
	matchmail "ldb/internal/words/letter"
)

// A Club is one store's. It is safe for concurrent use.
type Club struct {
	Inbox    *inbox.Inbox
	Sender   mailer.Sender
	TextOnly bool // the sender passes on nothing but a message's text
	// Review, if set, gives the computer's opinion for a guest's last mail of a match.
	Review func(*table.Record) matchmail.Review
	// Publish, if set, writes the club's pages after each round.
	Publish func() error

	config *config.Config
	store  *store.Store
	client *client.Client
	clock  func() time.Time

	mu      sync.Mutex // with the ledger's lock, it guards the rest
	journal journal
	notes   notes
}

// New returns the club of the store that some settings name.
func New(cfg *config.Config, sender mailer.Sender, on runner.Machine) *Club {
	s := on.Store(cfg)
	c := &Club{
		Sender: sender, TextOnly: mailer.TextOnly(sender), Review: coach.ReviewAnew,
		config: cfg, clock: on.Now, store: s, journal: journal{ledger: ledger.Of(s)},
	}
	c.client = client.New(s, &cfg.Policy, bot.PeekPays, c.Now, on.Random)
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

// Address returns where the club gets its mail.
func (c *Club) Address() plain.Address { return c.config.MyAddress }

// Now returns the time as the ledger notes it.
func (c *Club) Now() time.Time { return c.clock().UTC().Truncate(time.Second) }

// locked runs a function while nobody else uses the ledger.
func (c *Club) locked(run func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.journal.ledger.Lock(run)
}

// with runs a function on the club as the ledger now has it. If whole is set, the state has its history.
func (c *Club) with(whole bool, run func(*work) error) error {
	if err := c.checkSettings(); err != nil {
		return err
	}
	if !c.journal.ledger.Exists() { // the folder may be mistyped, or its disk not mounted
		return cmp.Or(c.journal.ledger.CheckPresent(), CheckStore(c.config),
			fault.Hint(fmt.Errorf("there is no club in %s", c.config.DataDir),
				"check datadir, and that its disk is mounted; ldb -host -do found founds a new club there"))
	}
	me, err := c.client.Identity()
	if err != nil {
		return err
	}
	return c.locked(func() error {
		if err := cmp.Or(c.journal.catchUp(whole), c.journal.checkDaily(c.Now())); err != nil {
			return fault.Hint(err, "nothing has been changed: restore the club's folder from a backup, "+
				"or -do repair keeps what can be read, and regains the rest from the mail")
		}
		w := c.newWork(me)
		if err := w.Commit(w.Upgrade()...); err != nil {
			return err
		}
		return errors.Join(run(w), c.journal.keepSnapshot())
	})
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
	if err := cmp.Or(c.checkSettings(), c.journal.ledger.CheckPresent(), CheckStore(c.config)); err != nil {
		return false, err
	}
	me, err := c.client.Identity()
	if err != nil {
		return false, err
	}
	err = c.locked(func() error {
		isNew = !c.journal.ledger.Exists()
		if !isNew {
			return nil
		}
		c.journal.restart(true)
		w := c.newWork(me)
		first := w.commands.CopyOf(command.FoundWord, nil)
		first.Founded = first.Time
		rules := book.Revised{Edition: tournament.Latest}
		return w.Commit(append([]book.Fact{book.Founded{}, rules}, w.commands.Filing(first)...)...)
	})
	return isNew, err
}

// Ready says why the club cannot run, or returns nil.
func (c *Club) Ready() error { return c.with(false, func(*work) error { return nil }) }

// Read gives a function the club with all its history. It must change nothing.
func (c *Club) Read(read func(*book.State) error) error {
	return c.with(true, func(w *work) error { return read(w.State) })
}

// Examine reads all of the ledger and each current match's file, writes nothing, and shows a function the club.
func (c *Club) Examine(see func(*book.State)) error {
	return c.locked(func() error {
		if err := c.journal.catchUp(true); err != nil {
			return err
		}
		see(c.journal.State)
		var errs []error
		for _, m := range c.journal.Matches {
			if m.Opened && !m.Over() {
				errs = append(errs, c.store.Check(m.ID))
			}
		}
		return errors.Join(errs...)
	})
}

// Stamp returns a text that changes whenever anything in the club does, but for the passing of time.
func (c *Club) Stamp() (stamp string, err error) {
	err = c.with(false, func(w *work) error {
		stamp = fmt.Sprintln(w.Changed, w.ChangedAt.Unix(), c.Title(), c.Address())
		return nil
	})
	return stamp, err
}

// Overview returns the club for its organiser's screen.
func (c *Club) Overview() (o report.Overview, err error) {
	err = c.with(true, func(w *work) error {
		o = w.commands.Overview()
		return nil
	})
	return o, err
}

// Record returns a match as other programs read it, or nil if nothing was played.
func (c *Club) Record(id packet.ID) ([]byte, error) {
	v, err := c.client.Look(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && v.Match.LastEvent() == nil {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	f, err := v.Record().MatFile()
	if err != nil {
		return nil, err
	}
	return f.Bytes(), nil
}

// Look returns a match as the club holds it.
func (c *Club) Look(id packet.ID) (*table.Record, error) { return c.client.Record(id) }

// Game returns what is public of the match whose id begins with some digits: never a roll that has not been played.
func (c *Club) Game(digits string) (*table.Record, error) {
	id, err := command.Interpreter{Starting: c.store.Starting}.FindMatch(digits)
	if err != nil {
		return nil, fault.Hint(err, "ldb -host -show lists the matches")
	}
	v, err := c.client.Look(id)
	if err != nil {
		return nil, err
	} else if len(v.Log) == 0 {
		return nil, fmt.Errorf("nothing has been played in match %s", id.Short())
	}
	log, err := v.Record().SignedLog()
	if err != nil {
		return nil, err
	}
	return record.OfLog("Match "+id.Short(), log, &c.config.Policy)
}
