package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// A practice is the page on which a position is played on against the computer.
type practice struct {
	*studyPages
	from     match.State
	game     *coach.Practice
	decision *decision // nil once the game is over
	told     int       // events that came before the player's last decision
	back     page
}

func (a *studyPages) playOn(from match.State) {
	b := &practice{studyPages: a, from: from, back: a.ui.page}
	if b.begin() {
		a.ui.page = b
	}
}

func (b *practice) begin() bool {
	game, err := coach.NewPractice(b.from, b.dice)
	if b.ui.check(err); err == nil {
		b.game, b.told = game, 0
		b.pose()
	}
	return err == nil
}

func (b *practice) Refresh() {}

func (b *practice) pose() {
	b.decision = nil
	if !b.game.Over() {
		b.decision = b.newDecision(b.game.State, b.answer)
	}
}

func (b *practice) answer(a coach.Answer) {
	if a.Act != match.PlayOn { // a roll is no event
		b.told = len(b.game.Games[0].Events) + 1
	}
	b.ui.check(b.game.Answer(a))
	b.pose()
}

func (b *practice) viewpoint() render.Viewpoint {
	view := b.viewpointOf(b.game.Seat)
	view.Names[view.Seat.Other()] = "Computer"
	return view
}

func (b *practice) menu() (cs commands) {
	if b.decision != nil {
		cs = b.decision.menu()
	}
	return append(cs, item("New Try", "begin again from the same position", func() { b.begin() }),
		item("Quit", "back to that position; this game is not kept", func() { b.ui.goBack(b.back) }))
}

func (b *practice) Key(ev *tcell.EventKey) {
	const intro = "This game is for practice. It is not saved, and counts for nothing."
	if b.decision == nil {
		b.ui.dispatch(ev, intro, b.menu())
		return
	}
	m := moment{state: b.game.State, view: b.viewpoint(), source: "Played on against the computer"}
	b.decision.Key(ev, intro, append(b.menu(), b.hintCommand(m), b.idCommand(m), b.bookmarkCommand(m)))
}

func (b *practice) Draw(c *canvas) {
	view, g, state := b.viewpoint(), &b.game.Games[0], &b.game.State
	story := view.Story(&b.game.Match, min(len(g.Events)-b.told, 3), false)
	if b.decision == nil {
		state, story = &g.End, slices.Compact(append(story, view.Result(g)))
	}
	s := &scene{view: view, colors: b.Config.Colors, state: state, position: state.SeenBy(view.Seat)}
	last := b.game.PlayOnBoard(view.Seat.Other())
	blocks, reminder := [2]block{{title: "You"}, blockOf("Computer", last)}, "? help"
	if last != nil {
		s.lit[1] = highlight(last, true)
	}
	if b.decision != nil {
		reminder, story = b.decision.dress(s, &blocks[0]), append(story, b.decision.question())
	}
	h := header{title: "Playing on, for practice", terms: render.Rules(state.Rules), which: "t hint"}
	l := drawBoard(c, s, h, blocks[:]...)
	drawMoves(c, l.moves, view, g, len(g.Events))
	drawNotice(c, l.footer(0, 5), cmp.Or(b.ui.notice, notice{text: strings.Join(story, " ")}))
	c.paragraph(l.footer(6, 1), c.faint(), reminder)
	b.menu().Draw(c, l.menu())
}
