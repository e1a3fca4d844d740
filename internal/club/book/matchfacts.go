package book

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/clock"
	"ldb/internal/club/tournament"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// Paired begins a match.
type Paired struct {
	Match   packet.ID `json:"match"`
	Pairing Pairing   `json:"pairing"`
}

func (f Paired) apply(s *State, _ time.Time) error {
	p := f.Pairing
	e := s.Event(p.Event)
	cannotPlay := func(who Who) bool {
		isPlayer := s.knows(who) || who == House && !p.Rated
		return !isPlayer || e != nil && (e.Stage == Open || e.Seed(who) < 0)
	}
	if s.ByID[f.Match] != nil || slices.ContainsFunc(p.Players[:], cannotPlay) || p.Players[0] == p.Players[1] ||
		p.Length <= 0 || p.Round > tournament.MaxRounds {
		return errUnfit
	}
	c := clock.Clock{Grace: p.Grace, Pool: p.Pool}
	m := &Match{ID: f.Match, Pairing: p, Clocks: [2]clock.Clock{c, c}}
	s.Paired++
	delete(s.Restore.Missing, m.ID.Short())
	s.track(m)
	if s.whole {
		s.History = append(s.History, m)
	}
	if e != nil {
		e.add(m)
	}
	return nil
}

// Progressed says how far a match's file has got.
type Progressed struct {
	Match    packet.ID `json:"match"`
	Progress Progress  `json:"progress,omitzero"`
	Reminder [2]bool   `json:"reminder,omitzero"` // is queued for a seat
}

func (f Progressed) apply(s *State, now time.Time) error {
	if s.ByID[f.Match] == nil { // a finished match has mail again, such as a late message
		s.track(&Match{ID: f.Match, Result: Result{Verdict: packet.Played}, Ruled: true})
	}
	s.progress(s.ByID[f.Match], f, now)
	return nil
}

// Ended gives a match its result.
type Ended struct {
	Match  packet.ID `json:"match"`
	Result Result    `json:"result"`
}

func (f Ended) apply(s *State, now time.Time) error {
	m := s.ByID[f.Match]
	if m == nil || !m.mayEnd(f.Result) {
		return errUnfit
	}
	s.Ended++
	m.Rank, m.EndedAt = s.Ended, now
	s.decide(m, f.Result)
	s.rate(m)
	return nil
}

func (m *Match) mayEnd(r Result) bool { return r.Winner == "" || m.SeatOf(r.Winner) != match.Nobody }

// Overruled gives a match that has ended another result.
type Overruled Ended

func (f Overruled) apply(s *State, _ time.Time) error {
	if !s.whole {
		return ErrNeedsHistory
	}
	m := s.Past(f.Match)
	if m == nil || !m.mayEnd(f.Result) {
		return errUnfit
	}
	s.untrack(f.Match)
	s.track(m)
	s.decide(m, f.Result)
	s.rateAgain()
	return nil
}

// Decision returns the fact that gives a match a result, whether or not it has one.
func (m *Match) Decision(r Result) Fact {
	if m.Over() {
		return Overruled{Match: m.ID, Result: r}
	}
	return Ended{Match: m.ID, Result: r}
}

// Called says that a player is asked, or reminded, to show up for a walkover.
type Called struct {
	Match packet.ID `json:"match"`
	Who   Who       `json:"who"`
}

func (f Called) apply(s *State, now time.Time) error {
	m := s.ByID[f.Match]
	if m == nil || m.SeatOf(f.Who) == match.Nobody {
		return errUnfit
	}
	m.Called = f.Who
	ring(&m.Call, m.Grace, m.Pool, now)
	return nil
}

// ShowedUp answers all such calls of a member.
type ShowedUp struct {
	Who      Who  `json:"who"`
	InPerson bool `json:"on,omitzero"` // and not by an ldb alone
}

func (f ShowedUp) apply(s *State, _ time.Time) error {
	return s.change(f.Who, func(*Member) { s.showUp(f.Who, f.InPerson) })
}

// Extended gives a member more time in each running match.
type Extended struct {
	Who  Who `json:"who"`
	Days int `json:"n"`
}

func (f Extended) apply(s *State, _ time.Time) error {
	return s.change(f.Who, func(*Member) {
		for _, playing := range s.MatchesOf(f.Who) {
			playing.Clocks[playing.SeatOf(f.Who)].Extend(time.Duration(f.Days) * plain.Day)
			s.endNeedlessCall(playing)
		}
	})
}

// Ruled says that a match's file has its result.
type Ruled struct {
	Match packet.ID `json:"match"`
}

func (f Ruled) apply(s *State, _ time.Time) error {
	if s.ByID[f.Match] == nil {
		return errUnfit
	}
	s.ByID[f.Match].Ruled = true
	return nil
}

// Shelved says that a match needs nothing more.
type Shelved struct {
	Match packet.ID `json:"match"`
}

func (f Shelved) apply(s *State, _ time.Time) error {
	s.untrack(f.Match)
	return nil
}
