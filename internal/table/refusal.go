package table

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/game/match"
)

// ErrBehind explains why a match stands still.
var ErrBehind = fault.Hint(errors.New("this store has gone back, as after a restore, and lacks turns that were played"),
	"ldb -read FOLDER regains them from your sent mail; without that, -do resume goes on from this board")

// Refusal says why a verb does not suit the state of a seat, or returns nil.
func (m *Match) Refusal(seat match.Seat, verb Verb) error {
	state := m.StateOf(seat)
	switch behind := m.Behind(); {
	case verb == Resume && !behind:
		return errors.New("nothing of this match is missing")
	case behind && m.Seats[seat].Signer == Owner && !slices.Contains([]Verb{Resume, Delete, Invert, Cancel}, verb):
		return ErrBehind
	}
	var ok bool
	switch verb {
	case Accept, Decline:
		if state.Playing() {
			return errors.New("there is no invitation, double or concession to answer")
		}
		ok = state.MyTurn()
	case Beaver:
		if state.MyTurn() && m.Begun() {
			return m.Match.CanBeaver()
		}
	case Roll:
		ok = state == ToRoll
	case Double:
		if state == ToRoll || state == ToMove && m.Match.CanDouble() != nil {
			return m.Match.CanDouble()
		}
	case Play, Pass:
		if verb == Pass && state == Doubled { // a script that means "no move" must not lose a game
			return fault.Hint(errors.New("that word is for a roll that cannot be played"),
				"to pass the double and lose the game, say drop")
		}
		ok = state == ToMove
	case Concede:
		if state == Waiting && m.Begun() {
			return fault.Hint(errors.New(obstacle(state)), "-do 'order concede' concedes as soon as it is")
		}
		ok = state.Playing()
	default:
		return m.controlRefusal(seat, verb)
	}
	if ok {
		return nil
	}
	return errors.New(obstacle(state))
}

// obstacle tells what stands in the way of a verb that does not suit a state.
func obstacle(state State) string {
	switch state {
	case Invited:
		return "the invitation must be accepted or declined first"
	case Doubled:
		return "the double must be taken or passed first"
	case Conceded:
		return "the concession must be accepted or declined first"
	case ToRoll:
		return "you have not rolled yet"
	case ToMove:
		return "you have already rolled"
	case Waiting:
		return "it is not your turn"
	default:
		return "the match is over"
	}
}

func (m *Match) controlRefusal(seat match.Seat, verb Verb) error {
	other := &m.Seats[seat.Other()]
	mail := verb == Resend || verb == GetResend || verb == Say
	switch {
	case mail && other.Visit.Silenced():
		return errors.New("your guest has asked for no more mail")
	case mail && !other.GetsMail():
		return fmt.Errorf("the %s gets no mail", other.Signer)
	case mail && m.StateOf(seat) == Invited:
		return errors.New("nothing is mailed until you answer the invitation")
	case verb == Say && !other.HasKey():
		return fmt.Errorf("%s has not accepted yet, and would not get it", other.Called())
	case verb == Resend && m.TurnOf(seat) && other.Trouble == "":
		return errors.New("it is your turn, so your last mail arrived")
	case verb == GetResend && m.Ended() && !m.Gap() && !m.MayDiffer(), verb == Give && m.Ended():
		return errors.New("the match is over")
	case verb == Stop && !m.result(seat).Terms.Permanent:
		return errors.New("this is not a permanent game")
	}
	return nil
}
