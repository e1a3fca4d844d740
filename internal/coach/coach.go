// Package coach turns the engine's verdicts into teaching: hints, the kept
// analysis of each finished match, progress over time, searches, bookmarks and drills.
package coach

import (
	"errors"
	"slices"
	"time"

	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/store/catalog"
	"ldb/internal/store/library"
	"ldb/internal/table"
)

// A Coach studies one store's matches: those played in it, and those of its library. It is safe for concurrent use.
type Coach struct {
	Library *library.Library

	store   *store.Store
	catalog *catalog.Catalog
	look    func(packet.ID) (*table.Record, error) // at a match that was played here
	now     func() time.Time
}

// New returns the coach of a store.
func New(
	s *store.Store, policy *config.Policy, look func(packet.ID) (*table.Record, error), now func() time.Time,
) *Coach {
	return &Coach{library.Of(s, policy), s, catalog.New(s, policy, now), look, now}
}

const lessonsFile = "lessons"

// Learnt returns the titles of the exercises that have been done.
func (c *Coach) Learnt() (titles []string, err error) {
	err = store.Read(c.store, store.CoachFile(lessonsFile), &titles)
	return titles, err
}

// Learn notes one more.
func (c *Coach) Learn(title string) error {
	return c.store.Lock(func() error {
		titles, err := c.Learnt()
		if errors.Is(err, store.ErrNewer) || slices.Contains(titles, title) { // a damaged list only begins again
			return err
		}
		titles = append(titles, title)
		return store.Write(c.store, store.CoachFile(lessonsFile), &titles)
	})
}
