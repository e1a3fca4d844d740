package study

import (
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/background"
	"ldb/internal/coach"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui"
)

// analyse analyses finished matches in the background, and imported ones once a page has asked for them.
func (ps *Pages) analyse() {
	defer background.Guard(ps.ui.Rethrow)
	tell := func(text string, refresh bool) {
		ps.ui.Post(func() {
			ps.studied = text
			if p, shows := ps.ui.Page.(studyPage); shows && refresh {
				p.catchUp()
			}
		})
	}
	progress := func(done, total int64) {
		const refreshes = 25 // each reads every report
		tell(fmt.Sprintf("analysed %d of %d", done, total), done%(total/refreshes+1) == 0)
	}
	_ = ps.StudyPlayed(ps.ui.Lifetime, progress) // the list reports damage
	if q := ps.studiesImports.Load(); q != nil {
		wanted, _ := ps.Coach.History(*q)
		_ = ps.Coach.CatchUp(ps.ui.Lifetime, wanted, progress)
	}
	tell("", true)
}

// A studyPage shows what analyses have found.
type studyPage interface{ catchUp() }

// studyAll has the matches analysed in which a search would look for mistakes.
func (ps *Pages) studyAll(q coach.Query) {
	q.Mistakes = true
	ps.studiesImports.Store(&q)
	ps.studies.Ask()
}

// A progress is the page that charts how the player has done.
type progress struct {
	*Pages
	sums  coach.Progress
	lines []string
	top   int
}

// ShowProgress opens the chart of the player's progress.
func (ps *Pages) ShowProgress() {
	ps.ui.Page = &progress{Pages: ps}
	ps.ui.Page.Refresh()
	ps.studyAll(coach.Query{})
}

func (p *progress) catchUp() { p.Refresh() }

func (p *progress) Refresh() {
	sums, err := p.Coach.Progress(coach.Query{})
	p.ui.Check(err)
	p.sums, p.lines = sums, sums.Chart(bars(p.ui.Theme))
}

func (p *progress) menu() tui.Commands {
	return tui.Commands{
		tui.Item("Drill", "practise your past mistakes", p.drillDue),
		tui.Item("Weakest", "practise the kind of position that costs you most", p.drillWeakest),
		tui.Item("Past matches", "search them, and your bookmarks", p.ShowHistory),
		tui.Item("List", "back to the matches", p.ShowList),
		tui.Item("Quit", "leave ldb", p.ui.Quit),
	}
}

func (p *progress) Key(ev *tcell.EventKey) {
	p.top += tui.ScrollStep(ev)
	if ev.Key() == tcell.KeyEscape {
		p.ShowList()
		return
	}
	p.ui.Dispatch(ev, "Each column is a match, or a few in a row. Each row of bars has a scale of its own.",
		append(p.menu(), tui.Keyed("", "Up, Down", "scroll", nil)))
}

func (p *progress) Draw(c *tui.Canvas) {
	r := c.Column()
	c.Text(c.Text(r.X+1, 0, c.Strong(), "Your progress  "), 0, c.Accent(), p.studied)
	rows := r.H - 3
	p.top = max(0, min(p.top, len(p.lines)-rows))
	for i, line := range p.lines[p.top:min(len(p.lines), p.top+rows)] {
		c.Text(r.X+1, 1+i, c.Normal(), line)
	}
	tui.DrawNotice(c, tui.Area(r.X+1, r.H-2, r.W-2, 1), p.ui.Notice)
	p.menu().DrawBar(c, r.X+1)
}

func (p *progress) drillWeakest() {
	if p.sums.Weakness.Kind == "" {
		p.ui.Say("No kind of position has cost you anything yet.")
		return
	}
	p.Drill(p.sums.WeakestProblems())
}

func (p *progress) drillDue() {
	if notice, err := p.Coach.MendDeck(); err == nil && notice != "" {
		p.ui.Enqueue(&tui.Sheet{Title: "Drills", Lines: []string{render.Sentence(notice)}})
	}
	problems, next, err := p.Coach.Drills()
	switch {
	case err != nil:
		p.ui.Fail(err)
	case len(problems) == 0:
		p.ui.Say(render.Sentence(coach.NothingDue(next)))
	default:
		p.Drill(problems)
	}
}
