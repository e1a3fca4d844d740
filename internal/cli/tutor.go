package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/plain"
)

const maxTrials = 1_000_000

// A problem is a position to advise on.
type problem struct {
	match.State
	cubeless bool
}

// parseProblem reads a Position ID, with or without a Match ID, or an XGID, and
// then dice unless the ID holds them.
func parseProblem(text string) (p problem, err error) {
	words := strings.Fields(strings.NewReplacer("\ufeff", "", "GNUBGID=", "", "Position ID:", "", "Match ID:", "").Replace(text))
	var roll board.Roll
	if n := len(words) - 1; n > 0 && len(words[n]) <= len("3-1") {
		roll, err = board.ParseRoll(words[n])
		if err != nil {
			return p, err
		}
		words = words[:n]
	}
	switch ids := strings.FieldsFunc(strings.Join(words, ":"), func(r rune) bool { return r == ':' }); {
	case len(words) == 1 && len(ids) > 2:
		p.State, err = match.ParseXGID(words[0])
	case len(ids) == 2:
		p.State, err = match.ParseGNUID(ids[0], ids[1])
	case len(ids) == 1:
		p.cubeless = true
		p.Position, err = board.ParseID(ids[0])
	default:
		err = fmt.Errorf("%q is not a position and dice, like '%s 31'", plain.Clip(text, 80), board.Start().ID())
	}
	if roll != (board.Roll{}) {
		p.Roll, p.Phase = roll, match.Moving
	}
	switch {
	case err != nil:
	case p.Position.Won() || p.Position.Theirs[board.Off] == board.Checkers:
		err = errors.New("that game is over")
	case p.Phase != match.Moving && p.Phase != match.Doubled && (p.cubeless || p.CanDouble() != nil):
		err = errors.New("the dice are missing: add them after the position, like 31")
	}
	return p, err
}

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

func (s *session) hint() error {
	engine := bot.New()
	if s.problem != "-" {
		p, _ := parseProblem(s.problem) // the flag has checked it
		return s.advise(engine, p)
	}
	lines := bufio.NewScanner(s.Stdin)
	for n := 1; lines.Scan(); n++ {
		text := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if text == "" || text[0] == '#' {
			continue
		}
		p, err := parseProblem(text)
		if err == nil {
			err = s.advise(engine, p)
		} else {
			err = s.skipProblem(n, err)
		}
		if err != nil {
			return err
		}
	}
	return lines.Err()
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
		plays = append(plays, playJSON{c.Sorted(p.Position).String(), c.Result.Flip().ID(), c.Equity, c.Chances.Win(), c.Plies, c.Trials, c.Margin})
		lines = append(lines, coach.Row(choices, i))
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
	return &cubeJSON{v.ShouldDouble(), v.ShouldTake(), v.NoDouble, v.Take, v.ShouldBeaver(), s.trials, margins}, coach.CubeTable(&p.State, v, margins)
}
