package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ldb/internal/store"
	"ldb/internal/store/record"
	"ldb/internal/table"
)

// A Fate is what became of a file.
type Fate string

// The fates.
const (
	Added      Fate = "added"
	Fuller     Fate = "fuller" // it holds something of a match that no other copy does
	Known      Fate = "known"
	Positional Fate = "position"
	Bad        Fate = "bad"
)

// An Outcome is one file's.
type Outcome struct {
	Path     string
	Fate     Fate
	Err      error       // for Bad
	Warnings []string    // about what it says
	Position *table.View // for Positional

	entry Entry
	data  []byte
}

// batchSize is how many files are read, and then saved, side by side. Saving mostly waits for the disk.
const batchSize = 16

// Files returns those that are named, and those in the folders named that end as a match file does.
func Files(paths []string) (files []string, err error) {
	var errs []error
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			files = append(files, root)
			continue
		}
		visit := func(path string, d fs.DirEntry, err error) error {
			hidden := d != nil && strings.HasPrefix(d.Name(), ".") && filepath.Clean(path) != filepath.Clean(root)
			switch {
			case err != nil:
				errs = append(errs, err)
			case hidden && d.IsDir():
				return filepath.SkipDir
			case !hidden && !d.IsDir() && record.HasExtension(path):
				files = append(files, path)
			}
			return nil
		}
		// The separator makes a link to a folder count as one.
		walked := filepath.WalkDir(root+string(filepath.Separator), visit)
		errs = append(errs, walked)
	}
	return files, errors.Join(errs...)
}

func (l *Library) read(path string) (o Outcome, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe would wait for ever
		return o, fmt.Errorf("%s is not an ordinary file", path)
	}
	source, err := record.Load(path)
	if err != nil {
		return o, err
	}
	v, err := source.View(l.policy)
	if err != nil {
		return o, err
	}
	if source.Format == record.XGPosition {
		return Outcome{Fate: Positional, Position: v}, nil
	}
	o = Outcome{Warnings: v.Warnings, data: source.Data}
	o.entry, err = entryOf(source, v)
	return o, err
}

func (l *Library) readAll(paths []string) []Outcome {
	outcomes := make([]Outcome, len(paths))
	var wg sync.WaitGroup
	for i, path := range paths {
		wg.Go(func() {
			o, err := l.read(path)
			if err != nil {
				o = Outcome{Fate: Bad, Err: err}
			}
			o.Path = path
			outcomes[i] = o
		})
	}
	wg.Wait()
	return outcomes
}

// Import takes in some files until ctx ends, and tells of each. played are the matches that the store has already.
// An error is about the library itself.
func (l *Library) Import(ctx context.Context, files []string, played []Likeness, tell func(Outcome)) error {
	return l.store.Holding(lockFile, func() error {
		all := l.newShelf()
		if err := l.fill(&all); errors.Is(err, store.ErrNewer) {
			return err
		} else if err := os.MkdirAll(l.path(""), 0o700); err != nil {
			return &store.WriteError{Path: l.path(""), Err: err}
		}
		for batch := range slices.Chunk(files, batchSize) {
			if ctx.Err() != nil {
				break
			}
			outcomes := l.readAll(batch)
			if err := l.keep(&all, outcomes, played); err != nil {
				return err // the index is mended from what was saved
			}
			for _, o := range outcomes {
				tell(o)
			}
		}
		return l.writeIndex(&all)
	})
}

// keep settles the fate of some files, and saves those that are news. Only then does it remove what they replace.
func (l *Library) keep(all *shelf, outcomes []Outcome, played []Likeness) error {
	var outdated []string
	var wg sync.WaitGroup
	errs := make([]error, len(outcomes))
	for i := range outcomes {
		o := &outcomes[i]
		if o.Fate != "" {
			continue
		}
		o.Fate = Known
		if !slices.ContainsFunc(played, func(p Likeness) bool { return p.isOf(&o.entry.Likeness) }) {
			var replaced []string
			o.Fate, replaced = all.add(o.entry)
			outdated = append(outdated, replaced...)
		}
		if o.Fate != Known {
			wg.Go(func() { errs[i] = l.save(o) })
		}
	}
	wg.Wait()
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	for _, name := range outdated {
		_ = os.Remove(l.path(name)) // one that stays is known for a lesser copy
	}
	return nil
}

func (l *Library) save(o *Outcome) error {
	path := l.path(o.entry.File)
	if err := store.Replace(l.store.Disk(), path, o.data); err != nil {
		return err
	}
	return os.Chtimes(path, o.entry.Date, o.entry.Date) // for a match without a date, should the index be lost
}
