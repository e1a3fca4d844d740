package coach

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

const (
	bookmarkFile = "bookmarks"
	// MaxNote is the longest that a bookmark's may be, in bytes.
	MaxNote = 4000
)

// A Bookmark is a position to come back to.
type Bookmark struct {
	Problem
	Note string    `json:"note"`
	Made time.Time `json:"made"`
	// Match is the one that it is from, if that was still being played against a person.
	Match packet.ID `json:"match,omitzero"`
}

// BookmarkOf returns one of a moment, with some words on where that is from.
func BookmarkOf(s *match.State, source, note string) Bookmark {
	rules := s.Rules
	rules.AutoDoubles = 0 // which is not saved
	return Bookmark{
		Problem: Problem{ID: s.GNUID(s.Actor()), Rules: rules, Source: source}, Note: plain.Clip(note, MaxNote),
	}
}

// BookmarkIn returns one of a moment in a match.
func BookmarkIn(v *table.Record, s *match.State, note string) Bookmark {
	b := BookmarkOf(s, Source(v), note)
	if v.MayStudy() != nil {
		b.Match = v.ID
	}
	return b
}

func (p Problem) is(other Problem) bool { return p.ID == other.ID && p.Rules == other.Rules }

// Bookmarks returns them all, the newest first.
func (c *Coach) Bookmarks() (all []Bookmark, err error) {
	err = store.Read(c.store, store.CoachFile(bookmarkFile), &all)
	return all, err
}

func (c *Coach) changeBookmarks(change func([]Bookmark) []Bookmark) error {
	return c.store.Lock(func() error {
		all, err := c.Bookmarks()
		if err != nil {
			return err
		}
		return store.Write(c.store, store.CoachFile(bookmarkFile), new(change(all)))
	})
}

// Bookmark keeps a position. A new note on one that is kept already takes the place of the old.
func (c *Coach) Bookmark(b Bookmark) error {
	if s, err := b.State(); err != nil || s.Position.Won() || s.Position.Theirs.Done() {
		return fault.Hint(errors.New("that game is over, so there is nothing to bookmark"),
			"in a replay, * bookmarks any turn")
	}
	return c.addBookmarks([]Bookmark{b}, true)
}

func (c *Coach) addBookmarks(more []Bookmark, renote bool) error {
	if len(more) == 0 {
		return nil
	}
	return c.changeBookmarks(func(all []Bookmark) []Bookmark {
		for _, b := range more {
			b.Note, b.Made = strings.TrimSpace(plain.Lines(b.Note)), c.now().UTC().Truncate(time.Second)
			switch i := slices.IndexFunc(all, func(old Bookmark) bool { return old.is(b.Problem) }); {
			case i < 0:
				all = slices.Insert(all, 0, b)
			case renote || all[i].Note == "":
				all[i].Note = cmp.Or(b.Note, all[i].Note)
			}
		}
		return all
	})
}

// Forget removes a bookmark.
func (c *Coach) Forget(p Problem) error {
	return c.changeBookmarks(func(all []Bookmark) []Bookmark {
		return slices.DeleteFunc(all, func(b Bookmark) bool { return b.is(p) })
	})
}

// MayStudy says why the computer must not advise on a bookmark yet, or returns nil.
func (c *Coach) MayStudy(b *Bookmark) error {
	if b.Match == (packet.ID{}) {
		return nil
	}
	v, err := c.look(b.Match)
	if err == nil {
		err = v.MayStudy()
	}
	if err != nil {
		return fmt.Errorf("it is from match %s, which was under way: %w", b.Match.Short(), err)
	}
	return nil
}

// Drillable returns the bookmarks that hold a decision which may be studied.
func (c *Coach) Drillable(bookmarks []Bookmark) (problems []Problem) {
	for _, b := range bookmarks {
		if c.MayStudy(&b) == nil && b.IsDecision() {
			b.Comment = b.Note
			problems = append(problems, b.Problem)
		}
	}
	return problems
}

// IsDecision reports whether a problem asks for a choice.
func (p Problem) IsDecision() bool {
	s, err := p.State()
	choice := s.Phase == match.Moving && len(s.Position.Plays(nil, s.Roll)) > 1
	return err == nil && (choice || s.Phase == match.Doubled || s.CanDouble() == nil)
}
