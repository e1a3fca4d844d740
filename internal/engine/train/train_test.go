package train

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/engine/bot"
	"ldb/internal/engine/neural"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func trained(games int, seed uint64) bot.Brain {
	r := rand.New(rand.NewPCG(seed, 0))
	small := bot.Brain{{
		Judge: neural.New(r, bot.Active, bot.JudgeInputs, 32, neural.Lanes),
		Scout: neural.New(r, bot.Active, bot.Inputs, 16, neural.Lanes),
	}}
	trainer := NewTrainer(small, Plan{Seed: seed, Games: games, Cores: 2, Rate: 2e-2, FinalRate: 1e-2})
	for trainer.Played < games {
		trainer.Play()
	}
	return trainer.Brain()
}

func TestTrainingIsSeeded(t *testing.T) {
	if !bytes.Equal(trained(120, 1).Bytes(), trained(120, 1).Bytes()) {
		t.Error("one seed gave two results")
	}
}

func TestALittleTrainingBeatsNone(t *testing.T) {
	basetest.Long(t)
	engines := [2]*bot.Engine{bot.NewEngine(trained(1500, 1)), bot.NewEngine(NewBrain(1))}
	dice, wins := rand.New(rand.NewPCG(1, 1)), 0
	for game := range 200 {
		pos, turn := board.Start(), game
		for ; pos.Theirs[board.Off] < board.Checkers; turn++ {
			pos, _ = engines[turn%2].Step(pos, throw(dice, false))
		}
		wins += turn % 2
	}
	if wins < 130 {
		t.Errorf("%d wins in 200 games", wins)
	}
}

func TestOnePlyGivesUpNoMoreThanGNUBackgammonsBareNet(t *testing.T) {
	basetest.Long(t)
	problems, err := LoadProblems("../../../testdata/best-plays.tsv")
	if err != nil {
		t.Fatal(err)
	}
	if ours, peer := Loss(bot.New(), problems, 1); ours > peer {
		t.Errorf("ours %.4f, gnubg's %.4f", ours, peer)
	}
}

func TestThePerfectPlayerKnowsALastRoll(t *testing.T) {
	basetest.Long(t)
	p := Solve(2, 1e-3, func(float32) {})
	for i := range p.sides {
		if rank(&p.sides[i]) != i {
			t.Fatalf("side %d has the rank %d", i, rank(&p.sides[i]))
		}
	}
	// Six and one come off with 15 rolls. The opponent is off next, with a gammon after 3-2.
	before := board.Position{Mine: board.Side{board.Off: 1, 1: 1}, Theirs: board.Side{6: 1, 1: 1}}
	if got := -p.worth(&before); math.Abs(float64(got)-(15-19-2*2)/36.0) > 1e-5 {
		t.Errorf("the equity is %v, want -8/36", got)
	}
}

func TestGNUBackgammonIsToldTheBoardOfThePlayerOnRoll(t *testing.T) {
	m := match.New(match.Rules{Length: 5, Crawford: true})
	if err := errors.Join(m.Open(board.Roll{3, 1}, 0), m.Move("8/5 6/5"), m.Double()); err != nil {
		t.Fatal(err)
	}
	m.Score = [2]int{2, 1}
	const want = "board:gnubg:ldb:5:1:2:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-2:0:-4:-2:0:0:0:2:0:" +
		"1:0:0:0:0:1:1:1:1:1:-1:0:25:0:0:0:0:2:0:0:1"
	if got := fibsBoard(&m.State); got != want {
		t.Error(got)
	}
}

func TestADuelLeavesLittleLuck(t *testing.T) {
	basetest.Long(t)
	for name, c := range map[string]Contest{
		"money": {Cube: true}, "no cube": {}, "a match": {Cube: true, Rules: match.Rules{Length: 2, Crawford: true}},
	} {
		c.Variant, c.Level = board.Hypergammon, bot.Strong
		var raw, adjusted bot.Sample
		e, doubles := bot.New(), 0
		for number := range uint64(20) {
			trial, err := c.Play([2]Player{c.Player(e), c.Player(e)}, e, number)
			if err != nil {
				t.Fatal(err)
			}
			raw.Add(trial.Result())
			adjusted.Add(trial.Result() - trial.Luck)
			for _, event := range trial.Events() {
				if event.Act == match.Double {
					doubles++
				}
			}
		}
		if math.Abs(adjusted.Mean()) > 0.15 || adjusted.Margin() > raw.Margin()/3 || doubles > 0 != c.Cube {
			t.Errorf("%s: %.2f ± %.2f, and ± %.2f with luck, after %d doubles",
				name, adjusted.Mean(), adjusted.Margin(), raw.Margin(), doubles)
		}
	}
}

func TestACubeCurveIsFoundAgainFromItsValues(t *testing.T) {
	lessons := CubeLessons(bot.New(), 10, 1)
	var curve bot.CubeCurve
	for i := range curve {
		curve[i] = 0.05 * float32(i%5)
	}
	for i := range lessons {
		lessons[i].Found = lessons[i].By(&curve)
	}
	lessons = slices.Repeat(lessons, 100)
	fitted := FitCube(lessons)
	if miss, plain := CubeMiss(lessons, &fitted), CubeMiss(lessons, &bot.CubeCurve{}); miss > plain/5 {
		t.Errorf("it misses by %v, and the plain formula by %v", miss, plain)
	}
}

func TestGNUBackgammonHandlesTheCubeFromItsOwnSide(t *testing.T) {
	const path = "/usr/games/gnubg"
	if _, err := os.Stat(path); err != nil && os.Getenv("LDB_NEED_GNUBG") == "" {
		t.Skip("GNU Backgammon is not installed")
	}
	t.Setenv("HOME", t.TempDir())
	gnu, err := StartGNU(t.Context(), path, Contest{Cube: true})
	if err != nil {
		t.Fatal(err)
	}
	defer gnu.Close()
	race, _ := board.NewPosition(board.Side{1: 3}, board.Side{6: 6})
	for pos, want := range map[board.Position]match.Act{race: match.Drop, race.Flip(): match.Take} {
		m := match.Resume(match.State{Phase: match.Doubled, Position: pos, Cube: 2})
		if _, err := gnu.act(&m); err != nil || m.LastEvent().Act != want {
			t.Errorf("%s: %v, %v", pos.ID(), m.LastEvent(), err)
		}
	}
	// With 53% on the last roll, only the leader doubles: two points win the match.
	lastRoll, _ := board.NewPosition(board.Side{5: 1, 2: 1}, board.Side{1: 1})
	for score, doubles := range map[[2]int]bool{{0, 5}: false, {5, 0}: true} {
		m := match.Resume(match.State{
			Rules: match.Rules{Length: 7}, Score: score, Phase: match.Rolling,
			Position: lastRoll, Cube: 1, Owner: match.Nobody,
		})
		if rolls, err := gnu.act(&m); err != nil || rolls == doubles {
			t.Errorf("at %v it rolls: %v, %v", score, rolls, err)
		}
	}
}

func TestRivalsArePlaysOfOneRollAndTheBetterComesFirst(t *testing.T) {
	plan, rivals := Plan{Kind: bot.BackGame, Average: true}, 0
	for seed := range uint64(4) {
		s := sparring{&plan, bot.New(), rand.New(rand.NewPCG(seed, 0)), func(*board.Position) bool { return true }}
		for _, e := range s.play() {
			if !e.hasRival {
				continue
			}
			// They are seen by the opponent, and a target is kept between 0 and 1.
			rivals++
			if a, b := e.labels[0], e.labels[1]; a.pos == b.pos || a.target.Equity() > b.target.Equity()+0.02 {
				t.Errorf("%+v and %+v", a, b)
			}
		}
	}
	if rivals < 20 {
		t.Errorf("only %d rivals", rivals)
	}
}

func TestAPairIsPulledTowardsItsDifference(t *testing.T) {
	even := label{target: bot.Chances{0.5}}
	slopeWith := func(rivals float32) float32 {
		l := lesson{examples: []example{{[2]label{even, even}, true}}}
		return l.Mark(0, &[2]neural.Outputs{{0.5}, {rivals}})[0][0]
	}
	if slopeWith(0.5) != 0 || slopeWith(0.6) >= 0 || slopeWith(0.4) <= 0 {
		t.Error(slopeWith(0.4), slopeWith(0.5), slopeWith(0.6))
	}
}

func TestEveryMadeUpStartHasAllItsCheckers(t *testing.T) {
	for kind := range bot.Kinds {
		s := sparring{Plan: &Plan{Kind: kind}, engine: bot.New(), rand: rand.New(rand.NewPCG(1, 0))}
		for range 1000 {
			pos := s.start()
			if again, err := board.ParseID(pos.ID()); err != nil || again != pos {
				t.Fatal(pos, err)
			}
		}
	}
}

func TestTrainingOneKindLeavesTheOthers(t *testing.T) {
	before := trained(40, 1)
	trainer := NewTrainer(before, Plan{Kind: bot.FarPrime, Seed: 1, Games: 10_000, Rate: 1e-2, FinalRate: 1e-2})
	for bytes.Equal(trainer.Brain()[bot.FarPrime:].Bytes(), before.Bytes()) {
		if trainer.Play(); trainer.Played > trainer.Games {
			t.Fatal("nothing is learnt")
		}
	}
	after := trainer.Brain()
	for kind := range bot.FarPrime {
		if !bytes.Equal(after[kind:kind+1].Bytes(), before.Bytes()) {
			t.Errorf("kind %d has changed", kind)
		}
	}
}

func TestLevel2IsCloseToRolloutsOfFarPrimes(t *testing.T) {
	rolled, err := LoadRolled("../../../testdata/far-primes.tsv")
	if err != nil || len(rolled) == 0 {
		t.Fatal(len(rolled), err)
	}
	for _, r := range rolled {
		if got := bot.New().Cube(bot.Cubeless(r.pos), bot.Expert).Chances.Equity(); math.Abs(float64(got-r.equity)) > 0.1 {
			t.Errorf("%s: %.3f, rolled out %.3f", r.pos.ID(), got, r.equity)
		}
	}
}

func TestAChoiceIsHeldAgainstItsRollouts(t *testing.T) {
	start := board.Start()
	plays := start.Plays(nil, board.Roll{3, 1})
	a, b := plays[0].Result, plays[1].Result
	// Rollouts are for the opponent, so the second play is the better by 0.03.
	c := choice{{pos: a.Flip(), equity: -0.10}, {pos: b.Flip(), equity: -0.13}}
	ranking := []bot.Choice{{Play: plays[0], Equity: 0.22}, {Play: plays[1], Equity: 0.20}}
	if loss := c.loss(ranking); math.Abs(loss-0.03) > 1e-6 {
		t.Errorf("a loss of %v", loss)
	}
}

func TestAnAuditFindsThatTheBareNetLosesToTheSearch(t *testing.T) {
	basetest.Long(t)
	contest := Contest{Rules: match.Rules{Variant: board.Hypergammon}, Level: bot.Casual, Seed: 1}
	found, err := contest.Audit(10, 12)
	if err != nil || found.Gain.Mean() >= 0 {
		t.Error(found, err)
	}
}

func TestAnAuditOfTheDefaultLevelChangesNothing(t *testing.T) {
	contest := Contest{Rules: match.Rules{Variant: board.Hypergammon}, Cube: true, Level: bot.Expert}
	found, err := contest.Audit(2, 1)
	if err != nil || found.Plays == 0 || found.Changed != 0 || found.Gain.Mean() != 0 {
		t.Error(found, err)
	}
}

func TestTheFirstWeightsAreMixedInOnlyAtTheEnd(t *testing.T) {
	const games = 400
	before := trained(40, 1)
	trainer := NewTrainer(before, Plan{Seed: 1, Games: games, Rate: 1e-2, FinalRate: 1e-2, Keep: 1})
	drift := func() float64 {
		now, then := bot.NewEngine(trainer.Brain()), bot.NewEngine(before)
		return math.Abs(float64(now.Evaluate(board.Start()).Equity() - then.Evaluate(board.Start()).Equity()))
	}
	for trainer.Played < games-roundGames {
		trainer.Play()
	}
	learnt := drift()
	trainer.Play()
	if learnt < 1e-3 || drift() > 1e-5 {
		t.Errorf("the equity had moved by %v, and ends %v away", learnt, drift())
	}
}
