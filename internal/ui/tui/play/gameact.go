package play

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"ldb/internal/client"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/words/tell"
)

// act does something to the match as v showed it, which is what the player decided on.
func (g *game) act(v *table.View, action table.Action) error {
	if err := g.ui.Deliberate(); err != nil {
		return err
	}
	anyway := func() { g.ui.WhenDeliberate(func() { g.ui.Check(g.carryOut(v, action)) }) }
	if g.tutors(v, action, anyway) {
		return nil
	}
	return g.carryOut(v, action)
}

func (g *game) carryOut(v *table.View, action table.Action) error {
	next, err := g.Runner.Act(v, action)
	switch {
	case errors.Is(err, client.ErrStale):
		g.Refresh()
		return err
	case err != nil:
		return err
	case next.Deleted:
		g.ShowList()
	case next.Same(g.view) && next.Notice == "":
		g.view = next // which keeps a half-entered move
	default:
		g.show(next)
	}
	g.Flush()
	return nil
}

// carefully runs then, after a confirmation if the action calls for one.
func (g *game) carefully(action table.Action, then func(v *table.View)) error {
	v := g.view
	if err := v.Refusal(action.Verb); err != nil {
		return fmt.Errorf("cannot %s: %w", action.Verb, err)
	}
	if risk, grave := tell.RiskOf(v, action); grave {
		g.ui.Confirm(tui.Confirming(risk.Word, risk.Text), func() { then(v) })
	} else {
		then(v)
	}
	return nil
}

// propose puts something between a key and the mail: the comment editor or, for
// an opponent who reads no comments, a question.
func (g *game) propose(title string, action table.Action) {
	if err := g.aloneUnlessPlay(action); err != nil {
		g.ui.Fail(err)
		return
	}
	_, grave := tell.RiskOf(g.view, action)
	g.ui.Check(g.carefully(action, func(v *table.View) {
		send := func() { g.ui.Check(g.act(v, action)) }
		switch {
		case !v.Same(g.view):
			g.ui.Fail(client.ErrStale)
		case v.Against != table.Computer:
			g.editor = &editor{action: action, title: title, lines: []string{""}}
		case grave:
			send()
		default:
			g.ui.Ask(title, tui.Keyed("y\r", "Yes (or Return)", "", send), tui.Item("No", "", func() {}))
		}
	}))
}

// finishComment sends. On failure the editor stays, with the comment.
func (g *game) finishComment() {
	e := g.editor
	e.action.Comment = e.text()
	err := g.aloneUnlessPlay(e.action)
	if err == nil && e.action.Comment != "" && g.ui.InBurst() {
		err = g.ui.TypedInto(e)
	}
	if err == nil {
		err = g.act(g.view, e.action)
	}
	g.ui.Check(err)
}

// aloneUnlessPlay lets a burst send a play, which no prose spells, but nothing else.
func (g *game) aloneUnlessPlay(action table.Action) error {
	if action.Verb == table.Play {
		return nil
	}
	return g.ui.Alone()
}

// roll gives up the chance to double.
func (g *game) roll() {
	err := g.ui.Alone()
	if err == nil {
		err = g.act(g.view, table.Action{Verb: table.Roll})
	}
	g.ui.Check(err)
}

// finishedPlay returns the action for the play on the board.
func (g *game) finishedPlay() (table.Action, error) {
	e := g.entry
	e.Cancel()
	e.MakeOnlyPlay()
	if !e.Done() {
		return table.Action{}, errors.New("the play is not finished: every die that can be played must be")
	}
	return table.Action{Verb: table.Play, Play: e.Play().String()}, nil
}

func (g *game) sendPlay() error {
	action, err := g.finishedPlay()
	if err != nil {
		return err
	}
	if len(g.entry.Legal()) <= 1 || g.view.Against == table.Computer {
		return g.act(g.view, action)
	}
	g.propose("Send "+g.entry.Play().BookIn(g.entry.Direction)+"?", action)
	return nil
}

// express sends the play and moves on, unless there is something here to see.
func (g *game) express() error {
	action, err := g.finishedPlay()
	if err != nil {
		return err
	}
	played := fmt.Sprintf("You played %s against %s.",
		cmp.Or(g.entry.Play().BookIn(g.entry.Direction), "no move"), g.view.Opponent.Called())
	if err := g.act(g.view, action); err != nil {
		return err
	}
	if g.view.State != table.Waiting || g.view.Imagined() || g.ui.Popup != nil || !g.openNext() {
		return nil
	}
	if next, ok := g.ui.Page.(*game); ok && next.story == "" {
		next.story = played
	}
	return nil
}

func (g *game) concede() {
	s := g.view.Match.State
	s.Position, s.Turn = s.SeenBy(g.view.Viewpoint.Seat), g.view.Viewpoint.Seat // also out of turn
	var choices tui.Commands
	for stake := board.Single; stake <= s.ConcessionLimit(); stake++ {
		if g.view.State.Playing() && g.view.Match.CanConcede(stake) != nil {
			continue
		}
		what := fmt.Sprintf("%s (%s)", render.Stake(stake), render.Count(int(stake)*s.Cube, "point"))
		title := "Offer to concede a " + what + "?"
		if s.Binding(stake) {
			title = "Concede a " + what + "?"
		}
		choices = append(choices, tui.Item(strings.ToUpper(what[:1])+what[1:], "", func() {
			if g.view.State == table.Waiting {
				g.ui.Check(g.perform(table.Action{Verb: table.Give, Order: table.ConcedeNext, Stake: stake}))
			} else {
				g.propose(title, table.Action{Verb: table.Concede, Stake: stake})
			}
		}))
		if s.Binding(stake) { // more would change nothing
			break
		}
	}
	if len(choices) == 1 {
		choices[0].Run()
		return
	}
	g.ui.Ask("How much do you concede?", choices...)
}

// perform does an action without asking for a comment.
func (g *game) perform(action table.Action) error {
	if _, grave := tell.RiskOf(g.view, action); grave {
		return g.carefully(action, func(v *table.View) { g.ui.Check(g.act(v, action)) })
	}
	return g.act(g.view, action)
}

// commandLine takes whatever -do does.
func (g *game) commandLine() {
	v := g.view
	p := &tui.Prompt{Title: "Do", Low: true}
	p.Text = "A play like " + v.Viewpoint.Direction.Example() + ", or: double, take, drop, say TEXT, order greedy, ..."
	g.ui.Popup = p
	p.Accept = func(text string) error {
		if text == "" {
			return nil
		}
		action, err := v.ParseTyped(text)
		if err == nil && action.Verb != table.Play {
			err = g.ui.TypedInto(p)
		}
		if err != nil {
			return err
		}
		if !v.Same(g.view) {
			v = g.view
			return client.ErrStale
		}
		return g.perform(action)
	}
}

// askOrders lists the standing orders, each to be given or cancelled by a key.
func (g *game) askOrders() {
	if err := g.ui.Alone(); err != nil {
		g.ui.Fail(err)
		return
	}
	orders := g.view.Orders
	var choices tui.Commands
	for i, order := range table.StandingOrders() {
		label := render.Sentence(tell.Order(order, orders.Concede))
		run := func() { g.ui.Check(g.perform(table.Action{Verb: table.Give, Order: order})) }
		if orders.On(order) {
			label += " ON: cancel it"
			run = func() { g.ui.Check(g.perform(table.Action{Verb: table.Cancel, Order: order})) }
		} else if order == table.ConcedeNext {
			label, run = "Concede, even out of turn.", g.concede
		}
		// Digits, so that no word typed on the board gives an order.
		choices = append(choices, tui.Item(fmt.Sprintf("%d  %s", i+1, label), "", run))
	}
	g.ui.Ask("Standing orders for this match. ldb carries them out whenever it takes in mail.", choices...)
}

// askWhose puts a reply from another address to the host.
func (g *game) askWhose() {
	v := g.view
	judge := func(verb table.Verb) func() {
		return func() {
			err := g.ui.Alone()
			if err == nil {
				err = g.act(v, table.Action{Verb: verb})
			}
			g.ui.Check(err)
		}
	}
	g.ui.Ask(tell.HeldReply(v), tui.Item("Allow: that address is my guest's too", "", judge(table.Allow)),
		tui.Item("Ignore this reply", "", judge(table.Ignore)))
}
