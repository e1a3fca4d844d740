package club

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"ldb/internal/base/bounded"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/command"
	"ldb/internal/club/roster"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// Do carries out a command of the organiser's, and returns the answer. Mail waits for [Club.Tend].
func (c *Club) Do(text string) (said string, err error) {
	switch word := strings.ToLower(strings.TrimSpace(text)); {
	case word == command.FoundWord:
		if isNew, err := c.Found(); isNew || err != nil {
			return c.Title() + " is founded, in " + c.config.DataDir + ".", err
		}
	case word == string(command.Repair) && c.journal.ledger.Exists():
		said, err = c.repairLedger()
		if err != nil {
			return "", err
		}
	}
	err = c.with(true, func(w *work) error {
		answer, err := w.organise(text)
		said += answer
		return err
	})
	return said, err
}

// repairLedger gives up the part of the ledger that cannot be read, if there is one.
func (c *Club) repairLedger() (said string, err error) {
	err = c.locked(func() error {
		if cut, err := c.journal.cutDamage(); !cut {
			return err
		}
		said = "The ledger now ends at " + c.journal.Looked.Format(book.DateAndTime) + ". "
		return cmp.Or(c.store.ForgetPlaces(), c.journal.commit(c.Now(), book.WentBack{}))
	})
	return said, err
}

// organise carries out a command that is given now, and has a copy of it mailed if it changes anything.
func (w *work) organise(text string) (said string, err error) {
	var people []roster.Person
	w.commands.Roster = func(words []string) (_ []roster.Person, err error) {
		people, err = readRoster(words)
		return people, err
	}
	outcome, err := w.interpret(text)
	switch {
	case err != nil:
		return "", err
	case outcome.Chore == command.Repair:
		return w.repair()
	case outcome.Chore == command.Resume:
		return w.giveUp()
	case outcome.Chore == "" && len(outcome.Facts) == 0:
		return outcome.Answer.Text, nil
	}
	return w.carryOut(outcome, w.commands.Filings(text, people, outcome.Facts)...)
}

// Obey implements [restore.Past].
func (w *work) Obey(c *command.Copy) error {
	w.commands.Roster = func([]string) ([]roster.Person, error) { return c.People, nil }
	outcome, err := w.interpret(c.Text)
	if err == nil {
		_, err = w.carryOut(outcome, book.Commanded{ID: c.ID(), Again: !c.Crowded})
	}
	return err
}

// carryOut commits a command's facts together with those that note it as done.
func (w *work) carryOut(outcome command.Outcome, done ...book.Fact) (said string, err error) {
	said = outcome.Answer.Text
	if outcome.Chore == command.Allow || outcome.Chore == command.Ignore {
		said, err = w.judge(outcome.Match, outcome.Chore == command.Allow)
	}
	if err != nil {
		return "", err
	}
	return said, w.Commit(append(outcome.Facts, done...)...)
}

// interpret works out an organiser's command. The file of a match that it would end
// has the last word, since a crash may have kept a move out of the ledger.
func (w *work) interpret(text string) (command.Outcome, error) {
	outcome, err := w.commands.OfOrganiser(text)
	before := w.Entries
	for _, f := range outcome.Facts {
		ended, ends := f.(book.Ended)
		if !ends || !w.Match(ended.Match).Opened {
			continue
		}
		unread := w.sync(ended.Match)
		if unread != nil && !store.IsMatchDamage(unread) && !errors.Is(unread, store.ErrNotFound) {
			return command.Outcome{}, unread
		}
	}
	if w.Entries == before {
		return outcome, err
	}
	return w.commands.OfOrganiser(text)
}

// judge settles a guest's reply that came from another address.
func (w *work) judge(id packet.ID, allow bool) (said string, err error) {
	m, err := w.store.Load(id)
	if err != nil {
		return "", err
	}
	for seat := range match.Nobody {
		if held := m.Seats[seat].Visit.Held(); held != nil {
			said = fmt.Sprintf("The reply from %s is settled.", held.From)
			return said, errors.Join(w.guests.Judge(id, seat, held, allow), w.sync(id))
		}
	}
	return "", errors.New("no reply from another address waits in that match")
}

// giveUp lets the club go on without what is missing, and tells those whom that touches.
func (w *work) giveUp() (said string, err error) {
	behind := slices.DeleteFunc(
		slices.Clone(w.Matches),
		func(m *book.Match) bool { return !m.Progress.Behind || m.Over() },
	)
	missing := len(w.Restore.Missing)
	if len(behind)+missing == 0 {
		return "", errors.New("nothing is missing")
	}
	for _, m := range behind {
		if err := w.dealer.Resume(m.ID); err != nil {
			return "", err
		}
		if err := w.sync(m.ID); err != nil {
			return "", err
		}
	}
	facts := []book.Fact{book.Recovered{GivenUp: missing > 0}}
	if missing > 0 {
		facts = append(
			facts,
			book.News{Text: "The club has gone back to a backup of " + w.Restore.To.Format("2 January") +
				". Some matches that were paired after that are lost, and count for nobody."},
		)
	}
	said = fmt.Sprintf("The club goes on. Matches that go on from an earlier board: %d. Matches that are given up: %d.",
		len(behind), missing)
	return said, w.Commit(facts...)
}

// readRoster reads a file, or else the words themselves.
func readRoster(words []string) ([]roster.Person, error) {
	text := strings.Join(words, " ")
	path := plain.Unquote(text)
	if _, err := os.Stat(path); err != nil && strings.Contains(text, "@") {
		return roster.Read([]byte(text))
	} else if err != nil {
		return nil, fmt.Errorf("%q is neither a mail address nor a file that can be read", text)
	}
	data, err := bounded.ReadFile(path, roster.MaxMegabytes)
	if err != nil {
		return nil, fmt.Errorf("%w; nobody has been invited", err)
	}
	people, err := roster.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; nobody has been invited", path, err)
	}
	return people, nil
}
