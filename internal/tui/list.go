package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/client"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/seat"
	"ldb/internal/store"
	"ldb/internal/tell"
)

// A list is the page of all current matches.
type list struct {
	*app
	matches     []store.Summary
	cursor, top int
}

func (a *app) showList() {
	l := &list{app: a}
	a.page = l
	l.refresh()
}

func (l *list) refresh() {
	var at packet.ID
	if len(l.matches) > 0 {
		at = l.matches[l.cursor].ID
	}
	var err error
	l.matches, err = l.Runner.List()
	if err != nil {
		l.fail(err)
	}
	l.cursor = max(0, slices.IndexFunc(l.matches, func(s store.Summary) bool { return s.ID == at }))
}

func (l *list) menu() commands {
	var live commands
	if peers := l.peers(); len(peers) > 0 {
		live = commands{item("Live match", "begin a match with whoever connected last", func() { l.askLength(string(peers[len(peers)-1].Address)) })}
	}
	return append(live,
		item("Computer game", "play the computer now", l.chooseLevel),
		item("Start a match", "invite someone by mail", l.introduce),
		item("Quit", "leave ldb", l.quit),
	)
}

func (l *list) key(ev *tcell.EventKey) {
	step := func(n int) { l.cursor = max(0, min(l.cursor+n, len(l.matches)-1)) }
	step(scrollStep(ev))
	l.withHelp("Matches that wait for you come first.", append(l.menu(),
		command{"", "Up, Down", "choose a match; PgUp and PgDn go faster", nil},
		command{"j", "j", "the same as Down", func() { step(1) }},
		command{"k", "k", "the same as Up", func() { step(-1) }},
		command{"\r\n", "Return", "open the match, or answer the invitation", l.choose},
	)).handle(ev)
}

func (l *list) choose() {
	if len(l.matches) > 0 {
		clear(l.visited)
		l.open(l.matches[l.cursor].ID)
	}
}

func (l *list) draw(c *canvas) {
	r := rect{(c.width - min(c.width, 110)) / 2, 0, min(c.width, 110), c.height}
	c.text(c.text(r.x+1, 0, c.accent(), "ldb"), 0, c.strong(), "  Long Distance Backgammon")
	activity := fit(c.activity, r.w-34)
	c.text(r.x+r.w-1-uniseg.StringWidth(activity), 0, c.accent(), activity)
	body := rect{r.x, 2, r.w, r.h - 7}
	if len(l.matches) == 0 {
		l.welcome(c, body)
	} else {
		l.table(c, body)
		c.text(r.x+1, r.h-1, c.faint(), fmt.Sprintf("%d of %d - Return opens - ? help", l.cursor+1, len(l.matches)))
	}
	drawNotice(c, rect{r.x + 1, r.h - 4, r.w - 20, 3}, l.notice)
	l.menu().draw(c, rect{r.x + r.w - 16, r.h - 4, 16, 4})
}

func (l *list) table(c *canvas, r rect) {
	nameWidth := r.w - 56
	row := func(y int, style tcell.Style, cells ...string) {
		c.fill(rect{r.x, y, r.w, 1}, style)
		x := r.x + 1
		for i, width := range []int{nameWidth, 12, 14, 10, 14} {
			c.text(x, y, style, fit(cells[i], width))
			x += width + 1
		}
	}
	row(r.y, c.faint().Underline(true), "Opponent", "Score", "Turn", "Waiting", "Mail")
	l.top = min(max(l.top, l.cursor-r.h+2), l.cursor)
	for i := l.top; i < min(len(l.matches), l.top+r.h-1); i++ {
		s, y := &l.matches[i], r.y+1+i-l.top
		style, age := c.normal(), render.Age(l.Runner.Now().Sub(s.Changed))
		switch {
		case s.Trouble != "":
			style = c.alarm()
		case s.State.MyTurn():
			style = c.strong()
		case s.State == store.Over:
			style, age = c.faint(), ""
		}
		row(y, style.Reverse(i == l.cursor), s.Opponent.Called(), tell.Score(s), tell.Standing(s), age, tell.MailStanding(s))
		c.clickable(rect{r.x, y, r.w, 1}, func() { l.cursor = i; l.choose() })
	}
}

func (l *list) welcome(c *canvas, r rect) {
	c.text(r.x+1, r.y, c.strong(), "Welcome. You have no matches going.")
	if peers := l.peers(); len(peers) > 0 {
		c.text(r.x+1, r.y+2, c.accent(), fit(peers[0].Called(), 30)+" is connected. Press l to begin a live match.")
		return
	}
	c.text(r.x+1, r.y+2, c.normal(), "ldb plays backgammon by mail: no server, and dice that nobody can rig.")
	for i, step := range [][2]string{
		{"Play the computer", "press c, or run: ldb -start computer"},
		{"Invite a friend", "press s, or run: ldb -start friend@example.org"},
		{"Use your mail account", "run: ldb -setup"},
		{"Answer an invitation", "save the mail and run: ldb FILE"},
		{"Read more", "ldb -help, or man ldb"},
	} {
		c.text(r.x+3, r.y+4+2*i, c.accent(), step[0])
		c.text(r.x+27, r.y+4+2*i, c.normal(), step[1])
	}
}

// introduce asks who the player is, if that is not known, and goes on to invite.
func (l *list) introduce() {
	if l.Runner.Config.MyAddress != "" || l.Runner.MyAddress != "" {
		l.invite()
		return
	}
	l.popup = &prompt{title: "About you", text: "Your name, as opponents will see it:", accept: func(name string) error {
		l.popup = &prompt{title: "About you", text: "Your mail address, for their replies:", accept: func(text string) error {
			address, err := plain.ParseAddress(text)
			if err == nil {
				err = l.Introduce(name, address)
			}
			if err == nil {
				l.invite()
			}
			return err
		}}
		return nil
	}}
}

func (l *list) invite() {
	l.popup = &prompt{title: "Start a match", text: "Your opponent's mail address or alias:", accept: func(who string) error {
		people, err := l.Runner.People()
		if err != nil {
			return err
		}
		if _, err := plain.ParseAddress(who); people.ByAlias(who) == nil && !seat.IsComputer(who) &&
			(err != nil || !strings.Contains(who, "@") && l.Runner.Config.SendCmd == "") {
			return errors.New("type an address, like bob@example.org, or the alias of someone you have played")
		}
		l.askLength(who)
		return nil
	}}
}

func (l *list) askLength(who string) {
	text := "Points to win against " + who + " (5 unless you say), or 0 for one money game. Return sends the invitation."
	l.popup = &prompt{title: "Start a match", text: text, accept: func(text string) error {
		n, err := strconv.Atoi(cmp.Or(text, "5"))
		if err != nil || n < 0 || n > match.MaxLength {
			return fmt.Errorf("type a number from 0 to %d", match.MaxLength)
		}
		ch := l.Runner.NewChallenge()
		ch.Terms.Length, ch.Terms.Crawford = n, n > 1
		for _, peer := range l.peers() {
			if against, err := l.Runner.Against(who); err == nil && against(store.Summary{Heading: store.Heading{Opponent: peer}}) {
				ch.Terms.Dice = packet.Strict // round trips are free
			}
		}
		l.start(who, ch)
		return nil
	}}
}

func (l *list) chooseLevel() {
	at := func(level bot.Level) func() {
		return func() {
			ch := l.Runner.NewChallenge()
			ch.Level = int(level)
			l.start(store.ComputerAlias, ch)
		}
	}
	l.ask("How strong should the computer be?", item("Casual", "", at(bot.Casual)), item("Strong", "", at(bot.Expert-1)), item("Expert", "", at(bot.Expert)))
}

func (a *app) start(who string, ch client.Challenge) {
	id, err := a.Runner.Start(who, ch)
	if err != nil {
		a.fail(err)
		return
	}
	a.open(id)
	a.send()
}
