package lesson

import (
	"slices"
	"strings"
	"testing"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func TestEachAnswerHoldsByTheRulesAndTheEngine(t *testing.T) {
	titles := map[string]bool{}
	for _, course := range Courses() {
		for _, e := range course.Exercises {
			s := &e.State
			if _, err := s.Variant.Adopt(s.Position); err != nil || titles[e.Title] {
				t.Errorf("%s: %v, or its title is taken", e.Title, err)
			}
			titles[e.Title] = true
			switch {
			case e.Plays != nil:
				checkPlays(t, &e)
			case e.Figure == nil:
				checkCube(t, &e)
			}
		}
	}
}

func checkPlays(t *testing.T, e *Exercise) {
	t.Helper()
	s, solution := &e.State, e.Solution()
	if len(solution.Moves()) != len(strings.Fields(e.Plays[0])) {
		t.Fatalf("%s: %s is illegal", e.Title, e.Plays[0])
	}
	if mark, complete := e.TryMoves(t.Context(), solution); !complete || !mark.Right {
		t.Errorf("%s: its solution is marked %v", e.Title, mark)
	}
	isGood := false
	choices := bot.New().Rank(bot.Cubeful(s), s.Roll, bot.Hint(bot.Expert, &solution.Result))
	for _, c := range choices {
		made := c.Sorted(s.Position)
		isGood = isGood || choices[0].Equity-c.Equity < bot.Doubtful &&
			(c.Result == solution.Result || slices.Contains(made.Moves(), solution.Moves()[0]) && len(solution.Moves()) == 1)
		// Where the engine must say why a try is wrong, it must be plainly wrong.
		accepted := slices.ContainsFunc(e.answers(), func(p board.Play) bool { return p.Result == c.Result })
		if e.Hint == "" && accepted != (choices[0].Equity-c.Equity < bot.Doubtful) {
			t.Errorf("%s: %s is accepted: %v", e.Title, c.Book(), accepted)
		}
	}
	if !isGood {
		t.Errorf("%s: the engine plays %s", e.Title, choices[0].Book())
	}
}

func checkCube(t *testing.T, e *Exercise) {
	t.Helper()
	other := map[match.Act]match.Act{
		match.Double: match.PlayOn, match.PlayOn: match.Double, match.Take: match.Drop, match.Drop: match.Take,
	}[e.Act]
	v := coach.Judge(t.Context(), &e.State, coach.Answer{Act: other}, board.Down)
	if mark := e.TryAct(t.Context(), other); v.Best.Act != e.Act || v.Why == nil || !strings.Contains(mark.Words, "%") {
		t.Errorf("%s: %q; %q", e.Title, v.Table, mark.Words)
	}
}

func TestTheFiguresAreThoseOfTheBooks(t *testing.T) {
	want := map[string]int{"A direct shot": 17, "A long shot": 6, "Counting the race": 25}
	for _, e := range Courses()[1].Exercises {
		if e.Figure != nil && (!e.TryFigure(want[e.Title]).Right || e.TryFigure(want[e.Title]+1).Right) {
			t.Errorf("%s: %d", e.Title, e.Figure.Of(e.State.Position))
		}
	}
}
