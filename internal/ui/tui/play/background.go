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

func (a *Pages) report(r background.Report) { a.ui.Post(func() { a.Heed(Update{Report: r}) }) }

// Flush does what has fallen due and flushes the outbox, in the background.
func (a *Pages) Flush() {
	if a.Acted != nil {
		a.Acted()
	}
	a.stay.Ask()
	a.searches.Ask()
}

// search lets the computer take the turns that were too slow to wait for. It is
// no part of a round, which a mail server can hold up.
func (a *Pages) search() {
	defer background.Guard(a.report)
	if played, err := a.Runner.Ponder(a.ui.Lifetime); played || err != nil {
		a.ui.Post(func() {
			a.ui.Page.Refresh()
			a.ui.Check(err)
			if played {
				a.stay.Ask()
			}
		})
	}
}

func (a *Pages) round() {
	var round runner.Round
	if a.Send {
		round = a.Runner.Round(a.ctx)
	} else {
		round = a.Runner.Tend()
	}
	a.searches.Ask() // the round may have begun a rematch
	if a.Analyse {
		a.Runner.AfterEnding(a.study.CatchUpLater)
	}
	a.ui.Post(func() {
		a.ui.Page.Refresh()
		if round.Err != nil {
			a.ui.Fail(round.Err)
		}
	})
}

// Heed never disturbs a move or a comment that is being entered.
func (a *Pages) Heed(u Update) {
	if crash, ok := errors.AsType[*background.Panic](u.Err); ok {
		panic(crash.Text) // here, where the terminal gets restored
	}
	if u.Notice != "" || len(u.News) > 0 {
		a.ui.Say(u.Notice)
	}
	a.ui.Activity = u.Activity
	if u.Changed || u.Stale {
		a.ui.Page.Refresh()
		a.announce()
	}
	if u.Changed {
		a.Flush()
	}
	if u.Err != nil {
		a.ui.Fail(u.Err)
	}
	if u.Question != "" {
		a.ui.Interrupt(u.Question, u.Answer)
	}
}

// takeMail takes in a pasted message, and shows its match unless something is being typed.
func (a *Pages) takeMail(text string) bool {
	if !a.Runner.Inbox.Wants([]byte(text)) {
		return false
	}
	reading := a.Runner.Read([]*inbox.Source{inbox.PastedSource(text)}, nil)
	if len(reading.Events) > 0 && a.ui.Focus() == nil && !a.controlling {
		a.ui.Popup = nil
		if id := reading.Events[0].Match; id == (packet.ID{}) {
			a.ShowClub("")
		} else {
			a.open(id)
		}
	} else {
		a.ui.Page.Refresh()
	}
	switch {
	case len(reading.Problems) > 0:
		a.ui.Fail(reading.Problems[0])
	case len(reading.Events) == 0:
		a.ui.Say("Nothing new: that mail has been read before, or is not for this ldb.")
	case a.ui.Focus() != nil || a.controlling:
		a.ui.Say("The pasted mail is taken in.")
	}
	_, a.waiting = a.turns()
	a.Flush()
	return true
}

// ByHandNote says what becomes of queued mail if there is no way to send it.
func (a *Pages) ByHandNote() string {
	if a.Send {
		return ""
	}
	return " When you quit, ldb prints the mail for you to send."
}
