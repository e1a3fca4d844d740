package study

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui"
	"ldb/internal/words/tell"
)

// A finder is the page of past matches, of the mistakes that a search finds in them, or of bookmarks.
type finder struct {
	*Pages
	search      string
	query       coach.Query
	bookmarks   bool
	heading     []string
	widths      []int // of the columns after the first, which has the rest
	rows        []finding
	summary     string
	problems    func() []coach.Problem // to drill
	cursor, top int
}

// A finding is one row.
type finding struct {
	cells  []string
	more   func() []string // further cells, which are read from disk once they are in view; may be nil
	open   func() error
	forget func() error // nil for what cannot be removed
}

// ShowHistory opens the past matches.
func (ps *Pages) ShowHistory() {
	ps.ui.Page = &finder{Pages: ps}
	ps.ui.Page.Refresh()
}

func (f *finder) catchUp() {
	if !f.bookmarks {
		f.Refresh()
	}
}

func (f *finder) Refresh() {
	f.rows = nil
	if f.bookmarks {
		f.listBookmarks()
	} else {
		matches, damage := f.Coach.History(f.query)
		f.ui.Check(damage)
		if f.query.Mistakes {
			f.listMistakes(matches)
		} else {
			f.listMatches(matches)
		}
	}
	f.step(0)
}

func day(t time.Time) string { return t.Local().Format(time.DateOnly) }

func (f *finder) listMatches(matches []coach.Past) {
	f.heading = []string{"Opponent", "Match", "Score", "Result", "Date", "PR", "Theirs"}
	f.widths = []int{tui.IDDigits, 12, 14, 10, 5, 6}
	for i := range matches {
		m := &matches[i]
		f.rows = append(f.rows, finding{
			cells: []string{
				m.Players(), m.ID.String()[:tui.IDDigits], tell.Score(&m.Summary), m.Standing(), day(m.Changed),
			},
			more: sync.OnceValue(func() []string { return new(f.Coach.PRs(m))[:] }),
			open: func() error { return f.openMatch(m) },
		})
		if m.Imported() {
			f.rows[i].forget = func() error { return f.Coach.Library.Remove(m.ID) }
		}
	}
	f.summary = render.Count(len(matches), "match")
	f.problems = func() []coach.Problem {
		f.studyAll(f.query)
		found, _ := f.Coach.Find(f.query, slices.DeleteFunc(slices.Clone(matches), func(p coach.Past) bool {
			return !p.Ours()
		}))
		return coach.ProblemsOf(found)
	}
}

func (f *finder) openMatch(m *coach.Past) error {
	if !m.Imported() {
		f.OpenMatch(m.ID)
		return nil
	}
	v, err := f.Coach.Open(m)
	if err == nil {
		f.Replay(v)
	}
	return err
}

func (f *finder) listMistakes(matches []coach.Past) {
	f.heading, f.widths = []string{"Opponent", "Date", "Game", "Decision", "Loss"}, []int{10, 4, 13, 5}
	found, unanalysed := f.Coach.Find(f.query, matches)
	for i := range found {
		m := &found[i]
		f.rows = append(f.rows, finding{
			cells: []string{m.In.Players(), day(m.In.Changed), fmt.Sprint(m.Game + 1), m.What(), fmt.Sprintf("%.3f",
				m.Loss)},
			open: func() error { return f.openMistake(m) },
		})
	}
	f.summary = render.Count(len(found), "mistake")
	f.problems = func() []coach.Problem { return coach.ProblemsOf(found) }
	if unanalysed > 0 {
		f.summary += ", with " + render.Count(unanalysed, "match") + " not analysed yet"
	}
}

func (f *finder) openMistake(m *coach.Finding) error {
	v, err := f.Coach.Open(m.In)
	if err != nil {
		return err
	}
	f.ReplayAt(v, bot.Mistake{Game: m.Game, Event: m.Event, Better: m.Better})
	return nil
}

func (f *finder) listBookmarks() {
	f.heading, f.widths = []string{"Note", "Decision", "Date"}, []int{13, 10}
	all, err := f.Coach.Bookmarks()
	f.ui.Check(err)
	for i := range all {
		b := &all[i]
		f.rows = append(f.rows, finding{
			cells:  []string{cmp.Or(b.Note, b.Source), b.What(), day(b.Made)},
			open:   func() error { return f.openBookmark(b) },
			forget: func() error { return f.Coach.Forget(b.Problem) },
		})
	}
	f.summary = render.Count(len(all), "bookmark")
	f.problems = func() []coach.Problem { return f.Coach.Drillable(all) }
}

func (f *finder) openBookmark(b *coach.Bookmark) error {
	s, err := b.State()
	err = cmp.Or(err, f.Coach.MayStudy(b))
	if err == nil {
		f.SetUp(s, f.viewpointOf(s.Actor()), b.Note)
	}
	return err
}

func (f *finder) askSearch() {
	accept := func(text string) error {
		query, err := coach.ParseQuery(text)
		if err != nil {
			return err
		}
		f.search, f.query, f.bookmarks, f.cursor = text, query, false, 0
		if f.Refresh(); query.Mistakes {
			f.studyAll(f.query)
		}
		return nil
	}
	text := "Like: cube blunders against Bob. It takes " + coach.QueryHelp + ". Return alone lists all matches."
	f.ui.Popup = &tui.Prompt{Title: "Search", Text: text, Accept: accept}
}

func (f *finder) drillFound() {
	if problems := f.problems(); len(problems) > 0 {
		f.Drill(problems)
	} else {
		f.ui.Say("There is nothing to drill here, or it has not been analysed yet.")
	}
}

func (f *finder) choose() {
	if len(f.rows) > 0 {
		f.ui.Check(f.rows[f.cursor].open())
	}
}

func (f *finder) askForget() {
	if len(f.rows) == 0 || f.rows[f.cursor].forget == nil {
		f.ui.Say("Only a bookmark or an imported match is removed here.")
		return
	}
	row := f.rows[f.cursor]
	forget := func() {
		f.ui.Check(row.forget())
		f.Refresh()
	}
	f.ui.Ask("Remove "+tui.Fit(row.cells[0], 30)+"?", tui.Item("No, keep it", "", func() {}),
		tui.Item("Yes, remove it", "", func() { f.ui.WhenDeliberate(forget) }))
}

func (f *finder) menu() tui.Commands {
	other := tui.Item("Bookmarks", "the positions that you have kept", nil)
	if f.bookmarks {
		other = tui.Item("Matches", "back to the past matches", nil)
	}
	other.Run = func() {
		f.bookmarks, f.cursor = !f.bookmarks, 0
		f.Refresh()
	}
	return tui.Commands{
		tui.Keyed("s/", "Search", "for matches, or for mistakes in them; also /", f.askSearch), other,
		tui.Item("Drill", "practise what is listed", f.drillFound),
		tui.Item("Current", "back to the matches that go on", f.ShowList),
		tui.Item("Totals", "your score against each opponent", f.ShowScores),
		tui.Keyed("g", "Progress", "g: your PR and luck over time", f.ShowProgress),
		tui.Item("Quit", "leave ldb", f.ui.Quit),
	}
}

func (f *finder) step(n int) { f.cursor = max(0, min(f.cursor+n, len(f.rows)-1)) }

func (f *finder) Key(ev *tcell.EventKey) {
	f.step(tui.ScrollStep(ev))
	f.ui.Dispatch(ev, "The newest matches come first, and the worst mistakes. ldb -import adds matches from files.",
		append(f.menu(),
			tui.Keyed("", "Up, Down", "choose a row; PgUp and PgDn go faster", nil),
			tui.Keyed("j", "j", "the same as Down", func() { f.step(1) }),
			tui.Keyed("k", "k", "the same as Up", func() { f.step(-1) }),
			tui.Keyed("x", "x", "remove a bookmark, or an imported match", f.askForget),
			tui.Keyed("\r\n", "Return", "open the match, or the position", f.choose),
		))
}

func (f *finder) Draw(c *tui.Canvas) {
	r := c.Column()
	title := cmp.Or(f.search, "Past matches")
	if f.bookmarks {
		title = "Bookmarks"
	}
	x := c.Text(c.Text(r.X+1, 0, c.Accent(), "ldb"), 0, c.Strong(), "  "+tui.Fit(title, r.W/2)+"  ")
	c.Text(x, 0, c.Accent(), f.studied)
	first := r.W - 2
	for _, width := range f.widths {
		first -= width + 1
	}
	row := func(y int, style tcell.Style, cells []string) {
		text := " " + tui.Padded(cells[0], first)
		for i, width := range f.widths {
			text += " " + tui.Padded(cells[i+1], width)
		}
		c.Text(r.X, y, style, text+" ")
	}
	row(2, c.Faint().Underline(true), f.heading)
	shown := r.H - 8
	f.top = min(max(f.top, f.cursor-shown+1), f.cursor)
	for i := f.top; i < min(len(f.rows), f.top+shown); i++ {
		cells := f.rows[i].cells
		if more := f.rows[i].more; more != nil {
			cells = slices.Concat(cells, more())
		}
		row(3+i-f.top, c.Normal().Reverse(i == f.cursor), cells)
		c.Clickable(tui.Area(r.X, 3+i-f.top, r.W, 1), func() { f.cursor = i; f.choose() })
	}
	tui.DrawNotice(c, tui.Area(r.X+1, r.H-4, r.W-2, 2), f.ui.Notice)
	c.Text(r.X+1, r.H-5, c.Faint(), tui.Fit(f.summary+". Return opens a row.", r.W-2))
	f.menu().DrawBar(c, r.X+1)
}
