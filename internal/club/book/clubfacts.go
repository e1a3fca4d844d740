package book

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"ldb/internal/base/plain"
)

// Founded is the first fact of a club.
type Founded struct{}

func (Founded) apply(s *State, now time.Time) error {
	s.Founded, s.Looked, s.Published = now, now, now
	return nil
}

// Looked says that all of the mailbox has been read. Only this makes the clocks run.
type Looked struct {
	Began time.Time `json:"until"`
}

func (f Looked) apply(s *State, _ time.Time) error {
	at := f.Began
	s.Looked = at
	for who, c := range s.RunningClocks() {
		excused := s.ExcusedUntil(who)
		if s.Restore.Open() {
			excused = at
		}
		c.Look(at, excused)
	}
	maps.DeleteFunc(s.Pending, func(_ Who, p Pending) bool { return at.Sub(p.Since) > pendingLife })
	maps.DeleteFunc(s.Strangers, func(_ Who, t time.Time) bool { return at.Sub(t) > plain.Day })
	maps.DeleteFunc(s.LastRated, func(_ [2]Who, t time.Time) bool { return at.Sub(t) > RatedEvery })
	return nil
}

// Paused stops all clocks.
type Paused struct {
	Until time.Time `json:"until"`
}

func (f Paused) apply(s *State, _ time.Time) error {
	s.PausedUntil = f.Until
	return nil
}

// Commanded says that a command of the organiser's has been carried out, by the facts before this in its entry.
type Commanded struct {
	ID    string `json:"id"`
	Again bool   `json:"again,omitzero"` // after a restore. Its mail has gone once, and so does not now
}

func (f Commanded) apply(s *State, now time.Time) error {
	s.Commands[f.ID] = true
	if !f.Again {
		return nil
	}
	s.Letters = slices.DeleteFunc(s.Letters, func(l Letter) bool { return l.Entry == s.Entries })
	for _, m := range s.Members {
		m.OwedBulletin = m.OwedBulletin && s.Published.Before(now)
	}
	return nil
}

// WentBack says that the club has found out that it was restored.
type WentBack struct{}

func (WentBack) apply(s *State, now time.Time) error {
	s.Restore.To, s.Restore.Found = cmp.Or(s.Restore.To, s.Looked), now
	return nil
}

// Missed says that a match was paired, and is not here.
type Missed struct {
	Short string `json:"name"` // the start of its id
	About string `json:"text"`
}

func (f Missed) apply(s *State, _ time.Time) error {
	if s.Restore.Missing == nil {
		s.Restore.Missing = map[string]string{}
	}
	s.Restore.Missing[f.Short] = f.About
	return nil
}

// Recovered says that nothing is missing any more.
type Recovered struct {
	GivenUp bool `json:"on,omitzero"` // since the organiser has given the rest up
}

func (f Recovered) apply(s *State, _ time.Time) error {
	r := &s.Restore
	if f.GivenUp {
		r.GivenUp, r.Resumed = append(r.GivenUp, slices.Sorted(maps.Keys(r.Missing))...), r.Resumed+1
	}
	r.To, r.Found, r.Missing = time.Time{}, time.Time{}, nil
	return nil
}
