package play

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/study"
)

// bar returns the commands that stand at the foot of the screen, the most needed first.
func (g *game) bar() tui.Commands {
	menu, all := g.menu(), g.commands()
	if g.editor != nil {
		return menu
	}
	named := func(key, label string) (cs tui.Commands) {
		if i := slices.IndexFunc(all, func(c tui.Command) bool { return c.Keys == key }); i >= 0 {
			cs = append(cs, tui.Keyed(key, label, "", all[i].Run))
		}
		return cs
	}
	if g.view.State == table.ToRoll && g.view.Refusal(table.Double) != nil { // its key still says why not
		menu = slices.DeleteFunc(menu, func(c tui.Command) bool { return c.Keys == "d" })
	}
	turn := slices.IndexFunc(menu, func(c tui.Command) bool { return c.Keys == "b" })
	talk := named("m", "Message")
	if g.view.Record().MayStudy() == nil && g.view.State.MyTurn() {
		talk = named("t", "Hint")
	}
	return slices.Concat(menu[:turn], named("u", "Undo"), named("w", "Whose reply?"), talk, named("l", "List"), menu[turn:])
}

// menu returns the commands of 1992's menu, and their like.
func (g *game) menu() tui.Commands {
	if g.editor != nil {
		return tui.Commands{
			tui.Keyed("\r", "Return sends", "", g.finishComment),
			tui.Keyed("\x1b", "ESC backs out", "", func() { g.editor = nil }),
		}
	}
	boards := tui.Item("Board", "before and after the opponent's move, then now", g.cycleBoard)
	if g.view.Imagined() {
		boards = tui.Item(
			"Back to Real",
			"the real board; what you have played ahead stays",
			func() { g.open(g.view.ID) },
		)
	}
	cs := append(g.turnMenu(), boards, tui.Item("Next Game", "the next match that waits for you", g.nextGame))
	if g.view.Refusal(table.Concede) == nil ||
		g.view.State == table.Waiting && g.view.Match.Phase != match.Opening && !g.view.Imagined() {
		cs = append(cs, tui.Item("Concede", "give up this game; out of turn, as soon as you can", g.concede))
	}
	return append(cs, tui.Item("Quit", "leave; the match and the dice are saved", g.ui.Quit))
}

// turnMenu returns what the state of the match asks for.
func (g *game) turnMenu() tui.Commands {
	v := g.view
	propose := func(title string, verb table.Verb) func() {
		return func() { g.propose(title, table.Action{Verb: verb}) }
	}
	switch v.State {
	case table.ToRoll:
		return tui.Commands{
			tui.Item("Roll", "throw the dice", g.roll),
			tui.Item("Double", "offer the cube", propose(fmt.Sprintf("Double to %d?", 2*v.Match.Cube), table.Double)),
		}
	case table.ToMove:
		reset := tui.Item("Reset", "take back all your moves", g.enter(func() error {
			g.entry.Set(g.entry.Reset())
			return nil
		}))
		if v.Against == table.Computer {
			return tui.Commands{tui.Keyed("sx", "Send", "s or x: make the play", g.enter(g.sendPlay)), reset}
		}
		return tui.Commands{
			tui.Item("Send", "send the play, with a comment if you like", g.enter(g.sendPlay)),
			tui.Keyed("x", "Express", "x: send without a comment, and open the next match", g.enter(g.express)), reset,
		}
	case table.Doubled:
		offer := render.Offer(&v.Match.State)
		cs := tui.Commands{
			// T is the hint.
			tui.Keyed("a", "Take", "a: take the "+offer,
				propose(fmt.Sprintf("Take the cube at %d?", 2*v.Match.Cube), table.Accept)),
			tui.Keyed("pd", "Pass", "p or d: pass the "+offer+", and lose the game",
				propose("Pass the "+offer+"?", table.Decline)),
		}
		if v.Refusal(table.Beaver) == nil {
			cs = append(cs, tui.Keyed(
				"e", "Beaver", "e: redouble at once, and keep the cube",
				propose(fmt.Sprintf("Beaver to %d?", 4*v.Match.Cube), table.Beaver),
			))
		}
		return cs
	case table.Invited, table.Conceded:
		accept, decline := offerTitles(v)
		return tui.Commands{
			tui.Item("Accept", accept, propose(accept, table.Accept)),
			tui.Item("Decline", decline, propose(decline, table.Decline)),
		}
	case table.Over:
		return g.afterMenu()
	default:
		return g.waitingMenu()
	}
}

func (g *game) waitingMenu() (cs tui.Commands) {
	v := g.view
	if v.NoAhead == nil && !v.Imagined() {
		cs = append(cs, tui.Item("Ahead", "play on after your guest's guessed reply; that is final", g.playAhead))
	}
	if v.MayClaim(v.At) {
		cs = append(cs, tui.Keyed("k", "Claim", claimHelp, g.claim))
	}
	return cs
}

const claimHelp = "k: claim the match after 30 days of silence"

func (g *game) claim() { g.ui.Check(g.perform(table.Action{Verb: table.Claim})) }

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

func (g *game) afterMenu() tui.Commands {
	v := g.view
	cs := tui.Commands{
		tui.Item("View Replay", "step through the match, with mistakes marked", func() { g.study.Replay(v.Record()) }),
		tui.Item("Summary", "how each side played, and your greatest mistakes", func() {
			g.study.SumUp(v.Record(), g.recount("The match is over", v.Record().ScoreLine()+"."))
		}),
	}
	if v.Against == table.Computer && !v.Terms.Permanent {
		cs = append(cs, tui.Item("Again", "another match on the same terms", func() {
			g.ui.Check(g.start(table.ComputerAlias, client.Challenge{
				Terms: v.Terms, Colors: v.Colors, Strength: v.Strength, Painted: v.Colors != g.Runner.Config.Colors,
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
	return "Choose from the last line by the marked letter, by the arrows and Return, or by a click."
}

// commands returns the menu, and the keys that are not in it.
func (g *game) commands() tui.Commands {
	cs := g.menu()
	if g.entry != nil {
		cs = append(cs, g.entry.Commands(g.enter)...)
	} else if !g.view.State.MyTurn() {
		cs = append(cs, tui.Keyed("x", "x", "the same as Next Game", g.nextGame))
	}
	if g.view.Imagined() {
		return append(cs, g.lineCommand(), tui.Keyed("l", "l", "list all matches", g.ShowList))
	}
	if g.view.State == table.Waiting && g.view.NoAhead != nil {
		cs = append(cs, tui.Keyed("a", "", "", g.playAhead)) // it says why not
	}
	if g.view.State == table.Waiting && !g.view.MayClaim(g.view.At) { // it tells the date
		cs = append(cs, tui.Keyed("k", "k", strings.TrimPrefix(claimHelp, "k: "), g.claim))
	}
	if g.view.Held != nil {
		cs = append(cs, tui.Keyed("w", "w", "say whether a reply from another address is your guest's", g.askWhose))
	}
	if g.view.Against == table.Computer {
		cs = append(cs, tui.Keyed("!", "!", "turn the tutor on or off", g.toggleTutor))
	} else {
		cs = append(cs, tui.Keyed("m", "m", "read the conversation, and write a message", g.openChat))
	}
	record := g.view.Record()
	showing := study.MomentIn(record, g.view.Match.Showing())
	if g.view.State != table.Over {
		cs = append(cs,
			tui.Keyed("g", "g", "give or cancel standing orders", g.askOrders),
			tui.Keyed("v", "v", "replay this match", func() { g.study.Replay(record) }),
		)
	}
	return append(
		cs,
		g.lineCommand(),
		tui.Keyed("l", "l", "list all matches", g.ShowList),
		g.study.HintCommand(
			study.MomentIn(record, &g.view.Match.State),
		),
		g.study.IDCommand(showing),
		g.study.BookmarkCommand(showing),
		g.study.StatsCommand(record),
	)
}

func (g *game) lineCommand() tui.Command {
	example := g.view.Viewpoint.Direction.Example()
	return tui.Keyed(":", ":", "type a play like "+example+", or anything else that -do takes", g.commandLine)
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
