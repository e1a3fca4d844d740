package club

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/words/intent"
)

// stop ends all mail to a member. One who would forfeit nothing leaves; any other is asked, in one last letter.
func (w *work) stop(m *book.Member, p post) error {
	if !w.HasStake(m.Who) {
		w.tell("%s has left, and asks for no more mail.", m.Name)
		return w.Commit(book.Left{Who: m.Who, Quiet: true}, book.Asked{Who: m.Who}, p.done(""))
	}
	w.tell("%s asks for no more mail. Their clocks run on, and one last mail asks whether they leave.", m.Name)
	return w.Commit(slices.Concat(
		[]book.Fact{
			book.Hushed{Who: m.Who, Quiet: true, Written: p.written},
			book.Asked{Who: m.Who, Commands: "leave"},
		},
		w.WriteTo(book.Letter{Kind: book.FarewellLetter, To: m.Address}),
		[]book.Fact{p.done("")},
	)...)
}

// takeQuiet deals with the mail of a member who has said stop. Only mail with a token can undo that.
func (w *work) takeQuiet(m *book.Member, p post) error {
	settled := book.Asked{Who: m.Who}
	switch {
	case p.written.Before(m.QuietSince):
		return nil
	case !p.Recent:
		w.tell("%s has said stop, so this mail without a reference is not answered: %q",
			m.Name, plain.Clip(p.summary(), 80))
		return w.Commit(p.done(""))
	case p.Confirms && intent.Confirms(p.Reply):
		w.tell("%s has left.", m.Name)
		return w.Commit(book.Left{Who: m.Who, Quiet: true}, settled, p.done(""))
	case intent.Stops(p.Reply):
		return nil
	case p.Confirms && intent.Declines(p.Reply):
		p.commands = []string{"status"}
	case len(p.commands) == 0:
		return nil
	}
	if err := w.resume(m, p.written); err != nil {
		return err
	}
	return w.obeyAll(m, p, p.commands, false)
}

// resume lets mail go to a member again, for a command that was not written before their stop.
func (w *work) resume(m *book.Member, written time.Time) error {
	if !m.Quiet || written.Before(m.QuietSince) {
		return nil
	}
	w.tell("%s wants mail again.", m.Name)
	return w.Commit(book.Hushed{Who: m.Who}, book.Asked{Who: m.Who})
}
