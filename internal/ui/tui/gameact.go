package tui

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"ldb/internal/client"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// act does something to the match as v showed it, which is what the player decided on.
func (g *game) act(v *table.View, action table.Action) error {
	if err := g.deliberate(); err != nil {
		return err
	}
	next, err := g.Runner.Act(v, action)
	switch {
	case errors.Is(err, client.ErrStale):
		g.refresh()
		return err
	case err != nil:
		return err
	case next.Deleted:
		g.showList()
	case next.Same(g.view) && next.Notice == "":
		g.view = next // which keeps a half-entered move
	default:
		g.show(next)
	}
	g.send()
	return nil
}

// perilOf returns what must be confirmed before an action, if anything must.
func perilOf(v *table.View, a table.Action) (peril, bool) {
	s := &v.Match.State
	switch {
	case a.Verb == table.Delete:
		return deleting(v), true
	case a.Verb == table.Resume:
		return peril{"resume", "The turns that are missing are given up, and your guest is told."}, true
	case a.Verb == table.Claim:
		return peril{"claim", "Your opponent forfeits, and is told. " + tell.GainOfClaiming(v)}, true
	case a.Verb == table.Decline && v.State == table.Doubled:
		return peril{"pass", fmt.Sprintf("If you pass the %s, you %s.", render.Offer(s), loss(v, s.Cube))}, true
	case a.Verb == table.Beaver:
		return peril{"beaver",
			fmt.Sprintf("If you beaver, the game is played for %d, not %d.", 4*s.Cube, 2*s.Cube)}, true
	case a.Verb == table.Give && a.Order == table.PassNext:
		return peril{"pass", fmt.Sprintf("If your opponent doubles next, ldb will pass at once, and you %s.",
			loss(v, s.Cube))}, true
	case a.Verb == table.Concede || a.Verb == table.Give && a.Order == table.ConcedeNext:
		return peril{"concede",
			fmt.Sprintf("If you concede a %s, you %s.", render.Stake(a.Stake), loss(v, int(a.Stake)*s.Cube))}, true
	}
	return peril{}, false
}

func loss(v *table.View, points int) string {
	text := "lose " + render.Count(points, "point")
	if v.Match.Wins(v.Viewpoint.Seat.Other(), points) {
		text += " and the match"
	}
	return text
}

// carefully runs then, after a confirmation if the action calls for one.
func (g *game) carefully(action table.Action, then func(v *table.View)) error {
	v := g.view
	if err := v.Refusal(action.Verb); err != nil {
		return fmt.Errorf("cannot %s: %w", action.Verb, err)
	}
	if risk, grave := perilOf(v, action); grave {
		g.confirm(risk, func() { then(v) })
	} else {
		then(v)
	}
	return nil
}

// propose puts something between a key and the mail: the comment editor or, for
// an opponent who reads no comments, a question.
func (g *game) propose(title string, action table.Action) {
	if err := g.aloneUnlessPlay(action); err != nil {
		g.fail(err)
		return
	}
	_, grave := perilOf(g.view, action)
	g.check(g.carefully(action, func(v *table.View) {
		send := func() { g.check(g.act(v, action)) }
		switch {
		case !v.Same(g.view):
			g.fail(client.ErrStale)
		case v.Against != table.Computer:
			g.editor = &editor{action: action, title: title, lines: []string{""}}
		case grave:
			send()
		default:
			g.ask(title, command{"y\r", "Yes (or Return)", "", send}, item("No", "", func() {}))
		}
	}))
}

// finishComment sends. On failure the editor stays, with the comment.
func (g *game) finishComment() {
	e := g.editor
	e.action.Comment = e.text()
	err := g.aloneUnlessPlay(e.action)
	if err == nil && e.action.Comment != "" && g.burst.keys > 1 {
		err = g.typedInto(e)
	}
	if err == nil {
		err = g.act(g.view, e.action)
	}
	g.check(err)
}

// aloneUnlessPlay lets a burst send a play, which no prose spells, but nothing else.
func (g *game) aloneUnlessPlay(action table.Action) error {
	if action.Verb == table.Play {
		return nil
	}
	return g.alone()
}

// roll gives up the chance to double.
func (g *game) roll() {
	err := g.alone()
	if err == nil {
		err = g.act(g.view, table.Action{Verb: table.Roll})
	}
	g.check(err)
}

// finishedPlay returns the action for the play on the board.
func (g *game) finishedPlay() (table.Action, error) {
	e := g.entry
	e.cancel()
	e.makeOnlyPlay()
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
	g.propose("Send "+g.entry.Play().BookIn(g.entry.direction)+"?", action)
	return nil
}

// express sends the play and moves on, unless there is something here to see.
func (g *game) express() error {
	action, err := g.finishedPlay()
	if err != nil {
		return err
	}
	played := fmt.Sprintf("You played %s against %s.",
		cmp.Or(g.entry.Play().BookIn(g.entry.direction), "no move"), g.view.Opponent.Called())
	if err := g.act(g.view, action); err != nil {
		return err
	}
	if g.view.State != table.Waiting || g.view.Imagined() || g.popup != nil || !g.openNext() {
		return nil
	}
	if next, ok := g.page.(*game); ok && next.story == "" {
		next.story = played
	}
	return nil
}

func (g *game) concede() {
	s := g.view.Match.State
	s.Position, s.Turn = s.SeenBy(g.view.Viewpoint.Seat), g.view.Viewpoint.Seat // also out of turn
	var choices commands
	for stake := board.Single; stake <= s.ConcessionLimit(); stake++ {
		if g.view.State.Playing() && g.view.Match.CanConcede(stake) != nil {
			continue
		}
		what := fmt.Sprintf("%s (%s)", render.Stake(stake), render.Count(int(stake)*s.Cube, "point"))
		title := "Offer to concede a " + what + "?"
		if s.Binding(stake) {
			title = "Concede a " + what + "?"
		}
		choices = append(choices, item(strings.ToUpper(what[:1])+what[1:], "", func() {
			if g.view.State == table.Waiting {
				g.check(g.perform(table.Action{Verb: table.Give, Order: table.ConcedeNext, Stake: stake}))
			} else {
				g.propose(title, table.Action{Verb: table.Concede, Stake: stake})
			}
		}))
	}
	if len(choices) == 1 {
		choices[0].run()
		return
	}
	g.ask("How much do you concede?", choices...)
}

// perform does an action without asking for a comment.
func (g *game) perform(action table.Action) error {
	if _, grave := perilOf(g.view, action); grave {
		return g.carefully(action, func(v *table.View) { g.check(g.act(v, action)) })
	}
	return g.act(g.view, action)
}

// commandLine takes whatever -do does.
func (g *game) commandLine() {
	v := g.view
	p := &prompt{title: "Do", low: true}
	p.text = "A play like " + v.Viewpoint.Direction.Example() + ", or: double, take, drop, say TEXT, order greedy, ..."
	g.popup = p
	p.accept = func(text string) error {
		if text == "" {
			return nil
		}
		action, err := parseCommand(text, v)
		if err == nil && action.Verb != table.Play {
			err = g.typedInto(p)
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

func parseCommand(text string, v *table.View) (table.Action, error) {
	if verb, words, _ := strings.Cut(text, " "); strings.EqualFold(verb, string(table.Say)) {
		return table.Action{Verb: table.Say, Comment: words}, nil
	}
	action, err := table.ParseAction(text)
	if action.Verb == table.Pass && v.State == table.Doubled {
		action.Verb = table.Decline // here a confirmation follows
	}
	return action, err
}

// askOrders lists the standing orders, each to be given or cancelled by a key.
func (g *game) askOrders() {
	if err := g.alone(); err != nil {
		g.fail(err)
		return
	}
	orders := g.view.Orders
	var choices commands
	for i, order := range table.StandingOrders() {
		label := render.Sentence(tell.Order(order, orders.Concede))
		run := func() { g.check(g.perform(table.Action{Verb: table.Give, Order: order})) }
		if orders.On(order) {
			label += " ON: cancel it"
			run = func() { g.check(g.perform(table.Action{Verb: table.Cancel, Order: order})) }
		} else if order == table.ConcedeNext {
			label, run = "Concede, even out of turn.", g.concede
		}
		// Digits, so that no word typed on the board gives an order.
		choices = append(choices, item(fmt.Sprintf("%d  %s", i+1, label), "", run))
	}
	g.ask("Standing orders for this match. ldb carries them out whenever it takes in mail.", choices...)
}

// askWhose puts a reply from another address to the host.
func (g *game) askWhose() {
	v := g.view
	judge := func(verb table.Verb) func() {
		return func() {
			err := g.alone()
			if err == nil {
				err = g.act(v, table.Action{Verb: verb})
			}
			g.check(err)
		}
	}
	g.ask(tell.HeldReply(v), item("Allow: that address is my guest's too", "", judge(table.Allow)),
		item("Ignore this reply", "", judge(table.Ignore)))
}
