// Package library keeps the matches that a player has imported, each as a copy of its file.
// Its index only saves reading them all: it is mended from the files whenever the two differ.
package library

import (
	"cmp"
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
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/store/record"
	"ldb/internal/table"
)

const lockFile = "library.lock"

// A Library is one store's. Nothing reads it unless it is asked for.
type Library struct {
	store  *store.Store
	policy *config.Policy
}

// Of returns the library of a store.
func Of(s *store.Store, policy *config.Policy) *Library { return &Library{s, policy} }

// An Entry is what a list needs of a match. Pairs are by seat.
type Entry struct {
	Likeness
	ID       packet.ID    `json:"id"`
	File     string       `json:"file"` // in the library's folder
	Size     int64        `json:"size,omitzero"`
	Date     time.Time    `json:"date"`
	Result   table.Result `json:"result"`
	Over     bool         `json:"over"`
	Comments int          `json:"comments,omitzero"`
	Reread   bool         `json:"reread,omitzero"` // an earlier ldb read the file otherwise, and may have analysed that
	Partial  bool         `json:"partial,omitzero"`
}

func (l *Library) path(name string) string {
	return filepath.Join(l.store.Dir(), store.LibraryDir, name)
}

// entryOf describes a file's match. One that gives no date has the file's own.
func entryOf(source record.Source, v *table.Record) (Entry, error) {
	switch {
	case v.Match.LastEvent() == nil:
		return Entry{}, fmt.Errorf("%s: no move is in it", source.Path)
	case v.MayStudy() != nil:
		return Entry{}, fmt.Errorf("%s: %w", source.Path, v.MayStudy())
	}
	e := Entry{
		ID: idOf(source.Data), Size: int64(len(source.Data)), Date: v.Changed,
		Likeness: Likeness{v.Match.Print(), v.Viewpoint.Names},
		Result:   table.Result{Terms: v.Terms, Score: v.Match.Score, Tally: v.Match.Tally(0)},
		Over:     v.Over, Partial: v.Partial,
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

// Entries returns every match, in no order. An error names damaged files; the list is good regardless.
func (l *Library) Entries() ([]Entry, error) {
	all := l.newShelf()
	err := l.fill(&all)
	return all.best(), err
}

func (l *Library) fill(all *shelf) error {
	files, err := os.ReadDir(l.path(""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var listed []Entry
	if err := store.Read(l.store, store.LibraryIndex(), &listed); errors.Is(err, store.ErrNewer) {
		return err
	}
	unlisted := map[string]fs.DirEntry{}
	for _, f := range files {
		if record.HasExtension(f.Name()) && !strings.HasPrefix(f.Name(), ".") {
			unlisted[f.Name()] = f
		}
	}
	outdated := map[string]Entry{}
	for _, e := range listed {
		if f := unlisted[e.File]; f != nil && e.fits(f) {
			delete(unlisted, e.File)
			all.add(e)
		} else {
			outdated[e.File] = e
		}
	}
	return l.relist(all, slices.Sorted(maps.Keys(unlisted)), outdated)
}

// fits reports whether a file still has the size that it was listed with.
func (e *Entry) fits(f fs.DirEntry) bool {
	info, err := f.Info()
	return err == nil && info.Size() == e.Size
}

// relist adds the files that the index lacks, as after a crash, or has outdated entries of.
func (l *Library) relist(all *shelf, names []string, outdated map[string]Entry) error {
	var paths []string
	for _, name := range names {
		paths = append(paths, l.path(name))
	}
	var damage []error
	changed := false
	for batch := range batches(paths) {
		for _, found := range l.readAll(batch, l.loadCopy) {
			damage = append(damage, found.Err)
			if found.Err == nil && found.Position == nil {
				found.entry.File = filepath.Base(found.Path)
				found.entry.ID = cmp.Or(namedID(found.Path), found.entry.ID)
				if old, listed := outdated[found.entry.File]; listed {
					found.entry.Date, found.entry.Reread = old.Date, old.Reread || old.Result != found.entry.Result
				}
				all.add(found.entry)
				changed = true
			}
		}
	}
	if changed {
		_ = l.writeIndex(all) // the next reading is only slower
	}
	return errors.Join(damage...)
}

func (l *Library) writeIndex(all *shelf) error {
	return store.Write(l.store, store.LibraryIndex(), new(slices.Concat(all.matches...)))
}

// Remove takes out every record of a match.
func (l *Library) Remove(id packet.ID) error {
	return l.store.Holding(lockFile, func() error {
		all := l.newShelf()
		damage := l.fill(&all)
		i := slices.IndexFunc(all.matches, func(records []Entry) bool { return records[0].ID == id })
		if i < 0 {
			return cmp.Or(damage, store.ErrNotFound)
		}
		for _, e := range all.matches[i] {
			if err := os.Remove(l.path(e.File)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Open returns a match, from its first player's side.
func (l *Library) Open(e *Entry) (*table.Record, error) {
	source, err := l.loadCopy(l.path(e.File))
	if err != nil {
		return nil, err
	}
	v, err := source.Read(l.policy)
	if err != nil {
		return nil, err
	}
	v.ID, v.Changed, v.Imported = e.ID, e.Date, true
	return v, nil
}
