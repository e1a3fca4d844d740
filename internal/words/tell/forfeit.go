package tell

import (
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Forfeit tells what leaving a match has cost, after a space, or returns "".
func Forfeit(v *table.Record) string {
	if v.Forfeited == 0 {
		return ""
	}
	return fmt.Sprintf(" That costs %s %s.", v.Viewpoint.Name(v.Loser()), loss(v.Terms, v.Forfeited))
}

// CostOfLeaving tells what it would cost to delete a match now, or returns "".
func CostOfLeaving(v *table.View) string {
	if v.State == table.Over || !v.Begun() {
		return ""
	}
	return fmt.Sprintf("Leaving costs you %s, as if you had lost %s.",
		loss(v.Terms, v.Match.ForfeitPoints(v.Seat())), greatest(v, v.Seat()))
}

// GainOfClaiming tells what a claim would bring.
func GainOfClaiming(v *table.View) string {
	loser := v.Seat().Other()
	return fmt.Sprintf(
		"You win %s, as if they had lost %s.",
		loss(v.Terms, v.Match.ForfeitPoints(loser)),
		greatest(v, loser),
	)
}

func greatest(v *table.View, loser match.Seat) string {
	m := &v.Match
	return fmt.Sprintf("a %s with the cube on %d", render.Stake(m.ForfeitStake(loser)), m.ForfeitCube(loser))
}

func loss(terms packet.Terms, points int) string {
	if terms.Length > 0 {
		return render.Count(points, "point") + " and the match"
	}
	return render.Count(points, "point")
}
