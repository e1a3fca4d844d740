package coach

import (
	"context"
	"errors"
	"fmt"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// Row tells one of some ranked plays, and how hard it was looked at.
func Row(choices []bot.Choice, i int, d board.Direction) string {
	c := &choices[i]
	depth := fmt.Sprintf("%d-ply", c.Plies)
	if c.Trials > 0 {
		depth = render.Margin(c.Margin)
	}
	return render.Ranked(i+1, c.BookIn(d), c.Equity, choices[0].Equity, c.Chances) + "  " + depth
}

// Table tells the best few plays. If made is not among them, it takes the last row.
func Table(choices []bot.Choice, made *board.Position, d board.Direction) []string {
	lines, place := []string{render.RankedHeading}, bot.Place(choices, made)
	for i := range min(len(choices), bot.HintRows) {
		if i == bot.HintRows-1 {
			i = max(i, place)
		}
		row := Row(choices, i, d)
		if i == place {
			row += " <"
		}
		lines = append(lines, row)
	}
	return lines
}

// CubeTable tells what to do about the cube. margins are those of a rollout's no double and take.
func CubeTable(s *match.State, v bot.CubeVerdict, margins [2]float32) []string {
	answer := bot.BestAnswer(v.Answers(s))
	if s.Beavered() {
		return []string{
			render.Sentence(render.Better(answer, "") + " the beaver"),
			"Take  " + render.CubeRow{Equity: v.TakeBeaver(), Margin: 2 * margins[0]}.String(), "Pass  -1.000",
		}
	}
	lines := render.CubeTable(v.ShouldDouble(), answer, render.CubeRow{Equity: v.NoDouble, Margin: margins[0]},
		render.CubeRow{Equity: v.Take, Margin: margins[1]})
	if v.Beavers && v.Take < 0 {
		lines = append(lines, "If beavered   "+render.CubeRow{Equity: v.Beavered()}.String())
	}
	return lines
}

// Hint advises on a moment of a match, with the same figures as its analysis. made is the play that was made, or nil.
func Hint(ctx context.Context, s *match.State, made *board.Position, d board.Direction) ([]string, error) {
	engine := bot.New().Until(ctx)
	switch {
	case s.Phase == match.Doubled || s.CanDouble() == nil:
		v := engine.Cube(bot.Cubeful(s), bot.UsualPlies)
		wins := fmt.Sprintf("The player on roll wins %.1f%% of games, at %d-ply.", 100*v.Chances.Win(), bot.UsualPlies)
		return append(CubeTable(s, v, [2]float32{}), wins), ctx.Err()
	case s.Phase != match.Moving:
		return nil, errors.New("there is no play or double to advise on")
	}
	choices := engine.Rank(bot.Cubeful(s), s.Roll, bot.Hint(bot.UsualPlies, made))
	if len(choices) == 0 {
		return nil, errors.New("there is no legal move")
	}
	return Table(choices, made, d), ctx.Err()
}
