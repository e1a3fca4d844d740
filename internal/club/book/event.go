package book

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"ldb/internal/club/clock"
	"ldb/internal/club/tournament"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A Stage is how far an event has got.
type Stage string

// The stages.
const (
	Open      Stage = "open"
	Playing   Stage = "playing"
	Over      Stage = "over"
	Cancelled Stage = "cancelled"
)

// Terms are what an event may have beside its format, size and length.
type Terms struct {
	tournament.Options
	Longer []int     `json:"longer,omitzero"` // the lengths of its last rounds
	Closes time.Time `json:"closes,omitzero"` // for entries
	Low    int       `json:"low,omitzero"`
	High   int       `json:"high,omitzero"` // of the entrants' ratings; zero for any

	// Grace and Pool are its own clock, unless Grace is zero.
	Grace time.Duration `json:"grace,omitzero"`
	Pool  time.Duration `json:"pool,omitzero"`

	Season  int    `json:"season,omitzero"`  // of a league, after its first
	Follows string `json:"follows,omitzero"` // the Cause of the last
	Carried []Who  `json:"carried,omitzero"` // over from the last season, in the order of seeding
}

// An Event is a tournament. The draw's players are its entrants, by seed.
type Event struct {
	Name           string
	Cause          string // of its matches' ids, which a new name does not change
	Places, Length int
	Variant        board.Variant
	Terms
	Stage    Stage
	Entrants []Entrant
	Draw     tournament.Draw // a snapshot leaves out the games of an event that is over
	MatchIDs []packet.ID     // of the draw's games; zero for a bye
	Dropped  int             // how many games have been taken out of the draw, to be paired anew
	Tables   []tournament.Table
	EndedIn  int // the entry of the ledger, once it is over
}

// An Entrant is one player of an event.
type Entrant struct {
	Who                Who
	Started, Withdrawn bool
	InPerson           bool        // has done something that an ldb does not do by itself
	Call               clock.Clock // runs while they are asked to show up, for want of any opponent
	Missed             int         // see [tournament.Player]
	KeepsPlace         bool        // likewise
	Absent             bool        // the club has taken them out, as they did not show up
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

// PageOf is [Member.Page] for an event.
func (s *State) PageOf(e *Event) string {
	return fmt.Sprintf("event-%d.html", slices.Index(s.Events, e)+1)
}

// Ended reports whether an event is over or cancelled.
func (e *Event) Ended() bool { return e.Stage == Over || e.Stage == Cancelled }

// Winner returns who has won an event that is over, or "".
func (e *Event) Winner() Who {
	if e.Stage != Over || e.Tables[0].Winner < 0 {
		return ""
	}
	return e.Entrants[e.Tables[0].Winner].Who
}

// Seed returns an entrant's number in the draw, or -1.
func (e *Event) Seed(who Who) int {
	return slices.IndexFunc(e.Entrants, func(entrant Entrant) bool { return entrant.Who == who })
}

// Has reports whether someone has entered and not withdrawn.
func (e *Event) Has(who Who) bool { return e.Seed(who) >= 0 && !e.Entrants[e.Seed(who)].Withdrawn }

// Admits reports whether a member's rating is in the event's band.
func (e *Event) Admits(m *Member) bool {
	r := int(math.Round(m.Value))
	return e.High == 0 || e.Low <= r && r <= e.High
}

// IsOpen ends the news of an event's announcement, and hasBegun that of its start.
const IsOpen, hasBegun = " is open for entries.", " has begun."

func (s *State) rename(e *Event, name string) {
	for _, m := range slices.Concat(s.Matches, s.History) {
		if m.Event == e.Name {
			m.Event = name
		}
	}
	for i := range s.Letters {
		if s.Letters[i].Event == e.Name {
			s.Letters[i].Event = name
		}
	}
	for i, note := range s.Fresh.Notes {
		if rest, about := strings.CutPrefix(note, e.Name); about && (rest == IsOpen || rest == hasBegun) {
			s.Fresh.Notes[i] = name + rest
		}
	}
	e.Name = name
}

func (s *State) withdraw(e *Event, who Who) {
	switch seed := e.Seed(who); {
	case seed >= 0 && e.Stage == Open:
		e.Entrants = slices.Delete(e.Entrants, seed, seed+1)
	case seed >= 0 && e.Stage == Playing:
		if entrant := &e.Entrants[seed]; !entrant.Withdrawn {
			entrant.Withdrawn, entrant.KeepsPlace = true, e.Draw.InKnockoutPlayOff()
		}
		e.Entrants[seed].Call.Stop()
		s.review(e)
	}
}

// started notes that an entrant has taken part.
func (e *Event) started(who Who, inPerson bool) {
	if seed := e.Seed(who); seed >= 0 {
		entrant := &e.Entrants[seed]
		entrant.Started, entrant.InPerson = true, entrant.InPerson || inPerson
	}
}

func (e *Event) add(m *Match) {
	e.Draw.Games = append(e.Draw.Games, tournament.Game{
		Players: [2]int{e.Seed(m.Players[0]), e.Seed(m.Players[1])}, Stage: m.Stage, Winner: tournament.Unknown,
	})
	e.MatchIDs = append(e.MatchIDs, m.ID)
}

// drop takes games out of the draw, by their index. It then calls for whatever is due in their place.
func (e *Event) drop(unwanted func(i int) bool) {
	for i := range slices.Backward(e.Draw.Games) {
		if unwanted(i) {
			e.Dropped++
			e.Draw.Games, e.MatchIDs = slices.Delete(e.Draw.Games, i, i+1), slices.Delete(e.MatchIDs, i, i+1)
		}
	}
}

// winnerBy returns what a result makes of a game. An annulled match is played again where somebody must go on from it.
func (e *Event) winnerBy(m *Match, r Result) int {
	switch {
	case r.Winner != "":
		return e.Seed(r.Winner)
	case !r.Void && (e.Draw.Format == tournament.Knockout || m.PlayOff > 0):
		return tournament.Unknown
	}
	return tournament.Nobody
}

// RestingOn returns the games that would not have been paired if a match had some result.
func (e *Event) RestingOn(m *Match, r Result) []int {
	i := slices.Index(e.MatchIDs, m.ID)
	if i < 0 || e.Draw.Games[i].Winner == tournament.Unknown {
		return nil
	}
	return e.Draw.Undone(i, e.winnerBy(m, r))
}

var ways = map[packet.Verdict]tournament.Way{packet.Forfeit: tournament.Forfeit, packet.Awarded: tournament.Ruling}

// record puts a result into the draw, and takes out what rested on another.
func (e *Event) record(m *Match) {
	i := slices.Index(e.MatchIDs, m.ID)
	undone, g := e.RestingOn(m, m.Result), &e.Draw.Games[i]
	g.Score, g.Winner, g.By = m.Progress.Score, e.winnerBy(m, m.Result), ways[m.Result.Verdict]
	if winner := m.SeatOf(m.Result.Winner); winner != match.Nobody {
		g.Score[winner] = m.Length // a forfeit is a full win, and points beyond the length count for nothing
		g.Score[winner.Other()] = min(g.Score[winner.Other()], m.Length-1)
	}
	if g.By == tournament.Ruling {
		e.started(m.Result.Winner, true) // the organiser vouches for them
	}
	if g.Winner == tournament.Unknown {
		undone = append(undone, i)
	}
	e.drop(func(i int) bool { return slices.Contains(undone, i) })
}

// review brings an event's tables and stage up to date.
func (s *State) review(e *Event) {
	if e.Stage == Cancelled {
		return
	}
	before, wasOver := e.Winner(), e.Stage == Over
	e.Draw.Players = make([]tournament.Player, len(e.Entrants))
	for i, entrant := range e.Entrants {
		if e.Draw.Edition != tournament.TiesBySeed {
			e.Draw.Players[i] = tournament.Player{
				Left: entrant.Withdrawn, Idle: !entrant.InPerson,
				Missed: entrant.Missed, KeepsPlace: entrant.KeepsPlace,
			}
		}
	}
	e.Tables, e.Stage = e.Draw.Tables(), Playing
	if e.Draw.Over() {
		e.Stage = Over
	}
	if e.Winner() == before && wasOver == (e.Stage == Over) {
		return
	}
	s.retract(s.titleNews(e, before))
	if e.Stage == Over {
		e.EndedIn = s.Entries
		s.retract(e.Name + hasBegun)
		s.note("%s", s.titleNews(e, e.Winner()))
		s.tellEnding(e)
	}
}

func (s *State) titleNews(e *Event, winner Who) string {
	if winner == "" {
		return e.Name + " is over, and nobody has won it."
	}
	return s.Name(winner) + " has won " + e.Name + "."
}

// tellEnding tells each player how an event has ended for them.
func (s *State) tellEnding(e *Event) {
	s.notify(e.Winner(), "You have won "+e.Name+". Congratulations!")
	if s.Edition == tournament.TiesBySeed {
		return
	}
	for _, section := range s.Sections(e) {
		for _, line := range section.Lines {
			switch {
			case line.Who == e.Winner() || !e.Has(line.Who):
			case line.Won+line.Lost == 0:
				s.notify(line.Who, s.titleNews(e, e.Winner())+" You played no match in it.")
			default:
				s.notify(line.Who, s.titleNews(e, e.Winner())+" "+line.ending(section))
			}
		}
	}
}

// CurrentEvents returns the events that have not ended, and then the one that ended last.
func (s *State) CurrentEvents() []*Event { return s.EventsSince(s.Entries) }

// EventsSince is [State.CurrentEvents] with all that have ended after some entry of the ledger.
func (s *State) EventsSince(entry int) []*Event {
	over := slices.DeleteFunc(slices.Clone(s.Events), func(e *Event) bool { return e.Stage != Over })
	slices.SortStableFunc(over, func(a, b *Event) int { return a.EndedIn - b.EndedIn })
	for len(over) > 1 && over[0].EndedIn <= entry {
		over = over[1:]
	}
	return append(slices.DeleteFunc(slices.Clone(s.Events), (*Event).Ended), over...)
}

// TakesEntries reports whether an event has room for one more, if only late.
func (e *Event) TakesEntries() bool {
	return e.Stage == Open && len(e.Entrants) < e.Places || e.Stage == Playing && e.Draw.TakesLateEntries()
}

// LengthOf returns the length of a match that the draw calls for.
func (e *Event) LengthOf(due tournament.Fixture) int {
	if due.ToCome >= 0 && due.ToCome < len(e.Longer) {
		return e.Longer[len(e.Longer)-1-due.ToCome]
	}
	return e.Length
}
