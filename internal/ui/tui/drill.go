package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// A drill is the page that sets problems.
type drill struct {
	*app
	problems     []coach.Problem
	at           int
	state        match.State
	entry        *entry         // while there are dice to play
	verdict      *coach.Verdict // once it is answered
	told         string         // the verdict in words
	right, wrong int
	back         page // to return to; nil quits
}

func (a *app) drill(problems []coach.Problem) {
	d := &drill{app: a, problems: problems, at: -1, back: a.page}
	a.page = d
	d.next()
}

func (d *drill) refresh() {}

// next sets the next problem that can be read.
func (d *drill) next() {
	for d.at+1 < len(d.problems) {
		d.at++
		s, err := d.problems[d.at].State()
		if err != nil {
			d.fail(err)
			continue
		}
		d.state, d.entry, d.verdict = s, nil, nil
		if s.Phase == match.Moving {
			d.entry = &entry{Draft: board.NewDraft(s.Position, s.Roll), direction: d.viewpoint().Direction}
		}
		return
	}
	d.ask(fmt.Sprintf("That was the last problem: %d right, and %d missed.", d.right, d.wrong),
		command{"q\r ", "Quit the drill", "", d.leave})
}

func (d *drill) leave() {
	if d.back == nil {
		d.quit()
		return
	}
	d.page = d.back
}

func (d *drill) viewpoint() render.Viewpoint {
	cfg := d.Runner.Config
	return render.Viewpoint{
		Seat: d.state.Actor(), Direction: cfg.Direction, Marks: [2]byte([]byte(cfg.Colors)),
	}
}

func (d *drill) enter(step func() error) func() { return func() { d.check(step()) } }

func (d *drill) answer(a coach.Answer) {
	state := d.state
	d.think("Marking", func(ctx context.Context) func() {
		verdict := coach.Judge(ctx, &state, a, d.Runner.Config.Direction)
		return func() { d.mark(verdict) }
	})
}

func (d *drill) sendPlay() error {
	if !d.entry.Done() {
		return errors.New("the play is not finished: every die that can be played must be")
	}
	d.answer(coach.Answer{Act: match.Play, Result: d.entry.position()})
	return nil
}

func (d *drill) typePlay() {
	d.popup = &prompt{title: "Play", text: "A play like " + d.entry.direction.Example(), low: true, accept: func(text string) error {
		play, err := board.ParsePlay(d.state.Position, d.state.Roll, text)
		if err == nil {
			d.answer(coach.Answer{Act: match.Play, Result: play.Result})
		}
		return err
	}}
}

func (d *drill) mark(v coach.Verdict) {
	days, err := d.Runner.Coach.Note(d.problems[d.at], v.Right())
	d.check(err)
	best := render.Better(v.Best.Act, v.Play.BookIn(d.Runner.Config.Direction))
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
	d.verdict, d.entry = &v, nil
}

func (d *drill) menu() commands {
	choice := func(keys, label string, act match.Act) command {
		return command{keys, label, "give that answer", func() { d.answer(coach.Answer{Act: act}) }}
	}
	var cs commands
	switch {
	case d.verdict != nil:
		table := func() { d.popup = &sheet{title: "Hint", lines: d.verdict.Table, low: true} }
		return commands{
			{"nx\r ", "Next", "the next problem; also Return", d.next}, item("Table", "the computer's figures", table),
			item("Quit", "leave the drill", d.leave),
		}
	case d.entry != nil:
		cs = commands{
			{"sx", "Send", "have your play marked", d.enter(d.sendPlay)},
			item("Reset", "take back all your moves", func() { d.entry.set(d.entry.Reset()) }),
		}
	case d.state.Phase != match.Doubled:
		cs = commands{choice("r", "Roll", match.PlayOn), choice("d", "Double", match.Double)}
	default:
		cs = commands{choice("a", "Take", match.Take), choice("pd", "Pass", match.Drop)}
		if d.state.CanBeaver() == nil {
			cs = append(cs, choice("e", "Beaver", match.Beaver))
		}
	}
	return append(cs, item("Next", "skip this problem", d.next), item("Quit", "leave the drill", d.leave))
}

func (d *drill) key(ev *tcell.EventKey) {
	cs := d.menu()
	if d.entry != nil {
		if d.entry.key(ev, d.enter) {
			return
		}
		cs = append(cs, d.entry.commands(d.enter)...)
		cs = append(cs, command{":", ":", "type a play like " + d.entry.direction.Example(), d.typePlay})
	}
	d.dispatch(ev, "Answer as in a match. A problem that you miss comes back after a day, "+
		"then at growing intervals.", cs)
}

func (d *drill) question() string {
	switch s := &d.state; {
	case d.verdict != nil:
		return d.told
	case s.Phase == match.Moving:
		return fmt.Sprintf("You rolled %v. What do you play?", s.Roll)
	case s.Beavered():
		return fmt.Sprintf("Your double is beavered to %d, and a pass costs %d. What do you answer?", 2*s.Cube, s.Cube)
	case s.Phase == match.Doubled:
		return fmt.Sprintf("You are offered the cube at %d. What do you answer?", 2*s.Cube)
	}
	return "Do you roll, or double?"
}

func (d *drill) draw(c *canvas) {
	view := d.viewpoint()
	s := &scene{view: view, colors: d.Runner.Config.Colors, state: &d.state, position: d.state.SeenBy(view.Seat)}
	blocks := [2]block{{title: "You", roll: d.state.Roll}, {title: "Opponent"}}
	reminder := "t shows the figures - ? help"
	switch e := d.entry; {
	case e != nil:
		blocks[0].moves, blocks[0].chosen, blocks[0].typed = e.moves(), e.die, e.typed
		e.dress(s, &blocks[0], d.enter)
		reminder = "Type a die, then its point - u undo - s to answer - ? help"
	case d.verdict == nil:
		reminder = "? help"
	case d.verdict.Best.Act == match.Play:
		blocks[0].title = "Best"
		s.showPlay(&d.state, d.verdict.Play, &blocks[0])
	}
	l := drawScene(c, s)
	drawHeader(c, l, s, fmt.Sprintf("Drill: problem %d of %d", d.at+1, len(d.problems)), render.Rules(d.state.Rules),
		fmt.Sprintf("%d right, %d missed", d.right, d.wrong))
	drawBlocks(c, l, s, blocks)
	drawNotice(c, l.footer(0, 2), cmp.Or(d.notice, notice{d.question(), d.verdict != nil && !d.verdict.Right()}))
	c.paragraph(l.footer(2, 2), c.faint(), d.problems[d.at].Source)
	c.paragraph(l.footer(6, 1), c.faint(), reminder)
	d.menu().draw(c, l.menu())
}
