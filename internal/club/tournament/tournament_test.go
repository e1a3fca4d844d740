package tournament

import (
	"math/rand/v2"
	"testing"
)

// play ends the games in any order, each as pick says.
func play(d Draw, r *rand.Rand, pick func([2]int) int) Draw {
	for !d.Over() {
		for _, pair := range d.Due() {
			d.Games = append(d.Games, Game{Players: pair, Winner: Unknown})
		}
		for i := range d.Games {
			if g := &d.Games[i]; g.Winner == Unknown && r.IntN(2) == 0 {
				g.Winner = pick(g.Players)
			}
		}
	}
	return d
}

func TestEveryoneMeetsOnceInARoundRobin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := MinPlayers; n <= MaxPlayers; n++ {
		d := Draw{Format: RoundRobin, Players: n}
		together := len(d.Due())
		d = play(d, r, func(p [2]int) int { return p[r.IntN(2)] })
		table := d.Standings()
		for i, s := range table {
			if s.Won+s.Lost != n-1 || i > 0 && s.Won > table[i-1].Won || together != len(d.Games) || together != n*(n-1)/2 {
				t.Fatalf("%d players, %d games: %+v", n, len(d.Games), table)
			}
		}
	}
}

func TestAKnockoutHasOneWinnerAndByesOnlyForTheBestInRoundOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := MinPlayers; n <= MaxPlayers; n++ {
		d := play(Draw{Format: Knockout, Players: n}, r, func(p [2]int) int { return p[r.IntN(2)] })
		rounds := d.Bracket()
		for i, s := range d.Standings() {
			if s.Lost != min(i, 1) || len(d.Games) != n-1 {
				t.Fatalf("%d players, %d games: %+v", n, len(d.Games), d.Standings())
			}
		}
		for i, round := range rounds {
			for _, tie := range round {
				if tie.Game == nil && (i > 0 || tie.Players[0] >= 2*len(round)-n) {
					t.Fatalf("%d players: a bye for %v in round %d", n, tie.Players, i+1)
				}
			}
		}
		byForm := play(Draw{Format: Knockout, Players: n}, r, func(p [2]int) int { return min(p[0], p[1]) }).Bracket()
		if final := byForm[len(byForm)-1][0]; final.Players != [2]int{0, 1} {
			t.Fatalf("%d players: the final is %v", n, final.Players)
		}
	}
}

func TestTiesGoByHeadToHeadAndThenPoints(t *testing.T) {
	beat := func(a, b, margin int) Game { return Game{[2]int{a, b}, [2]int{margin, 0}, a} }
	for want, games := range map[[4]int][]Game{
		{1, 0, 3, 2}: {beat(1, 0, 1), beat(0, 2, 9), beat(0, 3, 9), beat(1, 3, 1), beat(2, 1, 5), beat(3, 2, 1)},
		{2, 0, 1, 3}: {beat(0, 1, 2), beat(1, 2, 1), beat(2, 0, 3), beat(0, 3, 3), beat(1, 3, 1), beat(2, 3, 1)},
	} {
		var got [4]int
		for i, s := range (Draw{RoundRobin, 4, games}).Standings() {
			got[i] = s.Player
		}
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
