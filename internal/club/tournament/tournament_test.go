package tournament

import (
	"math/rand/v2"
	"slices"
	"testing"

	"ldb/internal/base/basetest"
)

func drawOf(format Format, players int) Draw {
	return Draw{Format: format, Players: make([]Player, players), Edition: Latest}
}

// play ends the games in any order, each as pick says. With leave, players withdraw at any point, and matches are void.
func play(t testing.TB, d Draw, r *rand.Rand, leave bool, pick func([2]int) int) Draw {
	for steps := 0; !d.Over(); steps++ {
		if steps > 1000 {
			t.Fatalf("a %s of %d does not end", d.Format, len(d.Players))
		}
		for _, f := range d.Due() {
			d.Games = append(d.Games, Game{Players: f.Players, Stage: f.Stage, Winner: Unknown})
		}
		if leave && r.IntN(3) == 0 {
			if p := &d.Players[r.IntN(len(d.Players))]; !p.Left {
				p.Left, p.KeepsPlace = true, d.InKnockoutPlayOff()
			}
		}
		for i := range d.Games {
			g := &d.Games[i]
			stayers := slices.DeleteFunc(slices.Clone(g.Players[:]), func(p int) bool {
				return p < 0 || d.Players[p].Left
			})
			switch {
			case g.Winner != Unknown:
			case g.IsBye():
				g.Winner = g.Players[0]
			case len(stayers) == 1:
				g.Winner, g.By = stayers[0], Forfeit
			case len(stayers) == 0 || leave && r.IntN(40) == 0:
				g.Winner = Nobody
			case r.IntN(4) > 0:
				g.Winner = pick(g.Players)
			}
		}
	}
	return d
}

func atRandom(r *rand.Rand) func([2]int) int { return func(p [2]int) int { return p[r.IntN(2)] } }

// checkTitle holds a group's winner to the games alone.
func checkTitle(t *testing.T, d Draw, table Table) {
	t.Helper()
	won, playedOff := map[int]int{}, false
	for _, g := range d.Games {
		if g.PlayOff == 0 {
			won[g.Winner]++
		}
		playedOff = playedOff ||
			g.PlayOff > 0 && slices.ContainsFunc(table.Lines, func(s Standing) bool { return g.has(s.Player) })
	}
	for i, s := range table.Lines {
		if s.Won != won[s.Player] || !s.Left && table.Winner >= 0 && !playedOff && s.Won > won[table.Winner] {
			t.Fatalf("%s of %d, won by %d: %+v", d.Format, len(d.Players), table.Winner, s)
		}
		if shared := i == 1 && s.Place == 1; shared && table.Winner >= 0 ||
			s.Player == table.Winner && s.Left && !playedOff {
			t.Fatalf("%s of %d: the title of %d is not won: %+v",
				d.Format, len(d.Players), table.Winner, table.Lines[:2])
		}
	}
}

func TestEveryFormatEndsAtEverySizeWhoeverLeaves(t *testing.T) {
	basetest.Long(t)
	for _, format := range Formats() {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(1, 1))
			for n := MinPlayers; n <= format.MaxPlayers(); n++ {
				d := drawOf(format, n)
				d.Consolation, d.ThirdPlace = n%2 == 0, n%3 == 0
				if n%5 == 0 {
					d.Rounds = 2
				}
				d = play(t, d, r, true, atRandom(r))
				for i := range d.Games {
					if g := &d.Games[i]; !g.IsBye() && d.Between(g.Players[0], g.Players[1], g.PlayOff) != g {
						t.Fatalf("%d players: %v meet twice", n, g.Players)
					}
				}
				for _, table := range d.Tables() {
					if table.Winner == Unknown {
						t.Fatalf("%d players: it is over, and undecided", n)
					} else if format != Knockout {
						checkTitle(t, d, table)
					}
				}
			}
		})
	}
}

func TestEveryoneMeetsOnceInARoundRobin(t *testing.T) {
	for n := MinPlayers; n <= RoundRobin.MaxPlayers(); n++ {
		if together := len(drawOf(RoundRobin, n).Due()); together != n*(n-1)/2 {
			t.Fatalf("%d players have %d games", n, together)
		}
	}
}

func TestAKnockoutHasOneWinnerAndByesOnlyForTheBestInRoundOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := MinPlayers; n <= 64; n++ {
		d := play(t, drawOf(Knockout, n), r, false, atRandom(r))
		for i, s := range d.Tables()[0].Lines {
			if s.Lost != min(i, 1) || len(d.Games) != n-1 {
				t.Fatalf("%d players, %d games: %+v", n, len(d.Games), d.Tables())
			}
		}
		for i, round := range d.Bracket() {
			for _, tie := range round {
				if tie.Game == nil && (i > 0 || tie.Players[0] >= 2*len(round)-n) {
					t.Fatalf("%d players: a bye for %v in round %d", n, tie.Players, i+1)
				}
			}
		}
		byForm := play(t, drawOf(Knockout, n), r, false, func(p [2]int) int { return min(p[0], p[1]) }).Bracket()
		if final := byForm[len(byForm)-1][0]; final.Players != [2]int{0, 1} {
			t.Fatalf("%d players: the final is %v", n, final.Players)
		}
	}
}

func TestTheBeatenSemiFinalistsPlayForThirdPlace(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := 4; n <= 20; n++ {
		d := drawOf(Knockout, n)
		d.ThirdPlace, d.Consolation = true, n%2 == 0
		d = play(t, d, r, false, atRandom(r))
		lines := d.Tables()[0].Lines
		g := d.Between(lines[2].Player, lines[3].Player, firstPlayOff)
		if g == nil || g.Winner != lines[2].Player || lines[3].Place != 4 || lines[2].Ahead != ByThird {
			t.Fatalf("%d players: %v and %+v", n, g, lines[2:4])
		}
	}
}

func TestAConsolationGivesEveryoneTwoMatches(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := 4; n <= 64; n++ {
		d := drawOf(Knockout, n)
		d.Consolation = true
		consoled := 0
		for _, s := range play(t, d, r, false, atRandom(r)).Tables()[0].Lines {
			if s.Consoled {
				consoled++
			}
			if s.Won+s.Lost < 2 {
				t.Fatalf("%d players: %+v", n, s)
			}
		}
		if consoled != 1 {
			t.Fatalf("%d players: %d have won the consolation", n, consoled)
		}
	}
}

func TestASwissHasAllItsRoundsAndFairByes(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 1))
	for n := MinPlayers; n <= Swiss.MaxPlayers(); n++ {
		d := drawOf(Swiss, n)
		if n <= 24 {
			d.Rounds = MostRounds(n)
		}
		d = play(t, d, r, false, atRandom(r))
		unbeaten := 0
		for _, s := range d.Tables()[0].Lines {
			if s.Lost == 0 {
				unbeaten++
			}
			if s.Won+s.Lost != d.SwissRounds() || s.Byes > n%2 || unbeaten > 1 {
				t.Fatalf("%d players, %d unbeaten: %+v", n, unbeaten, s)
			}
		}
	}
}

func beat(a, b, margin int) Game {
	return Game{Players: [2]int{a, b}, Score: [2]int{margin, 0}, Winner: a}
}

func TestTiesGoByHeadToHeadAndThenPoints(t *testing.T) {
	for by, c := range map[TieBreak]struct {
		want  [4]int
		games []Game
	}{
		ByMeeting: {
			[4]int{1, 0, 3, 2}, []Game{beat(1, 0, 1), beat(0, 2, 9), beat(0, 3,
				9), beat(1, 3, 1), beat(2, 1, 5), beat(3, 2, 1)},
		},
		ByPoints: {
			[4]int{2, 0, 1, 3}, []Game{beat(0, 1, 2), beat(1, 2, 1), beat(2, 0,
				3), beat(0, 3, 2), beat(1, 3, 1), beat(2, 3, 1)},
		},
	} {
		d := drawOf(RoundRobin, 4)
		d.Games = c.games
		var got [4]int
		lines := d.Tables()[0].Lines
		for i, s := range lines {
			got[i] = s.Player
		}
		if got != c.want || lines[0].Ahead != by {
			t.Errorf("got %v by %s, want %v by %s", got, lines[0].Ahead, c.want, by)
		}
	}
}

func TestADeadTieIsPlayedOffEvenIfItComesAgain(t *testing.T) {
	inACircle := func(p [2]int) int {
		if (p[0]+1)%3 == p[1] {
			return p[0]
		}
		return p[1]
	}
	d := play(t, drawOf(RoundRobin, 3), rand.New(rand.NewPCG(1, 1)), false, inACircle)
	if table := d.Tables()[0]; len(d.Games) != 8 || table.Winner != d.Games[7].Winner ||
		table.Lines[0].Ahead != ByPlayOff {
		t.Errorf("%d games: %+v", len(d.Games), table)
	}
}

func TestTheBestOfEachDivisionGoUp(t *testing.T) {
	d := drawOf(League, 19)
	tables := play(t, d, rand.New(rand.NewPCG(1, 1)), false, func(p [2]int) int { return min(p[0], p[1]) }).Tables()
	want := []int{0, 1, 2, 3, 6, 7, 4, 5, 8, 9, 12, 13, 10, 11, 14, 15, 16, 17, 18}
	if got := NextSeason(tables); !slices.Equal(got, want) {
		t.Errorf("the next season is seeded %v", got)
	}
}

// BenchmarkSwissRound pairs the last round of 256.
func BenchmarkSwissRound(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	d := play(b, drawOf(Swiss, 256), r, false, atRandom(r))
	d.Games = d.Games[:7*128]
	for b.Loop() {
		if len(d.Due()) != 128 {
			b.Fatal("the round is not paired")
		}
	}
}
