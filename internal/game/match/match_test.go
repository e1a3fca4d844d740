package match

import (
	"strings"
	"testing"

	"ldb/internal/game/board"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// begin plays the opening move of a game, leaving seat 0 to roll.
func begin(t *testing.T, m *Match) {
	t.Helper()
	check(t, m.Open(board.Roll{1, 3}, 0), m.Move("8/5 6/5"))
}

func TestScoring(t *testing.T) {
	gammon, backgammon := board.Side{13: 15}, board.Side{13: 14, 20: 1}
	for _, c := range []struct {
		rule  string
		rules Rules
		loser board.Side
		cube  int
		want  int
	}{
		{"single", Rules{}, board.Side{board.Off: 1, 20: 14}, 1, 1},
		{"gammon", Rules{}, gammon, 2, 4},
		{"backgammon", Rules{}, backgammon, 1, 3},
		{"no overflow at the largest cube", Rules{}, backgammon, MaxCube, 12288},
		{"European backgammon", Rules{European: true}, backgammon, 1, 2},
		{"Jacoby, cube centred", Rules{Jacoby: true}, gammon, 1, 1},
		{"Jacoby, cube turned", Rules{Jacoby: true}, gammon, 2, 4},
	} {
		m := New(c.rules)
		begin(t, &m)
		m.Position = board.Position{Mine: board.Side{board.Off: 14, 1: 1}, Theirs: c.loser}
		if m.Cube = c.cube; c.cube > 1 {
			m.Owner = 1
		}
		check(t, m.Throw(board.Roll{2, 1}), m.Move("1/off"))
		if m.Score != [2]int{c.want, 0} || m.Phase != Over || m.Tally(1).Points != [2]int{0, c.want} {
			t.Errorf("%s: score %v, want %d", c.rule, m.Score, c.want)
		}
	}
}

func TestDroppedDoubleScoresForTheDoubler(t *testing.T) {
	m := New(Rules{Length: 5})
	begin(t, &m)
	check(t, m.Double(), m.AnswerDouble(false))
	if m.Score != [2]int{1, 0} || m.Phase != Opening {
		t.Errorf("score %v, phase %v", m.Score, m.Phase)
	}
}

func TestWhenDoublingIsRefused(t *testing.T) {
	for want, change := range map[string]func(*Match){
		"owns the cube":   func(m *Match) { check(t, m.Double(), m.AnswerDouble(true)) },
		"before the roll": func(m *Match) { check(t, m.Throw(board.Roll{2, 1})) },
		"stops at 4096":   func(m *Match) { m.Length, m.Cube = 0, MaxCube },
		"already wins":    func(m *Match) { m.Score[0], m.Cube = 3, 2 },
		"Crawford":        func(m *Match) { m.CrawfordGame = true },
	} {
		m := New(Rules{Length: 5})
		begin(t, &m)
		change(&m)
		if err := m.Double(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCrawfordGameComesOnce(t *testing.T) {
	for _, crawford := range []bool{true, false} {
		m := New(Rules{Length: 3, Crawford: crawford, Jacoby: true})
		for game, want := range []bool{false, false, crawford, false, false} {
			if m.CrawfordGame != want {
				t.Errorf("game %d at %v: Crawford is %v", game+1, m.Score, m.CrawfordGame)
			}
			loserStarts := board.Roll{2, 1}
			if game >= 2 {
				loserStarts = board.Roll{1, 2}
			}
			check(t, m.Open(loserStarts, 0), m.Concede(board.Single))
		}
		if want := (Tally{Games: [2]int{3, 2}, Points: [2]int{3, 2}, Matches: [2]int{1, 0}}); m.Tally(0) != want {
			t.Errorf("tally %+v", m.Tally(0))
		}
	}
}

func TestAutomaticDoubles(t *testing.T) {
	for rules, want := range map[Rules]int{{}: 1, {AutoDoubles: 2, Jacoby: true}: 4, {AutoDoubles: 9}: 8, {Length: 7, AutoDoubles: 2}: 1} {
		m := New(rules)
		check(t, m.Open(board.Roll{2, 1}, 3))
		if m.Cube != want || m.Owner != Nobody || rules.Jacoby && m.MaxStake() != board.Single {
			t.Errorf("%+v: cube %d, want %d", rules, m.Cube, want)
		}
	}
}

func TestConcession(t *testing.T) {
	m := New(Rules{European: true})
	begin(t, &m)
	if m.Concede(board.Backgammon) == nil {
		t.Error("conceded more than the limit")
	}
	check(t, m.Throw(board.Roll{6, 5}), m.Concede(board.Single), m.AnswerConcession(false))
	if m.Phase != Moving || m.Roll != (board.Roll{6, 5}) || m.Actor() != 0 {
		t.Errorf("the turn did not resume: %+v", m.State)
	}
	atLimit := m.Clone()
	check(t, atLimit.Concede(board.Gammon), m.Concede(board.Single), m.AnswerConcession(true))
	if atLimit.Score != [2]int{0, 2} || m.Score != [2]int{0, 1} {
		t.Errorf("scores %v and %v", atLimit.Score, m.Score)
	}
	m = New(Rules{Length: 1})
	begin(t, &m)
	if check(t, m.Concede(board.Single)); m.Phase != Over {
		t.Error("a concession that decides the match must end it")
	}
}

func TestRollStats(t *testing.T) {
	m := New(Rules{})
	begin(t, &m)
	check(t, m.Throw(board.Roll{2, 2}), m.Move("13/11(4)"))
	want := [2]RollStats{{Rolls: 1, Doubles: 1, Pips: 8, Faces: [6]int{1: 2}}, {Rolls: 1, Openings: 1, Pips: 4, Faces: [6]int{1, 0, 1}}}
	if got := m.RollStats(); got != want {
		t.Errorf("got %+v", got)
	}
}
