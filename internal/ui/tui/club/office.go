package club

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/fault"
	"ldb/internal/game/render"
	"ldb/internal/member/report"
	"ldb/internal/runner"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
)

// An Organiser is a club, as whoever runs it deals with it.
type Organiser interface {
	Overview() (report.Overview, error)
	Do(command string) (said string, err error)
	Game(id string) (*table.Record, error)
}

// An office is the page of a club's organiser.
type office struct {
	ui          *tui.Screen
	club        Organiser
	replay      func(*table.Record)
	stay        runner.Stay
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

// noticeBytes is the most that the two lines of a notice hold.
const noticeBytes = 2 * (5 + render.CommentWidth)

// officeRound is how often the club's mail is read while its page is open.
const officeRound = time.Minute

// Organise opens the page of a club. round reads and sends its mail, and may be nil. replay shows one of its matches.
func Organise(ui *tui.Screen, c Organiser, round func() error, replay func(*table.Record)) {
	o := &office{ui: ui, club: c, replay: replay}
	o.stay = runner.Stay{Round: func() { o.round(round) }, Every: officeRound, Report: ui.Rethrow}
	ui.Await(o.stay.Wait)
	ui.Spawn(func() { _ = o.stay.Run(ui.Lifetime) }) // only a watcher could fail
	ui.Page = o
	o.Refresh()
	o.step(1)
	o.stay.Ask()
}

func (o *office) round(run func() error) {
	if run == nil {
		return
	}
	err := run()
	o.ui.Post(func() {
		o.ui.Page.Refresh()
		if err != nil {
			o.ui.Fail(fault.Split(err)[0])
		}
	})
}

// Refresh keeps the cursor on its row, so that a key is never about another than the one that was chosen.
func (o *office) Refresh() {
	overview, err := o.club.Overview()
	if err != nil {
		o.ui.Fail(err)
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

func (o *office) commandsOf(powers []report.Power) (cs tui.Commands) {
	for _, p := range powers {
		cs = append(cs, tui.Keyed(p.Key, cmp.Or(p.Label,
			p.Key), "gives the command: "+p.Usage, func() { o.complete(p) }))
	}
	return cs
}

// complete shows a power's command, to be finished and given.
func (o *office) complete(power report.Power) {
	p := &tui.Prompt{
		Title: cmp.Or(power.Label, "Command"),
		Text:  power.Usage,
		Value: tui.Line(power.Command),
		Low:   true,
	}
	p.Accept = func(text string) error {
		if err := cmp.Or(o.ui.Deliberate(), o.ui.TypedInto(p)); err != nil {
			return err
		}
		said, err := o.club.Do(text)
		if err != nil {
			return err
		}
		if lines := strings.Split(said, "\n"); len(lines) > 1 || len(said) > noticeBytes {
			o.ui.Enqueue(&tui.Sheet{Title: "Done", Lines: lines})
		} else {
			o.ui.Say(said)
		}
		o.Refresh()
		o.stay.Ask()
		return nil
	}
	o.ui.Popup = p
}

// look shows all of the chosen row: its words, its tables or its match.
func (o *office) look() {
	row := o.chosen()
	if row.Match == "" {
		o.ui.Popup = &tui.Sheet{Title: o.overview.Title, Lines: append([]string{row.Text + row.heading}, row.Detail...)}
	} else if v, err := o.club.Game(row.Match); err != nil {
		o.ui.Fail(err)
	} else {
		o.replay(v)
	}
}

func (o *office) general() tui.Commands {
	return append(o.commandsOf(o.overview.Powers), tui.Item("Quit", "leave ldb", o.ui.Quit))
}

func (o *office) Key(ev *tcell.EventKey) {
	o.step(tui.ScrollStep(ev))
	o.ui.Dispatch(ev, "Each key shows its command, for you to finish. Nothing is done until Return.", slices.Concat(
		o.commandsOf(o.chosen().Powers), o.general(), tui.Commands{
			tui.Keyed("", "Up, Down", "choose a row; PgUp and PgDn go faster", nil),
			tui.Keyed(
				"j",
				"j",
				"the same as Down",
				func() { o.step(1) },
			),
			tui.Keyed("k", "k", "the same as Up", func() { o.step(-1) }),
			tui.Keyed("\t", "Tab", "the next section", o.nextSection),
			tui.Keyed("\r\n", "Return", "read all of the row, an event's tables, or a match's moves", o.look),
		}))
}

func (o *office) Draw(c *tui.Canvas) {
	r := c.Column()
	c.Text(c.Text(r.X+1, 0, c.Accent(), "ldb"), 0, c.Strong(), "  "+tui.Fit(o.overview.Title, r.W-8))
	body := tui.Area(r.X+1, 2, r.W-2, r.H-8)
	o.top = max(0, min(max(o.top, o.cursor-body.H+1), o.cursor-1))
	for i := o.top; i < min(len(o.rows), o.top+body.H); i++ {
		row, y, style := o.rows[i], body.Y+i-o.top, c.Normal()
		if row.heading != "" {
			c.Text(body.X, y, c.Faint().Underline(true), tui.Padded(row.heading, body.W))
			continue
		} else if row.urgent {
			style = c.Strong()
		}
		c.Text(body.X, y, style.Reverse(i == o.cursor), tui.Padded(" "+row.Text, body.W))
		c.Clickable(tui.Area(body.X, y, body.W, 1), func() { o.cursor = i })
	}
	tui.DrawNotice(c, tui.Area(body.X, r.H-5, body.W, 2), o.ui.Notice)
	o.commandsOf(o.chosen().Powers).DrawAcross(c, body.X, r.H-2)
	o.general().DrawBar(c, body.X, tcell.KeyTab)
}
