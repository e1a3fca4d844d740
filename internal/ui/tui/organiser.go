package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/fault"
	"ldb/internal/member/report"
	"ldb/internal/table"
)

// An Organiser is a club, as whoever runs it deals with it.
type Organiser interface {
	Overview() (report.Overview, error)
	Do(command string) (said string, err error)
	Game(id string) (*table.Record, error)
}

// An office is the page of a club's organiser.
type office struct {
	*app
	overview    report.Overview
	rows        []officeRow
	cursor, top int
}

// An officeRow is a row, or with a heading only that.
type officeRow struct {
	report.Row
	heading string
	urgent  bool
}

// officeRound is how often the club's mail is read while its page is open.
const officeRound = time.Minute

func (a *app) organise() {
	o := &office{app: a}
	a.page = o
	o.refresh()
	o.step(1)
	a.stay.Ask()
}

// clubRound is the round of a screen that runs a club.
func (a *app) clubRound() {
	if a.ClubRound == nil {
		return
	}
	err := a.ClubRound(a.ctx)
	a.post(func() {
		a.page.refresh()
		if err != nil {
			a.fail(fault.Split(err)[0])
		}
	})
}

// refresh keeps the cursor on its row, so that a key is never about another than the one that was chosen.
func (o *office) refresh() {
	overview, err := o.Organiser.Overview()
	if err != nil {
		o.fail(err)
		return
	}
	chosen := o.chosen()
	o.overview, o.rows = overview, nil
	for i, section := range overview.Sections {
		heading := fmt.Sprintf("%s (%d)", section.Title, len(section.Rows))
		o.rows = append(o.rows, officeRow{heading: heading})
		for _, row := range section.Rows {
			o.rows = append(o.rows, officeRow{Row: row, urgent: i == 0})
		}
	}
	same := func(row officeRow) bool {
		return len(row.Powers) > 0 && row.urgent == chosen.urgent && slices.Equal(row.Powers, chosen.Powers)
	}
	if i := slices.IndexFunc(o.rows, same); i >= 0 && !same(o.chosen()) {
		o.cursor = i
	}
	o.cursor = min(o.cursor, len(o.rows)-1)
}

func (o *office) chosen() officeRow {
	if o.cursor >= len(o.rows) {
		return officeRow{}
	}
	return o.rows[o.cursor]
}

// step moves the cursor, past any headings.
func (o *office) step(n int) {
	to := max(0, min(o.cursor+n, len(o.rows)-1))
	for way := cmp.Compare(n, 0); way != 0 && to >= 0 && to < len(o.rows); to += way {
		if o.rows[to].heading == "" {
			o.cursor = to
			return
		}
	}
}

func (o *office) nextSection() {
	for i := range o.rows {
		if at := (o.cursor + 1 + i) % len(o.rows); at > 0 && o.rows[at-1].heading != "" && o.rows[at].heading == "" {
			o.cursor = at
			return
		}
	}
}

func (o *office) commandsOf(powers []report.Power) (cs commands) {
	for _, p := range powers {
		cs = append(cs, command{p.Key, cmp.Or(p.Label,
			p.Key), "gives the command: " + p.Usage, func() { o.complete(p) }})
	}
	return cs
}

// complete shows a power's command, to be finished and given.
func (o *office) complete(power report.Power) {
	p := &prompt{title: cmp.Or(power.Label, "Command"), text: power.Usage, value: line(power.Command), low: true}
	p.accept = func(text string) error {
		if err := cmp.Or(o.deliberate(), o.typedInto(p)); err != nil {
			return err
		}
		said, err := o.Organiser.Do(text)
		if err != nil {
			return err
		}
		if lines := strings.Split(said, "\n"); len(lines) > 1 || len(said) > 2*textWidth {
			o.enqueue(&sheet{title: "Done", lines: lines})
		} else {
			o.say(said)
		}
		o.refresh()
		o.stay.Ask()
		return nil
	}
	o.popup = p
}

// look shows all of the chosen row: its words, its tables or its match.
func (o *office) look() {
	row := o.chosen()
	if row.Match == "" {
		o.popup = &sheet{title: o.overview.Title, lines: append([]string{row.Text + row.heading}, row.Detail...)}
	} else if v, err := o.Organiser.Game(row.Match); err != nil {
		o.fail(err)
	} else {
		o.replay(v)
	}
}

func (o *office) general() commands {
	return append(o.commandsOf(o.overview.Powers), item("Quit", "leave ldb", o.quit))
}

func (o *office) key(ev *tcell.EventKey) {
	o.step(scrollStep(ev))
	o.dispatch(ev, "Each key shows its command, for you to finish. Nothing is done until Return.", slices.Concat(
		o.commandsOf(o.chosen().Powers), o.general(), commands{
			{"", "Up, Down", "choose a row; PgUp and PgDn go faster", nil},
			{"j", "j", "the same as Down", func() { o.step(1) }}, {"k", "k", "the same as Up", func() { o.step(-1) }},
			{"\t", "Tab", "the next section", o.nextSection},
			{"\r\n", "Return", "read all of the row, an event's tables, or a match's moves", o.look},
		}))
}

func (o *office) draw(c *canvas) {
	r := c.column()
	c.text(c.text(r.x+1, 0, c.accent(), "ldb"), 0, c.strong(), "  "+fit(o.overview.Title, r.w-8))
	body := rect{r.x + 1, 2, r.w - 2, r.h - 8}
	o.top = max(0, min(max(o.top, o.cursor-body.h+1), o.cursor-1))
	for i := o.top; i < min(len(o.rows), o.top+body.h); i++ {
		row, y, style := o.rows[i], body.y+i-o.top, c.normal()
		if row.heading != "" {
			c.text(body.x, y, c.faint().Underline(true), padded(row.heading, body.w))
			continue
		} else if row.urgent {
			style = c.strong()
		}
		c.text(body.x, y, style.Reverse(i == o.cursor), padded(" "+row.Text, body.w))
		c.clickable(rect{body.x, y, body.w, 1}, func() { o.cursor = i })
	}
	drawNotice(c, rect{body.x, r.h - 6, body.w, 2}, o.notice)
	o.commandsOf(o.chosen().Powers).drawAcross(c, body.x, r.h-4)
	o.general().drawAcross(c, body.x, r.h-3)
	c.text(body.x, r.h-1, c.faint(), "Arrows choose - Tab next section - Return opens - ? help")
}
