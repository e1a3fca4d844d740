package club

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/club/clock"
	"ldb/internal/club/tournament"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/letter"
)

// A player can be kept from ever moving, by opponents who do not begin. So that the club can
// tell such a player from one who is just as absent, it asks them to show up.

// earns reports whether a seat gets a match that the other has forfeited.
func (s *State) earns(e *Event, m *Match, seat match.Seat) bool {
	neitherBegan := m.Clocks[seat.Other()].Expired() && !m.Progress.Acted[seat] && !m.Answered
	return !neitherBegan && !e.needsInPerson(m.Players[seat], m.ID)
}

// needsInPerson reports whether an entrant who has done nothing in person has had a bye or a walkover before some match.
func (e *Event) needsInPerson(who Who, id packet.ID) bool {
	seed := e.seed(who)
	if seed < 0 || e.Entrants[seed].InPerson {
		return false
	}
	if i := slices.Index(e.MatchIDs, id); i >= 0 && e.Draw.Format == tournament.Knockout {
		return !slices.ContainsFunc(e.Draw.Bracket()[0], func(t tournament.Tie) bool { return t.Game == &e.Draw.Games[i] })
	}
	return slices.ContainsFunc(e.Draw.Games, func(g tournament.Game) bool { return g.Winner == seed })
}

// callUp returns the facts that ask a player to show up, or remind them.
func (s *State) callUp(m *Match, who Who) []fact {
	facts := []fact{{Kind: called, Match: m.ID, Who: who}}
	if !s.isQuiet(who) {
		facts = append(facts, fact{Kind: wrote, Letter: Letter{Kind: rollCall, To: s.Address(who), Match: m.ID}})
	}
	return facts
}

func (m *Match) call(who Who, now time.Time) {
	if m.Call.Queued = true; !m.Call.Running {
		m.Called, m.Call = who, clock.Clock{Grace: m.Grace, Pool: m.Pool, Running: true}
	}
	m.Call.Mailed(now)
}

// calls returns the matches for which a member is asked to show up.
func (s *State) calls(who Who) []*Match {
	return slices.DeleteFunc(s.matchesOf(who), func(m *Match) bool { return !m.Call.Running || m.Called != who })
}

// callsTheLDB reports whether a call is open that a member's ldb may answer by itself.
func (s *State) callsTheLDB(who Who) bool {
	return slices.ContainsFunc(s.calls(who), func(m *Match) bool {
		e := s.Event(m.Event)
		return !m.Answered && e != nil && !e.needsInPerson(who, m.ID)
	})
}

func (s *State) showUp(who Who, inPerson bool) {
	for _, m := range s.calls(who) {
		m.Answered = true
		if e := s.Event(m.Event); e != nil {
			e.started(who, inPerson)
		}
	}
}

// hereWord answers a roll call.
const hereWord = "here"

func showUp(inPerson bool) func(*errand) error {
	return func(o *errand) error {
		if len(o.calls(o.who)) == 0 {
			return errors.New("you are not asked to show up for any match")
		}
		o.add(fact{Kind: present, Who: o.who, On: inPerson})
		o.say("Thank you. The club has noted that you are there.")
		return nil
	}
}

func (d *draft) rollCall() string {
	m := d.byID[d.Match]
	if m == nil || !slices.Contains(d.calls(d.who), m) {
		d.page.Para("You were to be asked about a walkover, and that has been settled since.")
		return "done"
	}
	d.page.Lead(fmt.Sprintf("%s will not play you in %s. Are you still there?",
		d.Name(m.Players[m.SeatOf(d.who).Other()]), m.occasion()))
	d.page.Para("Reply with the word HERE by " + m.Call.Deadline(d.now(), d.excusedUntil(d.who)).Format(dateAndTime) +
		" to win by forfeit. Otherwise nobody wins that match.")
	d.links = []letter.Choice{{Command: hereWord, Label: "Yes, I am here"}}
	return "claim your walkover"
}
