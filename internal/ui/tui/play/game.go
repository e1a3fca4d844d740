package play

import (
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
	"ldb/internal/words/tell"
)

// A game is the page on which a match is played.
type game struct {
	*Pages
	view   *table.View
	shown  config.Board
	entry  *boardview.Entry // while we have dice to play
	editor *editor
	story  string    // what happened just now
	news   time.Time // when the opponent's play began to be shown; zero if it is not new
	inputs int       // that the screen had had by then: one more skips that
	begun  bool      // the player has touched a checker or a die
}

func newGame(a *Pages, v *table.View) *game {
	g := &game{Pages: a}
	g.show(v)
	g.shown = a.Runner.Config.InitialBoard
	return g
}

// show puts up a new view, with whatever in it the player has not seen.
func (g *game) show(v *table.View) {
	if !v.Imagined() {
		v.Foreseen = nil // so that the next turn is simply sent
	}
	g.view, g.shown, g.entry, g.editor, g.begun = v, config.Current, nil, nil, false
	if v.State == table.ToMove {
		g.entry = &boardview.Entry{
			Draft:     board.NewDraft(v.Match.Position, v.Match.Roll),
			Direction: v.Viewpoint.Direction,
		}
		if g.Runner.Config.AutoMove != config.MoveNever {
			g.entry.MakeOnlyPlay()
		}
	}
	g.news, g.inputs = time.Time{}, g.ui.Inputs
	if g.Animate && v.News > 0 && v.Match.LastEvent() == v.Match.PlayOnBoard(v.Seat().Other()) {
		g.news = time.Now()
	}
	status := tell.Status(v)
	story := v.Viewpoint.Story(&v.Match, v.News, false)
	g.story = strings.Join(slices.DeleteFunc(story, func(s string) bool { return s == status }), " ")
	if v.Imagined() && g.story != "" {
		g.story = "Guess: " + g.story
	}
	tooLong := g.story != "" && len(render.Fold(g.story+" "+status, tui.MinWidth)) > 2
	switch {
	case v.State != table.Over && v.Match.EndedAGame(v.News):
		g.study.SumUp(v.Record(), g.recount("The game is over", v.Record().ScoreLine()+"."))
		g.story = v.Viewpoint.Result(&v.Match.Games[v.Match.GamesEnded()-1]) // in case a habit closes the sheet
	case v.Match.EndedAGame(v.News):
		g.study.SumUp(v.Record(), g.recount("The match is over"))
	case v.Notice != "" || v.Dropped != nil || v.News > 2 || tooLong || hasMoreToSay(v):
		g.recount("What has happened")
	}
	g.ui.Check(g.Runner.Client.MarkSeen(v))
}

// recount tells on a sheet all that the player has not seen.
func (g *game) recount(title string, closing ...string) *tui.Sheet {
	v := g.view
	lines := v.Viewpoint.Story(&v.Match, v.News, true)
	for _, message := range v.Messages {
		lines = append(lines, v.Opponent.Called()+" says:", render.Quote(message))
	}
	for _, line := range []string{tell.Parting(v), v.Notice} {
		if line != "" {
			lines = append(lines, line)
		}
	}
	if v.Imagined() {
		title = "If the guesses come true"
	}
	g.story = ""
	sheet := &tui.Sheet{Title: title, Lines: append(lines, closing...)}
	g.ui.Enqueue(sheet)
	return sheet
}

// hasMoreToSay reports whether new messages are more than the comment's two lines show.
func hasMoreToSay(v *table.View) bool {
	return slices.ContainsFunc(v.Messages, func(message string) bool {
		fitted, err := render.FitComment(message)
		first, _, _ := strings.Cut(fitted, "\n")
		return err != nil || uniseg.StringWidth(first) > render.CommentWidth || message != v.Received.Text
	})
}

// Refresh leaves a half-entered move or comment alone unless the match has moved on.
func (g *game) Refresh() {
	v, err := g.reopen()
	switch {
	case err != nil && g.view.Imagined():
		g.open(g.view.ID)
	case err != nil:
		g.ShowList()
	case v.Same(g.view):
		g.view = v
		if v.Unread {
			g.hear()
		}
	default:
		g.ui.Notice = tui.Notice{}
		g.show(v)
	}
}

// hear shows a message that has come while the match is open.
func (g *game) hear() {
	if _, talking := g.ui.Popup.(*chat); !talking {
		g.ui.Say(g.view.Opponent.Called() + " has written: m shows the conversation.")
	}
	g.ui.Check(g.Runner.Client.MarkSeen(g.view))
}

// Focus returns the comment, while one is being typed.
func (g *game) Focus() tui.Field {
	if g.editor == nil {
		return nil
	}
	return g.editor
}

func (g *game) Key(ev *tcell.EventKey) {
	if e := g.editor; e != nil {
		switch e.Key(ev) {
		case full:
			g.ui.Beep()
		case aborted:
			g.editor = nil
		case finished:
			g.finishComment()
		case editing:
		}
		return
	}
	if g.entry == nil || !g.entry.Key(ev, g.enter) {
		g.ui.Dispatch(ev, g.intro(), g.commands())
	}
}

// enter wraps a step of move entry, which always happens on the current board.
func (g *game) enter(step func() error) func() {
	return func() {
		g.shown, g.story, g.begun = config.Current, "", true
		g.ui.Check(step())
	}
}
