package table

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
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

// NextStep takes out of a seat's line the step that is now due, if there is one. It first drops
// what has come true, or else all that is left if the match has gone another way.
func (m *Match) NextStep(seat match.Seat) (action Action, due bool) {
	line := &m.Seats[seat].Plan.Line
	if len(*line) == 0 {
		return Action{}, false
	}
	events := m.Match.Events()
	for ; len(*line) > 0; *line = (*line)[1:] {
		switch step := (*line)[0]; {
		case step.Events < len(events) && !step.fits(events[step.Events]):
			m.part(seat, m.viewpoint(seat).Event(events[step.Events]))
			return Action{}, false
		case step.Events == len(events) && step.Action.Verb == Double && m.StateOf(step.Seat) == ToMove:
			m.part(seat, m.Seats[step.Seat].Called()+" has rolled.")
			return Action{}, false
		case step.Events < len(events):
		case m.Ended():
			*line = nil
			return Action{}, false
		case step.Events > len(events), step.Seat != seat, !m.StateOf(seat).MyTurn(), m.Behind():
			return Action{}, false
		case step.Action.Verb != Roll || m.StateOf(seat) == ToRoll:
			*line = (*line)[1:]
			return step.Action, true
		}
	}
	*line = nil
	return Action{}, false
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
		Accept: {match.Take, match.Agree}, Decline: {match.Drop, match.PlayOn}, Double: {match.Double}, Beaver: {match.Beaver},
	}
	return slices.Contains(acts[s.Action.Verb], e.Act)
}

// part drops a line at something that it did not assume, and tells its player of that.
func (m *Match) part(seat match.Seat, happened string) {
	s := &m.Seats[seat]
	if turns := s.Plan.Line.Turns(seat); turns > 0 {
		s.Notice = fmt.Sprintf("%s That is not what was guessed, so the %s that you had played ahead from there "+
			"will not count, and the dice are new.", happened, render.Count(turns, "turn"))
	}
	s.Plan.Line = nil
}

func (m *Match) viewpoint(seat match.Seat) render.Viewpoint {
	view := render.Viewpoint{Seat: seat, Direction: m.Seats[seat].Display.Direction}
	view.Names[seat.Other()] = m.Seats[seat.Other()].Called()
	return view
}
