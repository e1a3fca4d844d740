package library

import (
	"cmp"
	"slices"
	"strings"

	"ldb/internal/game/match"
)

// A Likeness tells a match from others.
type Likeness struct {
	Print match.Print `json:"print"`
	Names [2]string   `json:"names"` // by seat
}

func (l *Likeness) isOf(other *Likeness) bool {
	return l.Print.Agrees(other.Print) && (!l.Print.Short() && !other.Print.Short() || l.hasNamesOf(other))
}

func (l *Likeness) hasNamesOf(other *Likeness) bool {
	same := func(a, b string) bool { return strings.EqualFold(tidy(a), tidy(b)) }
	ours, theirs := l.Names, other.Names
	return same(ours[0], theirs[0]) && same(ours[1], theirs[1]) || same(ours[0], theirs[1]) && same(ours[1], theirs[0])
}

// A shelf holds every record of each match. The first is the one that is shown.
type shelf struct {
	matches [][]Entry
	files   map[string]bool // of those
	own     Names
}

func (l *Library) newShelf() shelf {
	own, _ := l.Names() // a list tells of any damage
	return shelf{files: map[string]bool{}, own: own}
}

// extent is greater for a record that has more of a match's moves.
func (e *Entry) extent() int {
	n := 2 * (len(e.Print.Games) + len(e.Print.Opening))
	if !e.Partial {
		n++
	}
	return n
}

// ownership is 1 for a record that names the owner: another file may call the players otherwise.
func (s *shelf) ownership(e *Entry) int {
	if s.own.SeatAmong(e.Names) == match.Nobody {
		return 0
	}
	return 1
}

func (s *shelf) bestFirst(a, b Entry) int {
	return cmp.Or(b.extent()-a.extent(), s.ownership(&b)-s.ownership(&a), b.Comments-a.Comments)
}

// recordsOf returns the place of a match, or -1.
func (s *shelf) recordsOf(l *Likeness) int {
	return slices.IndexFunc(s.matches, func(records []Entry) bool { return records[0].isOf(l) })
}

// add reports Added for a new match, Fuller for the record that is now shown, and else Known.
func (s *shelf) add(e Entry) Fate {
	i := s.recordsOf(&e.Likeness)
	s.files[e.File] = true
	if i < 0 {
		s.matches = append(s.matches, []Entry{e})
		return Added
	}
	s.matches[i] = append(s.matches[i], e)
	slices.SortStableFunc(s.matches[i], s.bestFirst)
	if s.matches[i][0].File == e.File {
		return Fuller
	}
	return Known
}

// best returns one record of each match.
func (s *shelf) best() (entries []Entry) {
	for _, records := range s.matches {
		entries = append(entries, records[0])
	}
	return entries
}
