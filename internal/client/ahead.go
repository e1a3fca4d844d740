package client

import (
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Ahead is a client for the end of the owner's line. Each action becomes a step
// of the line, and is saved before the dice that follow from it are shown.
type Ahead struct{ client *Client }

// Ahead returns the client for playing ahead.
func (c *Client) Ahead() Ahead { return Ahead{c} }

// followLine takes the owner's steps that have fallen due. Since it is part of
// the change that makes them due, no other action can come between.
func (t *Tx) followLine() error {
	m := t.Match
	for {
		action, due := m.NextStep(m.Home())
		if !due {
			return nil
		}
		if err := t.step(m.Home(), action); err != nil {
			return err
		}
	}
}

// step takes one step of a line, with all that the protocol then demands.
func (t *Tx) step(seat match.Seat, a table.Action) error {
	t.Match.RollIfFree()
	if a.Verb == table.Roll && t.Match.StateOf(seat) == table.ToMove {
		return nil
	}
	if err := t.Act(seat, a); err != nil {
		return err
	}
	return t.payOwed()
}

// future returns a copy of the match at the end of the owner's line. It is never saved.
func (s *Snapshot) future() (*Tx, error) {
	home := s.Match.Home()
	if err := s.Match.AheadRefusal(home); err != nil {
		return nil, cannot("play ahead", err)
	}
	t := &Tx{*s}
	t.Match = s.Match.Clone()
	t.Now = s.Match.Changed // so that its packets are the same each time
	for _, step := range s.home().Plan.Line {
		if err := t.step(step.Seat, step.Action); err != nil {
			return nil, cannot("play ahead", err)
		}
		t.Match.Settle(t.me())
	}
	t.Match.RollIfFree()
	return t, nil
}

// isFull reports whether the owner's line may grow no more.
func (s *Snapshot) isFull() bool { return s.home().Plan.Line.Turns(s.Match.Home()) >= table.MaxAhead }

// Open returns the owner's view of the end of the line.
func (a Ahead) Open(id packet.ID) (*table.View, error) {
	s, err := a.client.Inspect(id)
	if err != nil {
		return nil, err
	}
	future, err := s.future()
	if err != nil {
		return nil, err
	}
	v := future.View(s.Match.Home())
	v.LookAhead(future.Match, s.Match)
	return v, nil
}

// Turn is [Client.Turn] at the end of the line.
func (a Ahead) Turn(id packet.ID) (*table.View, error) {
	s, err := a.client.Inspect(id)
	if err != nil || s.isFull() {
		return nil, err
	}
	future, err := s.future()
	if err != nil || !future.Match.HeldTurn() {
		return nil, err
	}
	return future.View(future.Match.Writer()), nil
}

// Act adds a step to the line, for the seat that v is seen from. It returns no view, as the next step may be a guess.
func (a Ahead) Act(v *table.View, action table.Action) (*table.View, error) {
	return nil, a.client.Update(v.ID, func(t *Tx) error {
		future, err := t.future()
		switch {
		case err != nil:
			return err
		case t.isFull():
			return fmt.Errorf("cannot %s: you have played %d turns ahead, which is the most",
				action.Verb, table.MaxAhead)
		case future.Match.Outdates(v, action):
			return ErrStale
		}
		step := table.Step{Events: len(future.Match.Match.Events()), Seat: v.Seat(), Action: action}
		if err := future.Act(step.Seat, action); err != nil {
			return err
		}
		t.home().Plan.Line = append(t.home().Plan.Line, step)
		return nil
	})
}

// Told notes that the owner has heard of a line that was dropped.
func (a Ahead) Told(id packet.ID) error {
	return a.client.Update(id, func(t *Tx) error {
		t.home().Plan.Dropped = nil
		return nil
	})
}
