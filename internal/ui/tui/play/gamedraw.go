package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/config"
	"ldb/internal/game/board"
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
		s.Position, s.Unmoved = theirs.Before.SeenBy(me), which == config.Before
		s.Trace(&theirs.Before, &theirs.Play, false)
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
	terms := render.Rules(v.Terms.Rules)
	if v.Terms.Permanent {
		terms += ", permanent"
	}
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
	drawComments(c, l.Footer(2, 2), v)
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
		return ""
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
	if last != nil && !g.begun && g.shown == config.Current && !g.animate(c, s, last) {
		s.Trace(&last.Before, &last.Play, false)
	}
	if g.view.Imagined() {
		blocks[1].Title = "Guessed reply"
	}
	caution := g.caution()
	if caution != "" {
		s.Rows = boardview.TextRows + 1
	}
	l := drawMatch(c, g.view, s, blocks, g.shown)
	if g.view.Imagined() {
		drawAhead(c, l, g.view)
	}
	c.Paragraph(l.Footer(boardview.TextRows, 1), c.Accent(), caution)
	tui.DrawNotice(c, l.Footer(0, 2), cmp.Or(g.ui.Notice, g.standing()))
	if g.editor != nil {
		c.Fill(l.Footer(2, 2), c.Normal())
		g.editor.Draw(c, l.Footer(2, 2))
	}
	g.bar().DrawBar(c, l.Whole.X)
}

// beat is how long each move of the opponent's is shown.
const beat = 350 * time.Millisecond

// animate shows as much of the opponent's play as is due by now, and reports whether any of it is still to come.
func (g *game) animate(c *tui.Canvas, s *boardview.Scene, last *match.Event) bool {
	since, moves := time.Since(g.news), last.Play.Moves()
	if since >= time.Duration(len(moves))*beat || g.ui.Inputs > g.inputs || g.ui.Popup != nil {
		return false
	}
	draft := board.NewDraft(last.Before.Position, last.Before.Roll)
	for _, m := range moves[:since/beat] {
		draft, _ = draft.Move(m.From, m.Die) // they have been played
	}
	s.ShowPlay(&last.Before, draft.Play(), false, &boardview.Block{})
	s.Dice[0] = nil
	c.DrawAgainIn(beat - since%beat)
	return true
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
		return tui.Notice{Text: strings.TrimSpace(g.story + " Your play is ready: s sends it.")}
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
	return tui.Notice{Text: g.story + " " + tell.Status(v) + " " + g.reminder()}
}

// caution is what must stay in view, whatever else is said.
func (g *game) caution() string {
	if g.view.Imagined() {
		return "What you play here is final."
	}
	return tell.Deadline(&g.view.Summary, time.Local)
}

func (g *game) reminder() string {
	switch v := g.view; {
	case g.entry != nil:
		return "Type a die and its point, or click."
	case v.State == table.Invited && len(v.Log) > 0:
		return "Their key: " + v.Opponent.Key.Fingerprint()
	}
	return ""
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

// drawComments has the last words of both sides. The opponent's have both rows if they need them.
func drawComments(c *tui.Canvas, r tui.Rect, v *table.View) {
	first, _, _ := strings.Cut(v.Opponent.Called(), " ")
	for i, comment := range []table.Comment{v.Received, v.Sent} {
		if comment.Text == "" || r.H <= 0 {
			continue
		}
		style, text := c.Faint(), [2]string{tui.Fit(first, 12), "You"}[i]+": "+comment.Text
		if comment.Fresh {
			style = c.Normal()
		}
		c.Paragraph(r, style, text)
		rows := len(render.Fold(text, r.W))
		r.Y, r.H = r.Y+rows, r.H-rows
	}
}
