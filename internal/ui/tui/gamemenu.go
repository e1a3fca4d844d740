package tui

import (
	"fmt"
	"strings"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// menu returns the commands that stand beside the board.
func (g *game) menu() commands {
	if g.editor != nil {
		return commands{
			keyed("\r", "Send it", "", g.finishComment),
			keyed("\x1b", "Back out", "", func() { g.editor = nil }),
		}
	}
	boards := item("Board", "before and after the opponent's move, then now", g.cycleBoard)
	if g.view.Imagined() {
		boards = item("Back to Real", "the real board; what you have played ahead stays", func() { g.open(g.view.ID) })
	}
	cs := append(g.turnMenu(), boards, item("Next Game", "the next match that waits for you", g.nextGame))
	if g.view.Refusal(table.Concede) == nil ||
		g.view.State == table.Waiting && g.view.Match.Phase != match.Opening && !g.view.Imagined() {
		cs = append(cs, item("Concede", "give up this game; out of turn, as soon as you can", g.concede))
	}
	return append(cs, item("Quit", "leave; the match and the dice are saved", g.ui.quit))
}

// turnMenu returns what the state of the match asks for.
func (g *game) turnMenu() commands {
	v := g.view
	propose := func(title string, verb table.Verb) func() {
		return func() { g.propose(title, table.Action{Verb: verb}) }
	}
	switch v.State {
	case table.ToRoll:
		return commands{
			item("Roll", "throw the dice", g.roll),
			item("Double", "offer the cube", propose(fmt.Sprintf("Double to %d?", 2*v.Match.Cube), table.Double)),
		}
	case table.ToMove:
		return commands{
			item("Reset", "take back all your moves", g.enter(func() error {
				g.entry.set(g.entry.Reset())
				return nil
			})),
			item("Send", "send the play, with a comment if you like", g.enter(g.sendPlay)),
			keyed("x", "Express", "x: send without a comment, and open the next match", g.enter(g.express)),
		}
	case table.Doubled:
		offer := render.Offer(&v.Match.State)
		cs := commands{
			// T is the hint.
			keyed("a", "Take", "a: take the "+offer,
				propose(fmt.Sprintf("Take the cube at %d?", 2*v.Match.Cube), table.Accept)),
			keyed("pd", "Pass", "p or d: pass the "+offer+", and lose the game",
				propose("Pass the "+offer+"?", table.Decline)),
		}
		if v.Refusal(table.Beaver) == nil {
			cs = append(cs, keyed(
				"e", "Beaver", "e: redouble at once, and keep the cube",
				propose(fmt.Sprintf("Beaver to %d?", 4*v.Match.Cube), table.Beaver),
			))
		}
		return cs
	case table.Invited, table.Conceded:
		accept, decline := offerTitles(v)
		return commands{
			item("Accept", accept, propose(accept, table.Accept)),
			item("Decline", decline, propose(decline, table.Decline)),
		}
	case table.Over:
		return g.afterMenu()
	default:
		return g.waitingMenu()
	}
}

func (g *game) waitingMenu() (cs commands) {
	v := g.view
	if v.NoAhead == nil && !v.Imagined() {
		cs = append(cs, item("Ahead", "play on after your guest's guessed reply; that is final", g.playAhead))
	}
	if v.MayClaim(v.At) {
		cs = append(cs, keyed("k", "Claim", claimHelp, g.claim))
	}
	return cs
}

const claimHelp = "k: claim the match after 30 days of silence"

func (g *game) claim() { g.ui.check(g.perform(table.Action{Verb: table.Claim})) }

// offerTitles words the answers to an invitation, a remote start or a concession.
func offerTitles(v *table.View) (accept, decline string) {
	switch {
	case v.State == table.Conceded:
		return "Accept the concession?", "Decline the concession?"
	case v.Proposal.Kind == packet.RemoteStart:
		return fmt.Sprintf("Invite %s?", v.Opponent.Address), "Invite nobody?"
	}
	return "Accept the invitation?", "Decline the invitation?"
}

func (g *game) afterMenu() commands {
	v := g.view
	cs := commands{item("View Replay", "step through the match, with mistakes marked", func() { g.study.replay(v.Record()) })}
	if v.Against == table.Computer && !v.Terms.Permanent {
		cs = append(cs, item("Again", "another match on the same terms", func() {
			g.ui.check(g.start(table.ComputerAlias, client.Challenge{
				Terms: v.Terms, Colors: v.Colors, Level: v.Level,
				Direction: v.Viewpoint.Direction, Insisted: v.Viewpoint.Direction != g.Runner.Config.Direction,
			}))
		}))
	}
	return cs
}

func (g *game) intro() string {
	if g.entry != nil {
		return "Type a die, then the point to move from: 6 13 plays the six from 13. Or click a checker, " +
			"then its target."
	}
	return "Choose from the menu by the marked letter, or click."
}

// commands returns the menu, and the keys that are not in it.
func (g *game) commands() commands {
	cs := g.menu()
	if g.entry != nil {
		cs = append(cs, g.entry.commands(g.enter)...)
	} else if !g.view.State.MyTurn() {
		cs = append(cs, keyed("x", "x", "the same as Next Game", g.nextGame))
	}
	if g.view.Imagined() {
		return append(cs, g.lineCommand(), keyed("l", "l", "list all matches", g.showList))
	}
	if g.view.State == table.Waiting && g.view.NoAhead != nil {
		cs = append(cs, keyed("a", "", "", g.playAhead)) // it says why not
	}
	if g.view.State == table.Waiting && !g.view.MayClaim(g.view.At) { // it tells the date
		cs = append(cs, keyed("k", "k", strings.TrimPrefix(claimHelp, "k: "), g.claim))
	}
	if g.view.Held != nil {
		cs = append(cs, keyed("w", "w", "say whether a reply from another address is your guest's", g.askWhose))
	}
	record := g.view.Record()
	showing := momentIn(record, g.view.Match.Showing())
	if g.view.State != table.Over {
		cs = append(cs,
			keyed("g", "g", "give or cancel standing orders", g.askOrders),
			keyed("v", "v", "replay this match", func() { g.study.replay(record) }),
		)
	}
	return append(cs,
		g.lineCommand(),
		keyed("m", "m", "read the conversation, and write a message", g.openChat),
		keyed("l", "l", "list all matches", g.showList),
		g.study.hintCommand(momentIn(record, &g.view.Match.State)), g.study.idCommand(showing), g.study.bookmarkCommand(showing),
		g.study.statsCommand(record),
	)
}

func (g *game) lineCommand() command {
	example := g.view.Viewpoint.Direction.Example()
	return keyed(":", ":", "type a play like "+example+", or anything else that -do takes", g.commandLine)
}

func (g *game) cycleBoard() {
	switch g.shown {
	case config.Current:
		g.shown = config.Before
	case config.Before:
		g.shown = config.After
	case config.After:
		g.shown = config.Current
	}
}
