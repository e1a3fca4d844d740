package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/store"
	"ldb/internal/tell"
)

// A game is the page on which a match is played.
type game struct {
	*app
	view   *client.View
	shown  config.Board
	entry  *entry // while we have dice to play
	editor *editor
	story  string // what happened just now
}

func newGame(a *app, v *client.View) *game {
	g := &game{app: a}
	g.show(v)
	g.shown = a.Runner.Config.InitialBoard
	return g
}

// show puts up a new view, with whatever in it the player has not seen.
func (g *game) show(v *client.View) {
	g.view, g.shown, g.entry, g.editor = v, config.Current, nil, nil
	if v.State == store.ToMove {
		g.entry = &entry{Draft: board.NewDraft(v.Match.Position, v.Match.Roll), direction: v.Viewpoint.Direction}
		if legal := g.entry.Legal(); len(legal) == 1 && g.Runner.Config.AutoMove != config.MoveNever {
			for _, m := range legal[0].Moves() {
				g.check(g.entry.move(m.From, m.Die))
			}
		}
	}
	story := v.Viewpoint.Story(&v.Match, v.News, false)
	g.story = strings.Join(slices.DeleteFunc(slices.Clone(story), func(s string) bool { return s == tell.Status(v) }), " ")
	if v.Notice != "" || v.News > 2 || len(render.Wrap(g.story+" "+tell.Status(v), textWidth)) > 2 && g.story != "" {
		lines := v.Viewpoint.Story(&v.Match, v.News, true)
		if v.Notice != "" {
			lines = append(lines, v.Notice)
		}
		g.popup, g.story = &sheet{title: "What has happened", lines: lines}, ""
	}
	g.check(g.Runner.MarkSeen(v))
}

func (g *game) check(err error) {
	if err != nil {
		g.fail(err)
	}
}

// refresh leaves a half-entered move or comment alone unless the match has moved on.
func (g *game) refresh() {
	v, err := g.Runner.Open(g.view.ID)
	switch {
	case err != nil:
		g.showList()
	case v.Same(g.view):
		g.view = v
	default:
		g.notice = notice{}
		g.show(v)
	}
}

func (g *game) act(action client.Action) {
	v, err := g.Runner.Act(g.view, action)
	if errors.Is(err, client.ErrStale) {
		g.refresh()
	}
	if err != nil {
		g.fail(err)
		return
	}
	g.show(v)
	g.send()
}

// confirm opens the comment editor, which stands between a key and the mail.
func (g *game) confirm(title string, action client.Action) {
	if err := g.view.Refusal(action.Verb); err != nil {
		g.fail(fmt.Errorf("cannot %s: %w", action.Verb, err))
		return
	}
	g.editor = &editor{action: action, title: title, lines: []string{""}}
}

func (g *game) key(ev *tcell.EventKey) {
	if e := g.editor; e != nil {
		switch e.key(ev) {
		case full:
			_ = g.screen.Beep() // a silent terminal is no harm
		case aborted:
			g.editor = nil
		case finished:
			e.action.Comment = e.text()
			g.act(e.action) // on failure the editor stays, with the comment
		case editing:
		}
		return
	}
	if r := ev.Rune(); g.entry != nil && ev.Key() == tcell.KeyRune && '0' <= r && r <= '9' {
		g.enter(func() error { return g.entry.digit(r) })()
	} else if g.entry != nil && (isErase(ev) || ev.Key() == tcell.KeyEscape) {
		g.entry.cancel()
	} else {
		g.commands().handle(ev)
	}
}

// enter wraps a step of move entry, which always happens on the current board.
func (g *game) enter(step func() error) func() {
	return func() {
		g.shown, g.story = config.Current, ""
		g.check(step())
	}
}

func (g *game) menu() commands {
	v := g.view
	verb := func(title string, verb client.Verb) func() {
		return func() { g.confirm(title, client.Action{Verb: verb}) }
	}
	var first, last commands
	switch v.State {
	case store.ToRoll:
		first = commands{
			item("Roll", "throw the dice", func() { g.act(client.Action{Verb: client.Roll}) }),
			item("Double", "offer the cube", verb(fmt.Sprintf("Double to %d?", 2*v.Match.Cube), client.Double)),
		}
	case store.ToMove:
		first = commands{
			item("Reset", "take back all your moves", g.enter(func() error { g.entry.set(g.entry.Reset()); return nil })),
			item("Send", "add a comment and send the play", g.enter(g.sendPlay)),
		}
	case store.Invited, store.Doubled, store.Conceded:
		what := map[store.State]string{store.Invited: "invitation", store.Doubled: "double", store.Conceded: "concession"}[v.State]
		decline := "Decline the " + what + "?"
		if v.State == store.Doubled {
			decline = fmt.Sprintf("Decline the double, and lose %s?", render.Count(v.Match.Cube, "point"))
		}
		first = commands{
			item("Accept", "accept the "+what, verb("Accept the "+what+"?", client.Accept)),
			item("Decline", "decline the "+what, verb(decline, client.Decline)),
		}
	case store.Over:
		first = (commands{item("View Replay", "step through the match, with mistakes marked", func() { g.replay(v) })})
		if v.Holders.Theirs == store.Computer && !v.Terms.Permanent {
			first = append(first, item("Again", "another match on the same terms", func() {
				g.start(store.ComputerAlias, client.Challenge{Terms: v.Terms, Colors: v.Colors, Direction: v.Viewpoint.Direction, Level: v.Level})
			}))
		}
	case store.Waiting:
	}
	if v.Refusal(client.Concede) == nil {
		last = commands{item("Concede", "give up this game", g.concede)}
	}
	return slices.Concat(first, commands{
		item("Board", "before and after the opponent's move, then now", g.cycleBoard),
		item("Next Game", "the next match that waits for you", g.nextGame),
	}, last, commands{item("Quit", "leave; the match and the dice are saved", g.quit)})
}

func (g *game) commands() commands {
	cs, intro := g.menu(), "Choose from the menu by first letter, or click."
	if e := g.entry; e != nil {
		intro = "Type a die, then the point to move from: 6 13 plays the six from 13. Or click a checker, then its target."
		cs = append(cs,
			command{"\r\n", "Return", "the next die from the same point", g.enter(e.repeat)},
			command{" ", "Space", "the next die with the same checker", g.enter(e.carryOn)},
			command{"p", "p", "make the point that you last moved to", g.enter(e.makePoint)},
			command{"o", "o", "bear off", g.enter(e.bearOff)},
			command{"u", "u", "undo one move", g.enter(func() error { e.set(e.Undo()); return nil })},
		)
	}
	if g.view.State != store.Over {
		cs = append(cs, command{"v", "v", "replay this match", func() { g.replay(g.view) }})
	}
	return g.withHelp(intro, append(cs,
		command{"l", "l", "list all matches", g.showList},
		g.hintCommand(g.view, &g.view.Match.State), g.idCommand(g.view, g.view.Match.Showing()), g.statsCommand(g.view),
	))
}

func (a *app) statsCommand(v *client.View) command {
	return command{"%#", "% or #", "roll statistics", func() { a.popup = statsSheet(a.theme, &v.Match, v.Viewpoint) }}
}

func (g *game) cycleBoard() {
	g.shown = map[config.Board]config.Board{config.Current: config.Before, config.Before: config.After, config.After: config.Current}[g.shown]
}

func (g *game) sendPlay() error {
	e := g.entry
	e.cancel()
	if !e.Done() {
		return errors.New("the play is not finished: every die that can be played must be")
	}
	title := "Send " + e.Play().Book() + "?"
	if len(e.moves()) == 0 {
		title = "Pass?"
	}
	g.confirm(title, client.Action{Verb: client.Play, Play: e.Play().String()})
	return nil
}

func (g *game) concede() {
	s := &g.view.Match.State
	var choices commands
	for stake := board.Single; stake <= s.ConcessionLimit(); stake++ {
		what := fmt.Sprintf("%s (%s)", render.Stake(stake), render.Count(int(stake)*s.Cube, "point"))
		title := "Offer to concede a " + what + "?"
		if s.Binding(stake) {
			title = "Concede a " + what + "?"
		}
		choices = append(choices, item(strings.ToUpper(what[:1])+what[1:], "", func() {
			g.confirm(title, client.Action{Verb: client.Concede, Stake: stake})
		}))
	}
	if len(choices) == 1 {
		choices[0].run()
		return
	}
	g.ask("How much do you concede?", choices...)
}
