package club

import (
	"errors"
	"maps"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/club/book"
	"ldb/internal/dealer"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// Settle does all that follows from the state of the club. A damaged match holds up no other.
func (w *work) Settle() error {
	damaged := map[packet.ID]error{}
	for before := -1; before != w.Entries; {
		before = w.Entries
		for _, m := range slices.Clone(w.Matches) {
			if damaged[m.ID] != nil || w.Match(m.ID) != m || m.Progress.Damaged && !m.Over() {
				continue
			}
			err := w.tendMatch(m)
			if _, isDamage := errors.AsType[*store.FileError](err); isDamage || errors.Is(err, store.ErrNotFound) {
				damaged[m.ID] = w.aboutDamage(m, err)
			} else if err != nil {
				return fault.Later(err)
			}
		}
		for _, step := range []func() []book.Fact{w.PairSeeks, w.RunEvents, w.PublishIfDue} {
			if err := w.Commit(step()...); err != nil {
				return err
			}
		}
	}
	return errors.Join(slices.Collect(maps.Values(damaged))...)
}

// tendMatch takes a match one step on.
func (w *work) tendMatch(m *book.Match) error {
	switch {
	case m.Over() && !m.Ruled:
		return w.rule(m)
	case m.Over() && !m.Progress.NeedsMail():
		if err := w.store.Lock(func() error { return w.store.Archive(m.ID) }); err != nil {
			return err
		}
		return w.Commit(book.Shelved{Match: m.ID})
	case m.Over():
		return nil
	}
	if m.Progress.Behind {
		return nil
	}
	if facts := w.Ending(m); len(facts) > 0 {
		// The file has the last word: a crash may have kept a move out of the ledger.
		if m.Opened {
			if err := w.sync(m.ID); err != nil {
				return err
			}
		}
		return w.conclude(w.Ending(m)...)
	}
	if m.Call.Running { // one seat is out, and the other has mail of its own
		return nil
	}
	if !m.Opened {
		return w.open(m)
	}
	for seat := range match.Nobody {
		if m.Clocks[seat].NeedsReminder() {
			return w.remind(m, seat)
		}
	}
	return nil
}

func (w *work) conclude(facts ...book.Fact) error {
	if err := w.Commit(facts...); err != nil {
		return err
	}
	for _, f := range facts {
		if f, ends := f.(book.Ended); ends {
			w.tell("%s: %s", f.Match.Short(), w.Match(f.Match).Told())
		}
	}
	return nil
}

func (w *work) open(m *book.Match) error {
	f := dealer.Fixture{
		ID: m.ID, Event: m.Occasion(), Asked: m.SeatOf(m.Asked),
		Terms: packet.Terms{Rules: book.RulesOf(m.Length, m.Variant), Dice: packet.Coin},
	}
	for seat, who := range m.Players {
		s := &f.Seats[seat]
		s.Name, s.Address, s.Signer = w.Name(who), w.Address(who), w.Signer(who)
		switch s.Signer {
		case table.Computer:
			s.Level = int(bot.Expert)
		case table.Guest:
			s.Visit = &visit.Visit{}
		default:
			s.Key = w.Members[who].Key
		}
	}
	if err := w.dealer.Open(f); err != nil {
		return err
	}
	w.tell("%s: %s and %s are paired for %s.",
		m.ID.Short(), f.Seats[0].Name, f.Seats[1].Name, render.Count(m.Length, "point"))
	return w.sync(m.ID)
}

func (w *work) remind(m *book.Match, seat match.Seat) error {
	if err := w.dealer.Remind(m.ID, seat); err != nil {
		return err
	}
	f, err := w.progressOf(m.ID)
	if err != nil {
		return err
	}
	f.Reminder[seat] = true
	return w.Commit(f)
}

// rule puts a match's result into its file, for the players.
func (w *work) rule(m *book.Match) error {
	j := dealer.Ruling{Verdict: m.Result.Verdict, Winner: m.SeatOf(m.Result.Winner), Words: m.Told()}
	for seat, who := range m.Players {
		j.Silent[seat] = w.IsQuiet(who)
	}
	err := w.dealer.Rule(m.ID, j)
	if errors.Is(err, store.ErrNotFound) || store.IsMatchDamage(err) && m.Progress.Damaged { // a walkover has no file
		return w.Commit(book.Ruled{Match: m.ID}, book.Shelved{Match: m.ID})
	} else if err != nil {
		return err
	}
	f, err := w.progressOf(m.ID)
	if err != nil {
		return err
	}
	return w.Commit(f, book.Ruled{Match: m.ID})
}
