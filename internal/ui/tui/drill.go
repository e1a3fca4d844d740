package tui

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// A drill is the page that sets problems.
type drill struct {
	*studyPages
	problems     []coach.Problem
	at           int
	state        match.State
	decision     *decision
	verdict      *coach.Verdict // once it is answered
	told         string         // the verdict in words
	right, wrong int
	back         page // to return to; nil quits
}

func (a *studyPages) drill(problems []coach.Problem) {
	d := &drill{studyPages: a, problems: problems, at: -1, back: a.ui.page}
	a.ui.page = d
	d.next()
}

func (d *drill) Refresh() {}

// next sets the next problem that can be read.
func (d *drill) next() {
	for d.at+1 < len(d.problems) {
		d.at++
		s, err := d.problems[d.at].State()
		if err != nil {
			d.ui.fail(err)
			continue
		}
		d.state, d.decision, d.verdict = s, d.newDecision(s, d.answer), nil
		return
	}
	if d.decision == nil { // none could be read
		d.leave()
		return
	}
	d.ui.ask(fmt.Sprintf("That was the last problem: %d right, and %d missed.", d.right, d.wrong),
		keyed("q\r ", "Quit the drill", "", d.leave))
}

func (d *drill) leave() { d.ui.goBack(d.back) }

func (d *drill) answer(a coach.Answer) {
	state := d.state
	d.ui.think("Marking", func(ctx context.Context) func() {
		verdict := coach.Judge(ctx, &state, a, d.Config.Direction)
		return func() { d.mark(verdict) }
	})
}

func (d *drill) mark(v coach.Verdict) {
	days, err := d.Coach.Note(d.problems[d.at], v.Right())
	d.ui.check(err)
	best := render.Better(v.Best.Act, v.Play.BookIn(d.Config.Direction))
	switch {
	case v.Loss == 0:
		d.told = "Right: " + best + "."
	case v.Right():
		d.told = fmt.Sprintf("Right, within %.3f of the best: %s.", v.Loss, best)
	default:
		d.told = fmt.Sprintf("Missed, by %.3f. Better is %s.", v.Loss, best)
	}
	if days > 0 {
		d.told += " This comes back in " + render.Count(days, "day") + "."
	}
	if v.Right() {
		d.right++
	} else {
		d.wrong++
	}
	d.verdict = &v
}

func (d *drill) menu() commands {
	quit := item("Quit", "leave the drill", d.leave)
	if d.verdict == nil {
		return append(d.decision.menu(), item("Next", "skip this problem", d.next), quit)
	}
	table := func() { d.ui.popup = &sheet{title: "Hint", lines: d.verdict.Table, low: true} }
	return commands{
		keyed("nx\r ", "Next", "the next problem; also Return", d.next),
		item("Table", "the computer's figures", table), quit,
	}
}

func (d *drill) Key(ev *tcell.EventKey) {
	const intro = "Answer as in a match. A problem that you miss comes back after a day, then at growing intervals."
	m := moment{state: d.state, view: d.viewpointOf(d.state.Actor()), source: d.problems[d.at].Source}
	if d.verdict == nil {
		d.decision.Key(ev, intro, append(d.menu(), d.bookmarkCommand(m)))
		return
	}
	d.ui.dispatch(ev, intro, append(d.menu(), d.studyCommands(m)[1:]...)) // t is the table
}

func (d *drill) Draw(c *canvas) {
	view, problem := d.viewpointOf(d.state.Actor()), d.problems[d.at]
	s := &scene{view: view, colors: d.Config.Colors, state: &d.state, position: d.state.SeenBy(view.Seat)}
	blocks := [2]block{{title: "You"}, {title: "Opponent"}}
	told, reminder := notice{text: d.decision.question()}, "t figures - r rollout - o play on - * bookmark - ? help"
	if d.verdict == nil {
		reminder, problem.Comment = d.decision.dress(s, &blocks[0]), ""
	} else {
		told = notice{text: d.told, bad: !d.verdict.Right()}
		if d.verdict.Best.Act == match.Play {
			blocks[0].title = "Best"
			s.showPlay(&d.state, d.verdict.Play, &blocks[0])
		}
	}
	l := drawBoard(c, s, header{
		title: fmt.Sprintf("Drill: problem %d of %d", d.at+1, len(d.problems)), terms: render.Rules(d.state.Rules),
		which: fmt.Sprintf("%d right, %d missed", d.right, d.wrong),
	}, blocks[:]...)
	drawNotice(c, l.footer(0, 2), cmp.Or(d.ui.notice, told))
	c.paragraph(l.footer(2, 2), c.faint(), problem.Source)
	c.paragraph(l.footer(4, 2), c.normal(), problem.Comment)
	c.paragraph(l.footer(6, 1), c.faint(), reminder)
	d.menu().Draw(c, l.menu())
}
