package library

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"ldb/internal/store"
	"ldb/internal/store/record"
	"ldb/internal/table"
)

// A Fate is what became of a file.
type Fate string

// The fates.
const (
	Added      Fate = "added"
	Fuller     Fate = "fuller" // it is now the copy of its match that is shown
	Known      Fate = "known"
	Positional Fate = "position"
	Bad        Fate = "bad"
)

// An Outcome is one file's.
type Outcome struct {
	Path     string
	Fate     Fate
	Kept     bool          // a copy of it has been made
	Err      error         // for Bad
	Warnings []string      // about what it says
	Position *table.Record // for Positional

	entry Entry
	data  []byte
}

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

// Import takes in some files until ctx ends, and tells of each. played are the matches that the store has already.
// An error is about the library itself.
func (l *Library) Import(ctx context.Context, files []string, played []Likeness, tell func(Outcome)) error {
	return l.store.Holding(lockFile, func() error {
		all := l.newShelf()
		if err := l.fill(&all); errors.Is(err, store.ErrNewer) {
			return err
		}
		for batch := range batches(files) {
			if ctx.Err() != nil {
				break
			}
			outcomes := l.readAll(batch, record.Load)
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

// keep settles the fate of some files, and saves each of which there is no whole copy.
func (l *Library) keep(all *shelf, outcomes []Outcome, played []Likeness) error {
	var saving errgroup.Group
	inBatch := map[string]bool{}
	for i := range outcomes {
		o := &outcomes[i]
		if o.Fate != "" {
			continue
		}
		isPlayed := slices.ContainsFunc(played, func(p Likeness) bool { return p.isOf(&o.entry.Likeness) })
		if isPlayed {
			o.entry.File = filepath.Join(playedDir, o.entry.File)
		}
		o.Kept = !inBatch[o.entry.File] && !l.holds(o.entry.File, o.data)
		inBatch[o.entry.File] = true
		_, err := os.Stat(l.path(o.entry.File))
		o.entry.Reread = o.Kept && err == nil // the damaged copy may have been analysed
		switch listed := all.files[o.entry.File]; {
		case isPlayed, listed && !o.Kept:
			o.Fate = Known
		case listed:
			o.Fate = Fuller // than its damaged copy
		default:
			o.Fate = all.add(o.entry)
		}
		if o.Kept {
			saving.Go(func() error { return l.save(o) })
		}
	}
	return saving.Wait()
}
