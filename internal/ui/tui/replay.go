package tui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
)

// A replay is the page that steps through a match.
type replay struct {
	*app
	view   *table.View
	frames []frame
	at     int
	back   page // to return to; nil quits
	review
}

// A frame is one event of a game.
type frame struct{ game, event int }

func (a *app) replay(v *table.View) {
	r := &replay{app: a, view: v, back: a.page}
	for i, g := range v.Match.Games {
		for j := range g.Events {
			r.frames = append(r.frames, frame{i, j})
		}
	}
	if len(r.frames) == 0 {
		a.say("Nothing has been played yet.")
		a.done = a.page == nil
		return
	}
	a.page = r
	if r.back != nil && v.Match.Phase != match.Over {
		r.at = len(r.frames) - 1 // in mid-match, it is the last turns that matter
	}
	if len(v.Warnings) > 0 {
		a.enqueue(&sheet{title: "About this file", lines: v.Warnings})
	}
	r.analyze()
}

func (r *replay) refresh() {}

func (r *replay) event(f frame) *match.Event { return &r.view.Match.Games[f.game].Events[f.event] }

func (r *replay) step(n int) func() {
	return func() { r.at = max(0, min(r.at+n, len(r.frames)-1)) }
}

func (r *replay) nextGame() {
	if i := slices.Index(r.frames, frame{r.frames[r.at].game + 1, 0}); i >= 0 {
		r.at = i
	} else {
		r.at = len(r.frames) - 1
	}
}

func (r *replay) previousGame() {
	r.step(-1)()
	r.at -= r.frames[r.at].event
}

func (r *replay) leave() {
	r.stop()
	if r.back == nil {
		r.quit()
		return
	}
	r.page = r.back
	r.page.refresh()
}

func (r *replay) menu() commands {
	cs := commands{
		item("Forward", "the next turn; also Space or Right", r.step(1)),
		item("Back", "the turn before; also Backspace or Left", r.step(-1)),
		item("Next Game", "the start of the next game; also Down", r.nextGame),
		item("Previous Game", "the start of this game, then of the one before; also Up", r.previousGame),
	}
	if r.view.MayStudy() == nil {
		cs = append(cs, item("Mistake", "the next turn that the computer marks", r.nextMistake),
			item("Draw Better", "show the better play on the board, or the one made again", r.toggleBetter))
	}
	return append(cs, item("Quit", "leave the replay", r.leave))
}

func (r *replay) key(ev *tcell.EventKey) {
	keys := map[tcell.Key]func(){
		tcell.KeyRight: r.step(1), tcell.KeyLeft: r.step(-1), tcell.KeyDown: r.nextGame, tcell.KeyUp: r.previousGame,
		tcell.KeyPgDn: r.nextGame, tcell.KeyPgUp: r.previousGame, tcell.KeyEnter: r.step(1),
		tcell.KeyBackspace: r.step(-1),
		tcell.KeyHome:      r.step(-len(r.frames)), tcell.KeyEnd: r.step(len(r.frames)), tcell.KeyEscape: r.leave,
	}
	if run, ok := keys[ev.Key()]; ok {
		run()
		return
	}
	e := r.event(r.frames[r.at])
	before := &e.Before
	r.dispatch(ev, "Each turn shows the board after it, with the moved checkers marked.", append(r.menu(),
		command{" ", "", "", r.step(1)},
		command{"", "Home, End", "the first or the last turn", nil},
		r.hintCommand(r.view, before, &e.Play.Result), r.idCommand(r.view, before), r.statsCommand(r.view),
	))
}

func (r *replay) draw(c *canvas) {
	f, v := r.frames[r.at], r.view
	g, e, me := &v.Match.Games[f.game], r.event(f), v.Viewpoint.Seat
	side := e.Seat() ^ me
	s := &scene{view: v.Viewpoint, colors: v.Colors, state: &e.Before, position: e.Before.SeenBy(me)}
	text := v.Viewpoint.Event(e)
	switch {
	case f.event < len(g.Events)-1:
		s.state = &g.Events[f.event+1].Before
	case g.Result.Points > 0:
		s.state, text = &g.End, text+" "+v.Viewpoint.Result(g)
	default:
		s.state = &v.Match.State
	}
	blocks := [2]block{{title: v.Viewpoint.Subject(me)}, {title: v.Viewpoint.Subject(me.Other())}}
	if e.Act == match.Play {
		play := e.Play
		if better := r.betterPlay(f); better != nil && better == r.better {
			play, text = *better,
				fmt.Sprintf("The board shows the better play, %s. Press d for %s again.",
					v.Viewpoint.Play(e.Seat(), *better), v.Viewpoint.Play(e.Seat(), e.Play))
		}
		s.showPlay(&e.Before, play, &blocks[side])
	}
	l := drawScene(c, s)
	drawHeader(c, l, s, fmt.Sprintf("Replay: %s against %s", blocks[0].title, v.Viewpoint.Name(me.Other())),
		render.Rules(v.Match.Rules), fmt.Sprintf("Game %d, turn %d/%d", f.game+1, f.event+1, len(g.Events)))
	drawBlocks(c, l, s, blocks)
	drawMoves(c, l.moves, v.Viewpoint, g, f.event+1)
	drawConversation(c, l.talk, v)
	drawNotice(c, l.footer(0, 2), cmp.Or(r.notice, notice{text: text}))
	drawComment(c, l.footer(2, 2), "Said", table.Comment{Text: e.Comment, Fresh: true})
	c.paragraph(l.footer(4, 2), c.accent(), r.remark(f))
	c.paragraph(l.footer(6, 1), c.faint(), r.reminder(f))
	r.menu().draw(c, l.menu())
}

func (r *replay) reminder(f frame) string {
	if r.betterPlay(f) != nil {
		return "d draws the better play - t compares them - ? help"
	}
	return "Arrows step - i position IDs - ? help"
}

// showPlay puts a play on the board and in its side's block, with the moved checkers marked.
func (s *scene) showPlay(before *match.State, play board.Play, b *block) {
	e, side := &match.Event{Before: *before, Play: play}, before.Turn^s.view.Seat
	*b, s.position = blockOf(b.title, e), play.Result
	if side == 1 {
		s.position = s.position.Flip()
	}
	s.lit[side], s.dice[side] = highlight(e, true), (&block{roll: before.Roll}).faces()
}

// idCommand shows a position in the forms that other programs take.
func (a *app) idCommand(v *table.View, s *match.State) command {
	return command{"i", "i", "the position's GNU Backgammon ID and XGID", func() {
		a.popup = &sheet{title: "Position", lines: []string{
			"GNU Backgammon ID:", s.GNUID(v.Viewpoint.Seat), "", s.XGID(v.Viewpoint.Seat), "",
			"Most terminals select text with Shift held down.",
		}}
	}}
}
