package cli

import (
	"fmt"

	"ldb/internal/base/fault"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/clip"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/store/record"
	"ldb/internal/table"
)

const maxTrials = 1_000_000

type hintJSON struct {
	Plays   []playJSON   `json:"plays"`
	Cube    *cubeJSON    `json:"cube,omitzero"`
	Chances *bot.Chances `json:"chances,omitzero"`
	Error   string       `json:"error,omitzero"`
}

type playJSON struct {
	Play    string      `json:"play"`
	Result  string      `json:"result"`
	Equity  float32     `json:"equity"`
	Win     float32     `json:"win"`
	Chances bot.Chances `json:"chances"`
	Plies   int         `json:"plies"`
	Trials  int         `json:"trials,omitzero"`
	Turns   int         `json:"turns,omitzero"`
	Margin  float32     `json:"margin,omitzero"`
}

type cubeJSON struct {
	Double   bool       `json:"double"`
	Take     bool       `json:"take"`
	NoDouble float32    `json:"nodouble"`
	Taken    float32    `json:"taken"`
	Beaver   bool       `json:"beaver,omitzero"`
	Trials   int        `json:"trials,omitzero"`
	Turns    int        `json:"turns,omitzero"`
	Margins  [2]float32 `json:"margins,omitzero"`
}

func (o *options) clipTerms() clip.Terms {
	return clip.Terms{Variant: o.terms.Variant, Beavers: o.terms.Beavers}
}

// askable adds to what has been read the check that there is something to advise on.
func (o *options) askable(p clip.Problem, err error) (clip.Problem, error) {
	if err != nil {
		return p, err
	}
	return p, p.Unaskable(o.json)
}

func (s *session) hint() (failed error) {
	switch {
	case record.HasExtension(s.problem):
		v, err := s.recordNamed(s.problem)
		if err != nil && hintFor(err) == "" {
			return fault.Hint(err, "for a clipboard's text in a file: ldb -hint - <FILE")
		} else if err != nil {
			return err
		}
		return s.adviseOn(v)
	case s.problem != "-":
		p, _ := s.clipTerms().ParseOne(s.problem) // the flag has checked it
		return s.advise(p)
	}
	for n, text := range clip.Texts(s.Stdin, &failed) {
		p, err := s.askable(s.clipTerms().Parse(text))
		if err == nil {
			err = s.advise(p)
		} else {
			err = s.skipProblem(n, err)
		}
		if err != nil {
			return err
		}
	}
	return failed
}

// adviseOn is advise for a file.
func (s *session) adviseOn(v *table.Record) error {
	if !v.IsPosition() {
		return fault.Hint(fmt.Errorf("%s holds a match, not a position", v.File), "-analyze and -replay take a match")
	}
	p, err := s.askable(clip.Problem{State: v.Match.State}, nil)
	if err != nil {
		return err
	}
	if !s.json {
		printLines(&s.out, v.Note)
	}
	return s.advise(p)
}

func (s *session) skipProblem(line int, why error) error {
	s.fail(fmt.Errorf("line %d: %w", line, why))
	if !s.json {
		return nil
	}
	return printJSON(s, hintJSON{Plays: []playJSON{}, Error: why.Error()}) // so that the lines still pair up
}

func (s *session) advise(p clip.Problem) error {
	task, out := bot.Cubeless(p.Position), hintJSON{Plays: []playJSON{}}
	if !p.Cubeless {
		task = bot.Cubeful(&p.State)
	}
	bar := s.progressBar("rolling out")
	effort := bot.Effort{Level: bot.Level(s.level), Trials: s.trials, Progress: bar.show}
	var lines []string
	if p.Phase == match.Moving {
		out.Plays, lines = tellPlays(effort.Plays(s.ctx, task, p.Roll, nil), p.Position)
	} else {
		v := effort.Cube(s.ctx, task)
		out.Chances, lines = &v.Chances, coach.Advice{Cube: &v}.Lines(&p.State, nil, board.Down)
		if !p.Cubeless && (p.Phase == match.Doubled || p.CanDouble() == nil) {
			out.Cube = newCubeJSON(&p.State, v)
		}
	}
	bar.clear()
	if s.json {
		return printJSON(s, out)
	}
	switch {
	case s.trials > 0 && (out.Cube != nil || len(out.Plays) > 0):
		lines = append(lines, fmt.Sprintf("Rolled out %d times each, with 95%% intervals.", s.trials))
	case out.Cube != nil && out.Cube.Turns > 0 || len(out.Plays) > 0 && out.Plays[0].Turns > 0:
		lines = append(lines, "Figures with a 95% interval are from short rollouts.")
	}
	printLines(&s.out, lines...)
	return nil
}

func tellPlays(choices []bot.Choice, from board.Position) (plays []playJSON, lines []string) {
	if len(choices) == 0 {
		return []playJSON{}, []string{"There is no legal move."}
	}
	lines = []string{render.RankedHeading}
	for i, c := range choices {
		plays = append(plays, playJSON{
			Play: c.Sorted(from).String(), Result: c.Result.Flip().ID(), Equity: c.Equity,
			Win: c.Chances.Win(), Chances: c.Chances, Plies: c.Plies,
			Trials: c.Trials, Turns: c.Turns, Margin: c.Margin,
		})
		lines = append(lines, coach.Row(choices, i, board.Down))
	}
	return plays, lines
}

func newCubeJSON(s *match.State, v bot.CubeVerdict) *cubeJSON {
	answer := bot.BestAnswer(v.Answers(s))
	return &cubeJSON{
		Double: v.ShouldDouble(), Take: answer != match.Drop, NoDouble: v.NoDouble, Taken: v.Take,
		Beaver: answer == match.Beaver, Trials: v.Trials, Turns: v.Turns, Margins: v.Margins,
	}
}
