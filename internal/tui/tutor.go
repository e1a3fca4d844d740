package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/client"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

const hintsShown = 4 // which fit under the board

// hintCommand gives the computer's advice on a moment of a match, where that is fair.
func (a *app) hintCommand(v *client.View, s *match.State) command {
	return command{"t", "t", "a hint, against the computer or once a match is over", func() {
		err := v.MayStudy()
		if err == nil {
			var lines []string
			lines, err = hint(s)
			if err == nil {
				a.popup = &sheet{title: "Hint", lines: lines, low: true}
				return
			}
		}
		a.fail(err)
	}}
}

func hint(s *match.State) ([]string, error) {
	engine := bot.New()
	switch {
	case s.Phase == match.Doubled || s.CanDouble() == nil:
		v := engine.Cube(bot.Cubeful(s), bot.MaxPlies)
		return append(render.CubeAdvice(v.ShouldDouble(), v.NoDouble, v.Take), fmt.Sprintf("The player on roll wins %.1f%% of games.", 100*v.Chances.Win())), nil
	case s.Phase != match.Moving:
		return nil, errors.New("there is no play or double to advise on")
	}
	choices := engine.Rank(bot.Cubeful(s), s.Roll, bot.Search{Plies: bot.MaxPlies})
	if len(choices) == 0 {
		return nil, errors.New("there is no legal move")
	}
	lines := []string{render.RankedHeading}
	for i, c := range choices[:min(len(choices), hintsShown)] {
		lines = append(lines, render.Ranked(i+1, c.Book(), c.Equity, choices[0].Equity, c.Chances))
	}
	return lines, nil
}

// A review is the analysis of a replay, which goes on behind it.
type review struct {
	analysis *bot.Analysis // nil until it is done
	stop     func()
}

func (r *replay) analyze() {
	ctx, cancel := context.WithCancel(r.lifetime)
	r.stop = cancel
	if r.view.MayStudy() != nil {
		return
	}
	r.spawn(func() {
		analysis := bot.Analyze(ctx, &r.view.Match, bot.MaxPlies, func(_, _ int64) {})
		r.post(func() { r.analysis = analysis })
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
			better := render.Better(m.Better, m.Play)
			remarks = append(remarks, render.Sentence(fmt.Sprintf("%s (-%.3f): better was %s", m.Grade(), m.Loss, better)))
		}
	}
	return strings.Join(remarks, " ")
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
