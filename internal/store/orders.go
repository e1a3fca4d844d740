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

	// Given is the moment of Cube or Concede, of which only one is on at a time.
	Given Moment `json:"given,omitzero"`
}

// A Moment is how far a match had got.
type Moment struct {
	Packets    int `json:"packets"`
	GamesEnded int `json:"gamesended"`
	Cube       int `json:"cube"`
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
	switch {
	case order == AlwaysRoll:
		o.Roll = false
	case order == GreedyBearOff:
		o.Greedy = false
	case o.On(order):
		o.Cube, o.Concede, o.Given = "", 0, Moment{}
	}
}

// Give turns an order on, in place of any that it contradicts. stake is for ConcedeNext.
func (m *Match) Give(order StandingOrder, stake board.Stake) {
	o := &m.Orders
	switch order {
	case AlwaysRoll:
		o.Roll = true
	case GreedyBearOff:
		o.Greedy = true
	case ConcedeNext:
		o.Cube, o.Concede, o.Given = "", stake, m.moment()
	default:
		o.Cube, o.Concede, o.Given = order, 0, m.moment()
	}
}

func (m *Match) moment() Moment { return Moment{m.Len(), m.Match.GamesEnded(), m.Match.Cube} }

// LapseOrders cancels the orders whose moment has passed, so that none is
// carried out in a game, or for a stake, that the owner did not have in mind.
func (m *Match) LapseOrders() {
	o, now := &m.Orders, m.moment()
	if m.Ended() {
		*o = Orders{}
	}
	changed := now.GamesEnded != o.Given.GamesEnded || now.Cube != o.Given.Cube
	if changed || m.wrote(m.Seat.Other(), o.Given.Packets, packet.Move, packet.Roll) {
		o.Cancel(TakeNext)
		o.Cancel(PassNext)
	}
	if changed || m.wrote(m.Seat, o.Given.Packets, packet.Concede, packet.PlayOn) {
		o.Cancel(ConcedeNext)
	}
}

// wrote reports whether a seat has written one of some kinds since the log held some packets.
func (m *Match) wrote(seat match.Seat, since int, kinds ...packet.Kind) bool {
	return slices.ContainsFunc(m.Packets[min(max(since, 0), m.Len()):], func(p *packet.Packet) bool {
		return match.Seat(p.Seq%2) == seat && slices.Contains(kinds, p.Kind)
	})
}
