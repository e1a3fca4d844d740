package study

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// A practice is the page on which a position is played on against the computer.
type practice struct {
	*Pages
	from     match.State
	game     *coach.Practice
	decision *decision // nil once the game is over
	told     int       // events that came before the player's last decision
	back     tui.Page
}

func (ps *Pages) playOn(from match.State) {
	b := &practice{Pages: ps, from: from, back: ps.ui.Page}
	if b.begin() {
		ps.ui.Page = b
	}
}

func (b *practice) begin() bool {
	game, err := coach.NewPractice(b.from, b.dice)
	if b.ui.Check(err); err == nil {
		b.game, b.told = game, 0
		b.pose()
	}
	return err == nil
}

func (b *practice) Refresh() {}

func (b *practice) pose() {
	b.decision = nil
	if !b.game.Over() {
		b.decision = b.newDecision(b.game.State, b.Config.Direction, b.answer)
	}
}

func (b *practice) answer(a coach.Answer) {
	if a.Act != match.PlayOn { // a roll is no event
		b.told = len(b.game.Games[0].Events) + 1
	}
	b.ui.Check(b.game.Answer(a))
	b.pose()
}

func (b *practice) viewpoint() render.Viewpoint {
	view := b.viewpointOf(b.game.Seat)
	view.Names[view.Seat.Other()] = "Computer"
	return view
}

func (b *practice) menu() (cs tui.Commands) {
	if b.decision != nil {
		cs = b.decision.menu()
	}
	return append(cs, tui.Item("New Try", "begin again from the same position", func() { b.begin() }),
		tui.Item("Quit", "back to that position; this game is not kept", func() { b.ui.GoBack(b.back) }))
}

func (b *practice) Key(ev *tcell.EventKey) {
	const intro = "This game is for practice. It is not saved, and counts for nothing."
	if b.decision == nil {
		b.ui.Dispatch(ev, intro, b.menu())
		return
	}
	m := Moment{state: b.game.State, view: b.viewpoint(), source: "Played on against the computer"}
	b.decision.Key(ev, intro, append(b.menu(), b.HintCommand(m), b.IDCommand(m), b.BookmarkCommand(m)))
}

func (b *practice) Draw(c *tui.Canvas) {
	view, g, state := b.viewpoint(), &b.game.Games[0], &b.game.State
	story := view.Story(&b.game.Match, min(len(g.Events)-b.told, 3), false)
	if b.decision == nil {
		state, story = &g.End, slices.Compact(append(story, view.Result(g)))
	}
	s := &boardview.Scene{View: view, Colors: b.Config.Colors, State: state, Position: state.SeenBy(view.Seat)}
	last := b.game.PlayOnBoard(view.Seat.Other())
	blocks := [2]boardview.Block{{Title: "You"}, boardview.BlockOf("Computer", last)}
	if last != nil {
		s.Trace(&last.Before, &last.Play, false)
	}
	if b.decision != nil {
		b.decision.dress(s, &blocks[0])
		story = append(story, b.decision.question())
	}
	h := boardview.Header{Title: "Playing on, for practice", Terms: render.Rules(state.Rules)}
	l := boardview.Draw(c, s, h, blocks[:]...)
	boardview.DrawMoves(c, l.Moves, view, g, len(g.Events))
	tui.DrawNotice(c, l.Footer(0, 4), cmp.Or(b.ui.Notice, tui.Notice{Text: strings.Join(story, " ")}))
	b.menu().DrawBar(c, l.Whole.X)
}
