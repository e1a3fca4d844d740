package client

import (
	"errors"
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// give turns a standing order on, if it can ever be carried out.
func give(m *store.Match, a Action) error {
	s := &m.Match.State
	aboutTheCube := a.Order == store.TakeNext || a.Order == store.PassNext
	switch {
	case !aboutTheCube && a.Order != store.ConcedeNext:
	case !m.Begun() || s.Phase == match.Opening && !m.MyTurn():
		return errors.New("no game is under way")
	case m.State() == store.Conceded, aboutTheCube && m.State() == store.Doubled:
		return errors.New(obstacle(m.State()))
	case aboutTheCube && s.Phase != match.Doubled && !mayDoubleLater(*s, m.Seat.Other()):
		return errors.New("your opponent cannot double now")
	case aboutTheCube && m.Len() > 0 && m.Last().Kind == packet.Grant && !m.MyTurn():
		return errors.New("your opponent has already rolled")
	}
	m.Give(a.Order, a.Stake)
	return nil
}

func mayDoubleLater(s match.State, seat match.Seat) bool {
	s.Phase, s.Turn = match.Rolling, seat
	return s.CanDouble() == nil
}

// cancel turns one standing order off, or all of them.
func cancel(m *store.Match, order store.StandingOrder) error {
	switch {
	case m.Orders == store.Orders{}:
		return errors.New("no standing order is on")
	case order == "":
		m.Orders = store.Orders{}
	case m.Orders.On(order):
		m.Orders.Cancel(order)
	default:
		return fmt.Errorf("the order to %s is not on", order)
	}
	return nil
}
