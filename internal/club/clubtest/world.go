// Package clubtest gives tests a club with members of both kinds, a clock that
// they turn and a post that they can make unreliable.
package clubtest

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club"
	"ldb/internal/club/book"
	"ldb/internal/config"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store"
)

// Address is the club's.
const Address plain.Address = "club@example.org"

// A World is a club, its members and the mail between them.
type World struct {
	*club.Club
	Config  *config.Config
	Time    time.Time
	Members []*Member
	Mailbox []string         // the club's unread mail
	Posted  []string         // all that it has been sent
	Told    []string         // the news of its rounds
	Sent    []*email.Message // all that the club has sent to others
	Copied  int              // the mails that it has sent to itself

	// Copies, if set, says how many copies of a member's mail arrive, in either direction.
	Copies func(*Member) int
	// Refuse, if set, is asked about each mail of the club's before it goes.
	Refuse func(*email.Message) error
	// Choose, if set, is how guests answer a mail. Otherwise they take its first choice.
	Choose func(*email.Message) string
	// Shuffle, if set, reorders the club's mailbox.
	Shuffle *rand.Rand

	tb     testing.TB
	random io.Reader
}

// A Member is someone with a mail address, and perhaps with ldb.
type Member struct {
	*runnertest.Guest
	LDB    *runnertest.Player // nil for a guest
	Got    []*email.Message
	Absent bool // and so answers nothing
	read   int
}

// New returns a club that has just been founded.
func New(tb testing.TB, seed byte) *World {
	w := &World{
		tb: tb, Config: config.Default(tb.TempDir(), ""), Time: time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC),
		random: rand.NewChaCha8([32]byte{seed}),
	}
	w.Config.Club.Name, w.Config.MyAddress = "Harbour Backgammon", Address
	w.Restart(runnertest.Volatile{}, w)
	_, err := w.Found()
	w.Check(err)
	return w
}

// Check fails the test on an error.
func (w *World) Check(err error) {
	w.tb.Helper()
	if err != nil {
		w.tb.Fatal(err)
	}
}

// Restart replaces the club's process.
func (w *World) Restart(disk store.Disk, sender mailer.Sender) {
	w.Club = club.New(w.Config, sender, runner.Machine{
		Disk: disk, Now: func() time.Time { return w.Time }, Random: w.random,
	})
	w.TextOnly, w.Review = true, nil // pictures and reviews would be most of a test's time
}

// Send implements [mailer.Sender] for the club.
func (w *World) Send(_ context.Context, m *email.Message) error {
	if w.Refuse != nil {
		if err := w.Refuse(m); err != nil {
			return err
		}
	}
	if m.To == Address { // the copy of a command
		raw, err := m.Bytes()
		w.Posted, w.Copied = append(w.Posted, string(raw)), w.Copied+1
		return err
	}
	w.Sent = append(w.Sent, m)
	for _, member := range w.Members {
		if member.Address.Is(m.To) {
			member.Got = append(member.Got, slices.Repeat([]*email.Message{m}, w.copies(member))...)
		}
	}
	return nil
}

func (w *World) copies(m *Member) int {
	if w.Copies == nil {
		return 1
	}
	return w.Copies(m)
}

// Post mails the club.
func (w *World) Post(from *Member, raw string) {
	w.Posted = append(w.Posted, raw)
	w.Mailbox = append(w.Mailbox, slices.Repeat([]string{raw}, w.copies(from))...)
}

// Try runs one round. The mail stays in the mailbox if that fails.
func (w *World) Try() error {
	if w.Shuffle != nil {
		w.Shuffle.Shuffle(len(w.Mailbox), func(i, j int) { w.Mailbox[i], w.Mailbox[j] = w.Mailbox[j], w.Mailbox[i] })
	}
	var sources []*inbox.Source
	for _, raw := range w.Mailbox {
		sources = append(sources, inbox.StreamSource(strings.NewReader(raw)))
	}
	report, round := w.Round(context.Background(), sources)
	w.Told = append(w.Told, round.News...)
	if err := errors.Join(report.Err(), round.Err); err != nil {
		return err
	}
	w.Mailbox = nil
	return nil
}

// Crash runs a round that dies after some steps, and reports whether it got to its end first.
func (w *World) Crash(steps int) (finished bool) {
	fuse := &runnertest.Fuse{Sender: w, Left: steps}
	w.Restart(fuse, fuse)
	mailbox := w.Mailbox
	err := w.Try()
	w.Restart(runnertest.Volatile{}, w)
	if fuse.Left < 0 {
		w.Mailbox = mailbox
		return false
	}
	w.Check(err)
	return true
}

// Organise gives a command of the organiser's, and returns the answer.
func (w *World) Organise(text string) string {
	w.tb.Helper()
	said, err := w.Do(text)
	w.Check(err)
	w.Check(w.Tend(context.Background()).Err)
	return said
}

// State returns the club as a fresh process replays it.
func (w *World) State() (state *book.State) {
	w.tb.Helper()
	fresh := club.New(w.Config, w, runner.Machine{
		Disk: runnertest.Volatile{}, Now: func() time.Time { return w.Time }, Random: w.random,
	})
	w.Check(fresh.Read(func(s *book.State) error { state = s; return nil }))
	return state
}

// Settle carries mail until none is left, and nobody moves.
func (w *World) Settle() {
	w.tb.Helper()
	for round := 0; round == 0 || len(w.Mailbox) > 0; round++ {
		if round > 50 {
			w.tb.Fatal("the mail loops")
		}
		w.Check(w.Try())
		for _, m := range w.Members {
			if m.LDB != nil && !m.Absent {
				w.collect(m)
				w.flush(m)
			}
		}
	}
}

// Wait lets time pass, with a round every six hours.
func (w *World) Wait(d time.Duration) {
	w.tb.Helper()
	const between = 6 * time.Hour
	for range d / between {
		w.Time = w.Time.Add(between)
		w.Settle()
	}
}

// PlayOut lets all who are there move until nobody has anything to say.
func (w *World) PlayOut() {
	w.tb.Helper()
	for range 5000 {
		w.Check(w.Try())
		w.Move()
		if len(w.Mailbox) == 0 {
			return
		}
		w.Time = w.Time.Add(time.Hour)
	}
	w.tb.Fatal("play does not end")
}
