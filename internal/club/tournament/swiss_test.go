package tournament

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func winsIn(d Draw) map[int]int {
	wins := map[int]int{}
	for _, g := range d.Games {
		wins[g.Winner]++
	}
	return wins
}

func gap(wins map[int]int, a, b int) int { return max(wins[a]-wins[b], wins[b]-wins[a]) }

// leastGap tries every way to pair some players who have not met.
func leastGap(d Draw, wins map[int]int, players []int) int {
	if len(players) == 0 {
		return 0
	}
	least := math.MaxInt32
	for _, other := range players[1:] {
		if d.Between(players[0], other, 0) == nil {
			least = min(least, gap(wins, players[0], other)+leastGap(d, wins, without(players[1:], other)))
		}
	}
	return least
}

// gapOfRound returns the total difference in wins of the round that is due, and who plays in it.
func gapOfRound(d Draw) (total int, players []int) {
	for _, f := range d.Due() {
		if f.Round > 0 && f.Players[1] != Nobody {
			total, players = total+gap(winsIn(d), f.Players[0], f.Players[1]), append(players, f.Players[:]...)
		}
	}
	return total, players
}

func playRound(d *Draw, pick func([2]int) int) {
	for _, f := range d.Due() {
		g := Game{Players: f.Players, Stage: f.Stage, Winner: f.Players[0]}
		if !g.IsBye() {
			g.Winner = pick(g.Players)
		}
		d.Games = append(d.Games, g)
	}
}

func TestASwissRoundHasTheLeastDifferenceInWins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 300 {
		d := drawOf(Swiss, 4+trial%9)
		d.Rounds = MostRounds(len(d.Players))
		for range d.Rounds {
			total, players := gapOfRound(d)
			if want := leastGap(d, winsIn(d), players); total != want {
				t.Fatalf("after %v, the wins of %v differ by %d, and could by %d", d.Games, players, total, want)
			}
			playRound(&d, atRandom(r))
			if r.IntN(8) == 0 {
				d.Players[r.IntN(len(d.Players))].Left = true
			}
		}
	}
}

func TestEqualsMeetEvenIfTheFirstChoiceWouldPartOthers(t *testing.T) {
	d := drawOf(Swiss, 8)
	d.Rounds = 4
	for i, won := range [][2]int{{4, 0}, {5, 1}, {6, 2}, {3, 7}, {5, 3}, {4, 6}, {0, 2}, {7, 1}} {
		d.Games = append(d.Games, Game{Players: won, Stage: Stage{Round: 1 + i/4}, Winner: won[0]})
	}
	if total, players := gapOfRound(d); total != 0 || len(players) != 8 {
		t.Errorf("the wins of %v differ by %d", players, total)
	}
}

func TestTheUpperHalfMeetsTheLowerInRoundOne(t *testing.T) {
	for _, n := range []int{2, 7, 8, 64} {
		for i, f := range drawOf(Swiss, n).Due()[:n/2] {
			if f.Players != [2]int{i, i + n/2} {
				t.Errorf("of %d players, %v meet", n, f.Players)
			}
		}
	}
}

func TestNoSwissEndsWithTwoUnbeaten(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	playOffs := 0
	for trial := range 400 {
		d := drawOf(Swiss, 5+trial%20)
		d.Rounds = trial % 3
		playRound(&d, atRandom(r))
		d.Players[r.IntN(len(d.Players))].Left = true
		d = play(t, d, r, false, atRandom(r))
		table := d.Tables()[0]
		for _, s := range table.Lines[1:] {
			lost := func(g Game) bool { return g.has(s.Player) && g.Winner != s.Player }
			if !s.Left && s.Won >= table.Lines[0].Won && !slices.ContainsFunc(d.Games, lost) {
				t.Fatalf("%d is unbeaten, and %d has won: %v", s.Player, table.Winner, d.Games)
			}
		}
		if table.Lines[0].Ahead == ByPlayOff {
			playOffs++
		}
	}
	if playOffs == 0 {
		t.Error("no title was played off")
	}
}

func TestALateEntrantHasLostTheRoundsMissedAndGetsNoBye(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	d := drawOf(Swiss, 8)
	playRound(&d, atRandom(r))
	d.Players = append(d.Players, Player{Missed: d.Round()})
	d = play(t, d, r, false, atRandom(r))
	for _, s := range d.Tables()[0].Lines {
		if late := s.Player == 8; s.Won+s.Lost != 3 || late && (s.Byes > 0 || s.Met[0] != Game{} || s.Lost == 0) {
			t.Errorf("%+v", s)
		}
	}
}

func TestAPlayOffIsNotDrawnAgainWhenSomeoneLeaves(t *testing.T) {
	for leaver := range 5 {
		d := drawOf(Swiss, 10)
		d.Rounds = 1
		better := func(p [2]int) int { return min(p[0], p[1]) }
		playRound(&d, better)
		playRound(&d, better)
		d.Players[leaver] = Player{Left: true, KeepsPlace: d.InKnockoutPlayOff()}
		d = play(t, d, rand.New(rand.NewPCG(1, 1)), false, better)
		if len(d.Games) != 5+4 || d.Tables()[0].Winner == leaver {
			t.Errorf("without %d: %v", leaver, d.Games[5:])
		}
	}
}
