package cli

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/clip"
	"ldb/internal/game/match"
	"ldb/internal/store/record"
	"ldb/internal/table"
	"ldb/internal/ui/format"
)

func (s *session) hint() (failed error) {
	switch {
	case record.HasExtension(s.Problem):
		v, err := s.recordNamed(s.Problem)
		if err != nil && hintFor(err) == "" {
			return fault.Hint(err, "for a clipboard's text in a file: ldb -hint - <FILE")
		} else if err != nil {
			return err
		}
		return s.adviseOn(v)
	case s.Problem != "-":
		p, _ := s.ClipTerms().ParseOne(s.Problem) // the flag has checked it
		return s.advise(p)
	}
	for n, text := range clip.Texts(s.Stdin, &failed) {
		p, err := s.Askable(s.ClipTerms().Parse(text))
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
	p, err := s.Askable(clip.Problem{State: v.Match.State}, nil)
	if err != nil {
		return err
	}
	if !s.JSON {
		printLines(&s.out, v.Note)
	}
	return s.advise(p)
}

func (s *session) skipProblem(line int, why error) error {
	s.fail(fmt.Errorf("line %d: %w", line, why))
	if !s.JSON {
		return nil
	}
	return printJSON(
		s,
		format.HintJSON{Plays: []format.PlayJSON{}, Error: why.Error()},
	) // so that the lines still pair up
}

func (s *session) advise(p clip.Problem) error {
	task, out := bot.Cubeless(p.Position), format.HintJSON{Plays: []format.PlayJSON{}}
	if !p.Cubeless {
		task = bot.Cubeful(&p.State)
	}
	bar := s.progressBar("rolling out")
	effort := bot.Effort{Level: bot.Level(s.Level), Trials: s.Trials, Progress: bar.show}
	var lines []string
	switch {
	case s.Has("scores"):
		scores := coach.AtEveryScore(s.ctx, p.State, s.Scores, effort.Level)
		out.Scores, out.Places = format.Settings(slices.Concat(scores.Grid...)), format.Settings(scores.Places)
		lines = scores.Lines()
	case s.Has("replies"):
		play, replies, err := s.replies(task, &p.State)
		if err != nil {
			return err
		}
		out.Replies, lines = format.Replies(replies), coach.ReplyLines(play, replies)
	case p.Phase == match.Moving:
		choices := effort.Plays(s.ctx, task, p.Roll, nil)
		whys := coach.Explain(task, choices, board.Down, func(rank int) bool { return s.JSON || rank < bot.HintRows })
		out.Plays, lines = format.TellPlays(choices, whys, p.Position)
	default:
		advice := coach.Advice{Cube: new(effort.Cube(s.ctx, task))}
		if !p.Cubeless && (p.Phase == match.Doubled || p.CanDouble() == nil) {
			advice.Why = coach.WhyCube(&p.State, *advice.Cube)
			out.Cube = format.NewCubeJSON(&p.State, *advice.Cube, advice.Why)
		}
		out.Chances, lines = &advice.Cube.Chances, advice.Lines(&p.State, nil, board.Down)
	}
	bar.clear()
	if s.JSON {
		return printJSON(s, out)
	}
	switch {
	case s.Trials > 0 && (out.Cube != nil || len(out.Plays) > 0):
		lines = append(lines, fmt.Sprintf("Rolled out %d times each, with 95%% intervals.", s.Trials))
	case out.Cube != nil && out.Cube.Turns > 0 || len(out.Plays) > 0 && out.Plays[0].Turns > 0:
		lines = append(lines, "Figures with a 95% interval are from short rollouts.")
	}
	printLines(&s.out, lines...)
	return nil
}

// replies returns the play that -replies names, or else the best, and the replies to it.
func (s *session) replies(task bot.Problem, at *match.State) (play board.Play, replies []bot.Reply, err error) {
	if at.Phase != match.Moving {
		return play, nil, errors.New("-replies needs a position with dice")
	}
	choices := bot.New().Rank(task, at.Roll, bot.Search{Level: bot.Expert, Lazy: true})
	if s.Answered == "" && len(choices) > 0 {
		play = choices[0].Sorted(at.Position)
	} else if play, err = board.ParsePlay(at.Position, at.Roll, s.Answered); err != nil {
		return play, nil, fmt.Errorf("-replies: %w", err)
	}
	replies, err = coach.Replies(task, play)
	return play, replies, err
}
