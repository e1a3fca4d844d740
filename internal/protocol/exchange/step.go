package exchange

import (
	"errors"
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/packet"
)

// noteDecision marks how the last event came about, and lets it count for the dice if it should.
func (l *Log) noteDecision(seat match.Seat, f *packet.Fields) {
	event := l.Match.LastEvent()
	event.Unasked = f.Kind == packet.Move && l.Sealed(seat) && !f.Asked
	event.Aided = f.Kind == packet.Move && f.Aided
	if l.Mixes(seat) {
		l.decisions.add(event)
	}
}

// step plays out what a seat says, and returns the number of the link that must
// come with it. Sender and receiver both use it, so they cannot disagree.
// hold is asked after a move that may or may not show the next link.
func (l *Log) step(seat match.Seat, f *packet.Fields, hold func() bool) (due int, err error) {
	switch {
	case f.Kind == packet.Accept:
		return 1, nil
	case l.waived != (f.Kind == packet.Grant):
		return noLink, errors.New("a grant must follow a roll packet or a beaver that is taken, and nothing else")
	case l.waived:
		l.waived = false
		return l.roll, nil
	}
	opening := l.Match.Phase == match.Opening
	if opening {
		if err := l.throw(); err != nil {
			return noLink, err
		}
	}
	if f.Kind == packet.Open {
		if !opening || l.Match.Turn == seat {
			return noLink, errors.New("there is no opening roll to hand over")
		}
		return l.roll, nil
	}
	if l.Match.Actor() != seat {
		return noLink, errors.New("it is out of turn")
	}
	games, beavered := len(l.Match.Games), l.Match.Beavered()
	if err := l.act(f); err != nil || f.Kind == packet.Roll { // which is no event
		return noLink, err
	}
	l.noteDecision(seat, f)
	ended := l.Match.Games[games-1].Result.Points > 0
	switch {
	case ended || f.Kind == packet.Move:
		// A game's last roll is used up even if unplayed, or a player could give
		// up knowing the next opening roll.
		l.advance()
		l.held = f.Kind == packet.Move && l.holdsBack(hold)
	case f.Kind == packet.Take && (l.Mixes(l.Match.Turn) || beavered && l.Mixes(l.Match.Turn.Other())):
		// A guest who doubles or beavers has not seen the pending roll, but a host who plays ahead may have.
		l.advance()
	case f.Kind == packet.Take && l.Terms().Dice == packet.Coin:
		// The doubler may have seen the pending roll, so it is now only half likely to be played.
		l.advance()
		l.toss = true
	}
	return l.linkAfter(f.Kind, beavered, ended || opening)
}

// linkAfter returns the number of the link that comes with an act. A game's last act needs
// one, and so does an offer before its first move, which must prove whose turn it is.
func (l *Log) linkAfter(kind packet.Kind, beavered, firstOrLast bool) (due int, err error) {
	switch {
	case kind == packet.Take && beavered:
		// The taker is the roller, who still needs the other's link: a grant brings it.
		l.waived, due = true, noLink
	case kind == packet.Move && l.held:
		due = l.roll - 1
	case kind == packet.Move, kind == packet.Take, firstOrLast:
		due = l.roll
	default:
		due = noLink
	}
	if due > dice.Last {
		return noLink, ErrNoLinks
	}
	return due, nil
}

func (l *Log) act(f *packet.Fields) (err error) {
	m := &l.Match
	switch f.Kind {
	case packet.Roll:
		l.waived = l.mustWaive() && !l.granted()
		if !l.waived {
			return errors.New("the dice need not be asked for")
		}
		return nil
	case packet.Move:
		err = l.throw()
		if err == nil {
			err = m.Move(f.Play)
		}
	case packet.Double:
		if l.granted() {
			return errors.New("a double cannot follow the roll")
		}
		err = m.Double()
	case packet.Beaver:
		err = m.Beaver()
	case packet.Take, packet.Drop:
		err = m.AnswerDouble(f.Kind == packet.Take)
	case packet.Concede:
		err = m.Concede(f.Stake)
	case packet.Agree, packet.PlayOn:
		err = m.AnswerConcession(f.Kind == packet.Agree)
	default:
		err = fmt.Errorf("a packet of kind %s cannot come here", f.Kind)
	}
	if err == nil {
		m.Annotate(f.Comment)
	}
	return err
}
