package club

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"ldb/internal/base/bounded"
	"ldb/internal/base/plain"
	"ldb/internal/club/roster"
	"ldb/internal/game/match"
	"ldb/internal/member/report"
)

// Do carries out a command of the organiser's, and returns the answer. Mail waits for [Club.Tend].
func (c *Club) Do(text string) (said string, err error) {
	if strings.EqualFold(strings.TrimSpace(text), FoundWord) {
		if isNew, err := c.Found(); isNew || err != nil {
			return c.Title() + " is founded, in " + c.config.DataDir + ".", err
		}
	}
	if strings.EqualFold(strings.TrimSpace(text), repairWord) && c.ledger.Exists() {
		said, err = c.repairLedger()
		if err != nil {
			return "", err
		}
	}
	err = c.with(true, func() error {
		o, err := c.carryOut(organiserVerbs(), "", text, "")
		if err != nil {
			return err
		}
		said += o.answer.Text
		return c.commit(o.facts...)
	})
	return said, err
}

// judge settles a guest's reply that came from another address.
func judge(allow bool) func(*errand) error {
	return func(o *errand) error {
		id, err := o.findMatch(o.args[0])
		if err != nil {
			return err
		}
		m, err := o.store.Load(id)
		if err != nil {
			return err
		}
		for seat := range match.Nobody {
			if held := m.Seats[seat].Visit.Held(); held != nil {
				o.say("The reply from %s is settled.", held.From)
				return errors.Join(o.guests.Judge(id, seat, held, allow), o.sync(id))
			}
		}
		return errors.New("no reply from another address waits in that match")
	}
}

// giveUp lets the club go on without what is missing, and tells those whom that touches.
func (o *errand) giveUp() error {
	behind := slices.DeleteFunc(slices.Clone(o.Matches), func(m *Match) bool { return !m.Progress.Behind || m.Over() })
	if len(behind)+len(o.Restore.Missing) == 0 {
		return errors.New("nothing is missing")
	}
	for _, m := range behind {
		if err := o.dealer.Resume(m.ID); err != nil {
			return err
		}
		if err := o.sync(m.ID); err != nil {
			return err
		}
	}
	o.say("The club goes on. Matches that go on from an earlier board: %d. Matches that are given up: %d.",
		len(behind), len(o.Restore.Missing))
	o.add(Recovered{GivenUp: len(o.Restore.Missing) > 0})
	if len(o.Restore.Missing) > 0 {
		o.add(News{Text: "The club has gone back to a backup of " + o.Restore.To.Format("2 January") +
			". Some matches that were paired after that are lost, and count for nobody."})
	}
	return nil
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

// Overview returns the club for its organiser's screen.
func (c *Club) Overview() (o report.Overview, err error) {
	err = c.Read(func(s *State) error {
		o = report.Overview{Title: c.Title(), Sections: []report.Section{
			{Title: "Needs you", Rows: s.Attention(c.now())}, {Title: "Events", Rows: s.eventRows()},
			{Title: "Members", Rows: s.memberRows()}, {Title: "Matches", Rows: s.matchRows(c.now())},
		}, Powers: []report.Power{
			power("o", "Open event", "event "), power("i", "Invite", "invite "), power("p", "Pause clocks", "pause "),
			power("n", "News", "news "), power("b", "Bulletin", "bulletin"), power(":", "", ""),
		}}
		return nil
	})
	return o, err
}
