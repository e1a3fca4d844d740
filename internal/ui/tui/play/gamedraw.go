package play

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
	"ldb/internal/runner/autoplay"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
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
func sceneOf(v *table.View, which config.Board) (*boardview.Scene, [2]boardview.Block) {
	me, state := v.Viewpoint.Seat, v.Match.Showing()
	theirs := lastPlay(&v.Match, me.Other())
	s := &boardview.Scene{View: v.Viewpoint, Colors: v.Colors, State: state, Position: state.SeenBy(me)}
	blocks := [2]boardview.Block{
		boardview.BlockOf("You", lastPlay(&v.Match, me)),
		boardview.BlockOf("Opponent", theirs),
	}
	if v.State.MyTurn() {
		blocks[0] = boardview.Block{Title: "You", Roll: v.Match.Roll}
	}
	if last := v.Match.LastEvent(); last != nil && v.Match.Phase == match.Doubled {
		side := last.Seat() ^ me
		blocks[side] = boardview.Block{Title: blocks[side].Title, Note: strings.ToUpper(render.Offer(state))}
	}
	if theirs != nil && which != config.Current {
		s.Position, s.Lit[1] = theirs.Before.SeenBy(me), boardview.Highlight(theirs, which == config.After)
		if which == config.After {
			s.Position = theirs.Play.Result.Flip()
		}
	}
	// Their dice lie on the board until ours are thrown.
	if theirs != nil && (which != config.Current || theirs == v.Match.LastEvent() && v.State != table.ToMove) {
		s.Dice[1] = (&boardview.Block{Roll: theirs.Before.Roll}).Faces()
	}
	return s, blocks
}

// drawMatch draws what the play and control pages share.
func drawMatch(
	c *tui.Canvas,
	v *table.View,
	s *boardview.Scene,
	blocks [2]boardview.Block,
	which config.Board,
) *boardview.Layout {
	terms := v.ID.String()[:tui.IDDigits] + ": " + strings.Replace(tell.Terms(v.Terms), " with ", ", ", 1)
	name := boardName(which)
	if v.Imagined() {
		name = "Guessed board"
	}
	l := boardview.Draw(c, s, boardview.Header{Title: titleOf(v), Terms: terms, Which: name}, blocks[:]...)
	drawOrders(c, l, v.Orders)
	if n := len(v.Match.Games); n > 0 {
		boardview.DrawMoves(c, l.Moves, v.Viewpoint, &v.Match.Games[n-1], len(v.Match.Games[n-1].Events))
	}
	boardview.DrawConversation(c, l.Talk, v.Record())
	drawComment(c, l.Footer(2, 2), "Rcvd", v.Received)
	drawComment(c, l.Footer(4, 2), "Sent", v.Sent)
	return l
}

func titleOf(v *table.View) string {
	switch {
	case v.Proposal != nil && v.Proposal.Kind == packet.RemoteStart:
		return fmt.Sprintf("Remote start, from %s", v.Proposal.From)
	case v.Against == table.Computer && v.Level == 0:
		return fmt.Sprintf("Playing: %s (PR %d)", v.Opponent.Called(), autoplay.PROf(v.Strength))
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

func (g *game) Draw(c *tui.Canvas) {
	s, blocks := sceneOf(g.view, g.shown)
	if e := g.entry; e != nil {
		blocks[0].Moves, blocks[0].Chosen, blocks[0].Typed = e.Moves(), e.Die, e.Typed
		if g.shown == config.Current {
			e.Dress(s, &blocks[0], g.enter)
		}
		if g.editor != nil {
			s.ClickPoint, s.ClickDie = nil, nil
		}
	}
	last := g.view.Match.PlayOnBoard(g.view.Viewpoint.Seat.Other())
	if last != nil && !g.begun && g.shown == config.Current {
		s.Lit[1] = boardview.Highlight(last, true)
	}
	if g.view.Imagined() {
		blocks[1].Title = "Guessed reply"
	}
	l := drawMatch(c, g.view, s, blocks, g.shown)
	if g.view.Imagined() {
		drawAhead(c, l, g.view)
	}
	tui.DrawNotice(c, l.Footer(0, 2), cmp.Or(g.ui.Notice, g.standing()))
	if deadline := tell.Deadline(&g.view.Summary, time.Local); deadline != "" && g.editor == nil {
		c.Paragraph(l.Footer(6, 1), c.Accent(), deadline+" ? help")
	} else {
		c.Paragraph(l.Footer(6, 1), c.Faint(), g.reminder())
	}
	if g.editor != nil {
		c.Fill(l.Footer(4, 2), c.Normal())
		g.editor.Draw(c, l.Footer(4, 2))
	}
	g.menu().Draw(c, l.Menu())
}

// standing returns what to say when nothing has just gone wrong.
func (g *game) standing() tui.Notice {
	v, e := g.view, g.entry
	switch {
	case g.editor != nil:
		return tui.Notice{Text: g.editor.title + " Add a comment if you like, and press Return."}
	case tell.Warning(v) != "":
		return tui.Alarming(tell.Warning(v))
	case v.Trouble != "":
		return tui.Alarming("Not delivered: " + v.Trouble)
	case e != nil && len(e.Moves()) > 0 && e.Done() && v.Against == table.Computer:
		return tui.Notice{Text: strings.TrimSpace(g.story + " Your play is ready: press s or x.")}
	case e != nil && len(e.Moves()) > 0 && e.Done():
		return tui.Notice{Text: strings.TrimSpace(g.story + " Your play is ready: x sends it, or s with a comment.")}
	case e != nil && len(e.Legal()) == 0:
		return tui.Notice{Text: g.story + " " + tell.Status(v) + " Press x to go on."}
	case e != nil && len(e.Legal()) == 1:
		return tui.Notice{Text: g.story + " " + tell.Status(v) + " You have one legal play: x makes it."}
	case g.connected(v.Opponent), v.Imagined():
	case v.Unsent > 0 && !g.Send:
		return tui.Notice{Text: tell.Status(v) + g.ByHandNote()}
	case v.Unsent > 0:
		return tui.Notice{Text: tell.Status(v) + " Your mail has not gone yet."}
	}
	return tui.Notice{Text: g.story + " " + tell.Status(v)}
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
		return "Type a die, then its point, or :" + g.entry.Direction.Example() + " - u undo - ? help"
	case v.State == table.Invited && len(v.Log) > 0:
		return "Their key: " + v.Opponent.Key.Fingerprint() + " - ? help"
	}
	return "l list - m message - g orders - v replay - ? help"
}

// drawOrders names the standing orders that are on, at the foot of the pane.
func drawOrders(c *tui.Canvas, l *boardview.Layout, orders table.Orders) {
	var names []string
	for _, order := range orders.List() {
		names = append(names, string(order))
	}
	if len(names) > 0 {
		pane := l.Pane()
		c.Paragraph(tui.Area(pane.X, pane.Y+pane.H-2, pane.W, 2), c.Accent(), "Orders (g): "+strings.Join(names, ", "))
	}
}

func drawComment(c *tui.Canvas, r tui.Rect, label string, comment table.Comment) {
	text, err := render.FitComment(comment.Text)
	if err != nil {
		text = strings.Join(render.Fold(comment.Text, render.CommentWidth), "\n")
	}
	if text == "" {
		return
	}
	style := c.Faint()
	c.Text(r.X, r.Y, style, label)
	if comment.Fresh {
		style = c.Normal()
	}
	for i, line := range strings.SplitN(text, "\n", r.H) { // fit cuts the last one short
		c.Text(r.X+boardview.LabelWidth, r.Y+i, style, tui.Fit(line, r.W-boardview.LabelWidth))
	}
}
