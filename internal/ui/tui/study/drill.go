package study

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// A drill is the page that sets problems.
type drill struct {
	*Pages
	problems     []coach.Problem
	at           int
	state        match.State
	decision     *decision
	verdict      *coach.Verdict // once it is answered
	told         string         // the verdict in words
	right, wrong int
	back         tui.Page // to return to; nil quits
}

// Drill sets some problems.
func (ps *Pages) Drill(problems []coach.Problem) {
	d := &drill{Pages: ps, problems: problems, at: -1, back: ps.ui.Page}
	ps.ui.Page = d
	d.next()
}

func (d *drill) Refresh() {}

// next sets the next problem that can be read.
func (d *drill) next() {
	for d.at+1 < len(d.problems) {
		d.at++
		s, err := d.problems[d.at].State()
		if err != nil {
			d.ui.Fail(err)
			continue
		}
		d.state, d.decision, d.verdict = s, d.newDecision(s, board.Down, d.answer), nil
		return
	}
	if d.decision == nil { // none could be read
		d.leave()
		return
	}
	d.ui.Ask(fmt.Sprintf("That was the last problem: %d right, and %d missed.", d.right, d.wrong),
		tui.Keyed("q\r ", "Quit the drill", "", d.leave))
}

func (d *drill) leave() { d.ui.GoBack(d.back) }

func (d *drill) answer(a coach.Answer) {
	state := d.state
	d.ui.Think("Marking", func(ctx context.Context) func() {
		verdict := coach.Judge(ctx, &state, a, board.Down)
		return func() { d.mark(verdict) }
	})
}

func (d *drill) mark(v coach.Verdict) {
	days, err := d.Coach.Note(d.problems[d.at], v.Right())
	d.ui.Check(err)
	d.told = v.Words(v.Play.Book(), days)
	if v.Right() {
		d.right++
	} else {
		d.wrong++
	}
	d.verdict = &v
}

func (d *drill) menu() tui.Commands {
	quit := tui.Item("Quit", "leave the drill", d.leave)
	if d.verdict == nil {
		return append(d.decision.menu(), tui.Item("Next", "skip this problem", d.next), quit)
	}
	table := func() { d.ui.Popup = &tui.Sheet{Title: "Hint", Lines: d.verdict.Table, Low: true} }
	return tui.Commands{
		tui.Keyed("nx\r ", "Next", "the next problem; also Return", d.next),
		tui.Item("Table", "the computer's figures", table), quit,
	}
}

func (d *drill) Key(ev *tcell.EventKey) {
	const intro = "Answer as in a match. A problem that you miss comes back after a day, then at growing intervals."
	m := Moment{state: d.state, view: d.viewpointOf(d.state.Actor()).ForStudy(), source: d.problems[d.at].Source}
	if d.verdict == nil {
		d.decision.Key(ev, intro, append(d.menu(), d.BookmarkCommand(m)))
		return
	}
	d.ui.Dispatch(ev, intro, append(d.menu(), d.studyCommands(m)[1:]...)) // t is the table
}

func (d *drill) Draw(c *tui.Canvas) {
	view, problem := d.viewpointOf(d.state.Actor()).ForStudy(), d.problems[d.at]
	s := &boardview.Scene{View: view, Colors: d.Config.Colors, State: &d.state, Position: d.state.SeenBy(view.Seat)}
	blocks := [2]boardview.Block{{Title: "You"}, {Title: "Opponent"}}
	told := tui.Notice{Text: d.decision.question()}
	s.Rows = 5
	if d.verdict == nil {
		d.decision.dress(s, &blocks[0])
		problem.Comment = ""
	} else {
		told = tui.Notice{Text: d.told, Bad: !d.verdict.Right()}
		if d.verdict.Best.Act == match.Play {
			blocks[0].Title = "Best"
			s.ShowPlay(&d.state, d.verdict.Play, true, &blocks[0])
		}
	}
	l := boardview.Draw(c, s, boardview.Header{
		Title: fmt.Sprintf("Drill: problem %d of %d", d.at+1, len(d.problems)), Terms: render.Rules(d.state.Rules),
		Which: fmt.Sprintf("%d right, %d missed", d.right, d.wrong),
	}, blocks[:]...)
	tui.DrawNotice(c, l.Footer(0, 2), cmp.Or(d.ui.Notice, told))
	if d.verdict != nil && d.verdict.Why != nil {
		c.Paragraph(l.Footer(2, 3), c.Accent(), d.verdict.Why.String()+" "+problem.Comment)
	} else {
		c.Paragraph(l.Footer(2, 1), c.Faint(), problem.Source)
		c.Paragraph(l.Footer(3, 2), c.Normal(), problem.Comment)
	}
	d.menu().DrawBar(c, l.Whole.X)
}
