package tui

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"sync/atomic"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
)

// A moment is a position on some page, with what the commands that study it must know.
type moment struct {
	state  match.State
	made   *board.Position // the result of the play that was made there, or nil
	view   render.Viewpoint
	in     *table.Record // its match, if it has one
	source string        // or else where it is from
}

func momentIn(v *table.Record, s *match.State) moment {
	return moment{state: *s, view: v.Viewpoint, in: v}
}

// fair runs a command that gives advice, unless that would be unfair to somebody.
func (a *studyPages) fair(m moment, run func()) func() {
	return func() {
		if m.in != nil && m.in.MayStudy() != nil {
			a.ui.fail(m.in.MayStudy())
			return
		}
		run()
	}
}

// studyCommands are those of a page on which no move is being entered. The hint comes first.
func (a *studyPages) studyCommands(m moment) commands {
	return commands{
		a.hintCommand(m),
		keyed("r", "r", "roll the position out", a.fair(m, func() { a.askTrials(m) })),
		keyed("o", "o", "play on from here, against the computer", a.fair(m, func() { a.playOn(m.state) })),
		keyed("e", "e", "edit the position on a board of its own", a.fair(m, func() { a.setUp(m.state, m.view, "") })),
		a.bookmarkCommand(m), a.idCommand(m),
	}
}

func (a *studyPages) hintCommand(m moment) command {
	return keyed("t", "t", "a hint, except in an unfinished match against a person",
		a.fair(m, func() { a.advise("Hint", m, bot.Effort{Level: bot.Expert}) }))
}

func (a *studyPages) advise(title string, m moment, effort bot.Effort) {
	var shown atomic.Int64
	effort.Progress = func(done, total int64) {
		if percent := 100 * done / total; shown.Swap(percent) != percent {
			a.ui.ThinkingFor(percent)
		}
	}
	a.ui.think(title, func(ctx context.Context) func() {
		advice, err := coach.Advise(ctx, &m.state, m.made, effort)
		if err != nil {
			return func() { a.ui.fail(err) }
		}
		lines := advice.Lines(&m.state, m.made, m.view.Numbering(m.state.Turn))
		shown := &sheet{title: title, lines: lines, low: true}
		if effort.Trials == 0 && effort.Level < bot.WorldClass {
			deeper := func() { a.advise("Hint at level 4", m, bot.Effort{Level: bot.WorldClass}) }
			shown.more = commands{keyed("t", "t", "looks deeper", deeper)}
		}
		return func() { a.ui.popup = shown }
	})
}

func (a *studyPages) askTrials(m moment) {
	const usual, most = 324, 1_000_000
	accept := func(text string) error {
		trials, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(usual)))
		if err != nil || trials < 2 || trials > most {
			return fmt.Errorf("give a number from 2 to %d", most)
		}
		a.advise(fmt.Sprintf("Rollout, %d times each", trials), m, bot.Effort{Level: bot.Expert, Trials: trials})
		return nil
	}
	a.ui.popup = &prompt{
		title: "Rollout", text: fmt.Sprintf("How many trials? Return alone gives %d.", usual),
		low: true, accept: accept,
	}
}

func (a *studyPages) bookmarkCommand(m moment) command {
	accept := func(note string) error {
		b := coach.BookmarkOf(&m.state, m.source, note)
		if m.in != nil {
			b = coach.BookmarkIn(m.in, &m.state, note)
		}
		err := a.Coach.Bookmark(b)
		if err == nil {
			a.ui.say("The position is bookmarked.")
		}
		return err
	}
	return keyed("*", "*", "bookmark the position, with a note", func() {
		a.ui.popup = &prompt{title: "Bookmark", text: "A note, if you like:", low: true, accept: accept}
	})
}

// idCommand shows a position in the forms that other programs take.
func (a *studyPages) idCommand(m moment) command {
	return keyed("i", "i", "the position's GNU Backgammon ID and XGID", func() {
		a.ui.popup = &sheet{title: "Position", lines: []string{
			"GNU Backgammon ID:", m.state.GNUID(m.view.Seat), "", m.state.XGID(m.view.Seat), "",
			"Most terminals select text with Shift held down.",
		}}
	})
}
