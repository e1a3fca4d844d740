// Package rating is the rating formula of FIBS, the First Internet Backgammon Server.
package rating

import "math"

// provisionalBelow is the experience from which a rating is established.
const provisionalBelow = 100

// A Rating is a player's strength, and the sum of the lengths of their rated matches.
type Rating struct {
	Value      float64
	Experience int
}

// Initial is a newcomer's rating.
func Initial() Rating { return Rating{Value: 1500} }

// Provisional reports whether a rating rests on too few matches.
func (r Rating) Provisional() bool { return r.Experience < provisionalBelow }

// After returns both ratings after a match of some length.
func After(winner, loser Rating, length int) (Rating, Rating) {
	root := math.Sqrt(float64(length))
	upset := 1 / (1 + math.Pow(10, (winner.Value-loser.Value)*root/2000))
	move := func(r Rating, sign float64) Rating {
		k := max(1, 5-float64(r.Experience)/100)
		return Rating{r.Value + sign*4*k*root*upset, r.Experience + length}
	}
	return move(winner, 1), move(loser, -1)
}
