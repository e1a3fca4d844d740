package study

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
	"ldb/internal/ui/tui"
)

// A moment is a position on some page, with what the commands that study it must know.
type moment struct {
	state  match.State
	made   *board.Position // the result of the play that was made there, or nil
	view   render.Viewpoint
	in     *table.Record // its match, if it has one
	source string        // or else where it is from
}

func MomentIn(v *table.Record, s *match.State) moment {
	return moment{state: *s, view: v.Viewpoint, in: v}
}

// fair runs a command that gives advice, unless that would be unfair to somebody.
func (a *Pages) fair(m moment, run func()) func() {
	return func() {
		if m.in != nil && m.in.MayStudy() != nil {
			a.ui.Fail(m.in.MayStudy())
			return
		}
		run()
	}
}

// studyCommands are those of a page on which no move is being entered. The hint comes first.
func (a *Pages) studyCommands(m moment) tui.Commands {
	return tui.Commands{
		a.HintCommand(m),
		tui.Keyed("r", "r", "roll the position out", a.fair(m, func() { a.askTrials(m) })),
		tui.Keyed("o", "o", "play on from here, against the computer", a.fair(m, func() { a.playOn(m.state) })),
		tui.Keyed("e", "e", "edit the position on a board of its own", a.fair(m, func() { a.SetUp(m.state, m.view, "") })),
		a.BookmarkCommand(m), a.IDCommand(m),
	}
}

func (a *Pages) HintCommand(m moment) tui.Command {
	return tui.Keyed("t", "t", "a hint, except in an unfinished match against a person",
		a.fair(m, func() { a.advise("Hint", m, bot.Effort{Level: bot.Expert}) }))
}

func (a *Pages) advise(title string, m moment, effort bot.Effort) {
	var shown atomic.Int64
	effort.Progress = func(done, total int64) {
		if percent := 100 * done / total; shown.Swap(percent) != percent {
			a.ui.ThinkingFor(percent)
		}
	}
	a.ui.Think(title, func(ctx context.Context) func() {
		advice, err := coach.Advise(ctx, &m.state, m.made, effort)
		if err != nil {
			return func() { a.ui.Fail(err) }
		}
		lines := advice.Lines(&m.state, m.made, m.view.Numbering(m.state.Turn))
		shown := &tui.Sheet{Title: title, Lines: lines, Low: true}
		if effort.Trials == 0 && effort.Level < bot.WorldClass {
			deeper := func() { a.advise("Hint at level 4", m, bot.Effort{Level: bot.WorldClass}) }
			shown.More = tui.Commands{tui.Keyed("t", "t", "looks deeper", deeper)}
		}
		return func() { a.ui.Popup = shown }
	})
}

func (a *Pages) askTrials(m moment) {
	const usual, most = 324, 1_000_000
	accept := func(text string) error {
		trials, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(usual)))
		if err != nil || trials < 2 || trials > most {
			return fmt.Errorf("give a number from 2 to %d", most)
		}
		a.advise(fmt.Sprintf("Rollout, %d times each", trials), m, bot.Effort{Level: bot.Expert, Trials: trials})
		return nil
	}
	a.ui.Popup = &tui.Prompt{
		Title: "Rollout", Text: fmt.Sprintf("How many trials? Return alone gives %d.", usual),
		Low: true, Accept: accept,
	}
}

func (a *Pages) BookmarkCommand(m moment) tui.Command {
	accept := func(note string) error {
		b := coach.BookmarkOf(&m.state, m.source, note)
		if m.in != nil {
			b = coach.BookmarkIn(m.in, &m.state, note)
		}
		err := a.Coach.Bookmark(b)
		if err == nil {
			a.ui.Say("The position is bookmarked.")
		}
		return err
	}
	return tui.Keyed("*", "*", "bookmark the position, with a note", func() {
		a.ui.Popup = &tui.Prompt{Title: "Bookmark", Text: "A note, if you like:", Low: true, Accept: accept}
	})
}

// IDCommand shows a position in the forms that other programs take.
func (a *Pages) IDCommand(m moment) tui.Command {
	return tui.Keyed("i", "i", "the position's GNU Backgammon ID and XGID", func() {
		a.ui.Popup = &tui.Sheet{Title: "Position", Lines: []string{
			"GNU Backgammon ID:", m.state.GNUID(m.view.Seat), "", m.state.XGID(m.view.Seat), "",
			"Most terminals select text with Shift held down.",
		}}
	})
}
