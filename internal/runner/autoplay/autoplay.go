// Package autoplay decides for the seats that a store holds, where no person need
// be asked: for the computer, and for the owner or a guest when there is no choice or a standing order.
//
// A decision is a function of a view. It is made outside the store's lock, and
// refused like anyone's if the match has moved on meanwhile.
package autoplay

import (
	"errors"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// A Decider chooses what a seat does on its turn, or returns false to leave that to a person.
type Decider func(*client.View) (client.Action, bool)

// Deciders names the decider for each holder that has one. A new kind of seat is a new entry.
type Deciders map[store.Holder]Decider

// Usual returns the deciders of a player's store.
func Usual(policy *config.Policy) Deciders {
	return Deciders{store.Owner: Owner(policy), store.Computer: Computer, store.Guest: Guest}
}

// Play takes turns in a match until a person or another store must act. It
// returns our side's view after the last one, or nil if it took none.
func (d Deciders) Play(c *client.Client, id packet.ID) (last *client.View, err error) {
	for {
		v, err := c.Turn(id)
		if err != nil || v == nil || d[v.Holder] == nil {
			return last, err
		}
		action, decided := d[v.Holder](v)
		if !decided {
			return last, nil
		}
		action.Automatic = true
		next, err := c.Act(v, action)
		switch {
		case err == nil:
			last = next
		case !errors.Is(err, client.ErrStale):
			return last, err
		}
	}
}

// Overdue reports whether a summary suggests a turn that [Deciders.Play] would
// take, as after a crash between a person's turn and the computer's.
func Overdue(s *store.Summary, policy *config.Policy) bool {
	if s.State == store.Waiting {
		return s.Holders.Theirs == store.Computer || s.Guest.Unposed
	}
	return s.State.MyTurn() && (s.Orders != store.Orders{} || s.Unseen && policy.AutoMove == config.MoveSend)
}
