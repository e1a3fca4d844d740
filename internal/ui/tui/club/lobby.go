// Package club is the pages of clubs: a member's, and the organiser's.
package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/plain"
	"ldb/internal/member"
	"ldb/internal/member/report"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
)

// Membership is what the page of a player's clubs needs.
type Membership struct {
	Clubs    *member.Clubs
	Send     func() // what is queued
	Later    string // says what becomes of a command, after a space, unless its answer shows by itself
	ShowList func()
}

// A lobby is the page of the player's clubs, as each last reported.
type lobby struct {
	Membership
	ui          *tui.Screen
	clubs       []member.Membership
	address     plain.Address // of the one that is shown, which may be new
	cursor, top int
}

// An offer is a line of a club's page. Return sends its command.
type offer struct {
	text    string
	heading bool
	command string
}

// Show opens the page of one of the player's clubs, or of the first if the address is empty.
func Show(ui *tui.Screen, m Membership, address plain.Address) {
	ui.Page = &lobby{Membership: m, ui: ui, address: address}
	ui.Page.Refresh()
}

func (l *lobby) Refresh() {
	var err error
	l.clubs, err = l.Clubs.List()
	l.ui.Check(err)
	if l.address == "" && len(l.clubs) > 0 {
		l.address = l.clubs[0].Club.Address
	}
}

func (l *lobby) index() int {
	return slices.IndexFunc(l.clubs, func(m member.Membership) bool { return m.Club.Address.Is(l.address) })
}

func (l *lobby) membership() member.Membership {
	if i := l.index(); i >= 0 {
		return l.clubs[i]
	}
	return member.Membership{Club: table.Player{Address: l.address}}
}

// offers lays out a report: events, seeks, ratings.
func offers(r report.Report) (lines []offer) {
	for _, e := range r.Events {
		line := offer{text: e.Name + ": " + e.About, heading: true}
		if e.Entered {
			line.text += "; you are in it"
		} else if e.Open {
			line.command = "enter " + e.Name
		}
		lines = append(lines, line)
		for i, p := range e.Standings {
			lines = append(lines, offer{
				text: fmt.Sprintf("%3d  %s won %d, lost %d  %s", i+1, tui.Padded(p.Name, 26), p.Won, p.Lost, p.Remark),
			})
		}
	}
	if len(r.Seeks) > 0 {
		lines = append(lines, offer{text: "Seeks", heading: true})
	}
	for _, s := range r.Seeks {
		line := offer{
			text: fmt.Sprintf("     %s %d, a match %s",
				tui.Padded(s.Name, 26), s.Rating, report.To(s.Length, s.Variant)),
			command: "seek " + report.Wish(s.Length, s.Variant),
		}
		if s.Mine {
			line.command = "unseek"
		}
		lines = append(lines, line)
	}
	if len(r.Ratings) > 0 {
		lines = append(lines, offer{text: "Ratings", heading: true})
	}
	for i, p := range r.Ratings {
		lines = append(lines, offer{text: fmt.Sprintf("%3d  %s %d", i+1, tui.Padded(p.Name, 26), p.Rating)})
	}
	return lines
}

func (l *lobby) menu() tui.Commands {
	cs := tui.Commands{tui.Item("Join a club", "ask a club to take you in", l.join)}
	if m := l.membership(); m.Page != "" {
		cs = append(cs,
			tui.Item("Seek a match", "play whoever wants the same length", l.seek),
			tui.Item("Command", "send any command; help lists them", l.typeCommand),
			tui.Item("Update", "ask the club how things stand", func() { l.mail("status") }),
			tui.Item("Read answer", "all of the club's last answer", func() {
				l.ui.Popup = &tui.Sheet{Title: "Answer", Lines: strings.Split(m.Answer, "\n")}
			}))
	}
	if len(l.clubs) > 1 {
		cs = append(cs, tui.Item("Next club", "your other clubs", func() {
			Show(l.ui, l.Membership, l.clubs[(l.index()+1)%len(l.clubs)].Club.Address)
		}))
	}
	return append(cs, tui.Item("Matches", "back to your matches", l.ShowList), tui.Item("Quit", "leave ldb", l.ui.Quit))
}

func (l *lobby) Key(ev *tcell.EventKey) {
	lines := offers(report.Decode(l.membership().Page))
	l.cursor = max(0, min(l.cursor+tui.ScrollStep(ev), len(lines)-1))
	l.ui.Dispatch(ev, "The club answers by mail, so this page is as of its last answer.", append(l.menu(),
		tui.Keyed("", "Up, Down", "choose a line", nil),
		tui.Keyed("\r\n", "Return", "enter that event, or answer that seek", func() {
			if len(lines) > 0 {
				l.takeUp(lines[l.cursor])
			}
		})))
}

func (l *lobby) takeUp(o offer) {
	if o.command == "" {
		l.ui.Say("There is nothing to enter or answer on that line.")
		return
	}
	l.ui.Ask(
		fmt.Sprintf("Send the club: %s?", plain.Line(o.command)),
		tui.Item("Yes", "", func() { l.mail(o.command) }),
		tui.Item("No", "", func() {}),
	)
}

func (l *lobby) mail(text string) { l.ui.Check(l.queue(text)) }

func (l *lobby) queue(text string) error {
	if err := l.ui.Deliberate(); err != nil {
		return err
	}
	if err := l.Clubs.Command(l.address, text); err != nil {
		return err
	}
	l.ui.Say("The club is told: " + text + ". It answers by mail." + l.Later)
	l.Refresh()
	l.Send()
	return nil
}

func (l *lobby) join() {
	p := &tui.Prompt{Title: "Join a club", Text: "What is the club's mail address?", Accept: func(text string) error {
		address, err := plain.PastedAddress(text)
		if err != nil {
			return err
		}
		l.address = address
		return l.queue(report.JoinWord)
	}}
	if l.membership().Page == "" {
		p.Value = tui.Line(l.address)
	}
	l.ui.Popup = p
}

func (l *lobby) seek() {
	l.ui.Popup = &tui.Prompt{Title: "Seek a match",
		Text:   "To how many points? Add a range of ratings if you like, as in: 5 1400-1600",
		Accept: func(text string) error { return l.queue("seek " + text) }}
}

func (l *lobby) typeCommand() {
	l.ui.Popup = &tui.Prompt{Title: "Command", Text: "Such as: challenge computer 1, away 7, standby, or help",
		Accept: func(text string) error {
			word, _, _ := strings.Cut(strings.ToLower(text), " ")
			if strings.Contains(word, "leave") || strings.Contains(word, "withdraw") {
				return errors.New("that forfeits matches, so it goes only from the command line, with -club and -do")
			}
			return l.queue(text)
		}}
}

func (l *lobby) Draw(c *tui.Canvas) {
	r := c.Column()
	m := l.membership()
	page := report.Decode(m.Page)
	c.Text(c.Text(r.X+1, 0, c.Accent(), "ldb"), 0, c.Strong(), "  "+tui.Fit(cmp.Or(m.Club.Called(), "Clubs"), r.W-8))
	body := tui.Area(r.X+1, 3, r.W-2, r.H-11)
	switch {
	case m.Page != "":
		c.Text(r.X+1, 1, c.Faint(), tui.Fit(fmt.Sprintf("You are %s, rated %d. As of %s.",
			plain.Line(page.Name), page.Rating, m.Heard.Local().Format("2 Jan 15:04")), body.W))
		l.table(c, body, offers(page))
	case l.index() >= 0:
		c.Paragraph(body, c.Normal(),
			"You have asked to join. The club answers by mail, and ldb then confirms your key.")
	default:
		c.Paragraph(body, c.Normal(),
			"A club finds you opponents, runs events and keeps ratings, all by mail. Press j to join one.")
	}
	c.Paragraph(tui.Area(r.X+1, r.H-7, r.W-2, 3), c.Normal(), opening(m.Answer))
	tui.DrawNotice(c, tui.Area(r.X+1, r.H-4, r.W-2, 3), l.ui.Notice)
	l.menu().DrawBar(c, r.X+1)
}

// opening returns the first line of an answer, and how to read any more.
func opening(answer string) string {
	if first, _, more := strings.Cut(answer, "\n"); more {
		return first + " (r reads on)"
	}
	return answer
}

func (l *lobby) table(c *tui.Canvas, r tui.Rect, lines []offer) {
	l.cursor = max(0, min(l.cursor, len(lines)-1))
	l.top = min(max(l.top, l.cursor-r.H+1), l.cursor)
	for i := l.top; i < min(len(lines), l.top+r.H); i++ {
		style, y := c.Normal(), r.Y+i-l.top
		if lines[i].heading {
			style = c.Strong()
		}
		hint := ""
		if word, _, _ := strings.Cut(lines[i].command, " "); word != "" {
			hint = "Return: " + word
		}
		c.Text(r.X, y, style.Reverse(i == l.cursor), tui.Padded(lines[i].text, r.W-15))
		c.Text(r.X+r.W-14, y, c.Accent(), hint)
		c.Clickable(tui.Area(r.X, y, r.W, 1), func() { l.cursor = i; l.takeUp(lines[i]) })
	}
}
