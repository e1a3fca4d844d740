package play

import (
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/words/tell"
)

// A list is the page of all current matches.
type list struct {
	*Pages
	matches     []table.Summary
	cursor, top int
}

// ShowList opens the list of current matches.
func (ps *Pages) ShowList() {
	l := &list{Pages: ps}
	ps.ui.Page = l
	l.Refresh()
}

func (l *list) Refresh() {
	var at packet.ID
	if len(l.matches) > 0 {
		at = l.matches[l.cursor].ID
	}
	var err error
	l.matches, err = l.Runner.List()
	l.ui.Check(err)
	l.cursor = max(0, slices.IndexFunc(l.matches, func(s table.Summary) bool { return s.ID == at }))
}

func (l *list) menu() tui.Commands {
	progress := tui.Keyed("g", "Progress", "g: your PR and luck over time, and drills", l.study.ShowProgress)
	var live tui.Commands
	if len(l.peers()) > 0 {
		live = tui.Commands{tui.Item("Live match", "begin a match with whoever connected last", l.startLive)}
	}
	return append(live,
		tui.Item("Computer", "play the computer now", l.playComputer),
		tui.Item("Start", "invite someone by mail", l.introduce),
		tui.Keyed("n", "Learn", "n: lessons, from the rules to the cube", l.study.Learn),
		tui.Keyed("b", "Clubs", "find opponents, events and ratings", func() { l.ShowClub("") }),
		tui.Item("Past matches", "finished and imported ones, searches and bookmarks", l.study.ShowHistory),
		tui.Item("Totals", "your score against each opponent", l.ShowScores),
		progress,
		tui.Item("Quit", "leave ldb", l.ui.Quit),
	)
}

// ShowScores pops up the totals against each opponent.
func (ps *Pages) ShowScores() {
	scores, err := ps.Runner.Scores()
	ps.ui.Check(err)
	rows := tell.Scores(scores)
	rows[0] = []string{"Won-lost against", "Games", "Points", "Gammons", "Backg.", "Matches", "Forfeits"}
	page := &tui.Sheet{Title: "Totals"}
	for _, row := range rows {
		text := tui.Padded(row[0], 20)
		for _, cell := range row[1:] {
			text += fmt.Sprintf("%9s", cell)
		}
		page.Lines = append(page.Lines, text)
	}
	ps.ui.Popup = page
}

func (l *list) Key(ev *tcell.EventKey) {
	step := func(n int) { l.cursor = max(0, min(l.cursor+n, len(l.matches)-1)) }
	step(tui.ScrollStep(ev))
	l.ui.Dispatch(ev, "Matches that wait for you come first.", append(l.menu(),
		tui.Keyed("", "Up, Down", "choose a match; PgUp and PgDn go faster", nil),
		tui.Keyed("j", "j", "the same as Down", func() { step(1) }),
		tui.Keyed("k", "k", "the same as Up", func() { step(-1) }),
		tui.Keyed("d", "d", "decline every invitation from a stranger", l.declineStrangers),
		tui.Keyed("\r\n", "Return", "open the match, or answer the invitation", l.choose),
	))
}

func (l *list) declineStrangers() {
	strangers, err := l.Runner.Client.Strangers()
	if err != nil || len(strangers) == 0 {
		l.ui.Say("No stranger's invitation is waiting.")
		l.ui.Check(err)
		return
	}
	decline := func() {
		_, err := l.Runner.Decline(l.Runner.Client.Strangers)
		l.Refresh()
		l.ui.Check(err)
	}
	l.ui.Ask("Decline "+render.Count(len(strangers), "invitation")+" from strangers? They get no mail.",
		tui.Item("No, keep them", "", func() {}), tui.Item("Yes, decline", "", func() { l.ui.WhenDeliberate(decline) }))
}

func (l *list) choose() {
	if len(l.matches) > 0 {
		l.Visit(l.matches[l.cursor].ID)
	}
}

func (l *list) Draw(c *tui.Canvas) {
	r := c.Column()
	c.Text(c.Text(r.X+1, 0, c.Accent(), "ldb"), 0, c.Strong(), "  Long Distance Backgammon")
	activity := tui.Fit(c.Activity, r.W-34)
	c.Text(r.X+r.W-1-uniseg.StringWidth(activity), 0, c.Accent(), activity)
	body := tui.Area(r.X, 2, r.W, r.H-7)
	if len(l.matches) == 0 {
		l.welcome(c, body)
	} else {
		l.table(c, body)
		c.Text(r.X+1, r.H-5, c.Faint(), fmt.Sprintf("%d of %d. Return opens it.", l.cursor+1, len(l.matches)))
	}
	tui.DrawNotice(c, tui.Area(r.X+1, r.H-4, r.W-2, 3), l.ui.Notice)
	l.menu().DrawBar(c, r.X+1)
}

func (l *list) table(c *tui.Canvas, r tui.Rect) {
	widths := []int{r.W - 63, tui.IDDigits, 12, 14, 10, 14}
	row := func(y int, style tcell.Style, cells ...string) {
		c.Fill(tui.Area(r.X, y, r.W, 1), style)
		x := r.X + 1
		for i, width := range widths {
			c.Text(x, y, style, tui.Fit(cells[i], width))
			x += width + 1
		}
	}
	row(r.Y, c.Faint().Underline(true), "Opponent", "Match", "Score", "Turn", "Waiting", "Mail")
	l.top = min(max(l.top, l.cursor-r.H+2), l.cursor)
	for i := l.top; i < min(len(l.matches), l.top+r.H-1); i++ {
		s, y := &l.matches[i], r.Y+1+i-l.top
		style, when, note := c.Normal(), tell.Waiting(s, l.Runner.Now()), tell.MailStanding(s, l.Runner.Now())
		switch {
		case s.Trouble != "":
			style = c.Alarm()
		case s.State.MyTurn() || s.Unread:
			style = c.Strong()
		case s.State == table.Over:
			style, when = c.Faint(), ""
		}
		row(y, style.Reverse(i == l.cursor), s.Opponent.Called(), s.ID.String()[:tui.IDDigits], tell.Score(s),
			tell.Standing(s), when, note)
		c.Clickable(tui.Area(r.X, y, r.W, 1), func() { l.cursor = i; l.choose() })
	}
}

func (l *list) welcome(c *tui.Canvas, r tui.Rect) {
	c.Text(r.X+1, r.Y, c.Strong(), "Welcome. You have no matches going.")
	if peers := l.peers(); len(peers) > 0 {
		c.Text(r.X+1, r.Y+2, c.Accent(), tui.Fit(peers[0].Called(), 30)+" is connected. Press l to begin a live match.")
		return
	}
	c.Text(r.X+1, r.Y+2, c.Normal(), "ldb plays backgammon by mail, with no server, against anyone who has an address.")
	for i, step := range [][2]string{
		{"Learn the game", "press n, or run: ldb -learn"},
		{"Play the computer", "press c, or run: ldb -start computer"},
		{"Invite a friend", "press s, and answer a few questions"},
		{"Join a club", "press b, or run: ldb -club ADDRESS -do join"},
		{"Answer an invitation", "paste the whole mail here, or run: ldb FILE"},
		{"Read more", "ldb -help, or man ldb"},
	} {
		c.Text(r.X+3, r.Y+4+i, c.Accent(), step[0])
		c.Text(r.X+27, r.Y+4+i, c.Normal(), step[1])
	}
}
