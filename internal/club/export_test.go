package club

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/command"
	"ldb/internal/club/ledger"
	"ldb/internal/club/roster"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// Crowd fills the ledger with more members, and with matches among them whose files are copies of the first.
func (c *Club) Crowd(members, current, finished int) error {
	return c.with(false, func(w *work) error {
		file, err := os.ReadFile(filepath.Join(c.store.MatchDir(), w.Matches[0].ID.String()+".match"))
		if err != nil {
			return err
		}
		var facts []book.Fact
		who := func(n int) book.Who { return book.Who(fmt.Sprintf("member%d@example.org", n%members)) }
		for n := range members {
			facts = append(facts, book.Joined{Who: who(n), Address: plain.Address(who(n)), Name: fmt.Sprint("Member ", n)})
		}
		for n := range finished + current {
			id := sha256.Sum256(fmt.Append(nil, n))
			f := book.Paired{Match: packet.ID(id[:]), Pairing: book.Pairing{
				Players: [2]book.Who{who(n), who(n + 1 + n/members)}, Length: 5, Rated: true, Event: "Old", Grace: 1000 * config.Day,
			}}
			facts = append(facts, f, book.Progressed{
				Match: f.Match, Progress: book.Progress{Packets: 9, Owes: [2]bool{true}},
			})
			dir := c.store.MatchDir()
			if n < finished {
				dir = filepath.Join(c.store.Dir(), "archive")
				facts = append(facts, book.Ended{
					Match:  f.Match,
					Result: book.Result{Verdict: packet.Played, Winner: who(n), Words: "One beat the other."},
				}, book.Shelved{Match: f.Match})
			}
			path := filepath.Join(dir, f.Match.String()+".match")
			if err := cmp.Or(os.MkdirAll(dir, 0o700), os.WriteFile(path, file, 0o600), w.Commit(facts...)); err != nil {
				return err
			}
			facts = nil
		}
		return nil
	})
}

// TryOut works out a member's command, or the organiser's, and counts the facts that it would add.
func (c *Club) TryOut(who book.Who, text string) (facts int, err error) {
	err = c.with(true, func(w *work) error {
		w.commands.Roster = func([]string) ([]roster.Person, error) { return nil, nil } // or it would read any file
		interpret := func(text string) (command.Outcome, error) { return w.commands.OfMember(who, text, "") }
		if who == "" {
			interpret = w.commands.OfOrganiser
		}
		outcome, err := interpret(text)
		facts = len(outcome.Facts)
		return err
	})
	return facts, err
}

// Entries returns the lines of the ledger.
func (c *Club) Entries() (entries [][]byte) {
	_, _ = c.journal.ledger.Read(ledger.Mark{}, func(line []byte) error { // the club has just written it
		entries = append(entries, line)
		return nil
	})
	return entries
}

// Replay applies lines to a new state.
func Replay(entries [][]byte) (*book.State, error) {
	s := book.NewState(true)
	for _, line := range entries {
		e, err := book.ParseEntry(line)
		if err := cmp.Or(err, s.Apply(e)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Played returns the games of a match, or nil if it has no file.
func (c *Club) Played(id packet.ID) *match.Match {
	if m, err := c.store.Load(id); err == nil {
		return &m.Match
	}
	return nil
}
