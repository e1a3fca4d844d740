package book

import (
	"fmt"
	"slices"

	"ldb/internal/club/tournament"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// Ending returns the facts that end a match, or that lead to its end.
func (s *State) Ending(m *Match) []Fact {
	p, e := m.Progress, s.Event(m.Event)
	switch {
	case e != nil && e.Stage == Cancelled:
		return s.Off(m, "its event is cancelled", false)
	case e != nil && !slices.Contains(e.MatchIDs, m.ID):
		return s.Off(m, "the organiser has changed the draw of "+e.Name, false)
	case p.Finished:
		winner := match.Seat(0)
		if p.Score[1] > p.Score[0] {
			winner = 1
		}
		words := fmt.Sprintf("%s beat %s %d-%d%s.", s.Name(m.Players[winner]), s.Name(m.Players[winner.Other()]),
			p.Score[winner], p.Score[winner.Other()], In(m.Event))
		return m.end(Result{Verdict: packet.Played, Winner: m.Players[winner], Words: words})
	}
	for _, seat := range []match.Seat{1, 0} {
		if why := s.fault(m, seat); why != "" {
			return s.defaulted(m, seat, why)
		}
	}
	return nil
}

func (m *Match) end(r Result) []Fact { return []Fact{Ended{Match: m.ID, Result: r}} }

// Annulment returns the result of a match that is off.
func (s *State) Annulment(m *Match, why string) Result {
	words := fmt.Sprintf("The match of %s and %s is off: %s.", s.Name(m.Players[0]), s.Name(m.Players[1]), why)
	return Result{Verdict: packet.Annulled, Words: words}
}

// Off ends a match without a winner.
func (s *State) Off(m *Match, why string, void bool) []Fact {
	r := s.Annulment(m, why)
	r.Void = void
	return m.end(r)
}

// fault says why a seat will not play on, or returns "".
func (s *State) fault(m *Match, seat match.Seat) string {
	switch who, e := m.Players[seat], s.Event(m.Event); {
	case who != House && s.Member(who) == nil:
		return "has left the club"
	case e != nil && !e.Has(who):
		return "has withdrawn"
	case m.Progress.Quit[seat] && !m.Accepted():
		return "declined"
	case m.Progress.Quit[seat]:
		return "left the match"
	case m.Clocks[seat].Expired():
		return "ran out of time"
	}
	return ""
}

// defaulted ends a match that one side will not play.
func (s *State) defaulted(m *Match, seat match.Seat, why string) []Fact {
	loser, winner, e := m.Players[seat], m.Players[seat.Other()], s.Event(m.Event)
	words := fmt.Sprintf("%s beat %s by forfeit%s: %s %s.",
		s.Name(winner), s.Name(loser), In(m.Event), s.Name(loser), why)
	forfeit := m.end(Result{Verdict: packet.Forfeit, Winner: winner, Words: words})
	switch {
	case e == nil && !m.Accepted():
		return s.Off(m, s.Name(loser)+" "+why, false)
	case e == nil:
		return forfeit
	}
	if facts := s.replace(e, loser); len(facts) > 0 {
		return facts
	}
	other := seat.Other()
	askedByTheMatch := m.Clocks[seat].Expired() && m.Clocks[other].Running
	switch {
	case s.fault(m, other) != "" || m.Call.Expired():
		return slices.Concat(s.dropAbsent(e, m, winner, loser), s.Off(m, "neither has played it, so nobody wins", true))
	case s.earns(e, m, other):
		return append(s.dropAbsent(e, m, loser), forfeit...)
	case !askedByTheMatch && IsDue(&m.Call):
		return s.callUp(m, winner)
	}
	return nil
}

// dropAbsent takes those out of a Swiss who have let a match's time pass without beginning it, so
// that no round waits for them again.
func (s *State) dropAbsent(e *Event, m *Match, players ...Who) (facts []Fact) {
	for _, who := range players {
		seat := m.SeatOf(who)
		silent := m.Clocks[seat].Expired() || m.Call.Expired() && who == m.Called
		if e.Draw.Format == tournament.Swiss && e.Has(who) && silent && !m.Progress.Acted[seat] {
			facts = append(facts, Withdrew{Event: e.Name, Who: who, Absent: true})
			facts = append(facts, s.Notice(who,
				"You did not begin your match, so you are not paired again in "+e.Name+".")...)
		}
	}
	return facts
}

// HasResult reports whether any of an entrant's games has ended.
func (e *Event) HasResult(who Who) bool {
	return slices.ContainsFunc(e.Draw.Games, func(g tournament.Game) bool {
		return g.Winner != tournament.Unknown && slices.Contains(g.Players[:], e.Seed(who))
	})
}

// In returns the words that place a match in an event, after a space, or "".
func In(event string) string {
	if event == "" {
		return ""
	}
	return " in " + event
}

// replace gives the place of an entrant who has never started to the first standby, if there is one.
func (s *State) replace(e *Event, who Who) []Fact {
	if e == nil || e.Entrants[e.Seed(who)].Started {
		return nil
	}
	i := slices.IndexFunc(s.Standbys, func(standby Who) bool {
		return e.Seed(standby) < 0 && e.Admits(s.Members[standby])
	})
	if i < 0 || e.HasResult(who) {
		return nil
	}
	facts := []Fact{
		Replaced{Event: e.Name, Who: who, By: [1]Who{s.Standbys[i]}}, StoodBy{Who: s.Standbys[i]},
	}
	for _, m := range s.MatchesOf(who) {
		if m.Event == e.Name {
			facts = append(facts, s.Off(m, s.Name(who)+" never started"+In(e.Name), false)...)
		}
	}
	return facts
}
