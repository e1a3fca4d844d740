package book

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/club/clock"
	"ldb/internal/club/rating"
	"ldb/internal/club/tournament"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// A Pairing is who plays a match, and on what terms. Pairs are by seat.
type Pairing struct {
	Players [2]Who        `json:"players"`
	Length  int           `json:"length"`
	Variant board.Variant `json:"variant,omitzero"`
	Event   string        `json:"event,omitzero"`
	tournament.Stage
	RoundName string        `json:"roundname,omitzero"`
	Rated     bool          `json:"rated,omitzero"`
	Asked     Who           `json:"asked,omitzero"` // a player who has been challenged
	Grace     time.Duration `json:"grace"`
	Pool      time.Duration `json:"pool"`
}

// Occasion names a match's event and round, or returns "".
func (p Pairing) Occasion() string {
	if p.RoundName == "" {
		return p.Event
	}
	return p.Event + ", " + p.RoundName
}

// RulesOf returns the rules of a club's match.
func RulesOf(length int, variant board.Variant) match.Rules {
	return match.Rules{Length: length, Crawford: length > 1, Variant: variant}
}

// IsRated reports whether matches of a variant can be. The formula knows nothing of hypergammon's luck.
func IsRated(v board.Variant) bool { return v != board.Hypergammon }

// A Result is how a match has ended.
type Result struct {
	Verdict packet.Verdict `json:"verdict"`
	Winner  Who            `json:"winner,omitzero"`
	Void    bool           `json:"void,omitzero"` // annulled, and not to be played again: neither side has earned it
	Words   string         `json:"words"`         // a sentence or two that say so
}

// A Match is what the club knows of one, beside its file.
type Match struct {
	ID packet.ID
	Pairing
	Opened   bool // its file exists
	Progress Progress
	Clocks   [2]clock.Clock

	// A player whose opponent defaults may have to show up for the win: see [State.earns].
	Called   Who
	Call     clock.Clock
	Answered bool

	Result  Result
	Rank    int // among the matches that have ended; zero while it goes on
	EndedAt time.Time
	Ruled   bool // its file has the result
}

// Over reports whether the match has a result.
func (m *Match) Over() bool { return m.Result.Verdict != "" }

// Score returns the points of each seat. Those beyond the match's length count for nothing.
func (m *Match) Score() [2]int { return RulesOf(m.Length, m.Variant).Capped(m.Progress.Score) }

// Told returns the words of the result for mail and pages, which have the [Match.Score].
func (m *Match) Told() string {
	if m.Result.Verdict != packet.Played {
		return m.Result.Words
	}
	written := func(score [2]int) string {
		return fmt.Sprintf(" %d-%d", max(score[0], score[1]), min(score[0], score[1]))
	}
	return strings.Replace(m.Result.Words, written(m.Progress.Score), written(m.Score()), 1)
}

// Accepted reports whether both players have agreed to play.
func (m *Match) Accepted() bool { return m.Progress.Accepted() }

// SeatOf returns a player's seat, or [match.Nobody].
func (m *Match) SeatOf(who Who) match.Seat {
	if i := slices.Index(m.Players[:], who); i >= 0 && who != "" {
		return match.Seat(i)
	}
	return match.Nobody
}

// PairOf names two players, whichever comes first.
func PairOf(a, b Who) [2]Who { return [2]Who{min(a, b), max(a, b)} }

// Match returns a match that goes on or still needs mail, or nil.
func (s *State) Match(id packet.ID) *Match { return s.ByID[id] }

// Past returns any match of a whole state, or nil.
func (s *State) Past(id packet.ID) *Match {
	if i := slices.IndexFunc(s.History, func(m *Match) bool { return m.ID == id }); i >= 0 {
		return s.History[i]
	}
	return nil
}

func (s *State) track(m *Match) { s.Matches, s.ByID[m.ID] = append(s.Matches, m), m }

func (s *State) untrack(id packet.ID) {
	if i := slices.Index(s.Matches, s.ByID[id]); i >= 0 {
		s.Matches = slices.Delete(s.Matches, i, i+1)
	}
	delete(s.ByID, id)
}

func (s *State) progress(m *Match, f Progressed, now time.Time) {
	p := f.Progress
	if p.Accepted() && !m.Accepted() && m.Rated && m.Event == "" {
		s.LastRated[PairOf(m.Players[0], m.Players[1])] = now
	}
	for seat := range m.Clocks {
		c := &m.Clocks[seat]
		if m.Progress.Owes[seat] && p.Packets > m.Progress.Packets && !m.Progress.Owes[1-seat] {
			s.heardFrom(m.Players[seat])
		}
		switch {
		case p.Stuck():
			c.Unmailed()
			c.Stop()
		case !p.Owes[seat] || m.Over():
			c.Stop()
		case !c.Running || p.Packets != m.Progress.Packets:
			c.Begin()
		case f.Reminder[seat]:
			c.Queued = true
		}
		if !p.Due[seat] || s.IsQuiet(m.Players[seat]) {
			c.Mailed(now)
		}
		if e := s.Event(m.Event); e != nil && p.Acted[seat] {
			who := m.Players[seat]
			e.started(who, p.Moved[seat] || s.Signer(who) == table.Guest || s.Edition == tournament.TiesBySeed)
		}
	}
	if p.Packets != m.Progress.Packets {
		m.Call.Stop()
	}
	if !m.Over() {
		s.Packets += p.Packets - m.Progress.Packets
	}
	m.Opened, m.Progress = true, p
	s.endNeedlessCall(m)
}

func (s *State) decide(m *Match, r Result) {
	s.retract(m.Told())
	m.Result, m.Ruled = r, false
	for seat := range m.Clocks {
		m.Clocks[seat].Stop()
	}
	if m.SeatOf(House) == match.Nobody && (m.Accepted() || m.Event != "") {
		s.Fresh.Results = withLatest(s.Fresh.Results, m.Told(), maxNews)
	}
	if e := s.Event(m.Event); e != nil && slices.Contains(e.MatchIDs, m.ID) {
		e.record(m)
		s.review(e)
	}
}

// Counts reports whether a match moves its players' ratings.
func (m *Match) Counts() bool { return m.Rated && m.Accepted() && m.Result.Winner != "" }

func (s *State) rate(m *Match) {
	if !m.Counts() {
		return
	}
	winner, loser := s.Members[m.Result.Winner], s.Members[m.Players[m.SeatOf(m.Result.Winner).Other()]]
	winner.Rating, loser.Rating = rating.After(winner.Rating, loser.Rating, m.Length)
	if s.whole {
		winner.Chart = append(winner.Chart, Point{m.EndedAt, winner.Value})
		loser.Chart = append(loser.Chart, Point{m.EndedAt, loser.Value})
	}
}

// rateAgain replays every rating, so that a changed result is as if it had always been so.
func (s *State) rateAgain() {
	for _, m := range s.Members {
		m.Rating, m.Chart = s.StartOf(m.Who), nil
	}
	for _, m := range s.Finished() {
		s.rate(m)
	}
}

// Finished returns the matches of a whole state that have ended, in that order.
func (s *State) Finished() []*Match {
	over := slices.DeleteFunc(slices.Clone(s.History), func(m *Match) bool { return !m.Over() })
	slices.SortFunc(over, func(a, b *Match) int { return a.Rank - b.Rank })
	return over
}

// MatchesOf returns the matches that a member is playing.
func (s *State) MatchesOf(who Who) []*Match {
	return slices.DeleteFunc(slices.Clone(s.Matches), func(m *Match) bool {
		return m.Over() || m.SeatOf(who) == match.Nobody
	})
}

// Times are what a seat is told of the clocks.
type Times struct {
	Deadline  time.Time     // of its turn, if it is its turn
	LastCall  bool          // no further reminder comes before that
	Allowance time.Duration // of the opponent's
}

// TimesOf returns what a seat is told of the clocks.
func (s *State) TimesOf(m *Match, seat match.Seat, now time.Time) (t Times) {
	if m.Over() {
		return t
	}
	if c := &m.Clocks[seat]; c.Running {
		t.Deadline, t.LastCall = c.Deadline(now, s.ExcusedUntil(m.Players[seat])), c.LastCall()
	}
	if other := seat.Other(); m.Players[other] != House {
		t.Allowance = m.Clocks[other].Deadline(now, s.ExcusedUntil(m.Players[other])).Sub(now)
	}
	return t
}

// Standing tells a match's result, or who must move and by when.
func (s *State) Standing(m *Match, now time.Time) string {
	if m.Progress.Stuck() && !m.Over() {
		return "held, as some of its turns are missing"
	}
	var owing []string
	if m.Call.Running {
		return cmp.Or(m.Told(), s.Name(m.Called)+" is asked to show up for a walkover")
	}
	for seat := range match.Nobody {
		if m.Progress.Held[seat] {
			owing = append(owing, s.Name(m.Players[seat])+"'s reply came from another address: allow or ignore it")
		}
		if deadline := s.TimesOf(m, seat, now).Deadline; !deadline.IsZero() {
			owing = append(owing, fmt.Sprintf("%s by %s", s.Name(m.Players[seat]), deadline.UTC().Format(DateAndTime)))
		}
	}
	return cmp.Or(m.Told(), strings.Join(owing, "; "))
}

// recentResults is how many finished matches an overview has.
const recentResults = 20

// Recent returns the matches of a whole state that go on, and then the last that have ended.
func (s *State) Recent() []*Match {
	going, finished := slices.DeleteFunc(slices.Clone(s.History), (*Match).Over), s.Finished()
	return append(going, finished[max(0, len(finished)-recentResults):]...)
}
