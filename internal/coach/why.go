package coach

import (
	"slices"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/reason"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// Explain returns a reason for each of some ranked plays that is wanted, and doubtful or worse.
func Explain(p bot.Problem, choices []bot.Choice, d board.Direction, wanted func(rank int) bool) []reason.Why {
	whys := make([]reason.Why, len(choices))
	if len(choices) == 0 {
		return whys
	}
	judge := reason.NewJudge(bot.New(), p, choices[0], d)
	for i, c := range choices {
		if wanted(i) && choices[0].Equity-c.Equity >= bot.Doubtful {
			whys[i] = judge.Why(c)
		}
	}
	return whys
}

// WhyCube explains the decision about the cube that is due at some moment, if one is.
func WhyCube(s *match.State, v bot.CubeVerdict) reason.Why {
	switch {
	case s.Phase == match.Doubled:
		return reason.OfAnswer(s, v)
	case s.CanDouble() == nil:
		return reason.OfDouble(bot.New(), s, v)
	}
	return nil
}

// beforeTheRoll returns the moment at which a player could have doubled.
func beforeTheRoll(s match.State) match.State {
	s.Phase, s.Roll = match.Rolling, board.Roll{}
	return s
}

// Why explains one of the turn's mistakes, with points numbered from the mover's side.
// A kept analysis lacks the alternatives, so they are found again.
func (t *Turn) Why(m bot.Mistake) reason.Why {
	s := t.Before
	if m.Better == match.Double {
		s = beforeTheRoll(s)
	}
	p, plays, cube := bot.Cubeful(&s), t.Plays, t.Cube
	if m.Better != match.Play {
		if cube == nil {
			cube = new(bot.New().Cube(p, bot.Expert))
		}
		return WhyCube(&s, *cube)
	}
	if plays == nil {
		plays = bot.New().Rank(p, s.Roll, bot.Hint(bot.Expert, &t.Play.Result))
	}
	return reason.NewJudge(bot.New(), p, plays[0], board.Down).Why(plays[max(bot.Place(plays, &t.Play.Result), 0)])
}

// WhyIn is [Turn.Why] for any mistake of an analysis.
func WhyIn(m *match.Match, a *bot.Analysis, mistake bot.Mistake) reason.Why {
	turns := Turns(m, a)
	i := slices.IndexFunc(turns, func(t Turn) bool { return t.Game == mistake.Game && t.Number == mistake.Event })
	return turns[i].Why(mistake)
}
