package book

import (
	"slices"
	"time"

	"ldb/internal/club/clock"
	"ldb/internal/club/tournament"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A player can be kept from ever moving, by opponents who do not begin. So that the club can
// tell such a player from one who is just as absent, it asks them to show up.

// earns reports whether a seat gets a match that the other has forfeited.
func (s *State) earns(e *Event, m *Match, seat match.Seat) bool {
	neitherBegan := m.Clocks[seat.Other()].Expired() && !m.Progress.Acted[seat] && !m.Answered
	return !neitherBegan && !e.needsInPerson(m.Players[seat], m.ID)
}

// needsInPerson reports whether an entrant who has done nothing in person has had a bye or a
// walkover before some match.
func (e *Event) needsInPerson(who Who, id packet.ID) bool {
	seed := e.Seed(who)
	if seed < 0 || e.Entrants[seed].InPerson {
		return false
	}
	if i := slices.Index(e.MatchIDs, id); i >= 0 && e.Draw.Format == tournament.Knockout {
		return !slices.ContainsFunc(e.Draw.Bracket()[0], func(t tournament.Tie) bool {
			return t.Game == &e.Draw.Games[i]
		})
	}
	return slices.ContainsFunc(e.Draw.Games, func(g tournament.Game) bool { return g.Winner == seed })
}

// callUp returns the facts that ask a player to show up, or remind them.
func (s *State) callUp(m *Match, who Who) []Fact {
	facts := []Fact{Called{Match: m.ID, Who: who}}
	if !s.IsQuiet(who) {
		facts = append(facts, Wrote{Letter: Letter{Kind: RollCallLetter, To: s.Address(who), Match: m.ID}})
	}
	return facts
}

// IsDue reports whether a call must be begun, or repeated.
func IsDue(call *clock.Clock) bool { return !call.Running || call.NeedsReminder() }

// ring notes that a call has been mailed, for the first time or again.
func ring(call *clock.Clock, grace, pool time.Duration, now time.Time) {
	call.Queued = true
	if !call.Running {
		*call = clock.Clock{Grace: grace, Pool: pool, Running: true}
	}
	call.Mailed(now)
}

// endNeedlessCall ends a match's call if the other player is back in it, as after more time.
func (s *State) endNeedlessCall(m *Match) {
	if m.Call.Running && s.fault(m, m.SeatOf(m.Called).Other()) == "" {
		m.Call.Stop()
	}
}

// Summons returns the events in which a member is asked to show up, for want of an opponent.
func (s *State) Summons(who Who) []*Event {
	return slices.DeleteFunc(slices.Clone(s.Events), func(e *Event) bool {
		return e.Stage != Playing || !e.Has(who) || !slices.Contains(e.Draw.Awaited(), e.Seed(who))
	})
}

// IsCalled reports whether a member is asked to show up.
func (s *State) IsCalled(who Who) bool { return len(s.Calls(who))+len(s.Summons(who)) > 0 }

// Calls returns the matches for which a member is asked to show up.
func (s *State) Calls(who Who) []*Match {
	return slices.DeleteFunc(s.MatchesOf(who), func(m *Match) bool { return !m.Call.Running || m.Called != who })
}

// CallsTheLDB reports whether a call is open that a member's ldb may answer by itself.
func (s *State) CallsTheLDB(who Who) bool {
	return slices.ContainsFunc(s.Calls(who), func(m *Match) bool {
		e := s.Event(m.Event)
		return !m.Answered && e != nil && !e.needsInPerson(who, m.ID)
	})
}

func (s *State) showUp(who Who, inPerson bool) {
	for _, m := range s.Calls(who) {
		m.Answered = true
		if e := s.Event(m.Event); e != nil {
			e.started(who, inPerson)
		}
	}
	for _, e := range s.Summons(who) {
		if inPerson {
			e.started(who, true)
			e.Entrants[e.Seed(who)].Call.Stop()
			s.review(e)
		}
	}
}
