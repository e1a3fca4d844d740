package study

import (
	"context"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/engine/reason"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
)

// A replay is the page that steps through a match.
type replay struct {
	*Pages
	view       *table.Record
	numbers    render.Viewpoint // as in books
	turns      []coach.Turn
	at         int
	showBetter bool     // the board has the better play, in place of the one made
	back       tui.Page // to return to; nil quits

	// The computer works behind the page, on the whole match and on the turn that is shown.
	analysis           *bot.Analysis      // nil until it is done
	advice             map[int]stepAdvice // by step
	wanted             *bot.Mistake       // to go to once the analysis is done
	stop, stopAdvising func()
}

// A stepAdvice is the computer's on one step.
type stepAdvice struct {
	options []coach.Option
	why     reason.Why // if the step is a mistake
}

// ReplayAt opens a match on one of its mistakes.
func (ps *Pages) ReplayAt(v *table.Record, m bot.Mistake) {
	if r := ps.openReplay(v); r != nil {
		r.wanted = &m
		r.goToEvent(m.Game, m.Event)
	}
}

// Replay steps through a match.
func (ps *Pages) Replay(v *table.Record) { ps.openReplay(v) }

// openReplay returns nil if nothing has been played.
func (ps *Pages) openReplay(v *table.Record) *replay {
	r := &replay{
		Pages: ps, view: v, back: ps.ui.Page, turns: coach.Steps(&v.Match, nil),
		numbers: v.Viewpoint.ForStudy(), advice: map[int]stepAdvice{}, stop: func() {}, stopAdvising: func() {},
	}
	if len(r.turns) == 0 {
		ps.ui.Say("Nothing has been played yet.")
		if ps.ui.Page == nil {
			ps.ui.Close(nil)
		}
		return nil
	}
	ps.ui.Page = r
	if r.back != nil && v.Match.Phase != match.Over && v.File == "" {
		r.at = len(r.turns) - 1 // in mid-match, it is the last turns that matter
	}
	if len(v.Warnings) > 0 {
		ps.ui.Enqueue(&tui.Sheet{Title: "About this file", Lines: v.Warnings})
	}
	r.analyze()
	return r
}

func (r *replay) analyze() {
	if r.view.MayStudy() != nil {
		return
	}
	ctx, cancel := context.WithCancel(r.ui.Lifetime)
	r.stop = cancel
	r.ui.Spawn(func() {
		analysis, _ := r.Coach.Analysis(ctx, r.view, nil) // one that cannot be kept is still good
		if ctx.Err() == nil {
			r.ui.Post(func() { r.mark(analysis) })
		}
	})
}

// mark takes in the analysis, which may add steps for the cube.
func (r *replay) mark(analysis *bot.Analysis) {
	shown, w := r.turns[r.at], r.wanted
	atCube := w != nil && w.Game == shown.Game && w.Event == shown.Number && w.Better == match.Double
	r.analysis, r.turns = analysis, coach.Steps(&r.view.Match, analysis)
	r.at = coach.StepOf(r.turns, shown.Game, shown.Number, atCube)
	r.consult()
}

// consult has the alternatives of the present turn found, in place of any that are being looked for.
func (r *replay) consult() {
	r.stopAdvising()
	if _, known := r.advice[r.at]; known || r.analysis == nil {
		return
	}
	ctx, cancel := context.WithCancel(r.ui.Lifetime)
	at, m, step := r.at, r.moment(), r.turns[r.at]
	r.stopAdvising = cancel
	r.ui.Spawn(func() {
		var found stepAdvice
		if advice, err := coach.Advise(ctx, &m.state, m.made, bot.Effort{Level: bot.Expert}, board.Down); err == nil {
			found.options = advice.Brief(&m.state, step.Event, board.Down)
			if len(step.Mistakes) > 0 {
				found.why = advice.Why
			}
		}
		if ctx.Err() == nil {
			r.ui.Post(func() { r.advice[at] = found })
		}
	})
}

func (r *replay) Refresh() {}

// moment returns that of the present turn's decision.
func (r *replay) moment() Moment {
	t := &r.turns[r.at]
	m := MomentIn(r.view, &t.Before)
	m.view, m.made = r.numbers, &t.Play.Result
	if r.showBetter {
		m.made = &t.BetterPlay().Result
	}
	return m
}

func (r *replay) goTo(turn int) {
	r.at, r.showBetter = max(0, min(turn, len(r.turns)-1)), false
	r.consult()
}

// goToEvent shows one of a game, if there is such an event.
func (r *replay) goToEvent(game, event int) bool {
	i := coach.StepOf(r.turns, game, event, true)
	if i >= 0 {
		r.goTo(i)
	}
	return i >= 0
}

func (r *replay) step(n int) func() { return func() { r.goTo(r.at + n) } }

func (r *replay) nextGame() {
	if !r.goToEvent(r.turns[r.at].Game+1, 0) {
		r.goTo(len(r.turns))
	}
}

func (r *replay) previousGame() { r.goToEvent(r.turns[max(r.at-1, 0)].Game, 0) }

func (r *replay) nextMistake() {
	switch i := slices.IndexFunc(r.turns[r.at+1:], func(t coach.Turn) bool { return len(t.Mistakes) > 0 }); {
	case r.analysis == nil:
		r.ui.Say("The computer is still going through the match.")
	case i < 0:
		r.ui.Say("There is no mistake after this turn.")
	default:
		r.goTo(r.at + 1 + i)
	}
}

func (r *replay) toggleBetter() {
	if r.turns[r.at].BetterPlay() == nil {
		r.ui.Say("The computer marks no play here: m finds the next.")
		return
	}
	r.showBetter = !r.showBetter
}

func (r *replay) readComment() {
	if comment := r.turns[r.at].Comment; comment != "" {
		r.ui.Popup = &tui.Sheet{Title: "Comment", Lines: strings.Split(comment, "\n")}
	}
}

func (r *replay) leave() {
	r.stop()
	r.stopAdvising()
	r.ui.GoBack(r.back)
}

func (r *replay) menu() tui.Commands {
	cs := tui.Commands{
		tui.Item("Forward", "the next turn; also Space or Right", r.step(1)),
		tui.Item("Back", "the turn before; also Backspace or Left", r.step(-1)),
		tui.Item("Next Game", "the start of the next game; also Down", r.nextGame),
		tui.Item("Previous Game", "the start of this game, then of the one before; also Up", r.previousGame),
	}
	if r.view.MayStudy() == nil {
		cs = append(cs, tui.Item("Mistake", "the next turn that the computer marks", r.nextMistake),
			tui.Item("Draw Better", "show the better play on the board, or the one made again", r.toggleBetter))
	}
	return append(cs, tui.Item("Quit", "leave the replay", r.leave))
}

func (r *replay) Key(ev *tcell.EventKey) {
	keys := map[tcell.Key]func(){
		tcell.KeyRight: r.step(1), tcell.KeyLeft: r.step(-1), tcell.KeyDown: r.nextGame, tcell.KeyUp: r.previousGame,
		tcell.KeyPgDn: r.nextGame, tcell.KeyPgUp: r.previousGame, tcell.KeyEnter: r.step(1),
		tcell.KeyBackspace: r.step(-1),
		tcell.KeyHome:      r.step(-len(r.turns)), tcell.KeyEnd: r.step(len(r.turns)), tcell.KeyEscape: r.leave,
	}
	if run, ok := keys[ev.Key()]; ok {
		run()
		return
	}
	r.ui.Dispatch(
		ev,
		"Each turn shows the board after it, with the moved checkers marked. In the list, "+coach.MarksHelp+
			". Under it are the best choice with its equity, and what each other gives up.",
		slices.Concat(r.menu(), tui.Commands{
			tui.Keyed(" ", "", "", r.step(1)), tui.Keyed(
				"", "Home, End", "the first or the last turn; or click the list or the chart", nil,
			),
			tui.Keyed("c", "c", "read all of the turn's comment", r.readComment),
		}, r.studyCommands(r.moment()), tui.Commands{r.StatsCommand(r.view)}),
	)
}
