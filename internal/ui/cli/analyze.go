package cli

import (
	"fmt"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

const worstShown = 5

type ratingJSON struct {
	Name          string        `json:"name"`
	ErrorRate     float32       `json:"errorrate"`
	Plays         int           `json:"plays"`
	PlayLoss      float32       `json:"playloss"`
	CubeDecisions int           `json:"cubedecisions"`
	CubeLoss      float32       `json:"cubeloss"`
	Luck          float32       `json:"luck"`
	Worst         []mistakeJSON `json:"worst"`
}

type mistakeJSON struct {
	Game     int     `json:"game"`
	Turn     int     `json:"turn"`
	Position string  `json:"position"`
	Played   string  `json:"played"`
	Better   string  `json:"better"`
	Loss     float32 `json:"loss"`
}

// analysisOf returns a match's at the level that was asked for.
func (s *session) analysisOf(v *table.Record) *bot.Analysis {
	bar := s.progressBar("analysing")
	defer bar.clear()
	if level := bot.Level(s.level); level != bot.Expert {
		return bot.Analyze(s.ctx, &v.Match, level, bar.show)
	}
	analysis, err := s.runner.Coach.Analysis(s.ctx, v, bar.show)
	if err != nil {
		s.note("this analysis is not kept: %v", err)
	}
	return analysis
}

func (s *session) analyze() error {
	v, err := s.record()
	if err == nil {
		err = v.MayStudy()
	}
	if err != nil {
		return err
	}
	if v.IsPosition() {
		return s.adviseOn(v)
	}
	analysis := s.analysisOf(v)
	write := func(act match.Act, play board.Play) string { return render.Better(act, play.Book()) }
	if s.json {
		write = actJSON
	}
	ratings := []ratingJSON{
		rate(v, analysis, v.Viewpoint.Seat, write), rate(v, analysis, v.Viewpoint.Seat.Other(), write),
	}
	if s.json {
		return printJSON(s, ratings)
	}
	printLines(&s.out, fmt.Sprintf("%s. %s. Analysed at %s.",
		tell.Terms(v.Terms), v.ScoreLine(), bot.Level(s.level).Depth()))
	for _, r := range ratings {
		printLines(&s.out, fmt.Sprintf("\n%s: error rate %.1f (thousandths of a point a decision), PR %.1f, luck %+.2f",
			r.Name, r.ErrorRate, r.ErrorRate/2, r.Luck),
			fmt.Sprintf("  gave up %.3f in %s and %.3f in %s",
				r.PlayLoss, render.Count(r.Plays, "play"), r.CubeLoss, render.Count(r.CubeDecisions, "cube decision")))
		for _, m := range r.Worst {
			printLines(&s.out, fmt.Sprintf("  -%.3f  game %d, turn %d: %s; better was %s",
				m.Loss, m.Game, m.Turn, m.Played, m.Better))
		}
	}
	return nil
}

// actJSON writes a decision as scripts expect it: a move for each die, and "drop" for a pass.
func actJSON(act match.Act, play board.Play) string {
	switch act {
	case match.Play:
		return play.String()
	case match.Drop:
		return "drop"
	default:
		return render.Better(act, "")
	}
}

func rate(v *table.Record, a *bot.Analysis, seat match.Seat, write func(match.Act, board.Play) string) ratingJSON {
	r := a.Ratings[seat]
	out := ratingJSON{
		v.Viewpoint.Subject(seat), r.ErrorRate(), r.Plays, r.PlayLoss, r.CubeDecisions, r.CubeLoss, r.Luck,
		[]mistakeJSON{},
	}
	for _, m := range a.Worst(seat, worstShown) {
		e := &v.Match.Games[m.Game].Events[m.Event]
		played := write(e.Act, e.Play)
		if m.Better == match.Double {
			played = "no double"
		} else if e.Act == match.Play {
			played = fmt.Sprintf("%v %s", e.Before.Roll, played)
		}
		out.Worst = append(out.Worst, mistakeJSON{
			m.Game + 1, m.Event + 1, e.Before.GNUID(seat), played, write(m.Better, m.Play), m.Loss,
		})
	}
	return out
}
