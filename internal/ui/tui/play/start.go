package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/runner/autoplay"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
)

// ErrGuide ends the screen when the player wants to invite someone for the first time.
var ErrGuide = errors.New("the guide is wanted")

// introduce asks who the player is, if that is not known, and goes on to invite.
func (l *list) introduce() {
	matches, _ := l.Runner.List() // the list shows what is wrong
	if l.Guided && !slices.ContainsFunc(matches, func(m table.Summary) bool { return m.Against != table.Computer }) {
		l.ui.WhenDeliberate(func() { l.ui.Close(ErrGuide) })
		return
	}
	if l.Runner.Config.MyAddress != "" || l.Runner.Client.MyAddress != "" {
		l.invite()
		return
	}
	l.ui.Popup = &tui.Prompt{Title: "About you", Text: "Your name, as opponents will see it:",
		Accept: func(name string) error {
			if len(name) > packet.MaxName {
				return fmt.Errorf("a name has at most %d bytes", packet.MaxName)
			}
			l.askMyAddress(name)
			return nil
		}}
}

func (l *list) askMyAddress(name string) {
	l.ui.Popup = &tui.Prompt{Title: "About you", Text: "Your mail address, for their replies:",
		Accept: func(text string) error {
			address, err := l.Runner.Config.ParseTyped(text)
			if err := cmp.Or(err, l.ui.Deliberate()); err != nil {
				return err
			}
			if err := l.Introduce(name, address); err != nil {
				return err
			}
			l.invite()
			return nil
		}}
}

func (l *list) invite() {
	l.ui.Popup = &tui.Prompt{Title: "Start a match", Text: "Your opponent's mail address or alias:",
		Accept: func(who string) error {
			people, err := l.Runner.People()
			if err != nil {
				return err
			}
			if people.ByAlias(who) == nil && !table.IsComputer(who) {
				if _, err := l.Runner.Config.ParseTyped(who); err != nil {
					return fault.Hint(err, people.Suggest(who))
				}
			}
			l.askTerms(who, func(ch client.Challenge) error { return l.start(who, ch) })
			return nil
		}}
}

func (l *list) startLive() {
	peers := l.peers()
	who := string(peers[len(peers)-1].Address)
	l.askTerms(who, func(ch client.Challenge) error { return l.start(who, ch) })
}

func (l *list) askTerms(who string, then func(client.Challenge) error) {
	text := "Points to win against " + who + " (5 unless you say), or 0 for one money game. After that you may add: " +
		termWords + "."
	l.ui.Popup = &tui.Prompt{Title: "Start a match", Text: text, Accept: func(text string) error {
		ch := l.Runner.NewChallenge()
		for _, peer := range l.peers() {
			if against, err := l.Runner.Against(who); err == nil && against(table.Summary{Opponent: peer}) {
				ch.Terms.Dice = packet.Strict // round trips are free
			}
		}
		if err := parseTerms(&ch.Terms, text); err != nil {
			return err
		}
		return then(ch)
	}}
}

const termWords = "nackgammon, hypergammon, beavers, jacoby, european, nocrawford, permanent, strict or quick"

// parseTerms reads a length and the names of rules, in any order.
func parseTerms(t *packet.Terms, text string) error {
	t.Length, t.Crawford = 5, true
	for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(text, ",", " "))) {
		switch word {
		case "jacoby":
			t.Jacoby = true
		case "beavers":
			t.Beavers = true
		case board.Nackgammon.String(), board.Hypergammon.String():
			t.Variant, _ = board.ParseVariant(word) // it is one
		case "european":
			t.European = true
		case "nocrawford":
			t.Crawford = false
		case "permanent":
			t.Permanent = true
		case packet.Strict.Name(), packet.Coin.Name():
			t.Dice, _ = packet.ParseDiceMode(word) // it is one
		default:
			n, err := strconv.Atoi(word)
			if err != nil || n < 0 || n > match.MaxLength {
				return fmt.Errorf("%q is not a number from 0 to %d, nor %s", word, match.MaxLength, termWords)
			}
			t.Length = n
		}
	}
	if t.Beavers && t.Length > 0 {
		return errors.New("beavers are for money games: begin with 0")
	}
	t.Crawford = t.Crawford && t.Length > 1
	return nil
}

// playComputer offers a money game at once, or first asks for other terms.
func (l *list) playComputer() {
	l.askLevel("How strong should the computer be, for one money game?", l.Runner.NewChallenge(),
		tui.Item("Match, or other terms", "", func() {
			l.askTerms("the computer", func(ch client.Challenge) error {
				l.askLevel("How strong should the computer be?", ch)
				return nil
			})
		}))
}

func (l *list) askLevel(text string, ch client.Challenge, more ...tui.Command) {
	var choices tui.Commands
	offer := func(key, name string, strength table.Strength) {
		if pr := autoplay.PROf(strength); pr > 0 {
			name += fmt.Sprintf(" (PR %d)", pr)
		}
		choices = append(choices, tui.Keyed(key, name, "", func() {
			ch.Strength = strength
			l.ui.Check(l.start(table.ComputerAlias, ch))
		}))
	}
	progress, _ := l.Runner.Coach.Progress(coach.Query{}) // its own page reports damage
	if pr := progress.Peer(); pr > 0 {
		offer("o", "As strong as me", table.Strength{PR: pr})
	}
	offer("b", "Beginner, with a tutor", runner.Beginner)
	offer("c", "Casual", table.Strength{})
	offer("i", "Intermediate", table.Strength{PR: 9})
	offer("a", "Advanced", table.Strength{PR: 5})
	for i, name := range []string{"Strong", "Expert", "Grandmaster", "World class"} {
		offer(strings.ToLower(name[:1]), name, table.Strength{Level: int(bot.Strong) + i})
	}
	choices[0].Keys += "\r"
	l.ui.Ask(text, append(choices, more...)...)
}

// PlayBeginner begins someone's first game.
func (ps *Pages) PlayBeginner() { ps.ui.Check(ps.start(table.ComputerAlias, ps.Runner.FirstGame())) }

func (ps *Pages) start(who string, ch client.Challenge) error {
	if err := ps.ui.Deliberate(); err != nil {
		return err
	}
	id, err := ps.Runner.Start(who, ch)
	if err != nil {
		return err
	}
	ps.open(id)
	ps.Flush()
	return nil
}
