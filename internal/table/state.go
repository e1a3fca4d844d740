package table

import "ldb/internal/game/match"

// A State says what a match wants from one seat.
type State string

// The states of a seat.
const (
	Invited  State = "invited"
	ToRoll   State = "roll"
	ToMove   State = "move"
	Doubled  State = "doubled"
	Conceded State = "conceded"
	Waiting  State = "waiting"
	Over     State = "over"
)

// MyTurn reports whether the seat can act.
func (s State) MyTurn() bool { return s != Waiting && s != Over }

// Playing reports whether the seat is on turn, with no offer to answer.
func (s State) Playing() bool { return s == ToRoll || s == ToMove }

// StateOf works out what the match wants from a seat.
func (m *Match) StateOf(seat match.Seat) State {
	switch phase := m.Match.Phase; {
	case m.Ended():
		return Over
	case m.Seats[seat].Signer == Guest && !m.Begun():
		if m.awaitsYes(seat) {
			return Invited
		}
		return Waiting
	case !m.TurnOf(seat):
		return Waiting
	case !m.Begun():
		return Invited
	case phase == match.Doubled:
		return Doubled
	case phase == match.Conceded:
		return Conceded
	case m.Committed() || m.Rolled == m.RollNumber() && !m.MustAsk():
		return ToMove
	}
	return ToRoll
}

// awaitsYes reports whether a guest has yet to accept. A lone guest is asked once
// the invitation is there to be sealed; two are asked together.
func (m *Match) awaitsYes(seat match.Seat) bool {
	_, agreed := m.Seats[seat].Visit.Agreed()
	return !agreed && (m.Len() > 0 || m.twoGuests())
}

// twoGuests relies on a lone guest's being the one who is invited.
func (m *Match) twoGuests() bool { return m.Seats[0].Signer == Guest }
