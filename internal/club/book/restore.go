package book

import (
	"slices"
	"time"
)

// A Restore is what a club knows of having gone back.
type Restore struct {
	To, Found time.Time         // zero once it is settled
	Missing   map[string]string // what is known of each match that is not here, by its short id
	GivenUp   []string          // short ids
	Resumed   int               // how often the organiser has given matches up
}

// Open reports whether something may still be missing. Meanwhile no clock runs.
func (r Restore) Open() bool { return !r.Found.IsZero() }

// MayExplain reports whether a mail that does not fit may have fitted what was lost.
func (r Restore) MayExplain(written time.Time) bool { return r.Open() && !written.After(r.Found) }

// AwaitsFile reports whether a running match, by its short id, has lost its file.
func (s *State) AwaitsFile(short string) bool {
	return slices.ContainsFunc(s.Matches, func(m *Match) bool { return m.ID.Short() == short && !m.Over() })
}

// LostWords tell a player of a match that has been given up.
const LostWords = "The club has gone back to a backup, and has lost a match of yours. It counts for nobody."
