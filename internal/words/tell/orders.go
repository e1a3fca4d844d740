package tell

import (
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/store"
)

// Order tells what a standing order does. stake is for a concession.
func Order(order store.StandingOrder, stake board.Stake) string {
	switch order {
	case store.AlwaysRoll:
		return "roll without asking about the cube"
	case store.TakeNext:
		return "take if doubled next"
	case store.PassNext:
		return "pass if doubled next"
	case store.GreedyBearOff:
		return "bear off greedily"
	default:
		return "concede a " + render.Stake(stake)
	}
}

// Orders tells the standing orders that are on, or returns "".
func Orders(orders store.Orders) string {
	var told []string
	for _, order := range orders.List() {
		told = append(told, Order(order, orders.Concede))
	}
	return strings.Join(told, "; ")
}
