package club

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/club/report"
	"ldb/internal/club/tournament"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A Stage is how far an event has got.
type Stage string

// The stages.
const (
	Open    Stage = "open"
	Playing Stage = "playing"
	Over    Stage = "over"
)

// An Event is a tournament. The draw's players are its entrants, by seed.
type Event struct {
	Name           string
	Places, Length int
	Variant        board.Variant
	Stage          Stage
	Entrants       []Entrant
	Draw           tournament.Draw // a snapshot leaves out the games of an event that is over
	MatchIDs       []packet.ID     // of the draw's games
	Dropped        int             // how many games have been taken out of the draw, to be paired anew
	Table          []tournament.Standing
}

// An Entrant is one player of an event.
type Entrant struct {
	Who                Who
	Started, Withdrawn bool
}

// Event returns the event with a name, or nil.
func (s *State) Event(name string) *Event {
	if name == "" {
		return nil
	}
	for _, e := range slices.Backward(s.Events) {
		if strings.EqualFold(e.Name, name) {
			return e
		}
	}
	return nil
}

// Winner returns who has won an event that is over, or "".
func (e *Event) Winner() Who {
	if e.Stage != Over {
		return ""
	}
	return e.Entrants[e.Table[0].Player].Who
}

// About tells an event's format, size and stage.
func (e *Event) About() string {
	format := "knockout"
	if e.Draw.Format == tournament.RoundRobin {
		format = "round robin"
	}
	if e.Stage == Open {
		return fmt.Sprintf("%s %s, %d of %d places taken",
			format, report.To(e.Length, e.Variant), len(e.Entrants), e.Places)
	}
	return fmt.Sprintf("%s %s, %d players, %s", format, report.To(e.Length, e.Variant), len(e.Entrants), e.Stage)
}

// seed returns an entrant's number in the draw, or -1.
func (e *Event) seed(who Who) int {
	return slices.IndexFunc(e.Entrants, func(entrant Entrant) bool { return entrant.Who == who })
}

// has reports whether someone has entered and not withdrawn.
func (e *Event) has(who Who) bool { return e.seed(who) >= 0 && !e.Entrants[e.seed(who)].Withdrawn }

func (s *State) applyToEvent(f fact) bool {
	e := s.Event(f.Event)
	switch f.Kind {
	case announced:
		e = &Event{
			Name: f.Event, Places: f.N, Length: f.Length, Variant: f.Variant, Stage: Open,
			Draw: tournament.Draw{Format: f.Format},
		}
		s.Events = append(s.Events, e)
		s.note("%s", e.Name+isOpen)
	case entered:
		e.Entrants = append(e.Entrants, Entrant{Who: f.Who})
	case withdrew:
		e.withdraw(f.Who)
	case began:
		e.Stage, e.Entrants, e.Draw.Players = Playing, nil, len(f.Seeds)
		for _, who := range f.Seeds {
			e.Entrants = append(e.Entrants, Entrant{Who: who})
		}
		s.retract(e.Name + isOpen)
		s.note("%s", e.Name+hasBegun)
		s.tellByes(e)
		s.review(e)
	case replaced:
		seed := e.seed(f.Who)
		e.Entrants[seed] = Entrant{Who: f.Seeds[0]}
		e.drop(func(g tournament.Game) bool { return slices.Contains(g.Players[:], seed) })
		s.note("In %s, %s takes the place of %s.", e.Name, s.Name(f.Seeds[0]), s.Name(f.Who))
		s.review(e)
	default:
		return false
	}
	return true
}

func (e *Event) withdraw(who Who) {
	switch seed := e.seed(who); {
	case seed >= 0 && e.Stage == Open:
		e.Entrants = slices.Delete(e.Entrants, seed, seed+1)
	case seed >= 0 && e.Stage == Playing:
		e.Entrants[seed].Withdrawn = true
	}
}

func (e *Event) started(who Who) {
	if seed := e.seed(who); seed >= 0 {
		e.Entrants[seed].Started = true
	}
}

func (e *Event) add(m *Match) {
	e.Draw.Games = append(e.Draw.Games, tournament.Game{
		Players: [2]int{e.seed(m.Players[0]), e.seed(m.Players[1])}, Winner: tournament.Unknown,
	})
	e.MatchIDs = append(e.MatchIDs, m.ID)
}

// drop takes games out of the draw, which then calls for them again.
func (e *Event) drop(unwanted func(tournament.Game) bool) {
	for i, g := range slices.Backward(e.Draw.Games) {
		if unwanted(g) {
			e.Dropped++
			e.Draw.Games, e.MatchIDs = slices.Delete(e.Draw.Games, i, i+1), slices.Delete(e.MatchIDs, i, i+1)
		}
	}
}

// record puts a result into the draw. An annulled match is void in a round robin, and replayed in a knockout.
func (e *Event) record(m *Match) {
	i := slices.Index(e.MatchIDs, m.ID)
	if i < 0 {
		return // one of its players has been replaced
	}
	g := &e.Draw.Games[i]
	g.Score, g.Winner = m.Progress.Score, tournament.Nobody
	switch winner := m.SeatOf(m.Result.Winner); {
	case winner != match.Nobody:
		g.Winner = g.Players[winner]
		g.Score[winner] = m.Length // a forfeit is a full win, and points beyond the length count for nothing
		g.Score[winner.Other()] = min(g.Score[winner.Other()], m.Length-1)
	case e.Draw.Format == tournament.Knockout:
		players := g.Players
		e.drop(func(g tournament.Game) bool { return g.Players == players })
	}
}

// review brings an event's table and stage up to date.
func (s *State) review(e *Event) {
	before := e.Winner()
	e.Table, e.Stage = e.Draw.Standings(), Playing
	if e.Draw.Over() {
		e.Stage = Over
	}
	if e.Winner() == before {
		return
	}
	s.retract(s.Name(before) + " has won " + e.Name + ".")
	if e.Stage == Over {
		s.retract(e.Name + hasBegun)
		s.note("%s has won %s.", s.Name(e.Winner()), e.Name)
		s.notify(e.Winner(), "You have won "+e.Name+". Congratulations!")
	}
}

const isOpen, hasBegun = " is open for entries.", " has begun."

func (s *State) tellByes(e *Event) {
	if e.Draw.Format != tournament.Knockout {
		return
	}
	for _, tie := range e.Draw.Bracket()[0] {
		if slices.Contains(tie.Players[:], tournament.Nobody) {
			s.notify(e.Entrants[tie.Winner()].Who, e.Name+hasBegun+" You have a bye, and play in the second round.")
		}
	}
}

// builtOn reports whether a knockout's next round has been paired from a match's result.
func (e *Event) builtOn(m *Match) bool {
	i, winner := slices.Index(e.MatchIDs, m.ID), e.seed(m.Result.Winner)
	return e.Draw.Format == tournament.Knockout && i >= 0 &&
		slices.ContainsFunc(e.Draw.Games[i+1:], func(g tournament.Game) bool {
			return slices.Contains(g.Players[:], winner)
		})
}

// Standings returns the table, which before the start is the list of entrants.
func (e *Event) Standings() []tournament.Standing {
	if e.Stage != Open {
		return e.Table
	}
	table := make([]tournament.Standing, len(e.Entrants))
	for i := range table {
		table[i].Player = i
	}
	return table
}
