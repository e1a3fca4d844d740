package tell

import (
	"fmt"

	"ldb/internal/game/render"
	"ldb/internal/table"
)

// A Risk is something that cannot be undone, and the word that confirms it.
type Risk struct{ Word, Text string }

// RiskOf returns what must be confirmed before an action, if anything must.
func RiskOf(v *table.View, a table.Action) (Risk, bool) {
	s := &v.Match.State
	switch {
	case a.Verb == table.Delete:
		return RiskOfDeleting(v), true
	case a.Verb == table.Resume:
		return Risk{"resume", "The turns that are missing are given up, and your guest is told."}, true
	case a.Verb == table.Claim:
		return Risk{"claim", "Your opponent forfeits, and is told. " + GainOfClaiming(v)}, true
	case a.Verb == table.Decline && v.State == table.Doubled:
		return Risk{"pass", fmt.Sprintf("If you pass the %s, you %s.", render.Offer(s), losing(v, s.Cube))}, true
	case a.Verb == table.Beaver:
		return Risk{"beaver", fmt.Sprintf("If you beaver, the game is played for %d, not %d.", 4*s.Cube, 2*s.Cube)}, true
	case a.Verb == table.Give && a.Order == table.PassNext:
		return Risk{"pass", "If your opponent doubles next, ldb will pass at once, and you " + losing(v, s.Cube) + "."}, true
	case a.Verb == table.Concede || a.Verb == table.Give && a.Order == table.ConcedeNext:
		text := fmt.Sprintf("If you concede a %s, you %s.", render.Stake(a.Stake), losing(v, int(a.Stake)*s.Cube))
		return Risk{"concede", text}, true
	}
	return Risk{}, false
}

func losing(v *table.View, points int) string {
	text := "lose " + render.Count(points, "point")
	if v.Match.Wins(v.Viewpoint.Seat.Other(), points) {
		text += " and the match"
	}
	return text
}

// RiskOfDeleting returns that of deleting some matches.
func RiskOfDeleting(views ...*table.View) Risk {
	text := "Deleting cannot be undone."
	for _, v := range views {
		if cost := CostOfLeaving(v); cost != "" {
			text += fmt.Sprintf(" You forfeit to %s, who is told. %s", v.Opponent.Called(), cost)
		}
	}
	return Risk{"delete", text}
}
