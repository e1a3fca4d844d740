package tui

import (
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/background"
	"ldb/internal/coach"
	"ldb/internal/game/render"
)

// analyse analyses finished matches in the background, and imported ones once a page has asked for them.
func (a *studyPages) analyse() {
	defer background.Guard(a.ui.Rethrow)
	tell := func(text string, refresh bool) {
		a.ui.post(func() {
			a.studied = text
			if p, shows := a.ui.page.(studyPage); shows && refresh {
				p.catchUp()
			}
		})
	}
	progress := func(done, total int64) {
		const refreshes = 25 // each reads every report
		tell(fmt.Sprintf("analysed %d of %d", done, total), done%(total/refreshes+1) == 0)
	}
	_ = a.StudyPlayed(a.ui.lifetime, progress) // the list reports damage
	if q := a.studiesImports.Load(); q != nil {
		wanted, _ := a.Coach.History(*q)
		_ = a.Coach.CatchUp(a.ui.lifetime, wanted, progress)
	}
	tell("", true)
}

// A studyPage shows what analyses have found.
type studyPage interface{ catchUp() }

// studyAll has the matches analysed in which a search would look for mistakes.
func (a *studyPages) studyAll(q coach.Query) {
	q.Mistakes = true
	a.studiesImports.Store(&q)
	a.studies.Ask()
}

// A progress is the page that charts how the player has done.
type progress struct {
	*studyPages
	lines []string
	top   int
}

func (a *studyPages) showProgress() {
	a.ui.page = &progress{studyPages: a}
	a.ui.page.Refresh()
	a.studyAll(coach.Query{})
}

func (p *progress) catchUp() { p.Refresh() }

func (p *progress) Refresh() {
	sums, err := p.Coach.Progress()
	p.ui.check(err)
	p.lines = sums.Chart(bars(p.ui.theme))
}

func (p *progress) menu() commands {
	return commands{
		item("Drill", "practise your past mistakes", p.drillDue),
		item("Past matches", "search them, and your bookmarks", p.showHistory),
		item("List", "back to the matches", p.ShowList),
		item("Quit", "leave ldb", p.ui.quit),
	}
}

func (p *progress) Key(ev *tcell.EventKey) {
	p.top += scrollStep(ev)
	if ev.Key() == tcell.KeyEscape {
		p.ShowList()
		return
	}
	p.ui.dispatch(ev, "Each column is a match, or a few in a row. Each row of bars has a scale of its own.",
		append(p.menu(), keyed("", "Up, Down", "scroll", nil)))
}

func (p *progress) Draw(c *canvas) {
	r := c.column()
	c.text(c.text(r.x+1, 0, c.strong(), "Your progress  "), 0, c.accent(), p.studied)
	rows := r.h - 3
	p.top = max(0, min(p.top, len(p.lines)-rows))
	for i, line := range p.lines[p.top:min(len(p.lines), p.top+rows)] {
		c.text(r.x+1, 1+i, c.normal(), line)
	}
	drawNotice(c, area(r.x+1, r.h-2, r.w-2, 1), p.ui.notice)
	x := p.menu().drawSpaced(c, r.x+1, r.h-1, 3)
	c.text(x, r.h-1, c.faint(), "Arrows scroll - ? help")
}

func (p *progress) drillDue() {
	if notice, err := p.Coach.MendDeck(); err == nil && notice != "" {
		p.ui.enqueue(&sheet{title: "Drills", lines: []string{render.Sentence(notice)}})
	}
	problems, next, err := p.Coach.Drills()
	switch {
	case err != nil:
		p.ui.fail(err)
	case len(problems) == 0:
		p.ui.say(render.Sentence(coach.NothingDue(next)))
	default:
		p.drill(problems)
	}
}
