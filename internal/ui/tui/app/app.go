// Package app puts the screen together: it gives each group of pages its ways to the others, and opens the first.
package app

import (
	"context"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/club"
	"ldb/internal/ui/tui/graphics"
	"ldb/internal/ui/tui/play"
	"ldb/internal/ui/tui/study"
)

// Options say what the screen opens with and what it may do.
type Options struct {
	play.Abilities
	Runner   *runner.Runner
	NoColor  bool
	Graphics *graphics.Terminal // nil for characters alone
	Learn    bool               // the lessons
	Control  bool               // the -control menu
	Match    packet.ID          // to open first; zero for the first that waits
	Replay   *table.Record      // to step through, in place of playing
	Board    *table.Record      // whose position to set up, likewise
	Drills   []coach.Problem    // to set, likewise
	Club     plain.Address      // whose page to open first
	Notice   string             // about what happened before the screen opened
	// Organiser, if set, is a club to run, in place of playing. ClubRound reads and sends its mail, and may be nil.
	Organiser club.Organiser
	ClubRound func(context.Context) error
}

// Run shows an initialised terminal until the player quits or ctx ends. It always restores the terminal.
func Run(ctx context.Context, terminal tcell.Screen, opts Options) error {
	p := newPages(ctx, terminal, opts)
	return p.ui.Run(func() {
		if opts.Organiser == nil {
			p.playing.Watch()
		}
		p.begin(ctx, opts)
	})
}

// pages are the groups of one screen.
type pages struct {
	ui       *tui.Screen
	playing  *play.Pages
	studying *study.Pages
}

// newPages gives each group the ways to the others.
func newPages(ctx context.Context, terminal tcell.Screen, opts Options) pages {
	r := opts.Runner
	ui := tui.New(
		ctx,
		terminal,
		tui.Settings{
			NoColor: opts.NoColor, Graphics: opts.Graphics, SuperKey: r.Config.SuperKey, SuperCmd: r.Config.SuperCmd,
		},
	)
	playing := &play.Pages{Abilities: opts.Abilities, Runner: r}
	studying := &study.Pages{
		Coach: r.Coach, Config: r.Config, StudyPlayed: r.Study,
		OpenMatch: playing.Visit, ShowList: playing.ShowList, ShowScores: playing.ShowScores,
		PlayBeginner: playing.PlayBeginner,
	}
	membership := club.Membership{
		Clubs:    r.Clubs,
		Send:     playing.Flush,
		Later:    playing.ByHandNote(),
		ShowList: playing.ShowList,
	}
	if opts.Send && !opts.Bell {
		membership.Later = " The next ldb, or ldb -watch, takes that in."
	}
	playing.ShowClub = func(address plain.Address) { club.Show(ui, membership, address) }
	playing.On(ctx, ui, studying) // first, since a round that ends may ask for an analysis
	return pages{ui, playing, studying.On(ui)}
}

// begin puts up the first page.
func (p pages) begin(ctx context.Context, opts Options) {
	switch {
	case opts.Organiser != nil:
		var round func() error
		if opts.ClubRound != nil {
			round = func() error { return opts.ClubRound(ctx) }
		}
		p.ui.TakeMail = nil
		club.Organise(p.ui, opts.Organiser, round, p.studying.Replay)
	case opts.Replay != nil:
		p.studying.Replay(opts.Replay)
	case opts.Board != nil:
		p.studying.SetUp(*opts.Board.Match.Showing(), opts.Board.Viewpoint, opts.Board.Note)
	case opts.Drills != nil:
		p.studying.Drill(opts.Drills)
	case opts.Learn:
		p.playing.Begin(p.studying.Learn)
	case opts.Control:
		p.playing.Begin(func() { p.playing.Control(opts.Match) })
	case opts.Club != "":
		p.playing.Begin(func() { p.playing.ShowClub(opts.Club) })
	default:
		p.playing.Begin(func() { p.playing.OpenOrNext(opts.Match) })
	}
	if opts.Notice != "" {
		p.ui.Notice = tui.Alarming(opts.Notice)
	}
}
