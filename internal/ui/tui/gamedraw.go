package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// lastPlay returns a seat's latest play in the latest game, or nil.
func lastPlay(m *match.Match, seat match.Seat) *match.Event {
	if len(m.Games) == 0 {
		return nil
	}
	events := m.Games[len(m.Games)-1].Events
	for i := range slices.Backward(events) {
		if e := &events[i]; e.Act == match.Play && e.Seat() == seat {
			return e
		}
	}
	return nil
}

// sceneOf returns the picture and the move blocks of one of a match's three boards.
func sceneOf(v *table.View, which config.Board) (*scene, [2]block) {
	me, state := v.Viewpoint.Seat, v.Match.Showing()
	theirs := lastPlay(&v.Match, me.Other())
	s := &scene{view: v.Viewpoint, colors: v.Colors, state: state, position: state.SeenBy(me)}
	blocks := [2]block{blockOf("You", lastPlay(&v.Match, me)), blockOf("Opponent", theirs)}
	if v.State.MyTurn() {
		blocks[0] = block{title: "You", roll: v.Match.Roll}
	}
	if last := v.Match.LastEvent(); last != nil && v.Match.Phase == match.Doubled {
		side := last.Seat() ^ me
		blocks[side] = block{title: blocks[side].title, note: strings.ToUpper(render.Offer(state))}
	}
	if theirs != nil && which != config.Current {
		s.position, s.lit[1] = theirs.Before.SeenBy(me), highlight(theirs, which == config.After)
		if which == config.After {
			s.position = theirs.Play.Result.Flip()
		}
	}
	// Their dice lie on the board until ours are thrown.
	if theirs != nil && (which != config.Current || theirs == v.Match.LastEvent() && v.State != table.ToMove) {
		s.dice[1] = (&block{roll: theirs.Before.Roll}).faces()
	}
	return s, blocks
}

// drawMatch draws what the play and control pages share.
func drawMatch(c *canvas, v *table.View, s *scene, blocks [2]block, which config.Board) *layout {
	terms := v.ID.String()[:idDigits] + ": " + strings.Replace(tell.Terms(v.Terms), " with ", ", ", 1)
	name := boardName(which)
	if v.Imagined() {
		name = "Guessed board"
	}
	l := drawBoard(c, s, header{title: titleOf(v), terms: terms, which: name}, blocks[:]...)
	drawOrders(c, l, v.Orders)
	if n := len(v.Match.Games); n > 0 {
		drawMoves(c, l.moves, v.Viewpoint, &v.Match.Games[n-1], len(v.Match.Games[n-1].Events))
	}
	drawConversation(c, l.talk, v.Record())
	drawComment(c, l.footer(2, 2), "Rcvd", v.Received)
	drawComment(c, l.footer(4, 2), "Sent", v.Sent)
	return l
}

func titleOf(v *table.View) string {
	switch {
	case v.Proposal != nil && v.Proposal.Kind == packet.RemoteStart:
		return fmt.Sprintf("Remote start, from %s", v.Proposal.From)
	case v.Against == table.Computer:
		return fmt.Sprintf("Playing: %s (level %d)", v.Opponent.Called(), v.Level)
	case v.Against == table.Guest:
		return "Playing: " + tell.Who(v.Opponent) + ", a guest"
	}
	return "Playing: " + tell.Who(v.Opponent)
}

func boardName(which config.Board) string {
	switch which {
	case config.Before:
		return "Before move"
	case config.After:
		return "After move"
	default:
		return "Current board"
	}
}

func (g *game) Draw(c *canvas) {
	s, blocks := sceneOf(g.view, g.shown)
	if e := g.entry; e != nil {
		blocks[0].moves, blocks[0].chosen, blocks[0].typed = e.moves(), e.die, e.typed
		if g.shown == config.Current {
			e.dress(s, &blocks[0], g.enter)
		}
		if g.editor != nil {
			s.clickPoint, s.clickDie = nil, nil
		}
	}
	last := g.view.Match.PlayOnBoard(g.view.Viewpoint.Seat.Other())
	if last != nil && !g.begun && g.shown == config.Current {
		s.lit[1] = highlight(last, true)
	}
	if g.view.Imagined() {
		blocks[1].title = "Guessed reply"
	}
	l := drawMatch(c, g.view, s, blocks, g.shown)
	if g.view.Imagined() {
		drawAhead(c, l, g.view)
	}
	drawNotice(c, l.footer(0, 2), cmp.Or(g.ui.notice, g.standing()))
	if deadline := tell.Deadline(&g.view.Summary, time.Local); deadline != "" && g.editor == nil {
		c.paragraph(l.footer(6, 1), c.accent(), deadline+" ? help")
	} else {
		c.paragraph(l.footer(6, 1), c.faint(), g.reminder())
	}
	if g.editor != nil {
		c.fill(l.footer(4, 2), c.normal())
		g.editor.Draw(c, l.footer(4, 2))
	}
	g.menu().Draw(c, l.menu())
}

// standing returns what to say when nothing has just gone wrong.
func (g *game) standing() notice {
	v, e := g.view, g.entry
	switch {
	case g.editor != nil:
		return notice{text: g.editor.title + " Add a comment if you like, and press Return."}
	case tell.Warning(v) != "":
		return alarming(tell.Warning(v))
	case v.Trouble != "":
		return alarming("Not delivered: " + v.Trouble)
	case e != nil && len(e.moves()) > 0 && e.Done() && v.Against == table.Computer:
		return notice{text: strings.TrimSpace(g.story + " Your play is ready: press s or x.")}
	case e != nil && len(e.moves()) > 0 && e.Done():
		return notice{text: strings.TrimSpace(g.story + " Your play is ready: x sends it, or s with a comment.")}
	case e != nil && len(e.Legal()) == 0:
		return notice{text: g.story + " " + tell.Status(v) + " Press x to go on."}
	case e != nil && len(e.Legal()) == 1:
		return notice{text: g.story + " " + tell.Status(v) + " You have one legal play: x makes it."}
	case g.connected(v.Opponent), v.Imagined():
	case v.Unsent > 0 && !g.Send:
		return notice{text: tell.Status(v) + g.byHandNote()}
	case v.Unsent > 0:
		return notice{text: tell.Status(v) + " Your mail has not gone yet."}
	}
	return notice{text: g.story + " " + tell.Status(v)}
}

func (g *game) reminder() string {
	switch v := g.view; {
	case g.editor != nil:
		return "Return sends - ESC backs out - ^W erases a word - ^U a line"
	case v.Imagined():
		return "What you play here is final - b real board - ? help"
	case v.Held != nil:
		return "w allows or ignores that reply - ? help"
	case g.entry != nil && v.Against == table.Computer:
		return "Type a die, then its point - u undo - t hint - ? help"
	case g.entry != nil:
		return "Type a die, then its point, or :" + g.entry.direction.Example() + " - u undo - ? help"
	case v.State == table.Invited && len(v.Log) > 0:
		return "Their key: " + v.Opponent.Key.Fingerprint() + " - ? help"
	}
	return "l list - m message - g orders - v replay - ? help"
}

// drawOrders names the standing orders that are on, at the foot of the pane.
func drawOrders(c *canvas, l *layout, orders table.Orders) {
	var names []string
	for _, order := range orders.List() {
		names = append(names, string(order))
	}
	if len(names) > 0 {
		pane := l.pane()
		c.paragraph(area(pane.x, pane.y+pane.h-2, pane.w, 2), c.accent(), "Orders (g): "+strings.Join(names, ", "))
	}
}

func drawComment(c *canvas, r rect, label string, comment table.Comment) {
	text, err := render.FitComment(comment.Text)
	if err != nil {
		text = strings.Join(render.Fold(comment.Text, render.CommentWidth), "\n")
	}
	if text == "" {
		return
	}
	style := c.faint()
	c.text(r.x, r.y, style, label)
	if comment.Fresh {
		style = c.normal()
	}
	for i, line := range strings.SplitN(text, "\n", r.h) { // fit cuts the last one short
		c.text(r.x+labelWidth, r.y+i, style, fit(line, r.w-labelWidth))
	}
}
