package club

import (
	"errors"
	"maps"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/club/ledger"
	"ldb/internal/dealer"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// settle does all that follows from the state of the club. A damaged match holds up no other.
func (c *Club) settle() error {
	damaged := map[packet.ID]error{}
	for before := (ledger.Mark{}); before != c.mark; {
		before = c.mark
		for _, m := range slices.Clone(c.Matches) {
			if damaged[m.ID] != nil || c.byID[m.ID] != m || m.Progress.Damaged && !m.Over() {
				continue
			}
			err := c.tendMatch(m)
			if _, isDamage := errors.AsType[*store.FileError](err); isDamage || errors.Is(err, store.ErrNotFound) {
				damaged[m.ID] = c.aboutDamage(m, err)
			} else if err != nil {
				return fault.Later(err)
			}
		}
		for _, step := range []func() []Fact{c.pairSeeks, c.runEvents, c.publishIfDue} {
			if err := c.commit(step()...); err != nil {
				return err
			}
		}
	}
	return errors.Join(slices.Collect(maps.Values(damaged))...)
}

// tendMatch takes a match one step on.
func (c *Club) tendMatch(m *Match) error {
	switch {
	case m.Over() && !m.Ruled:
		return c.rule(m)
	case m.Over() && !m.Progress.NeedsMail():
		if err := c.store.Lock(func() error { return c.store.Archive(m.ID) }); err != nil {
			return err
		}
		return c.commit(Shelved{Match: m.ID})
	case m.Over():
		return nil
	}
	if m.Progress.Behind {
		return nil
	}
	if facts := c.ending(m); len(facts) > 0 {
		// The file has the last word: a crash may have kept a move out of the ledger.
		if m.Opened {
			if err := c.sync(m.ID); err != nil {
				return err
			}
		}
		return c.conclude(c.ending(m)...)
	}
	if m.Call.Running { // one seat is out, and the other has mail of its own
		return nil
	}
	if !m.Opened {
		return c.open(m)
	}
	for seat := range match.Nobody {
		if m.Clocks[seat].NeedsReminder() {
			return c.remind(m, seat)
		}
	}
	return nil
}

func (c *Club) conclude(facts ...Fact) error {
	if err := c.commit(facts...); err != nil {
		return err
	}
	for _, f := range facts {
		if f, ends := f.(Ended); ends {
			c.tell("%s: %s", f.Match.Short(), f.Result.Words)
		}
	}
	return nil
}

func (c *Club) open(m *Match) error {
	f := dealer.Fixture{
		ID: m.ID, Event: m.occasion(), Asked: m.SeatOf(m.Asked),
		Terms: packet.Terms{Rules: rulesOf(m.Length, m.Variant), Dice: packet.Coin},
	}
	for seat, who := range m.Players {
		s := &f.Seats[seat]
		s.Name, s.Address, s.Signer = c.Name(who), c.Address(who), c.signer(who)
		switch s.Signer {
		case table.Computer:
			s.Level = int(bot.Expert)
		case table.Guest:
			s.Visit = &visit.Visit{}
		default:
			s.Key = c.Members[who].Key
		}
	}
	if err := c.dealer.Open(f); err != nil {
		return err
	}
	c.tell("%s: %s and %s are paired for %s.",
		m.ID.Short(), f.Seats[0].Name, f.Seats[1].Name, render.Count(m.Length, "point"))
	return c.sync(m.ID)
}

func (c *Club) remind(m *Match, seat match.Seat) error {
	if err := c.dealer.Remind(m.ID, seat); err != nil {
		return err
	}
	f, err := c.progressOf(m.ID)
	if err != nil {
		return err
	}
	f.Reminder[seat] = true
	return c.commit(f)
}

// rule puts a match's result into its file, for the players.
func (c *Club) rule(m *Match) error {
	j := dealer.Ruling{Verdict: m.Result.Verdict, Winner: m.SeatOf(m.Result.Winner), Words: m.Result.Words}
	for seat, who := range m.Players {
		j.Silent[seat] = c.isQuiet(who)
	}
	err := c.dealer.Rule(m.ID, j)
	if errors.Is(err, store.ErrNotFound) || store.IsMatchDamage(err) && m.Progress.Damaged { // a walkover has no file
		return c.commit(Ruled{Match: m.ID}, Shelved{Match: m.ID})
	} else if err != nil {
		return err
	}
	f, err := c.progressOf(m.ID)
	if err != nil {
		return err
	}
	return c.commit(f, Ruled{Match: m.ID})
}
