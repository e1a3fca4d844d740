package play

import (
	"context"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/study"
)

// Abilities say what the pages may do beside showing matches.
type Abilities struct {
	// Send lets mail go while the screen is open. Mail that is only printed must wait.
	Send bool
	// Watchers, if set, returns what runs beside the screen, given the way to update it.
	Watchers func(update func(Update)) []runner.Watcher
	// Every is how often time alone calls for a round, if it does.
	Every time.Duration
	// Analyse has finished matches analysed in the background.
	Analyse bool
	// Bell rings when a match comes round to the player.
	Bell bool
	// Acted, if set, is told when a match has changed here, and Peers who is connected.
	Acted func()
	Peers func() []table.Player
	// Introduce records the player's name and address.
	Introduce func(name string, address plain.Address) error
}

// Pages are what the pages for playing share.
type Pages struct {
	Abilities
	Runner   *runner.Runner
	ShowClub func(plain.Address) // or the first, if that is empty

	ui          *tui.Screen
	study       *study.Pages
	ctx         context.Context // of sending, which outlasts the screen
	visited     map[packet.ID]bool
	waiting     map[packet.ID]int // what the last look found
	controlling bool
	stay        runner.Stay
	searches    background.Chore
}

// On readies the pages for a screen.
func (a *Pages) On(ctx context.Context, ui *tui.Screen, studying *study.Pages) *Pages {
	a.ctx, a.ui, a.study, a.visited = ctx, ui, studying, map[packet.ID]bool{}
	a.stay, a.searches.Work = runner.Stay{Round: a.round, Every: a.Every, Report: a.report}, a.search
	ui.TakeMail = a.takeMail
	ui.Await(a.stay.Wait, a.searches.Wait)
	return a
}

// Watch starts what runs beside the screen.
func (a *Pages) Watch() {
	if a.Watchers != nil {
		a.stay.Watchers = a.Watchers(func(u Update) { a.ui.Post(func() { a.Heed(u) }) })
	}
	a.ui.Spawn(func() {
		if err := a.stay.Run(a.ui.Lifetime); err != nil {
			a.report(background.Report{Changed: true, Err: err})
		}
	})
}

// Begin puts up a first page, and then does what has fallen due.
func (a *Pages) Begin(first func()) {
	_, a.waiting = a.turns()
	first()
	a.Flush()
}

// OpenOrNext shows a match, or else the first that waits.
func (a *Pages) OpenOrNext(id packet.ID) {
	if id == (packet.ID{}) || !a.open(id) {
		a.nextGame()
	}
}

// Visit shows a match that the player has picked, from which Next Game goes round all the others again.
func (a *Pages) Visit(id packet.ID) {
	clear(a.visited)
	a.open(id)
}
