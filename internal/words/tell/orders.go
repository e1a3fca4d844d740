package tell

import (
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/table"
)

// Order tells what a standing order does. stake is for a concession.
func Order(order table.StandingOrder, stake board.Stake) string {
	switch order {
	case table.AlwaysRoll:
		return "roll without asking about the cube"
	case table.TakeNext:
		return "take if doubled next"
	case table.PassNext:
		return "pass if doubled next"
	case table.GreedyBearOff:
		return "bear off greedily"
	case table.RunRace:
		return "let ldb run this game's race"
	default:
		return "concede a " + render.Stake(stake)
	}
}

// Orders tells the standing orders that are on, or returns "".
func Orders(orders table.Orders) string {
	var told []string
	for _, order := range orders.List() {
		told = append(told, Order(order, orders.Concede))
	}
	return strings.Join(told, "; ")
}
