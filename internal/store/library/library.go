// Package library keeps the matches that a player has imported, each as a copy of its file.
// Its index only saves reading them all: it is mended from the files whenever the two differ.
package library

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/store/record"
	"ldb/internal/table"
)

// A Library is one store's. Nothing reads it unless it is asked for.
type Library struct {
	store  *store.Store
	policy *config.Policy
}

// Of returns the library of a store.
func Of(s *store.Store, policy *config.Policy) *Library { return &Library{s, policy} }

// An Entry is what a list needs of a match. Pairs are by seat.
type Entry struct {
	ID       packet.ID    `json:"id"`
	File     string       `json:"file"` // in the library's folder
	Names    [2]string    `json:"names"`
	Date     time.Time    `json:"date"`
	Result   table.Result `json:"result"`
	Over     bool         `json:"over"`
	Print    match.Print  `json:"print"`
	Comments int          `json:"comments,omitzero"`
	Partial  bool         `json:"partial,omitzero"`
}

func (l *Library) path(name string) string {
	return filepath.Join(l.store.Dir(), store.LibraryDir, name)
}

// entryOf describes a file's match. One that gives no date has the file's own.
func entryOf(source record.Source, v *table.View) (Entry, error) {
	switch {
	case v.Match.LastEvent() == nil:
		return Entry{}, fmt.Errorf("%s: no move is in it", source.Path)
	case v.MayStudy() != nil:
		return Entry{}, fmt.Errorf("%s: %w", source.Path, v.MayStudy())
	}
	sum := sha256.Sum256(source.Data)
	e := Entry{
		ID: packet.ID(sum[:len(packet.ID{})]), Names: v.Viewpoint.Names, Date: v.Changed, Print: v.Match.Print(),
		Result: table.Result{Terms: v.Terms, Score: v.Match.Score, Tally: v.Match.Tally(0)},
		Over:   v.State == table.Over, Partial: v.Partial,
	}
	e.File = e.ID.String() + string(source.Format)
	if info, err := os.Stat(source.Path); err == nil && e.Date.IsZero() {
		e.Date = info.ModTime()
	} else if source.Format != record.Log { // a day without a time zone
		e.Date = time.Date(e.Date.Year(), e.Date.Month(), e.Date.Day(), 12, 0, 0, 0, time.Local)
	}
	for _, event := range v.Match.Events() {
		e.Comments += len(event.Comment)
	}
	return e, nil
}

// isFullerThan reports whether one record of a match holds more than another.
func (e *Entry) isFullerThan(other *Entry) bool {
	switch {
	case len(e.Print.Games) != len(other.Print.Games):
		return len(e.Print.Games) > len(other.Print.Games)
	case e.Partial != other.Partial:
		return other.Partial
	}
	return e.Comments > other.Comments
}

// Entries returns every match, in no order. An error names damaged files; the list is good regardless.
func (l *Library) Entries() ([]Entry, error) {
	files, err := os.ReadDir(l.path(""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var listed []Entry
	if err := store.Read(l.store, store.LibraryIndex(), &listed); errors.Is(err, store.ErrNewer) {
		return nil, err
	}
	unlisted := map[string]bool{}
	for _, f := range files {
		if record.HasExtension(f.Name()) && !strings.HasPrefix(f.Name(), ".") {
			unlisted[f.Name()] = true
		}
	}
	all := l.newShelf()
	for _, e := range listed {
		if unlisted[e.File] {
			delete(unlisted, e.File)
			all.add(e)
		}
	}
	if len(unlisted) == 0 {
		return all.entries, nil
	}
	return l.relist(&all, slices.Sorted(maps.Keys(unlisted)))
}

// relist adds the files that the index lacks, as after a crash.
func (l *Library) relist(all *shelf, names []string) ([]Entry, error) {
	var paths []string
	for _, name := range names {
		paths = append(paths, l.path(name))
	}
	var damage []error
	changed := false
	for batch := range slices.Chunk(paths, batchSize) {
		for _, found := range l.readAll(batch) {
			if damage = append(damage, found.Err); found.Err == nil && found.Position == nil {
				found.entry.File = filepath.Base(found.Path)
				fate, _ := all.add(found.entry)
				changed = changed || fate != Known
			}
		}
	}
	if changed {
		_ = store.Write(l.store, store.LibraryIndex(), &all.entries) // the next reading is only slower
	}
	return all.entries, errors.Join(damage...)
}

// Open returns a view of a match, from its first player's side.
func (l *Library) Open(e *Entry) (*table.View, error) {
	v, err := record.Open(l.path(e.File), l.policy)
	if err != nil {
		return nil, err
	}
	v.ID, v.Changed, v.Imported = e.ID, e.Date, true
	return v, nil
}

// A shelf holds each match once.
type shelf struct {
	entries   []Entry
	byOpening map[uint64][]int
	own       Names
}

func (l *Library) newShelf() shelf {
	own, _ := l.Names() // a list tells of any damage
	return shelf{own: own}
}

// prefers reports whether one record of a match is better to keep than another. Files may call
// the players differently, and a match must not stop being the owner's.
func (s *shelf) prefers(e, other *Entry) bool {
	isOwn := func(e *Entry) bool { return s.own.SeatAmong(e.Names) != match.Nobody }
	if isOwn(e) != isOwn(other) {
		return isOwn(e)
	}
	return e.isFullerThan(other)
}

// add keeps the better record of a match, and returns the file of any that it has put out.
func (s *shelf) add(e Entry) (fate Fate, replaced string) {
	for _, i := range s.byOpening[e.Print.Opening] {
		switch old := &s.entries[i]; {
		case !old.Print.Same(e.Print):
		case s.prefers(&e, old):
			replaced, *old = old.File, e
			return Fuller, replaced
		default:
			return Known, ""
		}
	}
	if s.byOpening == nil {
		s.byOpening = map[uint64][]int{}
	}
	s.byOpening[e.Print.Opening] = append(s.byOpening[e.Print.Opening], len(s.entries))
	s.entries = append(s.entries, e)
	return Added, ""
}
