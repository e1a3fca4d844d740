package cli

import (
	"fmt"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

const maxTrials = 1_000_000

type hintJSON struct {
	Plays []playJSON `json:"plays"`
	Cube  *cubeJSON  `json:"cube,omitzero"`
	Error string     `json:"error,omitzero"`
}

type playJSON struct {
	Play   string  `json:"play"`
	Result string  `json:"result"`
	Equity float32 `json:"equity"`
	Win    float32 `json:"win"`
	Plies  int     `json:"plies"`
	Trials int     `json:"trials,omitzero"`
	Margin float32 `json:"margin,omitzero"`
}

type cubeJSON struct {
	Double   bool       `json:"double"`
	Take     bool       `json:"take"`
	NoDouble float32    `json:"nodouble"`
	Taken    float32    `json:"taken"`
	Beaver   bool       `json:"beaver,omitzero"`
	Trials   int        `json:"trials,omitzero"`
	Margins  [2]float32 `json:"margins,omitzero"`
}

func (s *session) hint() (failed error) {
	engine := bot.New()
	if s.problem != "-" {
		p, _ := s.parseProblem(s.problem) // the flag has checked it
		return s.advise(engine, p)
	}
	for n, text := range problemTexts(problemLines(s.Stdin, &failed)) {
		p, err := s.parseProblem(text)
		if err == nil {
			err = s.advise(engine, p)
		} else {
			err = s.skipProblem(n, err)
		}
		if err != nil {
			return err
		}
	}
	return failed
}

func (s *session) skipProblem(line int, why error) error {
	s.fail(fmt.Errorf("line %d: %w", line, why))
	if !s.json {
		return nil
	}
	return printJSON(s, hintJSON{Plays: []playJSON{}, Error: why.Error()}) // so that the lines still pair up
}

func (s *session) advise(engine *bot.Engine, p problem) error {
	task, out := bot.Cubeless(p.Position), hintJSON{Plays: []playJSON{}}
	if !p.cubeless {
		task = bot.Cubeful(&p.State)
	}
	var lines []string
	if p.Phase == match.Moving {
		out.Plays, lines = s.advisePlay(engine, task, p)
	} else {
		out.Cube, lines = s.adviseCube(engine, task, p)
	}
	if s.json {
		return printJSON(s, out)
	}
	if s.trials > 0 && (out.Cube != nil || len(out.Plays) > 0) {
		lines = append(lines, fmt.Sprintf("Rolled out %d times each, with 95%% intervals.", s.trials))
	}
	printLines(&s.out, lines...)
	return nil
}

// rollOut runs the rollout that was asked for, if any. Its seed is fixed, so that anyone can repeat it.
func (s *session) rollOut(run func(bot.Rollout)) {
	if s.trials > 0 {
		bar := s.progressBar("rolling out")
		run(bot.Rollout{Trials: s.trials, Seed: 1, Progress: bar.show})
		bar.clear()
	}
}

func (s *session) advisePlay(engine *bot.Engine, task bot.Problem, p problem) (plays []playJSON, lines []string) {
	choices := engine.Rank(task, p.Roll, bot.Hint(s.level, nil))
	if len(choices) == 0 {
		return []playJSON{}, []string{"There is no legal move."}
	}
	s.rollOut(func(r bot.Rollout) { r.Plays(s.ctx, task, choices) })
	lines = []string{render.RankedHeading}
	for i, c := range choices {
		plays = append(plays, playJSON{
			c.Sorted(p.Position).String(), c.Result.Flip().ID(), c.Equity, c.Chances.Win(), c.Plies, c.Trials, c.Margin,
		})
		lines = append(lines, coach.Row(choices, i, board.Down))
	}
	return plays, lines
}

func (s *session) adviseCube(engine *bot.Engine, task bot.Problem, p problem) (*cubeJSON, []string) {
	var margins [2]float32
	v := engine.Cube(task, s.level)
	s.rollOut(func(r bot.Rollout) {
		noDouble, take := r.Cube(s.ctx, task)
		v.NoDouble, v.Take, margins = noDouble.Equity, take.Equity, [2]float32{noDouble.Margin, take.Margin}
	})
	answer := bot.BestAnswer(v.Answers(&p.State))
	return &cubeJSON{v.ShouldDouble(), answer != match.Drop, v.NoDouble, v.Take, answer == match.Beaver, s.trials,
		margins}, coach.CubeTable(&p.State, v, margins)
}
