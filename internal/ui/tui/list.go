package tui

import (
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// A list is the page of all current matches.
type list struct {
	*playPages
	matches     []table.Summary
	cursor, top int
}

func (a *playPages) showList() {
	l := &list{playPages: a}
	a.ui.page = l
	l.Refresh()
}

func (l *list) Refresh() {
	var at packet.ID
	if len(l.matches) > 0 {
		at = l.matches[l.cursor].ID
	}
	var err error
	l.matches, err = l.Runner.List()
	l.ui.check(err)
	l.cursor = max(0, slices.IndexFunc(l.matches, func(s table.Summary) bool { return s.ID == at }))
}

func (l *list) menu() commands {
	progress := keyed("g", "Progress", "g: your error rate and luck over time, and drills", l.study.showProgress)
	var live commands
	if len(l.peers()) > 0 {
		live = commands{item("Live match", "begin a match with whoever connected last", l.startLive)}
	}
	return append(live,
		item("Computer game", "play the computer now", l.playComputer),
		item("Start a match", "invite someone by mail", l.introduce),
		keyed("b", "Clubs", "find opponents, events and ratings", func() { l.ShowClub("") }),
		item("Past matches", "finished and imported ones, searches and bookmarks", l.study.showHistory),
		item("Totals", "your score against each opponent", l.showScores),
		progress,
		item("Quit", "leave ldb", l.ui.quit),
	)
}

func (a *playPages) showScores() {
	scores, err := a.Runner.Scores()
	a.ui.check(err)
	rows := tell.Scores(scores)
	rows[0] = []string{"Won-lost against", "Games", "Points", "Gammons", "Backg.", "Matches", "Forfeits"}
	page := &sheet{title: "Totals"}
	for _, row := range rows {
		text := padded(row[0], 20)
		for _, cell := range row[1:] {
			text += fmt.Sprintf("%9s", cell)
		}
		page.lines = append(page.lines, text)
	}
	a.ui.popup = page
}

func (l *list) Key(ev *tcell.EventKey) {
	step := func(n int) { l.cursor = max(0, min(l.cursor+n, len(l.matches)-1)) }
	step(scrollStep(ev))
	l.ui.dispatch(ev, "Matches that wait for you come first.", append(l.menu(),
		keyed("", "Up, Down", "choose a match; PgUp and PgDn go faster", nil),
		keyed("j", "j", "the same as Down", func() { step(1) }),
		keyed("k", "k", "the same as Up", func() { step(-1) }),
		keyed("d", "d", "decline every invitation from a stranger", l.declineStrangers),
		keyed("\r\n", "Return", "open the match, or answer the invitation", l.choose),
	))
}

func (l *list) declineStrangers() {
	strangers, err := l.Runner.Client.Strangers()
	if err != nil || len(strangers) == 0 {
		l.ui.say("No stranger's invitation is waiting.")
		l.ui.check(err)
		return
	}
	decline := func() {
		_, err := l.Runner.Decline(l.Runner.Client.Strangers)
		l.Refresh()
		l.ui.check(err)
	}
	l.ui.ask("Decline "+render.Count(len(strangers), "invitation")+" from strangers? They get no mail.",
		item("No, keep them", "", func() {}), item("Yes, decline", "", func() { l.ui.whenDeliberate(decline) }))
}

func (l *list) choose() {
	if len(l.matches) > 0 {
		l.visit(l.matches[l.cursor].ID)
	}
}

func (l *list) Draw(c *canvas) {
	r := c.column()
	c.text(c.text(r.x+1, 0, c.accent(), "ldb"), 0, c.strong(), "  Long Distance Backgammon")
	activity := fit(c.activity, r.w-34)
	c.text(r.x+r.w-1-uniseg.StringWidth(activity), 0, c.accent(), activity)
	body := area(r.x, 2, r.w, r.h-10)
	if len(l.matches) == 0 {
		l.welcome(c, body)
	} else {
		l.table(c, body)
		c.text(r.x+1, r.h-1, c.faint(), fmt.Sprintf("%d of %d - Return opens - ? help", l.cursor+1, len(l.matches)))
	}
	drawNotice(c, area(r.x+1, r.h-4, r.w-20, 3), l.ui.notice)
	l.menu().Draw(c, area(r.x+r.w-16, r.h-4, 16, 4))
}

func (l *list) table(c *canvas, r rect) {
	widths := []int{r.w - 63, idDigits, 12, 14, 10, 14}
	row := func(y int, style tcell.Style, cells ...string) {
		c.fill(area(r.x, y, r.w, 1), style)
		x := r.x + 1
		for i, width := range widths {
			c.text(x, y, style, fit(cells[i], width))
			x += width + 1
		}
	}
	row(r.y, c.faint().Underline(true), "Opponent", "Match", "Score", "Turn", "Waiting", "Mail")
	l.top = min(max(l.top, l.cursor-r.h+2), l.cursor)
	for i := l.top; i < min(len(l.matches), l.top+r.h-1); i++ {
		s, y := &l.matches[i], r.y+1+i-l.top
		style, when, note := c.normal(), tell.Waiting(s, l.Runner.Now()), tell.MailStanding(s, l.Runner.Now())
		switch {
		case s.Trouble != "":
			style = c.alarm()
		case s.State.MyTurn() || s.Unread:
			style = c.strong()
		case s.State == table.Over:
			style, when = c.faint(), ""
		}
		row(y, style.Reverse(i == l.cursor), s.Opponent.Called(), s.ID.String()[:idDigits], tell.Score(s),
			tell.Standing(s), when, note)
		c.clickable(area(r.x, y, r.w, 1), func() { l.cursor = i; l.choose() })
	}
}

func (l *list) welcome(c *canvas, r rect) {
	c.text(r.x+1, r.y, c.strong(), "Welcome. You have no matches going.")
	if peers := l.peers(); len(peers) > 0 {
		c.text(r.x+1, r.y+2, c.accent(), fit(peers[0].Called(), 30)+" is connected. Press l to begin a live match.")
		return
	}
	c.text(r.x+1, r.y+2, c.normal(), "ldb plays backgammon by mail, with no server, against anyone who has an address.")
	for i, step := range [][2]string{
		{"Play the computer", "press c, or run: ldb -start computer"},
		{"Invite a friend", "press s, or run: ldb -start friend@example.org"},
		{"Join a club", "press b, or run: ldb -club ADDRESS -do join"},
		{"Use your mail account", "run: ldb -setup"},
		{"Answer an invitation", "paste the whole mail here, or run: ldb FILE"},
		{"Read more", "ldb -help, or man ldb"},
	} {
		c.text(r.x+3, r.y+4+2*i, c.accent(), step[0])
		c.text(r.x+27, r.y+4+2*i, c.normal(), step[1])
	}
}
