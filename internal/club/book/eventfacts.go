package book

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/club/tournament"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
)

// Announced opens an event for entries.
type Announced struct {
	Event   string            `json:"event"`
	Format  tournament.Format `json:"format"`
	Places  int               `json:"n"`
	Length  int               `json:"length"`
	Variant board.Variant     `json:"variant,omitzero"`
	Terms   Terms             `json:"terms,omitzero"`
}

func (f Announced) apply(s *State, _ time.Time) error {
	isNew := f.Event != "" && s.Event(f.Event) == nil
	divides := f.Terms.Division == 0 || f.Terms.Division >= tournament.MinDivision
	if !isNew || !divides || f.Terms.Rounds < 0 || !slices.Contains(tournament.Formats(), f.Format) {
		return errUnfit
	}
	s.Events = append(s.Events, &Event{
		Name: f.Event, Cause: s.newCause(f),
		Places: f.Places, Length: f.Length, Variant: f.Variant, Terms: f.Terms, Stage: Open,
		Draw: tournament.Draw{Format: f.Format, Options: f.Terms.Options},
	})
	s.note("%s", f.Event+IsOpen)
	return nil
}

// newCause tells an event from all others, even from one that once had its name and terms.
func (s *State) newCause(f Announced) string {
	cause := fmt.Sprint(strings.ToLower(f.Event), f.Format, f.Length, f.Variant, f.Terms.Longer)
	for slices.ContainsFunc(s.Events, func(e *Event) bool { return e.Cause == cause }) {
		cause += " again"
	}
	return cause
}

// Entered gives a member a place in an event.
type Entered struct {
	Event string `json:"event"`
	Who   Who    `json:"who"`
}

func (f Entered) apply(s *State, _ time.Time) error {
	e := s.Event(f.Event)
	if e == nil || e.Stage != Open && (!e.TakesEntries() || e.Seed(f.Who) >= 0) || !s.knows(f.Who) {
		return errUnfit
	}
	e.Entrants = append(e.Entrants, Entrant{Who: f.Who, Missed: e.Draw.Round()})
	if e.Stage == Playing {
		s.review(e)
	}
	return nil
}

// Withdrew takes a member out of an event.
type Withdrew struct {
	Event  string `json:"event"`
	Who    Who    `json:"who"`
	Absent bool   `json:"on,omitzero"` // the club has done so, as they did not show up
}

func (f Withdrew) apply(s *State, _ time.Time) error {
	e := s.Event(f.Event)
	if e == nil || !s.knows(f.Who) {
		return errUnfit
	}
	s.withdraw(e, f.Who)
	if seed := e.Seed(f.Who); seed >= 0 {
		e.Entrants[seed].Absent = f.Absent
	}
	return nil
}

// Began closes an event's entries, and seeds them.
type Began struct {
	Event string `json:"event"`
	Seeds []Who  `json:"seeds"`
	Lot   int    `json:"n,omitzero"` // from which its lots are drawn
}

func (f Began) apply(s *State, _ time.Time) error {
	e, n := s.Event(f.Event), len(f.Seeds)
	if e == nil || e.Stage != Open || n < tournament.MinPlayers || n > e.Draw.Format.MaxPlayers() ||
		!s.knows(f.Seeds...) {
		return errUnfit
	}
	e.Stage, e.Entrants = Playing, nil
	for _, who := range f.Seeds {
		e.Entrants = append(e.Entrants, Entrant{Who: who})
	}
	e.Draw.Lot, e.Draw.Edition = uint32(f.Lot), s.Edition
	s.retract(e.Name + IsOpen)
	s.note("%s", e.Name+hasBegun)
	s.review(e)
	if e.Draw.Format != tournament.Knockout {
		return nil
	}
	for _, tie := range e.Draw.Bracket()[0] {
		if slices.Contains(tie.Players[:], tournament.Nobody) {
			s.notify(e.Entrants[tie.Winner].Who, e.Name+hasBegun+" You have a bye, and play in the second round.")
		}
	}
	return nil
}

// seeded returns an event that has begun and an entrant's seed in it, or nil.
func (s *State) seeded(event string, who Who) (*Event, int) {
	if e := s.Event(event); e != nil && e.Stage != Open && e.Seed(who) >= 0 {
		return e, e.Seed(who)
	}
	return nil, 0
}

// Summoned says that an entrant who has no opponent is asked, or reminded, to show up.
type Summoned struct {
	Event string `json:"event"`
	Who   Who    `json:"who"`
	Terms Terms  `json:"terms"` // of the clock
}

func (f Summoned) apply(s *State, now time.Time) error {
	e, seed := s.seeded(f.Event, f.Who)
	if e == nil {
		return errUnfit
	}
	ring(&e.Entrants[seed].Call, f.Terms.Grace, f.Terms.Pool, now)
	return nil
}

// Replaced gives an entrant's place to another member.
type Replaced struct {
	Event string `json:"event"`
	Who   Who    `json:"who"`
	By    [1]Who `json:"seeds"`
}

func (f Replaced) apply(s *State, _ time.Time) error {
	e, seed := s.seeded(f.Event, f.Who)
	if e == nil || !s.knows(f.By[0]) {
		return errUnfit
	}
	e.Entrants[seed] = Entrant{Who: f.By[0], Missed: e.Entrants[seed].Missed}
	e.drop(func(i int) bool { return slices.Contains(e.Draw.Games[i].Players[:], seed) })
	s.note("In %s, %s takes the place of %s.", e.Name, s.Name(f.By[0]), s.Name(f.Who))
	s.review(e)
	return nil
}

// SatOut gives an entrant a bye.
type SatOut struct {
	Event string `json:"event"`
	Who   Who    `json:"who"`
	Round int    `json:"n,omitzero"`
}

func (f SatOut) apply(s *State, _ time.Time) error {
	e, seed := s.seeded(f.Event, f.Who)
	if e == nil || f.Round > tournament.MaxRounds {
		return errUnfit
	}
	e.Draw.Games = append(e.Draw.Games, tournament.Game{
		Players: [2]int{seed, tournament.Nobody}, Stage: tournament.Stage{Round: f.Round}, Winner: seed,
	})
	e.MatchIDs = append(e.MatchIDs, packet.ID{})
	s.review(e)
	return nil
}

// Renamed gives an event another name.
type Renamed struct {
	Event string `json:"event"`
	Name  string `json:"name"`
}

func (f Renamed) apply(s *State, _ time.Time) error {
	e := s.Event(f.Event)
	if e == nil || f.Name == "" {
		return errUnfit
	}
	s.rename(e, f.Name)
	return nil
}

// CalledOff cancels an event, which frees its name by taking another.
type CalledOff Renamed

func (f CalledOff) apply(s *State, _ time.Time) error {
	e := s.Event(f.Event)
	if e == nil || f.Name == "" {
		return errUnfit
	}
	s.retract(e.Name + IsOpen)
	s.retract(e.Name + hasBegun)
	s.note("%s is cancelled.", e.Name)
	s.rename(e, f.Name)
	e.Stage = Cancelled
	return nil
}
