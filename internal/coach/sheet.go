package coach

import (
	"context"
	"fmt"
	"slices"

	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
)

// worstShown is how many of a player's mistakes a sheet or a last mail has.
const worstShown = 3

// A Sheet sums up a game or a match that has ended.
type Sheet struct {
	Lines []string
	Worst []bot.Mistake // the player's, as the lines number them
}

// SheetOf sums up the last game that has ended, or once the match is over, all of it.
func (c *Coach) SheetOf(ctx context.Context, v *table.Record) (sheet Sheet, err error) {
	m, first := v.Match, 0
	var a *bot.Analysis
	if v.Over {
		a, _ = c.Analysis(ctx, v, nil) // one that cannot be kept is still good
	} else {
		first = m.GamesEnded() - 1
		m.Games = m.Games[first : first+1]
		a = bot.Analyze(ctx, &m, bot.Expert, nil)
	}
	if ctx.Err() != nil {
		return sheet, ctx.Err()
	}
	view, me := v.Viewpoint.ForStudy(), v.Seat()
	for _, seat := range []match.Seat{me, me.Other()} {
		sheet.Lines = append(sheet.Lines, Performance(view.Subject(seat), a.Ratings[seat]))
	}
	sheet.Lines = append(sheet.Lines, "PR is what mistakes cost: 0 is perfect, and a beginner's is over 20.",
		luckLine(view, a.Ratings[me].Luck-a.Ratings[me.Other()].Luck))
	tries, _ := c.Tries(v.ID) // which are only mentioned
	tries = slices.DeleteFunc(tries, func(try Mark) bool { return try.Game < first })
	if len(tries) > 0 {
		sheet.Lines = append(sheet.Lines,
			fmt.Sprintf("The tutor caught %s, which your progress counts too.", render.Count(len(tries), "error")))
	}
	steps := Steps(&m, a)
	for i, mistake := range a.Worst(me, worstShown) {
		step := &steps[StepOf(steps, mistake.Game, mistake.Event, mistake.Better == match.Double)]
		mistake.Game += first
		sheet.Worst = append(sheet.Worst, mistake)
		sheet.Lines = append(sheet.Lines, "", fmt.Sprintf("%d. Game %d, turn %d: %s. %s %v",
			i+1, mistake.Game+1, mistake.Event+1, step.Brief(view), step.Remark(view), step.Why(mistake)))
	}
	return sheet, nil
}

// Performance tells how someone has played.
func Performance(name string, r bot.Rating) string {
	cost := r.Overall()
	return fmt.Sprintf("%s: PR %s in %s.", name, PR(cost), render.Count(cost.Decisions, "decision"))
}

// PR writes the rating of some decisions, if there are any.
func PR(c bot.Cost) string {
	if c.Decisions == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f", c.PR())
}

func luckLine(view render.Viewpoint, edge float32) string {
	luckier := view.Seat
	if edge < 0 {
		luckier, edge = luckier.Other(), -edge
	}
	return fmt.Sprintf("The dice favoured %s, by %.2f of a game.", view.Name(luckier), edge)
}
