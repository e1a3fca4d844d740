// Package runner is one player's ldb, without a face. It puts the steps in
// order: read mail, let the seats held here answer, tend, send.
//
// The command line, the screen and the socket all drive a [Runner].
package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/coach"
	"ldb/internal/config"
	"ldb/internal/engine/bot"
	"ldb/internal/game/render"
	"ldb/internal/guest"
	"ldb/internal/mail/mailer"
	"ldb/internal/member"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
	"ldb/internal/store/catalog"
	"ldb/internal/table"
	"ldb/internal/words/letter"
)

// storePoll is how often a running ldb looks for changes by other processes.
const storePoll = 200 * time.Millisecond

// A Runner is a store's client and catalog, with what must follow each change.
// It is safe for concurrent use.
type Runner struct {
	*catalog.Catalog
	Client *client.Client
	Clubs  *member.Clubs
	Inbox  *inbox.Inbox
	Coach  *coach.Coach
	Seats  autoplay.Deciders
	// Hurried leaves every long search to Ponder, so that a screen can go on.
	Hurried  bool
	Config   *config.Config
	Now      func() time.Time
	Sender   mailer.Sender
	TextOnly bool   // the sender passes on nothing but a message's text
	Download string // where an invitee can get ldb, if that is known
	// Review, if set, gives the computer's opinion for the last ordinary mail of a match.
	Review func(*table.Record) letter.Review
	// Carried, if set, reports whether a live link takes an opponent's packets, so that mail can wait.
	Carried func(packet.Key) bool

	store    *store.Store
	guests   *guest.Desk
	away     plain.Address // see MailTurns
	flushing sync.Mutex
	finished atomic.Int64 // see AfterEnding
}

// A Machine is what a runner needs from the world, beside a way to send.
type Machine struct {
	Disk    store.Disk
	Now     func() time.Time
	Random  io.Reader
	Waiting func(lockFile string) // see [store.Store]; may be nil
}

// ThisMachine returns the real disk, clock and randomness.
func ThisMachine() Machine { return Machine{Disk: store.OS{}, Now: time.Now, Random: rand.Reader} }

// Store opens the store that some settings name.
func (m Machine) Store(cfg *config.Config) *store.Store {
	s := store.Open(cfg.DataDir, cfg.PeopleFile, m.Disk)
	if m.Waiting != nil {
		s.Waiting = m.Waiting
	}
	return s
}

// New returns the runner of the store that some settings name.
func New(cfg *config.Config, sender mailer.Sender, on Machine) *Runner {
	s := on.Store(cfg)
	c := client.New(s, &cfg.Policy, bot.PeekPays, on.Now, on.Random)
	list := catalog.New(s, &cfg.Policy, on.Now)
	r := &Runner{
		Catalog: list, Client: c, Clubs: member.New(c, s, &cfg.Policy),
		Coach: coach.New(s, &cfg.Policy, c.Record, on.Now),
		Seats: autoplay.Usual(&cfg.Policy), Config: cfg, Now: on.Now,
		Sender: sender, TextOnly: mailer.TextOnly(sender), store: s, guests: guest.New(c, s, &cfg.Policy),
	}
	r.Inbox = inbox.New(r.desk(), c, s, cfg, on.Now)
	r.Review = r.review
	c.Vouch = r.Clubs.Vouch
	return r
}

// MailTurns has each turn that waits for the owner mailed to the phone of the settings, if they name one.
// It must be called before any work begins.
func (r *Runner) MailTurns() {
	r.away = r.Config.Phone
	if r.away != "" {
		r.Seats[table.Owner] = autoplay.Away(&r.Config.Policy, r.away)
	}
}

// NewChallenge returns a money game in the player's usual colours and direction.
func (r *Runner) NewChallenge() client.Challenge {
	return client.Challenge{
		Terms:       packet.Terms{Dice: packet.Coin},
		Colors:      r.Config.Colors,
		Direction:   r.Config.Direction,
		Strength:    table.Strength{Level: int(bot.Expert)},
		NeedsDomain: !r.Config.LocalMailer(),
	}
}

// Beginner is the weakest computer that is offered by name.
var Beginner = table.Strength{PR: 25}

// FirstGame returns someone's first against the computer: for one point, so that there is no cube to think about.
func (r *Runner) FirstGame() client.Challenge {
	ch := r.NewChallenge()
	ch.Terms.Length, ch.Strength = 1, Beginner
	return ch
}

// Start invites an address, an alias or the computer to a match.
func (r *Runner) Start(who string, ch client.Challenge) (packet.ID, error) {
	if !table.IsComputer(who) {
		return r.Client.Start(who, ch)
	}
	id, err := r.Client.StartHere(table.Computer, table.ComputerName, ch)
	if err != nil {
		return id, err
	}
	_, err = r.prompt().Play(r.Client, id)
	return id, err
}

// Act is [client.Client.Act], followed by the turns that need no person.
func (r *Runner) Act(v *table.View, a table.Action) (*table.View, error) {
	if v.Foreseen != nil {
		return r.actAhead(v, a)
	}
	next, err := r.act(v, a)
	if err != nil {
		return nil, err
	}
	_, problem := r.prompt().Play(r.Client, v.ID)
	// Even if no turn was left, a round in the background may have taken some.
	later, err := r.Client.Look(v.ID)
	next, problem = cmp.Or(later, next), cmp.Or(problem, err)
	if problem != nil {
		next.Notice = render.Sentence(problem.Error()) // the action itself is saved
	}
	return next, nil
}

// prompt returns the deciders that answer a person's action at once.
func (r *Runner) prompt() autoplay.Deciders {
	if r.Hurried {
		return r.Seats.Hurried()
	}
	return r.Seats
}

// Study analyses the matches that have ended here and have not been, until ctx ends. progress may be nil.
func (r *Runner) Study(ctx context.Context, progress func(done, total int64)) error {
	played, damage := r.Coach.Played()
	return errors.Join(damage, r.Coach.CatchUp(ctx, played, progress))
}

// AfterEnding calls study the first time, and then if the finished matches have changed since the last.
// Rounds are frequent, and a study begins by reading all of history; a sum of packets tells a change cheaply.
func (r *Runner) AfterEnding(study func()) {
	current, _ := r.Current() // damaged files are reported by List
	finished := int64(1)
	for _, s := range current {
		if s.State == table.Over {
			finished += int64(s.Packets)
		}
	}
	if r.finished.Swap(finished) != finished {
		study()
	}
}

func (r *Runner) act(v *table.View, a table.Action) (*table.View, error) {
	if a.Verb == table.Claim && v.Refusal(table.Claim) == nil {
		if err := r.Inbox.Unread(); err != nil { // the move may be waiting there
			return nil, fmt.Errorf("cannot claim the match: %w", err)
		}
	}
	if a.Verb != table.Allow && a.Verb != table.Ignore {
		return r.Client.Act(v, a)
	}
	if err := r.guests.Judge(v.ID, v.Seat().Other(), v.Held, a.Verb == table.Allow); err != nil {
		return nil, fmt.Errorf("cannot %s: %w", a.Verb, err)
	}
	return r.Client.Look(v.ID)
}

// WatchStore calls changed soon after any process saves a match, until ctx ends.
func (r *Runner) WatchStore(ctx context.Context, changed func()) {
	background.Poll(ctx, storePoll, func() []string { return []string{r.store.MatchDir()} }, changed)
}
