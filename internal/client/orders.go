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
	if a.Order != store.AlwaysRoll && a.Order != store.GreedyBearOff {
		if err := suitsThisGame(m, a.Order); err != nil {
			return err
		}
	}
	m.Give(a.Order, a.Stake)
	return nil
}

// suitsThisGame says why an order for one moment of one game cannot be given now.
func suitsThisGame(m *store.Match, order store.StandingOrder) error {
	s, aboutTheCube := &m.Match.State, order != store.ConcedeNext
	switch {
	case !m.Begun() || s.Phase == match.Opening && !m.MyTurn():
		return errors.New("no game is under way")
	case s.Phase == match.Doubled || s.Phase == match.Conceded:
		return errors.New("a double or a concession must be answered first")
	case aboutTheCube && !mayDoubleLater(*s, m.Seat.Other()):
		return errors.New("your opponent cannot double now")
	case aboutTheCube && m.Last().Kind == packet.Grant && !m.MyTurn():
		return errors.New("your opponent has already rolled")
	}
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
