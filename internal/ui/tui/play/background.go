package play

import (
	"errors"

	"ldb/internal/base/background"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
)

// An Update is news from the background.
type Update struct {
	background.Report
	Activity string // what is going on now, if anything
	Stale    bool   // another process may have changed a match, and sends its own mail

	// Question, if set, is put to the player.
	Question string
	Answer   chan<- bool
}

func (ps *Pages) report(r background.Report) { ps.ui.Post(func() { ps.Heed(Update{Report: r}) }) }

// Flush does what has fallen due and flushes the outbox, in the background.
func (ps *Pages) Flush() {
	if ps.Acted != nil {
		ps.Acted()
	}
	ps.stay.Ask()
	ps.searches.Ask()
}

// search lets the computer take the turns that were too slow to wait for. It is
// no part of a round, which a mail server can hold up.
func (ps *Pages) search() {
	defer background.Guard(ps.report)
	if played, err := ps.Runner.Ponder(ps.ui.Lifetime); played || err != nil {
		ps.ui.Post(func() {
			ps.ui.Page.Refresh()
			ps.ui.Check(err)
			if played {
				ps.stay.Ask()
			}
		})
	}
}

func (ps *Pages) round() {
	var round runner.Round
	if ps.Send {
		round = ps.Runner.Round(ps.ctx)
	} else {
		round = ps.Runner.Tend()
	}
	ps.searches.Ask() // the round may have begun a rematch
	if ps.Analyse {
		ps.Runner.AfterEnding(ps.study.CatchUpLater)
	}
	ps.ui.Post(func() {
		ps.ui.Page.Refresh()
		if round.Err != nil {
			ps.ui.Fail(round.Err)
		}
	})
}

// Heed never disturbs a move or a comment that is being entered.
func (ps *Pages) Heed(u Update) {
	if crash, ok := errors.AsType[*background.Panic](u.Err); ok {
		panic(crash.Text) // here, where the terminal gets restored
	}
	if u.Notice != "" || len(u.News) > 0 {
		ps.ui.Say(u.Notice)
	}
	ps.ui.Activity = u.Activity
	if u.Changed || u.Stale {
		ps.ui.Page.Refresh()
		ps.announce()
	}
	if u.Changed {
		ps.Flush()
	}
	if u.Err != nil {
		ps.ui.Fail(u.Err)
	}
	if u.Question != "" {
		ps.ui.Interrupt(u.Question, u.Answer)
	}
}

// takeMail takes in a pasted message, and shows its match unless something is being typed.
func (ps *Pages) takeMail(text string) bool {
	if !ps.Runner.Inbox.Wants([]byte(text)) {
		return false
	}
	reading := ps.Runner.Read([]*inbox.Source{inbox.PastedSource(text)}, nil)
	if len(reading.Events) > 0 && ps.ui.Focus() == nil && !ps.controlling {
		ps.ui.Popup = nil
		if id := reading.Events[0].Match; id == (packet.ID{}) {
			ps.ShowClub("")
		} else {
			ps.open(id)
		}
	} else {
		ps.ui.Page.Refresh()
	}
	switch {
	case len(reading.Problems) > 0:
		ps.ui.Fail(reading.Problems[0])
	case len(reading.Events) == 0:
		ps.ui.Say("Nothing new: that mail has been read before, or is not for this ldb.")
	case ps.ui.Focus() != nil || ps.controlling:
		ps.ui.Say("The pasted mail is taken in.")
	}
	_, ps.waiting = ps.turns()
	ps.Flush()
	return true
}

// ByHandNote says what becomes of queued mail if there is no way to send it.
func (ps *Pages) ByHandNote() string {
	if ps.Send {
		return ""
	}
	return " When you quit, ldb prints the mail for you to send."
}
