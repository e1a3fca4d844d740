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

// A Moment is a position on some page, with what the commands that study it must know.
type Moment struct {
	state  match.State
	made   *board.Position // the result of the play that was made there, or nil
	view   render.Viewpoint
	in     *table.Record // its match, if it has one
	source string        // or else where it is from
}

// MomentIn returns a moment of a match.
func MomentIn(v *table.Record, s *match.State) Moment {
	return Moment{state: *s, view: v.Viewpoint, in: v}
}

// fair runs a command that gives advice, unless that would be unfair to somebody.
func (ps *Pages) fair(m Moment, run func()) func() {
	return func() {
		if m.in != nil && m.in.MayStudy() != nil {
			ps.ui.Fail(m.in.MayStudy())
			return
		}
		run()
	}
}

// studyCommands are those of a page on which no move is being entered. The hint comes first.
func (ps *Pages) studyCommands(m Moment) tui.Commands {
	return tui.Commands{
		ps.HintCommand(m),
		tui.Keyed("r", "r", "roll the position out", ps.fair(m, func() { ps.askTrials(m) })),
		tui.Keyed("o", "o", "play on from here, against the computer", ps.fair(m, func() { ps.playOn(m.state) })),
		tui.Keyed(
			"e",
			"e",
			"edit the position on a board of its own",
			ps.fair(m, func() { ps.SetUp(m.state, m.view, "") }),
		),
		ps.scoresCommand(m), ps.repliesCommand(m),
		ps.BookmarkCommand(m),
		ps.IDCommand(m),
	}
}

// HintCommand returns the key that asks for a hint.
func (ps *Pages) HintCommand(m Moment) tui.Command {
	return tui.Keyed("t", "t", "a hint, except in an unfinished match against a person",
		ps.fair(m, func() { ps.advise("Hint", m, bot.Effort{Level: bot.Expert}) }))
}

func (ps *Pages) advise(title string, m Moment, effort bot.Effort) {
	var shown atomic.Int64
	effort.Progress = func(done, total int64) {
		if percent := 100 * done / total; shown.Swap(percent) != percent {
			ps.ui.ThinkingFor(percent)
		}
	}
	ps.ui.Think(title, func(ctx context.Context) func() {
		numbers := m.view.Numbering(m.state.Turn)
		advice, err := coach.Advise(ctx, &m.state, m.made, effort, numbers)
		if err != nil {
			return func() { ps.ui.Fail(err) }
		}
		lines := advice.Lines(&m.state, m.made, numbers)
		shown := &tui.Sheet{Title: title, Lines: lines, Low: true, More: tui.Commands{ps.scoresCommand(m), ps.repliesCommand(m)}}
		if effort.Trials == 0 && effort.Level < bot.WorldClass {
			deeper := func() { ps.advise("Hint at level 4", m, bot.Effort{Level: bot.WorldClass}) }
			shown.More = append(shown.More, tui.Keyed("t", "t", "looks deeper", deeper))
		}
		return func() { ps.ui.Popup = shown }
	})
}

func (ps *Pages) scoresCommand(m Moment) tui.Command {
	const usual = 7 // points
	return tui.Keyed("=", "=", "at every score", ps.fair(m, func() {
		ps.ui.Think("At every score", func(ctx context.Context) func() {
			length := min(max(m.state.Length, usual), coach.MostScores)
			lines := coach.AtEveryScore(ctx, m.state, length, bot.Expert).Lines()
			return func() { ps.ui.Popup = &tui.Sheet{Title: "At every score", Lines: lines} }
		})
	}))
}

// repliesCommand lists those to the play that is on the board, or else to the best.
func (ps *Pages) repliesCommand(m Moment) tui.Command {
	return tui.Keyed(">", ">", "the 36 replies", ps.fair(m, func() {
		s := &m.state
		if s.Phase != match.Moving {
			ps.ui.Say("There is no play here to reply to.")
			return
		}
		play := board.Play{Result: s.Position}
		for i, c := range bot.New().Rank(bot.Cubeful(s), s.Roll, bot.Search{Level: bot.Expert, Lazy: true}) {
			if i == 0 || m.made != nil && c.Result == *m.made {
				play = c.Sorted(s.Position)
			}
		}
		replies, err := coach.Replies(bot.Cubeful(s), play)
		if ps.ui.Check(err); err == nil {
			ps.ui.Popup = &tui.Sheet{Title: "Replies", Lines: coach.ReplyLines(play, replies)}
		}
	}))
}

func (ps *Pages) askTrials(m Moment) {
	const usual, most = 324, 1_000_000
	accept := func(text string) error {
		trials, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(usual)))
		if err != nil || trials < 2 || trials > most {
			return fmt.Errorf("give a number from 2 to %d", most)
		}
		ps.advise(fmt.Sprintf("Rollout, %d times each", trials), m, bot.Effort{Level: bot.Expert, Trials: trials})
		return nil
	}
	ps.ui.Popup = &tui.Prompt{
		Title: "Rollout", Text: fmt.Sprintf("How many trials? Return alone gives %d.", usual),
		Low: true, Accept: accept,
	}
}

// BookmarkCommand returns the key that bookmarks a position.
func (ps *Pages) BookmarkCommand(m Moment) tui.Command {
	accept := func(note string) error {
		b := coach.BookmarkOf(&m.state, m.source, note)
		if m.in != nil {
			b = coach.BookmarkIn(m.in, &m.state, note)
		}
		err := ps.Coach.Bookmark(b)
		if err == nil {
			ps.ui.Say("The position is bookmarked.")
		}
		return err
	}
	return tui.Keyed("*", "*", "bookmark the position, with a note", func() {
		ps.ui.Popup = &tui.Prompt{Title: "Bookmark", Text: "A note, if you like:", Low: true, Accept: accept}
	})
}

// IDCommand shows a position in the forms that other programs take.
func (ps *Pages) IDCommand(m Moment) tui.Command {
	return tui.Keyed("i", "i", "the position's GNU Backgammon ID and XGID", func() {
		ps.ui.Popup = &tui.Sheet{Title: "Position", Lines: []string{
			"GNU Backgammon ID:", m.state.GNUID(m.view.Seat), "", m.state.XGID(m.view.Seat), "",
			"Most terminals select text with Shift held down.",
		}}
	})
}
