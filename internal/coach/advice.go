package coach

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/reason"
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

// table tells the best few plays, and why one is worse. If made is not among them, it takes the last row.
func (a Advice) table(made *board.Position, d board.Direction) []string {
	choices := a.Plays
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
	if a.Why != nil {
		lines = append(lines, fmt.Sprintf("Why not %d? %v", a.explained+1, a.Why))
	}
	return lines
}

// CubeTable tells what to do about the cube.
func CubeTable(s *match.State, v bot.CubeVerdict) []string {
	answer := bot.BestAnswer(v.Answers(s))
	if s.Phase == match.Rolling && s.CanDouble() != nil {
		return []string{
			render.Sentence(s.CanDouble().Error()),
			"Equity  " + render.CubeRow{Equity: v.NoDouble, Margin: v.Margins[0]}.String(),
		}
	}
	if s.Beavered() {
		return []string{
			render.Sentence(render.Better(answer, "") + " the beaver"),
			"Take  " + render.CubeRow{Equity: v.TakeBeaver(), Margin: 2 * v.Margins[0]}.String(), "Pass  -1.000",
		}
	}
	if s.Redoubles > 0 {
		return []string{
			render.Sentence(render.Better(answer, "") + " the raccoon"),
			"Take  " + render.CubeRow{Equity: -v.Take, Margin: v.Margins[1]}.String(), "Pass  -1.000",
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
	Cube  *bot.CubeVerdict // also if nobody may double, for its chances
	// Why is about the cube, or the play that was made, or else the first that is doubtful.
	Why       reason.Why
	explained int // that play's rank
}

// Advise looks at a moment of a match. At the usual level, its figures are those of the match's
// analysis. made is the play that was made, or nil.
func Advise(
	ctx context.Context, s *match.State, made *board.Position, effort bot.Effort, d board.Direction,
) (a Advice, err error) {
	p := bot.Cubeful(s)
	switch {
	case s.Phase == match.Doubled || s.Phase == match.Rolling:
		cube := effort.Cube(ctx, p)
		return Advice{Cube: &cube, Why: WhyCube(s, cube)}, ctx.Err()
	case s.Phase != match.Moving:
		return a, errors.New("there is no play or double to advise on")
	}
	a.Plays = effort.Plays(ctx, p, s.Roll, made)
	if len(a.Plays) == 0 {
		return a, errors.New("there is no legal move")
	}
	isDoubtful := func(c bot.Choice) bool { return a.Plays[0].Equity-c.Equity >= bot.Doubtful }
	a.explained = bot.Place(a.Plays, made)
	if a.explained < 0 || !isDoubtful(a.Plays[a.explained]) {
		a.explained = max(slices.IndexFunc(a.Plays[:min(len(a.Plays), bot.HintRows-1)], isDoubtful), 0)
	}
	a.Why = Explain(p, a.Plays, d, func(rank int) bool { return rank == a.explained })[a.explained]
	return a, ctx.Err()
}

// Lines tells some advice in full.
func (a Advice) Lines(s *match.State, made *board.Position, d board.Direction) []string {
	if a.Cube == nil {
		return a.table(made, d)
	}
	depth := fmt.Sprintf("at %d-ply", a.Cube.Plies)
	if a.Cube.Trials > 0 {
		depth = fmt.Sprintf("in %d trials", a.Cube.Trials)
	}
	if a.Cube.Turns > 0 {
		depth = fmt.Sprintf("in %d short trials", a.Cube.Trials)
	}
	c := a.Cube.Chances
	lines := append(CubeTable(s, *a.Cube),
		fmt.Sprintf("The player on roll wins %.1f%% of games, %s.", 100*c.Win(), depth),
		fmt.Sprintf("Gammons: %.1f%% won and %.1f%% lost.", 100*c[1], 100*c[3]))
	if a.Why != nil {
		lines = append(lines, a.Why.String())
	}
	return lines
}

// An Option is one line of some advice in brief.
type Option struct {
	Text   string
	Figure string // the equity of the best, or what another is behind it
	Made   bool
}

// Brief tells some advice in few columns. made is the event that was made at that moment, or later in its turn.
func (a Advice) Brief(s *match.State, made *match.Event, d board.Direction) (options []Option) {
	var equities []float32
	add := func(text string, equity float32, isMade bool) {
		options, equities = append(options, Option{Text: text, Made: isMade}), append(equities, equity)
	}
	switch place := bot.Place(a.Plays, &made.Play.Result); {
	case a.Cube == nil:
		for i := range min(len(a.Plays), bot.HintRows) {
			if i == bot.HintRows-1 {
				i = max(i, place)
			}
			add(a.Plays[i].BookIn(d), a.Plays[i].Equity, i == place)
		}
	case s.Phase == match.Doubled:
		worth := a.Cube.Answers(s)
		for _, act := range slices.Sorted(maps.Keys(worth)) {
			add(render.Better(act, ""), worth[act], made.Act == act)
		}
	default:
		add("no double", a.Cube.NoDouble, made.Act != match.Double)
		add("double, "+render.Better(bot.BestAnswer(a.Cube.Answers(s)), ""), a.Cube.Doubled(), made.Act == match.Double)
	}
	best := slices.Index(equities, slices.Max(equities))
	for i, equity := range equities {
		options[i].Figure = fmt.Sprintf("(%.3f)", equities[best]-equity)
	}
	options[best].Figure = fmt.Sprintf("%+.3f ", equities[best])
	return options
}
