package coach

import (
	"context"

	"ldb/internal/base/lang"
	"ldb/internal/engine/bot"
	"ldb/internal/table"
	"ldb/internal/words/letter"
)

var sizes = map[bot.Grade]lang.Key{bot.Slip: "review.slip", bot.Error: "review.error", bot.Blunder: "review.blunder"}

// Review sums an analysis up for the last mail to the seat that a view is from.
func Review(v *table.Record, a *bot.Analysis) (r letter.Review) {
	for seat, rating := range a.Ratings {
		cost := rating.Overall()
		r.Sides[seat] = letter.Performance{Decisions: cost.Decisions, PR: cost.PR(), Luck: rating.Luck}
	}
	for _, m := range a.Worst(v.Seat(), worstShown) {
		r.Mistakes = append(r.Mistakes, letter.Mistake{
			Game: m.Game, Made: &v.Match.Games[m.Game].Events[m.Event], Better: m.Better, Play: m.Play,
			Size: sizes[bot.GradeOf(m.Loss)], Why: WhyIn(&v.Match, a, m),
		})
	}
	return r
}

// ReviewAnew is [Review] for a match whose analysis is not kept.
func ReviewAnew(v *table.Record) letter.Review {
	return Review(v, bot.Analyze(context.Background(), &v.Match, bot.Expert, nil))
}
