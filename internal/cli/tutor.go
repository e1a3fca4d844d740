package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"ldb/internal/client"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/plain"
	"ldb/internal/tell"
)

const worstShown = 5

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
}

type cubeJSON struct {
	Double   bool    `json:"double"`
	Take     bool    `json:"take"`
	NoDouble float32 `json:"nodouble"`
	Taken    float32 `json:"taken"`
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
	lines := []string{"There is no legal move."}
	if p.Phase != match.Moving {
		v := engine.Cube(task, s.level)
		out.Cube, lines = &cubeJSON{v.ShouldDouble(), v.ShouldTake(), v.NoDouble, v.Take}, render.CubeAdvice(v.ShouldDouble(), v.NoDouble, v.Take)
	} else if choices := engine.Rank(task, p.Roll, bot.Search{Plies: s.level}); len(choices) > 0 {
		lines = []string{render.RankedHeading}
		for i, c := range choices {
			play := c.Sorted(p.Position).String()
			out.Plays = append(out.Plays, playJSON{play, c.Result.Flip().ID(), c.Equity, c.Chances.Win(), c.Plies})
			lines = append(lines, render.Ranked(i+1, c.Book(), c.Equity, choices[0].Equity, c.Chances))
		}
	}
	if s.json {
		return printJSON(s, out)
	}
	printLines(&s.out, lines...)
	return nil
}

type ratingJSON struct {
	Name          string        `json:"name"`
	ErrorRate     float32       `json:"errorrate"`
	Plays         int           `json:"plays"`
	PlayLoss      float32       `json:"playloss"`
	CubeDecisions int           `json:"cubedecisions"`
	CubeLoss      float32       `json:"cubeloss"`
	Luck          float32       `json:"luck"`
	Worst         []mistakeJSON `json:"worst"`
}

type mistakeJSON struct {
	Game     int     `json:"game"`
	Turn     int     `json:"turn"`
	Position string  `json:"position"`
	Played   string  `json:"played"`
	Better   string  `json:"better"`
	Loss     float32 `json:"loss"`
}

func (s *session) analyze() error {
	v, err := s.record()
	if err == nil {
		err = v.MayStudy()
	}
	if err != nil {
		return err
	}
	bar := s.progressBar("analysing")
	analysis := bot.Analyze(s.ctx, &v.Match, s.level, bar.show)
	bar.clear()
	write := render.Better
	if s.json {
		write = actJSON
	}
	ratings := []ratingJSON{rate(v, analysis, v.Viewpoint.Seat, write), rate(v, analysis, v.Viewpoint.Seat.Other(), write)}
	if s.json {
		return printJSON(s, ratings)
	}
	printLines(&s.out, fmt.Sprintf("%s. %s. Analysed at %d-ply.", tell.Terms(v.Terms), v.Viewpoint.Score(&v.Match.State), s.level))
	for _, r := range ratings {
		printLines(&s.out, fmt.Sprintf("\n%s: error rate %.1f (thousandths of a point a decision), luck %+.2f", r.Name, r.ErrorRate, r.Luck),
			fmt.Sprintf("  gave up %.3f in %s and %.3f in %s", r.PlayLoss, render.Count(r.Plays, "play"), r.CubeLoss, render.Count(r.CubeDecisions, "cube decision")))
		for _, m := range r.Worst {
			printLines(&s.out, fmt.Sprintf("  -%.3f  game %d, turn %d: %s; better was %s", m.Loss, m.Game, m.Turn, m.Played, m.Better))
		}
	}
	return nil
}

// actJSON writes a decision as scripts expect it: a move for each die, and "drop" for a pass.
func actJSON(act match.Act, play board.Play) string {
	switch act {
	case match.Play:
		return play.String()
	case match.Drop:
		return "drop"
	default:
		return render.Better(act, play)
	}
}

func rate(v *client.View, a *bot.Analysis, seat match.Seat, write func(match.Act, board.Play) string) ratingJSON {
	r := a.Ratings[seat]
	out := ratingJSON{v.Viewpoint.Subject(seat), r.ErrorRate(), r.Plays, r.PlayLoss, r.CubeDecisions, r.CubeLoss, r.Luck, []mistakeJSON{}}
	for _, m := range a.Worst(seat, worstShown) {
		e := &v.Match.Games[m.Game].Events[m.Event]
		played := write(e.Act, e.Play)
		if m.Better == match.Double {
			played = "no double"
		} else if e.Act == match.Play {
			played = fmt.Sprintf("%v %s", e.Before.Roll, played)
		}
		out.Worst = append(out.Worst, mistakeJSON{m.Game + 1, m.Event + 1, e.Before.GNUID(seat), played, write(m.Better, m.Play), m.Loss})
	}
	return out
}
