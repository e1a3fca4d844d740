package bot

import (
	"context"
	"runtime"
	"slices"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func stateOf(t testing.TB, xgid string) *match.State {
	t.Helper()
	s, err := match.ParseXGID("XGID=" + xgid)
	if err != nil {
		t.Fatal(err)
	}
	return &s
}

func TestBearoffsOfSixCheckersAreExactPasses(t *testing.T) {
	for xgid, by := range map[string]float32{
		"-AAA-AB-------------cba---:0:0:1:00:0:0:0:0:10": 0.046,
		"-B--BAA------------b-b--b-:0:0:1:00:0:0:0:0:10": 0.036,
	} {
		if v := New().Cube(Cubeful(stateOf(t, xgid)), Expert); !within(v.Take-1, by, 0.001) {
			t.Errorf("%s: %+v", xgid, v)
		}
	}
}

// With the Jacoby rule, a gammon counts only after a double, and so changes the plays.
func TestPlaysAfterADoubleAreChosenAtTheNewStakes(t *testing.T) {
	p := Cubeful(stateOf(t, "-bDC-A-abaa------b--bb-Ab-:0:0:1:00:0:0:3:0:10"))
	for level := Expert; level <= WorldClass; level++ {
		if v := New().Cube(p, level); v.ShouldDouble() {
			t.Errorf("level %d: %+v", level, v)
		}
	}
}

func TestMatchEquitiesAreThePublishedOnes(t *testing.T) {
	table := matchEquities()
	for away, want := range map[[2]int]float32{{4, 2}: 0.3313, {2, 1}: 0.3226, {7, 7}: 0.5, {2, 4}: 0.6687} {
		if got := (1 + table.at(away[0], away[1], true)) / 2; !within(got, want, 1e-4) {
			t.Errorf("%v: %v", away, got)
		}
	}
}

func TestLevel4RollsOutOnlyWhatIsClose(t *testing.T) {
	basetest.Long(t)
	p, calls := Cubeless(board.Start()), 0
	e := New().Showing(func(done, total int64) {
		if calls++; done > total {
			t.Errorf("%d of %d", done, total)
		}
	})
	if best := e.Rank(p, board.Roll{3, 1}, Search{Level: WorldClass})[0]; best.Trials > 0 || calls > 0 {
		t.Errorf("%s took %d trials", best.Book(), best.Trials)
	}
	p = Cubeless(position(t, board.Side{9: 2, 8: 2, 6: 3}, board.Side{9: 3, 7: 1, 5: 3}))
	choices := e.Rank(p, board.Roll{2, 1}, Search{Level: WorldClass})
	if choices[1].Turns == 0 || choices[1].Trials < roundTrials || calls == 0 {
		t.Errorf("%+v after %d calls", choices[1], calls)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	if again := e.Rank(p, board.Roll{2, 1}, Search{Level: WorldClass}); again[0].Equity != choices[0].Equity {
		t.Errorf("%v on other cores, %v before", again[0].Equity, choices[0].Equity)
	}
}

func TestLevel4EndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	e := New().Until(ctx).Showing(func(int64, int64) {
		calls++
		cancel()
	})
	if e.Rank(Cubeless(board.Start()), board.Roll{4, 3}, Search{Level: WorldClass}); calls > runtime.GOMAXPROCS(0) {
		t.Errorf("%d trials were played", calls)
	}
}

const widestBearoff = "------F------------f------:0:0:1:00:0:0:0:0:10"

func BenchmarkWidestBearoff(b *testing.B) {
	p := Cubeful(stateOf(b, widestBearoff))
	for b.Loop() {
		New().Cube(p, Expert)
	}
}

func TestAWideBearoffLosesLittleByItsNarrowing(t *testing.T) {
	basetest.Long(t)
	p := Cubeful(stateOf(t, "----BBB------------bbb----:0:0:1:00:0:0:0:0:10"))
	whole := &solution{[2]*descent{descend(p.pos.Mine, false), descend(p.pos.Theirs, false)}, t.Context()}
	narrow := New().solveSmall(&p.pos, Expert)
	got, want := narrow.cube(p, 0), whole.cube(p, 0)
	isNarrower := len(narrow.sides[0].boards) < len(whole.sides[0].boards)
	if !isNarrower || !within(got.NoDouble, want.NoDouble, 5e-4) || !within(got.Take, want.Take, 5e-4) {
		t.Errorf("%+v, not %+v", got, want)
	}
}

func TestABearoffEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := Cubeful(stateOf(t, widestBearoff))
	s := New().Until(ctx).solveSmall(&p.pos, Expert).stance(p.ladder)
	s.rolled(0, 0)
	if solved := len(slices.DeleteFunc(s.values, func(m mark) bool { return m == 0 })); solved > 0 {
		t.Errorf("%d boards were solved", solved)
	}
}

func TestABlunderThatWasMadeKeepsItsOwnPlace(t *testing.T) {
	basetest.Long(t)
	p, roll := Cubeless(board.Start()), board.Roll{3, 1}
	blunder, err := board.ParsePlay(board.Start(), roll, "8/7 6/3")
	if err != nil {
		t.Fatal(err)
	}
	for _, effort := range []Effort{{Level: Expert}, {Level: WorldClass}, {Level: Expert, Trials: 36}} {
		choices := effort.Plays(t.Context(), p, roll, &blunder.Result)
		if place := Place(choices, &blunder.Result); place < 8 || choices[2].Equity < choices[place].Equity+0.1 {
			t.Errorf("%+v: it is number %d, at %v beside %v", effort, place+1, choices[place].Equity, choices[2].Equity)
		}
	}
}

// GNU Backgammon, playing the straggler against the bare net, won 57 of 400 games from here.
// So few games leave 0.034 of doubt themselves.
func TestAFarPrimeHolds(t *testing.T) {
	s := stateOf(t, "-CEFabccba-ab--------A----:1:-1:1:41:0:0:2:0:10")
	if best := New().Rank(Cubeful(s), s.Roll, Search{Level: Expert})[0]; !within(best.Chances.Win(), 57.0/400, 0.05) {
		t.Errorf("%s has %v", best.Book(), best.Chances)
	}
}

func TestAmongPlaysThatAllEndInAPassTheBestWithoutOneComesFirst(t *testing.T) {
	s := stateOf(t, "---BBBC-B---bB---b-cdbb-B-:0:0:1:21:0:0:0:0:10")
	for level := range Expert + 1 {
		best := New().Rank(Cubeful(s), s.Roll, Search{Level: level})[0]
		plain := New().Rank(Cubeless(s.Position), s.Roll, Search{Level: level})[0]
		if best.Equity != -1 || best.Chances.Equity() < plain.Equity-0.01 {
			t.Errorf("level %d: %s has %v and %v, but %s %v", level, best.Book(), best.Equity, best.Chances.Equity(), plain.Book(), plain.Equity)
		}
	}
}
