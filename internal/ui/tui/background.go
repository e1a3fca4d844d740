package tui

import (
	"errors"
	"slices"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/background"
	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/table"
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

// post has the screen's goroutine run task, unless the screen has closed.
func (a *app) post(task func()) {
	select {
	case a.tasks <- task:
	case <-a.lifetime.Done():
	}
}

// spawn runs slow work away from the keys.
func (a *app) spawn(work func()) {
	a.workers.Go(func() {
		defer background.Guard(a.report)
		work()
	})
}

func (a *app) report(r background.Report) { a.post(func() { a.update(Update{Report: r}) }) }

// wait returns when all work in the background has ended.
func (a *app) wait() {
	a.workers.Wait()
	a.stay.Wait()
	a.searches.Wait()
	a.studies.Wait()
}

// send does what has fallen due and flushes the outbox, in the background.
func (a *app) send() {
	if a.Acted != nil {
		a.Acted()
	}
	a.stay.Ask()
	a.searches.Ask()
}

// search lets the computer take the turns that were too slow to wait for. It is
// no part of a round, which a mail server can hold up.
func (a *app) search() {
	defer background.Guard(a.report)
	if played, err := a.Runner.Ponder(a.lifetime); played || err != nil {
		a.post(func() {
			a.page.refresh()
			a.check(err)
			if played {
				a.stay.Ask()
			}
		})
	}
}

func (a *app) round() {
	var round runner.Round
	if a.Send {
		round = a.Runner.Round(a.ctx)
	} else {
		round = a.Runner.Tend()
	}
	a.searches.Ask() // the round may have begun a rematch
	if a.Study {
		a.Runner.AfterEnding(a.studies.Ask)
	}
	a.post(func() {
		a.page.refresh()
		if round.Err != nil {
			a.fail(round.Err)
		}
	})
}

// update never disturbs a move or a comment that is being entered.
func (a *app) update(u Update) {
	if crash, ok := errors.AsType[*background.Panic](u.Err); ok {
		panic(crash.Text) // here, where the terminal gets restored
	}
	if u.Notice != "" || len(u.News) > 0 {
		a.say(u.Notice)
	}
	a.activity = u.Activity
	if u.Changed || u.Stale {
		a.page.refresh()
		a.announce()
	}
	if u.Changed {
		a.send()
	}
	if u.Err != nil {
		a.fail(u.Err)
	}
	if u.Question != "" {
		a.interrupt(u.Question, u.Answer)
	}
}

// turns returns the matches that wait for us, and how far each has got.
func (a *app) turns() (mine []table.Summary, turns map[packet.ID]int) {
	mine, _ = a.Runner.List() // the list page reports damage
	mine = slices.DeleteFunc(mine, func(s table.Summary) bool { return !s.State.MyTurn() })
	turns = map[packet.ID]int{}
	for _, s := range mine {
		turns[s.ID] = s.Packets
	}
	return mine, turns
}

// announce tells of each match that has newly come round to us.
func (a *app) announce() {
	mine, turns := a.turns()
	for _, s := range mine {
		if before, waited := a.waiting[s.ID]; waited && before == s.Packets || s.Against == table.Computer {
			continue
		}
		if a.Bell {
			_ = a.screen.Beep() // a silent terminal is no harm
		}
		delete(a.visited, s.ID)
		_, listing := a.page.(*list)
		switch g, playing := a.page.(*game); {
		case listing && a.popup == nil && (!a.touched || a.connected(s.Opponent)):
			a.open(s.ID)
		case playing && g.view.ID != s.ID:
			a.say(s.Opponent.Called() + " is waiting for you in another match: Next Game goes there.")
		}
	}
	a.waiting = turns
}

func (a *app) peers() []table.Player {
	if a.Peers == nil {
		return nil
	}
	return a.Peers()
}

func (a *app) connected(o table.Player) bool {
	return slices.ContainsFunc(a.peers(), func(peer table.Player) bool { return peer.Key == o.Key })
}

// interrupt asks a question that may pop up under someone's typing, so that no
// single key can say yes to it.
func (a *app) interrupt(question string, answer chan<- bool) {
	covered := a.popup
	reply := func(yes bool) {
		answer <- yes
		a.popup = covered
	}
	a.popup = &prompt{title: "A new key", text: question + " Type yes or no.",
		cancel: func() { reply(false) }, accept: func(text string) error {
			if text != "yes" && text != "no" {
				return errors.New("type yes or no")
			}
			reply(text == "yes")
			return nil
		}}
}

// Flash writes on the last row at once, from any goroutine: for when the screen's
// own is held up. The next drawing removes it.
func Flash(screen tcell.Screen, text string) {
	width, height := screen.Size()
	screen.PutStrStyled(0, height-1, padded(plain.Line(text), width), tcell.StyleDefault.Reverse(true))
	screen.Show()
}
