package tournament

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"ldb/internal/club/matching"
)

// MaxRounds is the most that a Swiss can have.
const MaxRounds = 12

// MostRounds returns how many rounds some players can be paired for, whatever the results:
// a round can always be found while each has met fewer than half of the others.
func MostRounds(players int) int { return min((players+1)/2, MaxRounds) }

// SwissRounds returns how many rounds a Swiss has. Late entries do not change that.
func (d Draw) SwissRounds() int {
	n := 0
	for _, player := range d.Players {
		if player.Missed == 0 {
			n++
		}
	}
	return min(cmp.Or(d.Rounds, bits.Len(uint(n-1))), MostRounds(n))
}

// Round returns the last round of a Swiss that has been paired.
func (d Draw) Round() (round int) {
	for _, g := range d.Games {
		round = max(round, g.Round)
	}
	return round
}

// TakesLateEntries reports whether a Swiss has a round to come, and room.
func (d Draw) TakesLateEntries() bool {
	playsOff := slices.ContainsFunc(d.Games, func(g Game) bool { return g.PlayOff > 0 })
	return d.Format == Swiss && d.Round() < d.SwissRounds() && !playsOff && len(d.Players) < Swiss.MaxPlayers()
}

// swissDue pairs the next round once the last has ended. It first mends that one, if a game has been taken out of it.
func (d Draw) swissDue() []Fixture {
	round := d.Round()
	if round > 0 {
		if due := d.pairRound(round); len(due) > 0 {
			return due
		}
	}
	unfinished := func(g Game) bool { return goesOn(g) || g.PlayOff > 0 }
	if round >= d.SwissRounds() || slices.ContainsFunc(d.Games, unfinished) {
		return nil
	}
	if due := d.pairRound(round + 1); len(due) > 1 || len(due) == 1 && due[0].Players[1] != Nobody {
		return due
	}
	return nil // too few are left who have not met
}

// pairRound pairs those who have no game in a round, or returns nil if that cannot be done.
func (d Draw) pairRound(round int) (due []Fixture) {
	n := len(d.Players)
	p := pairer{wins: make([]int, n)}
	byes, placed := make([]int, n), make([]bool, n)
	for i, player := range d.Players {
		byes[i], placed[i] = min(player.Missed, 1), player.Missed >= round // so that coming late earns no bye
	}
	for _, g := range d.Games {
		if g.Winner >= 0 && g.PlayOff == 0 {
			p.wins[g.Winner]++
		}
		placed[g.Players[0]] = placed[g.Players[0]] || g.Round == round
		if g.IsBye() {
			byes[g.Players[0]]++
		} else {
			placed[g.Players[1]] = placed[g.Players[1]] || g.Round == round
		}
	}
	free := slices.DeleteFunc(Group{0, n}.players(), func(i int) bool { return placed[i] || d.Players[i].Left })
	if len(free) == 0 {
		return nil
	}
	slices.SortStableFunc(free, func(a, b int) int { return p.wins[b] - p.wins[a] })
	p.met = d.meetings(0)
	for _, pair := range p.withBye(free, byes) {
		due = append(due, Fixture{
			Players: pair, Stage: Stage{Round: round}, Name: fmt.Sprint("round ", round),
			ToCome: d.SwissRounds() - round,
		})
	}
	return due
}

// A pairer finds a round in which no two players meet again.
type pairer struct {
	wins []int
	met  meetings
}

// withBye pairs some players, the best first. An odd one out is the lowest of those who have had the fewest byes.
func (p *pairer) withBye(players, byes []int) [][2]int {
	if len(players)%2 == 0 {
		pairs, _ := p.pair(players)
		return pairs
	}
	candidates := slices.Clone(players)
	slices.Reverse(candidates)
	slices.SortStableFunc(candidates, func(a, b int) int { return byes[a] - byes[b] })
	for _, out := range candidates {
		if byes[out] > byes[candidates[0]] {
			break
		}
		if pairs, ok := p.pair(without(players, out)); ok {
			return append(pairs, [2]int{out, Nobody})
		}
	}
	return nil
}

// pair pairs some players, the best first, by the least total difference in wins. Where that leaves a choice, it
// takes several small differences before a large one, and then the usual opponents.
func (p *pairer) pair(players []int) (pairs [][2]int, ok bool) {
	const step = 1 << 16 // more than any total of a lesser term
	level := map[int]int{}
	for _, player := range players {
		level[p.wins[player]]++
	}
	partners, ok := matching.Cheapest(len(players), func(i, j int) int64 {
		if p.met.has(players[i], players[j]) {
			return matching.Forbidden
		}
		// Among equals the upper half meets the lower. Otherwise the last of one score meets the first of the next.
		gap, usual := int64(p.wins[players[i]]-p.wins[players[j]]), 1
		if gap == 0 {
			usual = level[p.wins[players[i]]] / 2
		}
		return (gap*step+gap*gap)*step + int64(max(j-i-usual, usual-(j-i)))
	})
	for i, j := range partners {
		if i < j {
			pairs = append(pairs, [2]int{players[i], players[j]})
		}
	}
	return pairs, ok
}

func without(players []int, one int) []int {
	return slices.DeleteFunc(slices.Clone(players), func(player int) bool { return player == one })
}
