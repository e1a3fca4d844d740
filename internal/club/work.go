package club

import (
	"fmt"
	"time"

	"ldb/internal/client"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/club/command"
	"ldb/internal/club/letter"
	"ldb/internal/club/restore"
	"ldb/internal/config"
	"ldb/internal/dealer"
	"ldb/internal/guest"
	"ldb/internal/mail/mailer"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/store"
	"ldb/internal/table"
	matchmail "ldb/internal/words/letter"
)

// work is the club while its lock is held: the book as the ledger has it, and the files beside it.
type work struct {
	clerk.Clerk
	commands command.Interpreter
	journal  *journal
	notes    *notes

	store  *store.Store
	client *client.Client
	dealer *dealer.Dealer
	guests *guest.Desk
	policy *config.Policy

	sender     mailer.Sender
	stationery matchmail.Stationery
	date       func() time.Time // for a mail's header
}

// notes are what the next round tells the organiser.
type notes struct {
	log     []string
	waiting int // mails that have been put off
}

// deciders play the seats that the club holds.
var deciders = autoplay.Deciders{table.Computer: autoplay.Computer, table.Guest: autoplay.Guest}

func (c *Club) newWork(me exchange.Identity) *work {
	cfg, rules := c.config, c.config.Club
	w := &work{
		journal: &c.journal, notes: &c.notes, store: c.store, policy: &cfg.Policy, sender: c.Sender, date: c.clock,
		stationery: matchmail.Stationery{
			Name: rules.Name, BoardURL: cfg.BoardURL, Plain: cfg.PlainMail, TextOnly: c.TextOnly, Review: c.Review,
			SiteURL: rules.SiteURL,
		},
	}
	w.use(c.client, clerk.Clerk{
		State: c.journal.State, Identity: me, Now: c.Now,
		Settings: clerk.Settings{
			Name: rules.Name, Address: cfg.MyAddress, Organiser: rules.Organiser, InvitedOnly: rules.InvitedOnly,
			Grace: rules.Grace, Pool: rules.Pool, SendLimit: rules.SendLimit, Bulletin: rules.Bulletin,
			SiteURL: rules.SiteURL,
		},
		Filed: func(id packet.ID) bool {
			_, err := c.store.Load(id)
			return err == nil
		},
	})
	return w
}

// use sets all that goes by a clock.
func (w *work) use(files *client.Client, by clerk.Clerk) {
	w.Clerk, w.commands = by, command.Interpreter{Clerk: by, Starting: w.store.Starting}
	w.client, w.dealer, w.guests = files, dealer.New(files), guest.New(files, w.store, w.policy)
}

// at returns the same work at a moment of the past. What it would tell the organiser was news once, and is dropped.
func (w *work) at(moment time.Time) restore.Past {
	past, then := *w, w.Clerk
	then.Now, then.Replaying = func() time.Time { return moment }, true
	past.use(w.client.At(moment), then)
	past.notes = &notes{}
	return &past
}

func (w *work) restorer() restore.Restorer {
	return restore.Restorer{Clerk: w.Clerk, Store: w.store, Guests: w.guests, Commit: w.Commit, At: w.at}
}

func (w *work) writer() letter.Writer {
	return letter.Writer{Clerk: w.Clerk, Date: w.date(), Sign: w.client.Sign, Look: w.client.Record}
}

// Commit makes some facts true, all or none.
func (w *work) Commit(facts ...book.Fact) error { return w.journal.commit(w.Now(), facts...) }

// tell adds a line for the organiser.
func (w *work) tell(format string, args ...any) {
	w.notes.log = append(w.notes.log, fmt.Sprintf(format, args...))
}

// Retrace implements [restore.Past].
func (w *work) Retrace(tr *table.Trace) error {
	if lacked, err := w.guests.Retrace(tr); !lacked || err != nil {
		return err
	}
	return w.sync(tr.Match)
}
