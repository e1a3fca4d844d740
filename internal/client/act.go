package client

import (
	"errors"
	"fmt"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// ErrStale reports an action on a view that another process has outdated.
var ErrStale = errors.New("the match has changed since it was shown")

// Act does something for the seat that v is seen from, and returns that seat's next view.
func (c *Client) Act(v *table.View, a table.Action) (*table.View, error) {
	var saved *Tx
	err := c.Update(v.ID, func(t *Tx) error {
		m := t.Match
		if a.Automatic {
			m.RollIfFree() // as [Client.Turn] did
		}
		if m.Outdates(v, a) {
			return ErrStale
		}
		if s := &m.Seats[v.Seat()]; !a.Automatic && !a.Verb.Timeless() {
			s.Seen, s.Notice, s.Plan.Dropped = m.Len(), "", nil
		}
		saved = t
		return t.Act(v.Seat(), a)
	})
	if err != nil {
		return nil, err
	}
	return saved.View(v.Seat()), nil
}

// Act does something for a seat, or says why it cannot.
func (t *Tx) Act(seat match.Seat, a table.Action) error {
	m := t.Match
	if err := m.Refusal(seat, a.Verb); err != nil {
		return cannot(string(a.Verb), err)
	}
	f := packet.Fields{Comment: a.Comment}
	switch a.Verb {
	case table.Accept, table.Decline:
		if !m.Begun() {
			return t.answer(seat, a)
		}
		f.Kind = answerTo(m.Match.Phase, a.Verb)
	case table.Roll:
		m.NoteRoll(a.Automatic)
		if !m.MustAsk() {
			m.Rolled = m.RollNumber()
			return nil
		}
		f.Kind = packet.Roll
	case table.Double:
		f.Kind = packet.Double
	case table.Beaver:
		f.Kind = packet.Beaver
	case table.Concede:
		if err := m.Match.CanConcede(a.Stake); err != nil {
			return cannot("concede", err)
		}
		f.Kind, f.Stake = packet.Concede, a.Stake
	case table.Play, table.Pass:
		s := t.Keys.For(m, seat).Peek(&m.Log)
		play, err := board.ParsePlay(s.Position, s.Roll, a.Play)
		if err != nil {
			return fmt.Errorf("cannot %s with %v: %w", strings.TrimSpace(string(a.Verb)+" "+a.Play), s.Roll, err)
		}
		f.Kind, f.Play, f.Aided = packet.Move, play.String(), a.Aided
		m.NotePlay(&f)
	default:
		return t.control(seat, a)
	}
	if s := &m.Seats[seat]; a.Automatic && s.Plan.Orders.CostPoints() && f.Kind != packet.Move &&
		f.Kind != packet.Roll {
		s.Notice = "Your standing order has been carried out."
	}
	return cannot(string(a.Verb), t.Write(f, a.Automatic))
}

// answerTo returns the packet that accepts or declines a double or a concession.
func answerTo(phase match.Phase, verb table.Verb) packet.Kind {
	switch {
	case phase == match.Doubled && verb == table.Accept:
		return packet.Take
	case phase == match.Doubled:
		return packet.Drop
	case verb == table.Accept:
		return packet.Agree
	}
	return packet.PlayOn
}

// cannot says of an error, if there is one, what it has prevented.
func cannot(attempt string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s: %w", attempt, err)
}
