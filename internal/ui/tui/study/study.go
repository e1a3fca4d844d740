// Package study is the pages that teach: replay, drill, board, practice, search and progress. They take records,
// and cannot change a match.
package study

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"ldb/internal/base/background"
	"ldb/internal/coach"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/ui/tui"
)

// Pages are what the pages of the study share.
type Pages struct {
	Coach  *coach.Coach
	Config *config.Config
	// StudyPlayed analyses the finished matches that were played here.
	StudyPlayed func(ctx context.Context, progress func(done, total int64)) error
	// The ways back to playing.
	OpenMatch            func(packet.ID)
	ShowList, ShowScores func()
	PlayBeginner         func()

	ui             *tui.Screen
	studies        background.Chore
	studied        string                      // how far that has got, while it goes on
	studiesImports atomic.Pointer[coach.Query] // those that a page has asked for
	dice           *rand.Rand                  // for practice
}

// On readies the pages for a screen.
func (ps *Pages) On(ui *tui.Screen) *Pages {
	ps.ui, ps.studies.Work = ui, ps.analyse
	ps.dice = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) //nolint:gosec // nothing is at stake
	ui.Await(ps.studies.Wait)
	return ps
}

// CatchUpLater has what is finished analysed, in the background.
func (ps *Pages) CatchUpLater() { ps.studies.Ask() }
