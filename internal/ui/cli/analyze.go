package cli

import (
	"fmt"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/ui/format"
	"ldb/internal/words/tell"
)

// analysisOf returns a match's at the level that was asked for.
func (s *session) analysisOf(v *table.Record) *bot.Analysis {
	bar := s.progressBar("analysing")
	defer bar.clear()
	if level := bot.Level(s.Level); level != bot.Expert {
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
	if s.JSON {
		write = format.ActJSON
	}
	ratings := []format.RatingJSON{
		format.Rate(v, analysis, v.Viewpoint.Seat, write), format.Rate(v, analysis, v.Viewpoint.Seat.Other(), write),
	}
	if s.JSON {
		return printJSON(s, ratings)
	}
	printLines(&s.out, fmt.Sprintf("%s. %s. Analysed at %s.",
		tell.Terms(v.Terms), v.ScoreLine(), bot.Level(s.Level).Depth()))
	for _, r := range ratings {
		printLines(&s.out, fmt.Sprintf("\n%s: PR %.1f, luck %+.2f", r.Name, r.ErrorRate/2, r.Luck),
			fmt.Sprintf("  gave up %.3f in %s and %.3f in %s",
				r.PlayLoss, render.Count(r.Plays, "play"), r.CubeLoss, render.Count(r.CubeDecisions, "cube decision")))
		for _, m := range r.Worst {
			printLines(&s.out, fmt.Sprintf("  -%.3f  game %d, turn %d: %s; better was %s",
				m.Loss, m.Game, m.Turn, m.Played, m.Better))
			for _, line := range render.Wrap(m.Why, 68) {
				printLines(&s.out, "          "+line)
			}
		}
	}
	return nil
}
