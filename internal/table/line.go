package table

import (
	"errors"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// MaxAhead is how many turns a seat may play ahead.
const MaxAhead = 6

// A Line is what a seat has played ahead, with the opponent's replies that it assumes. Its player has seen
// its dice, so nothing takes a step back: it ends only by being played, or when the opponent plays otherwise.
type Line []Step

// A Step is one action of a line, by either seat.
type Step struct {
	Events int        `json:"events"` // of the match, before it
	Seat   match.Seat `json:"seat"`
	Action Action     `json:"action"`
}

// Turns counts a seat's turns in a line.
func (l Line) Turns(seat match.Seat) (n int) {
	for _, step := range l {
		if step.Seat == seat && step.Action.Verb != Roll {
			n++
		}
	}
	return n
}

// InLine reports whether a verb is a turn's, and so can be a step.
func (v Verb) InLine() bool {
	return slices.Contains([]Verb{Accept, Decline, Roll, Double, Beaver, Play, Pass, Concede}, v)
}

// AheadRefusal says why a seat cannot play ahead, or returns nil. That takes a dealer
// who holds the opponent's seat, and dice that are new when the opponent chooses otherwise.
func (m *Match) AheadRefusal(seat match.Seat) error {
	switch other := &m.Seats[seat.Other()]; {
	case !m.Begun():
		return errors.New("the match has not begun")
	case other.Signer == Computer:
		return errors.New("the computer answers at once")
	case other.Signer == Remote || m.Elsewhere:
		return errors.New("between two ldbs, or in a club, no dealer could answer your opponent at once")
	case !m.Mixes(seat.Other()):
		return errors.New("this match was begun by an earlier ldb, whose dice do not allow it")
	case m.Behind():
		return ErrBehind
	}
	return nil
}

// NextStep returns the step of a seat's line that is now due, if there is one. It first drops
// what has come true, or else all that is left if the match has gone another way.
func (m *Match) NextStep(seat match.Seat) (action Action, due bool) {
	plan := &m.Seats[seat].Plan
	for len(plan.Line) > 0 && m.cameTrue(plan.Line[0]) {
		plan.Line = plan.Line[1:]
	}
	if len(plan.Line) == 0 || m.Ended() && !m.Claimed() { // a claim can be lifted, and its dice are then the same
		plan.Line = nil
		return Action{}, false
	}
	step := plan.Line[0]
	if m.partsFrom(step) {
		plan.Line, plan.Dropped = nil, new(plan.Line.Turns(seat))
		return Action{}, false
	}
	isNext := step.Seat == seat && step.Events == len(m.Match.Events())
	return step.Action, isNext && m.StateOf(seat).MyTurn() && !m.Behind()
}

// cameTrue reports whether the match has taken a step.
func (m *Match) cameTrue(step Step) bool {
	events := m.Match.Events()
	if step.Events < len(events) {
		return step.fits(events[step.Events])
	}
	return step.Events == len(events) && step.Action.Verb == Roll && m.StateOf(step.Seat) == ToMove
}

// partsFrom reports whether a step that has not come true no longer can.
func (m *Match) partsFrom(step Step) bool {
	events := len(m.Match.Events())
	rolledInstead := step.Events == events && step.Action.Verb == Double && m.StateOf(step.Seat) == ToMove
	return step.Events < events || rolledInstead
}

// fits reports whether an event is the one that a step stands for, or leads to.
func (s Step) fits(e *match.Event) bool {
	if e.Seat() != s.Seat {
		return false
	}
	switch s.Action.Verb {
	case Roll:
		return e.Act == match.Play || e.Act == match.Concede
	case Play, Pass:
		play, err := board.ParsePlay(e.Before.Position, e.Before.Roll, s.Action.Play)
		return e.Act == match.Play && err == nil && play.Result == e.Play.Result
	case Concede:
		return e.Act == match.Concede && e.Stake == s.Action.Stake
	}
	acts := map[Verb][]match.Act{
		Accept: {match.Take, match.Agree}, Decline: {match.Drop, match.PlayOn},
		Double: {match.Double}, Beaver: {match.Beaver},
	}
	return slices.Contains(acts[s.Action.Verb], e.Act)
}
