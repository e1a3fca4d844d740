package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
)

// hintCommand gives the computer's advice on a moment of a match, where that is fair. made
// is the play that was made there, or nil.
func (a *app) hintCommand(v *table.View, s *match.State, made *board.Position) command {
	return command{"t", "t", "a hint, against the computer or once a match is over", func() {
		if err := v.MayStudy(); err != nil {
			a.fail(err)
			return
		}
		moment := *s
		a.think("Hint", func(ctx context.Context) func() {
			advice, err := coach.Advise(ctx, &moment, made, bot.Effort{Level: bot.Expert})
			if err != nil {
				return func() { a.fail(err) }
			}
			lines := advice.Lines(&moment, made, v.Viewpoint.Numbering(moment.Turn))
			return func() { a.popup = &sheet{title: "Hint", lines: lines, low: true} }
		})
	}}
}

// A musing stands for a search, which any key cancels.
type musing struct {
	sheet
	cancel func()
}

func (m *musing) key(*tcell.EventKey) bool {
	m.cancel()
	return true
}

// think runs a search away from the keys, and then what it returns, unless it has been dismissed.
func (a *app) think(title string, search func(context.Context) (then func())) {
	ctx, cancel := context.WithCancel(a.lifetime)
	m := &musing{sheet{title: title, lines: []string{"The computer is thinking."}, low: true}, cancel}
	a.popup = m
	a.spawn(func() {
		defer cancel()
		then := search(ctx)
		a.post(func() {
			if a.popup == m {
				a.popup = nil
				then()
			}
		})
	})
}

// A review is the analysis of a replay, which goes on behind it.
type review struct {
	analysis *bot.Analysis // nil until it is done
	stop     func()
	better   *board.Play // of the analysis, while the board shows it in place of the play made
}

func (r *replay) analyze() {
	ctx, cancel := context.WithCancel(r.lifetime)
	r.stop = cancel
	if r.view.MayStudy() != nil {
		return
	}
	r.spawn(func() {
		analysis, _ := r.Runner.Coach.Analysis(ctx, r.view, nil) // one that cannot be kept is still good
		if ctx.Err() == nil {
			r.post(func() { r.analysis = analysis })
		}
	})
}

// remark returns the computer's marks on a turn.
func (r *replay) remark(f frame) string {
	if r.analysis == nil {
		return ""
	}
	var remarks []string
	for _, m := range r.analysis.Mistakes {
		if f == (frame{m.Game, m.Event}) {
			better := render.Better(m.Better, r.view.Viewpoint.Play(r.event(f).Seat(), m.Play))
			remarks = append(remarks,
				render.Sentence(fmt.Sprintf("%s (-%.3f): better was %s", bot.GradeOf(m.Loss), m.Loss, better)))
		}
	}
	return strings.Join(remarks, " ")
}

// betterPlay returns what should have been played at a turn, or nil.
func (r *replay) betterPlay(f frame) *board.Play {
	if r.analysis == nil {
		return nil
	}
	i := slices.IndexFunc(r.analysis.Mistakes, func(m bot.Mistake) bool {
		return f == frame{m.Game, m.Event} && m.Better == match.Play
	})
	if i < 0 {
		return nil
	}
	return &r.analysis.Mistakes[i].Play
}

// toggleBetter switches the board between the play that was made and the better one.
func (r *replay) toggleBetter() {
	switch better := r.betterPlay(r.frames[r.at]); better {
	case nil:
		r.say("The computer marks no play here: m finds the next.")
	case r.better:
		r.better = nil
	default:
		r.better = better
	}
}

func (r *replay) nextMistake() {
	switch i := slices.IndexFunc(r.frames[r.at+1:], func(f frame) bool { return r.remark(f) != "" }); {
	case r.analysis == nil:
		r.say("The computer is still going through the match.")
	case i < 0:
		r.say("There is no mistake after this turn.")
	default:
		r.at += 1 + i
	}
}
