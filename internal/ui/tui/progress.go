package tui

import (
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/background"
	"ldb/internal/coach"
	"ldb/internal/game/render"
)

// study analyses finished matches in the background, and imported ones once a page has asked for them.
func (a *app) study() {
	defer background.Guard(a.report)
	tell := func(text string, refresh bool) {
		a.post(func() {
			a.studied = text
			if p, shows := a.page.(studyPage); shows && refresh {
				p.catchUp()
			}
		})
	}
	progress := func(done, total int64) {
		const refreshes = 25 // each reads every report
		tell(fmt.Sprintf("analysed %d of %d", done, total), done%(total/refreshes+1) == 0)
	}
	_ = a.Runner.Study(a.lifetime, progress) // the list reports damage
	if q := a.studiesImports.Load(); q != nil {
		wanted, _ := a.Runner.Coach.History(*q)
		_ = a.Runner.Coach.CatchUp(a.lifetime, wanted, progress)
	}
	tell("", true)
}

// A studyPage shows what analyses have found.
type studyPage interface{ catchUp() }

// studyAll has the matches analysed in which a search would look for mistakes.
func (a *app) studyAll(q coach.Query) {
	q.Mistakes = true
	a.studiesImports.Store(&q)
	a.studies.Ask()
}

// A progress is the page that charts how the player has done.
type progress struct {
	*app
	lines []string
	top   int
}

func (a *app) showProgress() {
	a.page = &progress{app: a}
	a.page.refresh()
	a.studyAll(coach.Query{})
}

func (p *progress) catchUp() { p.refresh() }

func (p *progress) refresh() {
	sums, err := p.Runner.Coach.Progress()
	p.check(err)
	p.lines = sums.Chart(p.theme.bars())
}

func (p *progress) menu() commands {
	return commands{
		item("Drill", "practise your past mistakes", p.drillDue),
		item("Past matches", "search them, and your bookmarks", p.showHistory),
		item("List", "back to the matches", p.showList),
		item("Quit", "leave ldb", p.quit),
	}
}

func (p *progress) key(ev *tcell.EventKey) {
	p.top += scrollStep(ev)
	if ev.Key() == tcell.KeyEscape {
		p.showList()
		return
	}
	p.dispatch(ev, "Each column is a match, or a few in a row. Each row of bars has a scale of its own.",
		append(p.menu(), command{"", "Up, Down", "scroll", nil}))
}

func (p *progress) draw(c *canvas) {
	r := c.column()
	c.text(c.text(r.x+1, 0, c.strong(), "Your progress  "), 0, c.accent(), p.studied)
	rows := r.h - 3
	p.top = max(0, min(p.top, len(p.lines)-rows))
	for i, line := range p.lines[p.top:min(len(p.lines), p.top+rows)] {
		c.text(r.x+1, 1+i, c.normal(), line)
	}
	drawNotice(c, rect{r.x + 1, r.h - 2, r.w - 2, 1}, p.notice)
	x := r.x + 1
	for _, cmd := range p.menu() {
		commands{cmd}.draw(c, rect{x, r.h - 1, len(cmd.label), 1})
		x += len(cmd.label) + 3
	}
	c.text(x, r.h-1, c.faint(), "Arrows scroll - ? help")
}

func (p *progress) drillDue() {
	if notice, err := p.Runner.Coach.MendDeck(); err == nil && notice != "" {
		p.enqueue(&sheet{title: "Drills", lines: []string{render.Sentence(notice)}})
	}
	problems, next, err := p.Runner.Coach.Drills()
	switch {
	case err != nil:
		p.fail(err)
	case len(problems) == 0:
		p.say(render.Sentence(coach.NothingDue(next)))
	default:
		p.drill(problems)
	}
}
