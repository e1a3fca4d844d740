package coach

import (
	"fmt"
	"slices"
	"time"

	"ldb/internal/engine/bot"
	"ldb/internal/game/boardpage"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/game/render"
	"ldb/internal/table"
)

// Verdicts turns a fresh analysis into what an .sgf file holds.
func Verdicts(m *match.Match, a *bot.Analysis) map[*match.Event]*matfile.Verdict {
	verdicts := map[*match.Event]*matfile.Verdict{}
	for _, t := range Turns(m, a) {
		v := &matfile.Verdict{Luck: t.Luck, LuckMark: t.luckGrade()}
		for _, c := range t.Plays {
			figures := matfile.Figures{Chances: c.Chances, Plies: c.Plies}
			v.Plays = append(v.Plays, matfile.Alternative{
				Figures: figures, Play: c.Sorted(t.Before.Position), Equity: c.Equity,
			})
		}
		if c := t.Cube; c != nil {
			v.Cube = &matfile.CubeFigures{
				Figures: matfile.Figures{Chances: c.Chances, Plies: c.Plies}, NoDouble: c.NoDouble, Take: c.Take,
			}
			if p := bot.Cubeful(&t.Before); m.Length > 0 {
				v.Cube.NoDouble, v.Cube.Take = p.MatchChance(c.NoDouble), p.MatchChance(c.Take)
			}
		}
		for _, mistake := range t.Mistakes {
			fault := matfile.Fault(1 + slices.Index([]bot.Grade{bot.Slip, bot.Error, bot.Blunder},
				bot.GradeOf(mistake.Loss)))
			if mistake.Better == match.Play {
				v.PlayFault = fault
			} else {
				v.CubeFault = fault
			}
		}
		verdicts[t.Event] = v
	}
	return verdicts
}

// Page returns a match as a page to read, from the view's side and under some names. The analysis may be nil.
func Page(v *table.Record, names [2]string, a *bot.Analysis) *boardpage.Review {
	view := render.Viewpoint{Seat: v.Seat(), Names: names}.ForStudy()
	me, m := view.Seat, &v.Match
	page := &boardpage.Review{
		White: names[me], Red: names[me.Other()], Checkers: m.Variant.Checkers(), Analysed: a != nil,
		About: render.Sentence(render.Rules(m.Rules)) + " " + view.Score(m.Score) + ".", OfMatch: m.Length > 0,
		Legend: render.Sentence(MarksHelp),
	}
	if !v.Changed.IsZero() {
		page.About += " " + v.Changed.Format(time.DateOnly) + "."
	}
	for _, seat := range []match.Seat{me, me.Other()} {
		if a != nil && a.Ratings[seat].Overall().Decisions > 0 {
			r := a.Ratings[seat]
			page.Ratings = append(page.Ratings,
				fmt.Sprintf("%s Luck %+.2f.", Performance(names[seat], r), r.Luck))
		}
	}
	game := -1
	for _, t := range Steps(m, a) {
		if t.Game != game {
			game = t.Game
			title := fmt.Sprintf("Game %d. %s", t.Game+1, view.Score(t.Before.Score))
			page.Games = append(page.Games, boardpage.Game{Title: title})
		}
		g := &page.Games[len(page.Games)-1]
		g.Steps = append(g.Steps, stepOf(&t, m, view))
	}
	return page
}

func stepOf(t *Turn, m *match.Match, view render.Viewpoint) boardpage.Step {
	me, after := view.Seat, t.After
	step := boardpage.Step{
		White: t.Seat() == me, Number: t.Number + 1, Address: fmt.Sprintf("g%dt%d", t.Game+1, t.Number+1),
		Brief: t.Brief(view), Story: t.Story(m, view), Comment: t.Comment,
		Remark: t.Remark(view), Grade: string(t.Grade()), FaultMark: t.FaultMark(), LuckMark: t.LuckMark(),
		Chance: t.ChanceOf(me), Cube: view.Cube(after),
		Score: fmt.Sprintf("%d %d", after.Score[me], after.Score[me.Other()]),
		Made:  boardpage.Outcome{Position: t.Before.SeenBy(me).ID()},
	}
	if t.Undoubled {
		step.Address += "c"
	}
	for _, mistake := range t.Mistakes {
		step.Loss, step.Remark = mistake.Loss, step.Remark+" "+t.Why(mistake).String()
	}
	if t.Act == match.Play {
		step.Dice = fmt.Sprintf("%d %d", t.Before.Roll[0], t.Before.Roll[1])
		step.Made = boardpage.OutcomeOf(t.Before.Position, t.Play, step.White)
	}
	if better := t.BetterPlay(); better != nil {
		step.Better = boardpage.OutcomeOf(t.Before.Position, *better, step.White)
	}
	return step
}
