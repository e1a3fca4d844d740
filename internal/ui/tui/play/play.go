// Package play is the pages on which matches are played: the list, the game and -control. They hold only views and
// an unfinished move. Every change goes through the runner, and the network is left to other goroutines.
package play

import (
	"context"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/plain"
	"ldb/internal/config"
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
	// Animate has the opponent's play shown move by move.
	Animate bool
	// Bell rings when a match comes round to the player.
	Bell bool
	// Acted, if set, is told when a match has changed here, and Peers who is connected.
	Acted func()
	Peers func() []table.Player
	// Guided has a first invitation end the screen with [ErrGuide], for questions that set up the mail too.
	Guided bool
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
	tutor       config.Tutor // for this sitting, in place of the setting
	stay        runner.Stay
	searches    background.Chore
}

// On readies the pages for a screen.
func (ps *Pages) On(ctx context.Context, ui *tui.Screen, studying *study.Pages) *Pages {
	ps.ctx, ps.ui, ps.study, ps.visited = ctx, ui, studying, map[packet.ID]bool{}
	ps.stay, ps.searches.Work = runner.Stay{Round: ps.round, Every: ps.Every, Report: ps.report}, ps.search
	ui.TakeMail = ps.takeMail
	ui.Await(ps.stay.Wait, ps.searches.Wait)
	return ps
}

// Watch starts what runs beside the screen.
func (ps *Pages) Watch() {
	if ps.Watchers != nil {
		ps.stay.Watchers = ps.Watchers(func(u Update) { ps.ui.Post(func() { ps.Heed(u) }) })
	}
	ps.ui.Spawn(func() {
		if err := ps.stay.Run(ps.ui.Lifetime); err != nil {
			ps.report(background.Report{Changed: true, Err: err})
		}
	})
}

// Begin puts up a first page, and then does what has fallen due.
func (ps *Pages) Begin(first func()) {
	_, ps.waiting = ps.turns()
	first()
	ps.Flush()
}

// OpenOrNext shows a match, or else the first that waits.
func (ps *Pages) OpenOrNext(id packet.ID) {
	if id == (packet.ID{}) || !ps.open(id) {
		ps.nextGame()
	}
}

// Visit shows a match that the player has picked, from which Next Game goes round all the others again.
func (ps *Pages) Visit(id packet.ID) {
	clear(ps.visited)
	ps.open(id)
}
