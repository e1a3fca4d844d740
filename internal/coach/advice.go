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

// CubeTable tells what to do about the cube.
func CubeTable(s *match.State, v bot.CubeVerdict) []string {
	answer := bot.BestAnswer(v.Answers(s))
	if s.Beavered() {
		return []string{
			render.Sentence(render.Better(answer, "") + " the beaver"),
			"Take  " + render.CubeRow{Equity: v.TakeBeaver(), Margin: 2 * v.Margins[0]}.String(), "Pass  -1.000",
		}
	}
	lines := render.CubeTable(v.ShouldDouble(), answer, render.CubeRow{Equity: v.NoDouble, Margin: v.Margins[0]},
		render.CubeRow{Equity: v.Take, Margin: v.Margins[1]})
	if v.Beavers && v.Take < 0 {
		lines = append(lines, "If beavered   "+render.CubeRow{Equity: v.Beavered()}.String())
	}
	return lines
}

// Advice is the computer's on one moment: some plays, or else the cube.
type Advice struct {
	Plays []bot.Choice
	Cube  *bot.CubeVerdict
}

// Advise looks at a moment of a match. At the usual level, its figures are those of the match's
// analysis. made is the play that was made, or nil.
func Advise(ctx context.Context, s *match.State, made *board.Position, effort bot.Effort) (Advice, error) {
	switch {
	case s.Phase == match.Doubled || s.CanDouble() == nil:
		return Advice{Cube: new(effort.Cube(ctx, bot.Cubeful(s)))}, ctx.Err()
	case s.Phase == match.Rolling:
		return Advice{}, fmt.Errorf("there are no dice to play, and no double to weigh: %w", s.CanDouble())
	case s.Phase != match.Moving:
		return Advice{}, errors.New("there is no play or double to advise on")
	}
	plays := effort.Plays(ctx, bot.Cubeful(s), s.Roll, made)
	if len(plays) == 0 {
		return Advice{}, errors.New("there is no legal move")
	}
	return Advice{Plays: plays}, ctx.Err()
}

// Lines tells some advice in full.
func (a Advice) Lines(s *match.State, made *board.Position, d board.Direction) []string {
	if a.Cube == nil {
		return Table(a.Plays, made, d)
	}
	depth := fmt.Sprintf("at %d-ply", a.Cube.Plies)
	if a.Cube.Trials > 0 {
		depth = fmt.Sprintf("in %d trials", a.Cube.Trials)
	}
	wins := fmt.Sprintf("The player on roll wins %.1f%% of games, %s.", 100*a.Cube.Chances.Win(), depth)
	return append(CubeTable(s, *a.Cube), wins)
}
