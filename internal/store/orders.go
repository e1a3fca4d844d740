package store

import (
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A StandingOrder is something that the owner has decided in advance.
type StandingOrder string

// The standing orders.
const (
	AlwaysRoll    StandingOrder = "roll"    // without asking about the cube
	TakeNext      StandingOrder = "take"    // if the opponent doubles on their next turn
	PassNext      StandingOrder = "pass"    // likewise
	GreedyBearOff StandingOrder = "greedy"  // once there is no contact
	ConcedeNext   StandingOrder = "concede" // as soon as it is our turn
)

// StandingOrders returns all that there are.
func StandingOrders() []StandingOrder {
	return []StandingOrder{AlwaysRoll, TakeNext, PassNext, GreedyBearOff, ConcedeNext}
}

// Orders are the standing orders that are on in a match.
type Orders struct {
	Roll    bool          `json:"roll,omitzero"`
	Greedy  bool          `json:"greedy,omitzero"`
	Cube    StandingOrder `json:"cube,omitzero"` // TakeNext or PassNext
	Concede board.Stake   `json:"concede,omitzero"`

	// The last two hold for one moment of one game: these say when they were given.
	CubeSince    int `json:"cubesince,omitzero"`
	ConcedeSince int `json:"concedesince,omitzero"`
	GamesEnded   int `json:"gamesended,omitzero"`
}

// On reports whether an order is on.
func (o Orders) On(order StandingOrder) bool {
	switch order {
	case AlwaysRoll:
		return o.Roll
	case GreedyBearOff:
		return o.Greedy
	case ConcedeNext:
		return o.Concede != 0
	default:
		return o.Cube == order
	}
}

// List returns the orders that are on.
func (o Orders) List() []StandingOrder {
	return slices.DeleteFunc(StandingOrders(), func(order StandingOrder) bool { return !o.On(order) })
}

// Cancel turns an order off.
func (o *Orders) Cancel(order StandingOrder) {
	switch order {
	case AlwaysRoll:
		o.Roll = false
	case GreedyBearOff:
		o.Greedy = false
	case ConcedeNext:
		o.Concede, o.ConcedeSince = 0, 0
	case o.Cube:
		o.Cube, o.CubeSince = "", 0
	}
	if o.Cube == "" && o.Concede == 0 {
		o.GamesEnded = 0
	}
}

// Give turns an order on. stake is for ConcedeNext.
func (m *Match) Give(order StandingOrder, stake board.Stake) {
	o := &m.Orders
	switch order {
	case AlwaysRoll:
		o.Roll = true
	case GreedyBearOff:
		o.Greedy = true
	case ConcedeNext:
		o.Concede, o.ConcedeSince, o.GamesEnded = stake, m.Len(), m.Match.GamesEnded()
	default:
		o.Cube, o.CubeSince, o.GamesEnded = order, m.Len(), m.Match.GamesEnded()
	}
}

// LapseOrders cancels the orders whose moment has passed, so that none is
// carried out in a position that the owner did not have in mind.
func (m *Match) LapseOrders() {
	o := &m.Orders
	if m.Ended() {
		*o = Orders{}
	}
	nextGame := m.Match.GamesEnded() != o.GamesEnded
	theirs, ours := m.Seat.Other(), m.Seat
	if nextGame || m.wrote(theirs, o.CubeSince, packet.Move, packet.Roll) || m.wrote(ours, o.CubeSince, packet.Take) {
		o.Cancel(o.Cube)
	}
	if nextGame || m.wrote(ours, o.ConcedeSince, packet.Concede, packet.PlayOn) {
		o.Cancel(ConcedeNext)
	}
}

// wrote reports whether a seat has written one of some kinds since the log held some packets.
func (m *Match) wrote(seat match.Seat, since int, kinds ...packet.Kind) bool {
	return slices.ContainsFunc(m.Packets[min(max(since, 0), m.Len()):], func(p *packet.Packet) bool {
		return match.Seat(p.Seq%2) == seat && slices.Contains(kinds, p.Kind)
	})
}
