package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// MostScores is the longest match whose scores fit a table.
const MostScores = 15

// A Setting is one position at some score, with the cube in some place.
type Setting struct {
	State match.State
	Play  board.Play       // the best, if there are dice
	Cube  *bot.CubeVerdict // or else this, if there can be a double
}

// Scores is one position at every score of a match, and with the cube in each place at its own.
type Scores struct {
	Grid   [][]Setting // by what the player on roll needs, and then the opponent: see [needs]
	Places []Setting
}

// needs returns the points that a row or column stands for. The first is a point after the Crawford game.
func needs(index int) int { return max(index, 1) }

// AtEveryScore weighs the decision of a moment throughout a match of some length.
func AtEveryScore(ctx context.Context, s match.State, length int, level bot.Level) (scores Scores) {
	e, me := bot.New().Until(ctx), s.Turn
	s.Redoubles = 0
	if s.Phase != match.Moving {
		s = beforeTheRoll(s)
	}
	var usual board.Play
	if s.Phase == match.Moving {
		usual = e.Play(&s, level)
	}
	weigh := func(s match.State) Setting {
		switch {
		case s.Phase == match.Moving:
			return Setting{State: s, Play: bestOr(usual, e, &s, level)}
		case s.CanDouble() == nil:
			return Setting{State: s, Cube: new(e.Cube(bot.Cubeful(&s), level))}
		}
		return Setting{State: s}
	}
	for _, owner := range []match.Seat{match.Nobody, me, me.Other()} {
		placed := s
		placed.Owner, placed.Cube = owner, max(s.Cube, 2)
		if owner == match.Nobody {
			placed.Cube = 1
		}
		if !s.CrawfordGame || owner == match.Nobody {
			scores.Places = append(scores.Places, weigh(placed))
		}
	}
	s.Rules = match.Rules{Length: length, Crawford: true, Variant: s.Variant}
	for row := range length + 1 {
		scores.Grid = append(scores.Grid, nil)
		for column := range length + 1 {
			at := s
			at.Score[me], at.Score[me.Other()] = length-needs(row), length-needs(column)
			at.CrawfordGame = min(row, column) == 1 && max(row, column) > 1
			if at.CrawfordGame {
				at.Cube, at.Owner = 1, match.Nobody
			}
			scores.Grid[row] = append(scores.Grid[row], weigh(at))
		}
	}
	return scores
}

// bestOr returns the best play, unless the usual one is as good as the engine can tell. Only a real effect of the score then shows.
func bestOr(usual board.Play, e *bot.Engine, s *match.State, level bot.Level) board.Play {
	const asGood = 0.01
	choices := e.Rank(bot.Cubeful(s), s.Roll, bot.Search{Level: level, Also: &usual.Result})
	if len(choices) == 0 || bot.Behind(choices, &usual.Result) < asGood {
		return usual
	}
	return choices[0].Sorted(s.Position)
}

func (s Setting) verdict() string {
	switch v := s.Cube; {
	case s.State.Phase == match.Moving:
		return cmp.Or(s.Play.Book(), "no move")
	case v == nil:
		return "no cube"
	case v.ShouldDouble() && v.ShouldTake():
		return "double, take"
	case v.ShouldDouble():
		return "double, pass"
	case v.NoDouble > 1:
		return "too good to double"
	}
	return "no double"
}

// Lines draws the table, with a mark for each verdict.
func (s Scores) Lines() []string {
	marks := map[string]string{
		"no cube": "-", "no double": "N", "double, take": "DT", "double, pass": "DP", "too good to double": "TG",
	}
	var legend []string
	mark := func(verdict string) string {
		if marks[verdict] == "" {
			marks[verdict] = string(rune('A' + len(legend)))
		}
		if entry := fmt.Sprintf("%-2s  %s", marks[verdict], verdict); !slices.Contains(legend, entry) {
			legend = append(legend, entry)
		}
		return fmt.Sprintf("%4s", marks[verdict])
	}
	label := func(i int) string {
		return fmt.Sprintf("%4s", cmp.Or(map[int]string{0: "1p", 1: "1c"}[i], fmt.Sprint(i)))
	}
	lines := []string{"Points to go: the player on roll's at the left, the opponent's above.", "    "}
	for i, row := range s.Grid {
		lines[1] += label(i)
		line := label(i)
		for _, setting := range row {
			line += mark(setting.verdict())
		}
		lines = append(lines, line)
	}
	lines = append(append(lines, "1c is the Crawford game, and 1p any after it."), legend...)
	for i, setting := range s.Places {
		place := [...]string{"in the middle", "with the player on roll", "with the opponent"}[i]
		lines = append(lines, fmt.Sprintf("At its own score, with the cube %s: %s.", place, setting.verdict()))
	}
	return lines
}

// Replies returns the opponent's to a play, with their best first. Each equity is theirs.
func Replies(p bot.Problem, play board.Play) ([]bot.Reply, error) {
	if play.Result.Won() {
		return nil, errors.New("that play ends the game, so there is no reply")
	}
	replies := bot.New().Replies(p, play.Result, 1)
	for i := range replies {
		replies[i].Equity *= -1
	}
	slices.SortStableFunc(replies[:], func(a, b bot.Reply) int { return cmp.Compare(b.Equity, a.Equity) })
	return replies[:], nil
}

// ReplyLines tells them, each from the replier's side.
func ReplyLines(to board.Play, replies []bot.Reply) []string {
	lines := []string{"The replies to " + cmp.Or(to.Book(), "no move") + ", from the opponent's best to their worst:"}
	ways := 0
	for _, r := range replies {
		ways += r.Roll.Ways()
		lines = append(lines, fmt.Sprintf("%v  %-27s %+.3f  %2d of 36", r.Roll, cmp.Or(r.Book(), "no move"), r.Equity, ways))
	}
	return lines
}
