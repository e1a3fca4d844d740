// Package bearoff knows, for every home board, how many rolls it takes to bear off.
package bearoff

import (
	"slices"
	"sync"

	"ldb/internal/game/board"
)

const (
	homePoints = int(board.HomeTop)
	homeBoards = 54264 // ways to have up to 15 checkers on 6 points
	maxRolls   = 32
)

// A Forecast is the chance of needing each number of rolls.
type Forecast [maxRolls]float32

// A Table holds, for every home board, the rolls needed to bear off all
// checkers, and the first one, when each is played to need the fewest.
type Table struct {
	ways       [homePoints + 1][board.Checkers + 2]int32
	all, first []Forecast
}

// Solved returns the table. It is computed when first needed, which mail play never does.
var Solved = sync.OnceValue(func() *Table {
	b := &Table{}
	// ways[p][n] counts the boards with fewer than n checkers on p points.
	for n := 1; n <= board.Checkers+1; n++ {
		b.ways[0][n] = 1
		for p := 1; p <= homePoints; p++ {
			b.ways[p][n] = b.ways[p][n-1] + b.ways[p-1][n]
		}
	}
	boards := make([]board.Side, 0, homeBoards)
	var place func(s board.Side, p board.Point)
	place = func(s board.Side, p board.Point) {
		if p == board.Off {
			boards = append(boards, s)
			return
		}
		for place(s, p-1); s[board.Off] > 0; place(s, p-1) {
			s[board.Off]--
			s[p]++
		}
	}
	place(board.Side{board.Off: board.Checkers}, board.HomeTop)
	b.all, b.first = b.solve(boards, board.Checkers), b.solve(boards, 1)
	return b
})

// index ranks a home board so that every move leads to a lower rank.
func (b *Table) index(s *board.Side) (rank int32) {
	left := board.Checkers + 1
	for p := homePoints; p > 0; p-- {
		rank += b.ways[p][left] - b.ways[p][left-int(s[p])]
		left -= int(s[p])
	}
	return rank
}

// successors appends the boards that one die can lead to.
func (b *Table) successors(next []int32, s board.Side, die board.Point) []int32 {
	rear := s.Rearmost()
	for from := min(die, rear); from <= rear; from++ {
		if to := from - min(from, die); s[from] > 0 {
			s[from]--
			s[to]++
			next = append(next, b.index(&s))
			s[from]++
			s[to]--
		}
	}
	return next
}

// solve forecasts the rolls until goal checkers are off. With no opponent every
// die can be played, so a roll is solved one die at a time.
func (b *Table) solve(boards []board.Side, goal uint8) []Forecast {
	table, mean := make([]Forecast, len(boards)), make([]float32, len(boards))
	best := make([][homePoints][4]int32, len(boards)) // after 1 to 4 moves of each die
	var next [homePoints][]int32
	for i, s := range boards {
		if s[board.Off] >= goal {
			table[i][0] = 1 // and best leads to board 0, which is done too
			continue
		}
		choose := func(to int32, die, then, moves int) int32 {
			for _, n := range next[die] {
				if moves > 0 {
					n = best[n][then][moves-1]
				}
				if to < 0 || mean[n] < mean[to] {
					to = n
				}
			}
			return to
		}
		for die := range homePoints {
			next[die] = b.successors(next[die][:0], s, board.Point(die+1))
			for moves := range best[i][die] {
				best[i][die][moves] = choose(-1, die, die, moves)
			}
		}
		mean[i] = 1
		for _, roll := range board.Rolls() {
			high, low := int(roll[0]-1), int(roll[1]-1)
			to, weight := best[i][high][3], float32(roll.Ways())/36
			if high != low {
				to = choose(choose(-1, high, low, 1), low, high, 1)
			}
			mean[i] += weight * mean[to]
			for n, chance := range table[to][:maxRolls-1] {
				table[i][n+1] += weight * chance
			}
		}
	}
	return table
}

// Beats returns the chance that the side on roll finishes first.
func Beats(onRoll, other *Forecast) (chance float32) {
	var done float32
	for n := range onRoll {
		done += onRoll[n]
		chance += done * other[n]
	}
	return min(chance, 1)
}

// FirstOff forecasts the first checker of a side that is home and has borne off none.
func (b *Table) FirstOff(s *board.Side) *Forecast {
	if s.Checkers() == board.Checkers {
		return &b.first[b.index(s)]
	}
	// The table knows only full sides. With three checkers, the second roll cannot fail.
	f, pos := &Forecast{2: 1}, board.Position{Mine: *s}
	for _, roll := range board.Rolls() {
		if slices.ContainsFunc(pos.Plays(nil, roll), func(p board.Play) bool { return p.Result.Mine[board.Off] > 0 }) {
			f[1], f[2] = f[1]+float32(roll.Ways())/36, f[2]-float32(roll.Ways())/36
		}
	}
	return f
}

// AllOff forecasts the last checker of a side that is home.
func (b *Table) AllOff(s *board.Side) *Forecast { return &b.all[b.index(s)] }

// Within returns the chance of needing no more than some rolls.
func (f *Forecast) Within(rolls int) (chance float32) {
	for _, p := range f[:min(max(rolls+1, 0), maxRolls)] {
		chance += p
	}
	return min(chance, 1)
}

// Contenders drops each play that another outdoes, by being as likely to finish within any number of rolls.
func (b *Table) Contenders(plays []board.Play) []board.Play {
	outdoes := func(one, other *board.Play) bool {
		const rounding = 1e-6
		ones, others := b.AllOff(&one.Result.Mine), b.AllOff(&other.Result.Mine)
		var lead float32
		for n := range ones {
			lead += ones[n] - others[n]
			if lead < -rounding {
				return false
			}
		}
		return true
	}
	kept := plays[:0]
	for _, play := range plays {
		if !slices.ContainsFunc(kept, func(k board.Play) bool { return outdoes(&k, &play) }) {
			kept = append(slices.DeleteFunc(kept, func(k board.Play) bool { return outdoes(&play, &k) }), play)
		}
	}
	return kept
}
