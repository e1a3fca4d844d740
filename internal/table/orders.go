package table

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A StandingOrder is something that a player has decided in advance.
type StandingOrder string

// The standing orders.
const (
	AlwaysRoll    StandingOrder = "roll"    // without asking about the cube
	TakeNext      StandingOrder = "take"    // if the opponent doubles on their next turn
	PassNext      StandingOrder = "pass"    // likewise
	GreedyBearOff StandingOrder = "greedy"  // once there is no contact
	RunRace       StandingOrder = "race"    // ldb plays the checkers, once there is no contact, to the end of the game
	ConcedeNext   StandingOrder = "concede" // as soon as it is our turn
)

// StandingOrders returns all that there are.
func StandingOrders() []StandingOrder {
	return []StandingOrder{AlwaysRoll, TakeNext, PassNext, GreedyBearOff, ConcedeNext, RunRace}
}

// CostsPoints reports whether an order answers a double or concedes.
func (o StandingOrder) CostsPoints() bool { return o == TakeNext || o == PassNext || o == ConcedeNext }

// Orders are the standing orders that are on in a match.
type Orders struct {
	Roll    bool          `json:"roll,omitzero"`
	Greedy  bool          `json:"greedy,omitzero"`
	Race    int           `json:"race,omitzero"` // the game that it is for, from 1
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
	case RunRace:
		return o.Race > 0
	case ConcedeNext:
		return o.Concede != 0
	default:
		return o.Cube == order
	}
}

// Any reports whether some order is on.
func (o Orders) Any() bool { return o != Orders{} }

// CostPoints reports whether an order is on that answers a double or concedes.
func (o Orders) CostPoints() bool { return o.Cube != "" || o.Concede != 0 }

// List returns the orders that are on.
func (o Orders) List() []StandingOrder {
	return slices.DeleteFunc(StandingOrders(), func(order StandingOrder) bool { return !o.On(order) })
}

func (o *Orders) cancel(order StandingOrder) {
	switch {
	case order == AlwaysRoll:
		o.Roll = false
	case order == GreedyBearOff:
		o.Greedy = false
	case order == RunRace:
		o.Race = 0
	case o.On(order):
		o.Cube, o.Concede, o.Given = "", 0, Moment{}
	}
}

func (m *Match) moment() Moment { return Moment{m.Len(), m.Match.GamesEnded(), m.Match.Cube} }

// wrote reports whether a seat has written one of some kinds since the log held some packets.
func (m *Match) wrote(seat match.Seat, since int, kinds ...packet.Kind) bool {
	return slices.ContainsFunc(m.Packets[min(max(since, 0), m.Len()):], func(p *packet.Packet) bool {
		return match.Seat(p.Seq%2) == seat && slices.Contains(kinds, p.Kind)
	})
}

// Give turns a seat's order on, in place of any that it contradicts. stake is for ConcedeNext.
func (m *Match) Give(seat match.Seat, order StandingOrder, stake board.Stake) error {
	o := &m.Seats[seat].Plan.Orders
	switch err := m.unsuited(seat, order); {
	case order == AlwaysRoll:
		o.Roll = true
	case order == GreedyBearOff:
		o.Greedy = true
	case err != nil:
		return err
	case order == RunRace:
		o.Race = m.Match.GamesEnded() + 1
	case order == ConcedeNext:
		err := m.Match.CanConcede(min(stake, m.Match.ConcessionLimit()))
		if err != nil && m.Match.Turn == seat {
			return err
		}
		o.Cube, o.Concede, o.Given = "", stake, m.moment()
	default:
		o.Cube, o.Concede, o.Given = order, 0, m.moment()
	}
	return nil
}

// unsuited says why an order for one moment of one game cannot be given now.
func (m *Match) unsuited(seat match.Seat, order StandingOrder) error {
	s, aboutTheCube := &m.Match.State, order == TakeNext || order == PassNext
	switch {
	case !m.Begun() || s.Phase == match.Opening && !m.TurnOf(seat):
		return errors.New("no game is under way")
	case order == RunRace:
	case s.Phase == match.Doubled || s.Phase == match.Conceded:
		return errors.New("a double or a concession must be answered first")
	case aboutTheCube && !mayDoubleLater(*s, seat.Other()):
		return errors.New("your opponent cannot double now")
	case aboutTheCube && m.Last().Kind == packet.Grant && !m.TurnOf(seat):
		return errors.New("your opponent has already rolled")
	}
	return nil
}

func mayDoubleLater(s match.State, seat match.Seat) bool {
	s.Phase, s.Turn = match.Rolling, seat
	return s.CanDouble() == nil
}

// Cancel turns one of a seat's orders off, or all of them if order is empty.
func (m *Match) Cancel(seat match.Seat, order StandingOrder) error {
	switch o := &m.Seats[seat].Plan.Orders; {
	case !o.Any():
		return errors.New("no standing order is on")
	case order == "":
		*o = Orders{}
	case o.On(order):
		o.cancel(order)
	default:
		return fmt.Errorf("the order to %s is not on", order)
	}
	return nil
}

// lapseOrders cancels the orders whose moment has passed, so that none is
// carried out in a game, or for a stake, that the player did not have in mind.
func (m *Match) lapseOrders(seat match.Seat) {
	o, now := &m.Seats[seat].Plan.Orders, m.moment()
	if m.Ended() || !o.Any() {
		*o = Orders{}
		return
	}
	if o.Race <= now.GamesEnded {
		o.cancel(RunRace)
	}
	changed := now.GamesEnded != o.Given.GamesEnded || now.Cube != o.Given.Cube
	if changed || m.wrote(seat.Other(), o.Given.Packets, packet.Move, packet.Roll) {
		o.cancel(TakeNext)
		o.cancel(PassNext)
	}
	if changed || m.wrote(seat, o.Given.Packets, packet.Concede, packet.PlayOn) {
		o.cancel(ConcedeNext)
	}
}

// Racing reports whether ldb now plays a seat's checkers.
func (v *View) Racing() bool { return v.Orders.On(RunRace) && !v.Match.Position.Contact() }
