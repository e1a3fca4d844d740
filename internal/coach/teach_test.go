package coach_test

import (
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"ldb/internal/client"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

func readMatch(tb testing.TB) *match.Match {
	tb.Helper()
	data, err := os.ReadFile("../../testdata/matches/gnubg-3pt-seed305.mat")
	if err != nil {
		tb.Fatal(err)
	}
	f, err := matfile.Read(data)
	if err != nil {
		tb.Fatal(err)
	}
	return &f.Match
}

func TestAMissedDoubleIsAStepBeforeItsRoll(t *testing.T) {
	m := readMatch(t)
	a := &bot.Analysis{Mistakes: []bot.Mistake{{Event: 4, Loss: 0.1, Better: match.Double}, {Event: 4, Loss: 0.2}}}
	a.Mistakes[1].Better = match.Play
	steps := coach.Steps(m, a)
	cube, play := steps[coach.StepOf(steps, 0, 4, true)], steps[coach.StepOf(steps, 0, 4, false)]
	if len(steps) != len(m.Events())+1 || cube.Before.Phase != match.Rolling || cube.After.Position != play.Before.Position ||
		cube.Grade() != bot.Error || play.Grade() != bot.Blunder || cube.Seat() != play.Seat() {
		t.Errorf("%+v, then %+v", cube.Mistakes, play.Mistakes)
	}
}

func TestTheScoreChangesTheCube(t *testing.T) {
	s := match.State{Position: board.Start(), Phase: match.Rolling, Cube: 1, Owner: match.Nobody}
	scores := coach.AtEveryScore(t.Context(), s, 3, bot.Strong)
	afterCrawford, crawford, level := scores.Grid[3][0], scores.Grid[3][1], scores.Grid[3][3]
	if !afterCrawford.Cube.ShouldDouble() || crawford.Cube != nil || level.Cube.ShouldDouble() || scores.Places[2].Cube != nil {
		t.Error(strings.Join(scores.Lines(), "\n"))
	}
}

func TestTheRepliesAverageToThePlaysEquity(t *testing.T) {
	p := bot.Cubeless(board.Start())
	best := bot.New().Rank(p, board.Roll{6, 2}, bot.Hint(bot.Expert, nil))[0]
	replies, err := coach.Replies(p, best.Play)
	var mean float32
	for _, r := range replies {
		mean -= r.Equity * float32(r.Roll.Ways()) / 36
	}
	if err != nil || math.Abs(float64(mean-best.Equity)) > 0.001 || replies[0].Equity <= replies[20].Equity {
		t.Errorf("%v against %v: %v", mean, best.Equity, err)
	}
}

func TestProgressCountsTheFirstTry(t *testing.T) {
	var ratings [2]bot.Cost
	for i, tutored := range []bool{false, true} {
		alice := runnertest.New(t, "Alice", 1)
		id, err := alice.Start("computer", client.Challenge{Terms: runnertest.Terms(1, packet.Coin), Strength: table.Strength{Level: 1}})
		alice.Check(err)
		caught := 0
		for v := alice.View(id); v.State != table.Over; v = alice.View(id) {
			if v.State != table.ToMove || len(v.Plays()) == 0 {
				alice.Turn(id)
				continue
			}
			ranked := bot.New().Rank(bot.Cubeful(&v.Match.State), v.Match.Roll, bot.Search{})
			for _, try := range ranked[max(len(ranked)-2, 0):] {
				if tutored && caught < 2 {
					warning, err := alice.Coach.Tutor(t.Context(), v, table.Action{Verb: table.Play, Play: try.String()})
					alice.Check(err)
					caught += min(len(warning), 1)
				}
			}
			alice.Do(id, ranked[0].String())
		}
		alice.Check(alice.Study(t.Context(), nil))
		p, err := alice.Coach.Progress(coach.Query{})
		alice.Check(err)
		ratings[i] = p.Sum(p.Reports).Overall()
		if tries, _ := alice.Coach.Tries(id); tutored && len(tries) != 1 {
			t.Fatalf("%d tries are kept of two at one play", len(tries))
		}
	}
	if ratings[1].Decisions != ratings[0].Decisions || ratings[1].Loss < ratings[0].Loss+bot.Doubtful {
		t.Errorf("without the tutor %v, with it %v", ratings[0], ratings[1])
	}
}

// BenchmarkReasons gives the time that a reason for every mistake takes, as a share of the analysis's, on one core.
func BenchmarkReasons(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alice := runnertest.New(b, "Alice", 1)
	id, err := alice.Start("computer", client.Challenge{Terms: runnertest.Terms(7, packet.Coin)})
	alice.Check(err)
	alice.Seats[table.Owner] = autoplay.Computer
	_, err = alice.Seats.Play(alice.Client, id)
	alice.Check(err)
	m := &alice.View(id).Match
	var analysing, explaining time.Duration
	for b.Loop() {
		began := time.Now()
		a := bot.Analyze(b.Context(), m, bot.Expert, nil)
		analysed := time.Now()
		for _, mistake := range a.Mistakes {
			coach.WhyIn(m, a, mistake)
		}
		analysing, explaining = analysing+analysed.Sub(began), explaining+time.Since(analysed)
	}
	b.ReportMetric(100*float64(explaining)/float64(analysing), "%")
}
