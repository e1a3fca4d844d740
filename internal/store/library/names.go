package library

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/store"
)

const namesFile = "names"

// Names are those under which the player appears in files.
type Names []string

func tidy(name string) string { return strings.Join(strings.Fields(plain.Line(name)), " ") }

// Has ignores capitals and spacing.
func (n Names) Has(name string) bool {
	return slices.ContainsFunc(n, func(own string) bool { return own != "" && strings.EqualFold(own, tidy(name)) })
}

// SeatAmong returns the player's seat in a match, or [match.Nobody] in one between other people.
func (n Names) SeatAmong(players [2]string) match.Seat {
	if i := slices.IndexFunc(players[:], n.Has); i >= 0 {
		return match.Seat(i)
	}
	return match.Nobody
}

// NamesPath returns the file that has them, one to a line.
func (l *Library) NamesPath() string { return l.path(namesFile) }

func (l *Library) remembered() (names Names, err error) {
	data, err := os.ReadFile(l.NamesPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, line := range plain.FileLines(data) {
		if name := tidy(line); name != "" {
			names = append(names, name)
		}
	}
	return names, err
}

// Names returns those that have been remembered, and the one in the settings.
func (l *Library) Names() (Names, error) {
	names, err := l.remembered()
	return append(names, tidy(l.policy.MyName)), err
}

// Remember adds some names.
func (l *Library) Remember(more ...string) error {
	return l.store.Holding(lockFile, func() error {
		names, err := l.remembered()
		if err != nil {
			return err
		}
		for _, name := range more {
			if !names.Has(name) {
				names = append(names, tidy(name))
			}
		}
		if err := os.MkdirAll(l.path(""), 0o700); err != nil {
			return &store.WriteError{Path: l.path(""), Err: err}
		}
		return store.Replace(l.store.Disk(), l.NamesPath(), []byte(strings.Join(names, "\n")+"\n"))
	})
}

// Players returns every name in the library's matches.
func (l *Library) Players() (Names, error) {
	entries, err := l.Entries()
	var names Names
	for _, e := range entries {
		names = append(names, tidy(e.Names[0]), tidy(e.Names[1]))
	}
	slices.Sort(names)
	return slices.Compact(names), err
}
