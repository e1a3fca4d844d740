package reason_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"ldb/internal/engine/bot"
	"ldb/internal/engine/reason"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func why(t *testing.T, s match.State, play string) string {
	t.Helper()
	made, err := board.ParsePlay(s.Position, s.Roll, play)
	if err != nil {
		t.Fatal(err)
	}
	e, p := bot.New(), bot.Cubeful(&s)
	choices := e.Rank(p, s.Roll, bot.Hint(bot.Expert, &made.Result))
	return reason.NewJudge(e, p, choices[0], board.Down).Why(choices[bot.Place(choices, &made.Result)]).String()
}

func money(pos board.Position, roll board.Roll) match.State {
	return match.State{Position: pos, Phase: match.Moving, Roll: roll, Cube: 1, Owner: match.Nobody}
}

func TestAPlainErrorGetsItsPlainReason(t *testing.T) {
	blot := board.Start()
	blot.Theirs[13], blot.Theirs[11] = 4, 1
	holding := board.Position{
		Mine: board.Side{11: 1, 10: 1, 8: 2, 6: 3, 5: 3, 4: 3, 3: 2}, Theirs: board.Side{24: 2, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2},
	}
	home := board.Side{0: 7, 6: 2, 5: 2, 2: 2, 1: 2}
	for _, c := range []struct {
		s          match.State
		play, want string
	}{
		{money(board.Start(), board.Roll{3, 1}), "13/10 24/23", "The better play holds point 5"},
		{money(blot, board.Roll{6, 4}), "8/2 6/2", "hits on 14"},
		{money(holding, board.Roll{6, 5}), "8/2 8/3", "of 36 rolls, and the better play by 0"},
		{money(board.Position{Mine: home, Theirs: home}, board.Roll{2, 1}), "6/4 6/5", "takes more checkers off"},
	} {
		if got := why(t, c.s, c.play); !strings.Contains(got, c.want) {
			t.Errorf("%s: %s", c.play, got)
		}
	}
}

func TestWithoutAFactOnlyWinsOrGammonsAreNamed(t *testing.T) {
	far := board.Side{13: 3, 9: 2, 8: 2, 6: 4, 5: 4}
	got := why(t, money(board.Position{Mine: far, Theirs: far}, board.Roll{5, 4}), "6/1 5/1")
	if !regexp.MustCompile(`^The better play wins more games: [\d.]+% against [\d.]+%\.$`).MatchString(got) {
		t.Error(got)
	}
}

func TestATakePointNeverContradictsTheVerdict(t *testing.T) {
	e, r := bot.New(), rand.New(rand.NewPCG(1, 1))
	for pos, seen := board.Start(), 0; seen < 150; seen++ {
		pos, _ = e.Step(pos, board.Roll{board.Die(1 + r.IntN(6)), board.Die(1 + r.IntN(6))})
		if pos.Theirs.Done() {
			pos = board.Start()
		}
		s := match.State{Position: pos, Phase: match.Doubled, Cube: 1, Owner: match.Nobody}
		s.Length, s.Score = 7, [2]int{r.IntN(6), r.IntN(6)}
		p := bot.Cubeful(&s)
		v := e.Cube(p, 1)
		needed, _ := p.TakePoints(v)
		if margin := 1 - v.Chances.Win() - needed; v.ShouldTake() && margin < -0.002 || !v.ShouldTake() && margin > 0.002 {
			t.Errorf("%s: take %v, but %v", s.GNUID(0), v.ShouldTake(), reason.OfAnswer(&s, v))
		}
	}
}

func TestTheMarketIsLostWhenNoRollCanSaveTheTaker(t *testing.T) {
	// All but the ten rolls with one ace take both off, and the opponent's next roll ends the game.
	s := money(board.Position{Mine: board.Side{0: 13, 2: 2}, Theirs: board.Side{0: 14, 1: 1}}, board.Roll{})
	s.Phase = match.Rolling
	if got, want := bot.New().MarketLosers(bot.Cubeful(&s)), 26*36; got != want {
		t.Errorf("%d market losers, want %d", got, want)
	}
}
