// Package autoplay decides for the seats that a store holds, where no person need
// be asked: for the computer, and for the owner or a guest when there is no choice or a standing order.
//
// A decision is a function of a view. It is made outside the store's lock, and
// refused like anyone's if the match has moved on meanwhile.
package autoplay

import (
	"errors"

	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// A Decider chooses what a seat does on its turn, or returns false to leave that to a person.
type Decider func(*table.View) (table.Action, bool)

// Deciders names the decider for each signer that has one. A new kind of seat is a new entry.
type Deciders map[table.Signer]Decider

// Usual returns the deciders of a player's store.
func Usual(policy *config.Policy) Deciders {
	return Deciders{table.Owner: Owner(policy), table.Computer: Computer, table.Guest: Guest}
}

// decide sees whether anything is left to decide, and asks a seat's plan, and then its signer's decider.
func (d Deciders) decide(v *table.View) (table.Action, bool) {
	// the turn may have been played already
	if v.Gap && v.Against == table.Remote || v.Behind && v.Signer == table.Owner {
		return table.Action{}, false
	}
	for _, decider := range []Decider{settled, planned, raced, d[v.Signer]} {
		if decider == nil {
			continue
		}
		if action, decided := decider(v); decided {
			return action, true
		}
	}
	return table.Action{}, false
}

// A Table is where turns are taken: a match as it stands, or the end of a line in it.
type Table interface {
	Turn(id packet.ID) (*table.View, error)
	Act(v *table.View, a table.Action) (*table.View, error)
}

// Play takes turns in a match until a person or another store must act, and reports whether it took any.
func (d Deciders) Play(c Table, id packet.ID) (played bool, err error) {
	for {
		v, err := c.Turn(id)
		if err != nil || v == nil {
			return played, err
		}
		action, decided := d.decide(v)
		if !decided {
			return played, nil
		}
		action.Automatic = true
		_, err = c.Act(v, action)
		if err != nil && !errors.Is(err, client.ErrStale) {
			return played, err
		}
		played = played || err == nil
	}
}

// Overdue reports whether a summary suggests a turn that [Deciders.Play] would take, as after
// a crash between a person's turn and the computer's. away is where the owner's turns are mailed, if anywhere.
func Overdue(s *table.Summary, policy *config.Policy, away plain.Address) bool {
	switch {
	case s.Visitor.Unposed, s.Decided, away != "" && goesByMail(s) && s.AskedAt != away:
		return true
	case s.State == table.Waiting:
		return s.Against == table.Computer
	}
	return s.State.MyTurn() && (s.Orders.Any() || s.Unseen && policy.AutoMove == config.MoveSend)
}
