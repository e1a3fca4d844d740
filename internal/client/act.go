package client

import (
	"errors"
	"fmt"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
)

// ErrStale reports an action on a view that another process has outdated.
var ErrStale = errors.New("the match has changed since it was shown")

// Act does something for the seat that v is seen from, and returns the match
// as our side then sees it.
func (c *Client) Act(v *View, a Action) (next *View, err error) {
	seat := v.Viewpoint.Seat
	err = c.locked(func(t *tx) error {
		m, err := t.store.Load(v.ID)
		if err != nil {
			return err
		}
		m.Face(seat)
		if m.Deleted || stale(m, v, a) {
			return ErrStale
		}
		if a.Automatic {
			rollIfFree(m) // as [Client.Turn] did
		} else if seat == m.Seat && !a.Verb.timeless() {
			m.Seen, m.Notice = m.Len(), ""
		}
		if err := t.act(m, seat, a); err != nil {
			return err
		}
		if err := t.commit(m); err != nil {
			return err
		}
		next = t.view(m, m.Seat)
		return nil
	})
	return next, err
}

// stale reports whether an action was chosen for a match that is no longer so.
func stale(m *store.Match, v *View, a Action) bool {
	if a.Verb.timeless() {
		return false
	}
	return stampOf(m, v.Viewpoint.Seat) != v.stamp || a.Automatic && m.Orders != v.Orders
}

func (t *tx) act(m *store.Match, seat match.Seat, a Action) error {
	if err := allowed(m, seat, a.Verb); err != nil {
		return fmt.Errorf("cannot %s: %w", a.Verb, err)
	}
	f := packet.Fields{Comment: a.Comment}
	switch a.Verb {
	case Accept, Decline:
		if !m.Begun() {
			return t.answer(m, seat, a)
		}
		f.Kind = answerTo(m.Match.Phase, a.Verb)
	case Roll:
		if !m.MustAsk() {
			m.Rolled = m.RollNumber()
			return nil
		}
		f.Kind = packet.Roll
	case Double:
		f.Kind = packet.Double
	case Beaver:
		f.Kind = packet.Beaver
	case Concede:
		f.Kind, f.Stake = packet.Concede, a.Stake
	case Play, Pass:
		s := t.playerAt(m, seat).Peek(&m.Log)
		play, err := board.ParsePlay(s.Position, s.Roll, a.Play)
		if err != nil {
			return fmt.Errorf("cannot %s with %v: %w", strings.TrimSpace(string(a.Verb)+" "+a.Play), s.Roll, err)
		}
		f.Kind, f.Play = packet.Move, play.String()
	default:
		return t.control(m, a)
	}
	if err := t.say(m, f, a.Automatic); err != nil {
		return fmt.Errorf("cannot %s: %w", a.Verb, err)
	}
	if a.Automatic && m.Holder(seat) == store.Owner && f.Kind != packet.Move && f.Kind != packet.Roll {
		m.Notice = "Your standing order has been carried out."
	}
	return nil
}

// answerTo returns the packet that accepts or declines a double or a concession.
func answerTo(phase match.Phase, verb Verb) packet.Kind {
	switch {
	case phase == match.Doubled && verb == Accept:
		return packet.Take
	case phase == match.Doubled:
		return packet.Drop
	case verb == Accept:
		return packet.Agree
	}
	return packet.PlayOn
}

// allowed says why a verb does not suit the state of a seat, or returns nil.
func allowed(m *store.Match, seat match.Seat, verb Verb) error {
	state := m.StateOf(seat)
	var ok bool
	switch verb {
	case Accept, Decline:
		if state == store.ToRoll || state == store.ToMove {
			return errors.New("there is no invitation, double or concession to answer")
		}
		ok = state.MyTurn()
	case Beaver:
		if state.MyTurn() && m.Begun() {
			return m.Match.CanBeaver()
		}
	case Roll:
		ok = state == store.ToRoll
	case Double:
		if state == store.ToRoll || state == store.ToMove && m.Match.CanDouble() != nil {
			return m.Match.CanDouble()
		}
	case Play, Pass:
		if verb == Pass && state == store.Doubled { // a script that means "no move" must not lose a game
			return fault.Hint(errors.New("that word is for a roll that cannot be played"), "to pass the double and lose the game, say drop")
		}
		ok = state == store.ToMove
	case Concede:
		if state == store.Waiting && m.Begun() {
			return fault.Hint(errors.New(obstacle(state)), "-do 'order concede' concedes as soon as it is")
		}
		ok = state == store.ToRoll || state == store.ToMove
	default:
		return allowedControl(m, verb)
	}
	if ok {
		return nil
	}
	return errors.New(obstacle(state))
}

// obstacle tells what stands in the way of a verb that does not suit a state.
func obstacle(state store.State) string {
	switch state {
	case store.Invited:
		return "the invitation must be accepted or declined first"
	case store.Doubled:
		return "the double must be taken or passed first"
	case store.Conceded:
		return "the concession must be accepted or declined first"
	case store.ToRoll:
		return "you have not rolled yet"
	case store.ToMove:
		return "you have already rolled"
	case store.Waiting:
		return "it is not your turn"
	default:
		return "the match is over"
	}
}
