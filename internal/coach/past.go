package coach

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/game/match"
	"ldb/internal/store"
	"ldb/internal/store/library"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// A Past is a match that has ended here, or been imported. Its summary is from our side, if we have one.
type Past struct {
	table.Summary
	First string // the name in our place, in a match between other people

	entry *library.Entry
	seat  match.Seat
}

// Imported reports whether the match is in the library.
func (p *Past) Imported() bool { return p.entry != nil }

// Ours reports whether we have played in it.
func (p *Past) Ours() bool { return p.First == "" }

// Played returns the matches that have ended here, newest first. An error names damaged files;
// the list is good regardless.
func (c *Coach) Played() (played []Past, damage error) {
	finished, damage := c.catalog.History("")
	for _, s := range finished {
		played = append(played, Past{Summary: s})
	}
	return played, damage
}

func (c *Coach) imported() (imported []Past, damage error) {
	entries, damage := c.Library.Entries()
	names, err := c.Library.Names()
	for i := range entries {
		e := &entries[i]
		p := Past{entry: e, seat: names.SeatAmong(e.Names)}
		if p.seat == match.Nobody {
			p.seat, p.First = 0, e.Names[0]
		}
		p.Summary = table.Summary{
			ID: e.ID, Opponent: table.Player{Name: e.Names[p.seat.Other()]}, State: table.Waiting,
			Result: e.Result.For(p.seat), Changed: e.Date,
		}
		if e.Over {
			p.State = table.Over
		}
		imported = append(imported, p)
	}
	return imported, errors.Join(damage, err)
}

// History returns the matches that fit a query, played and imported, newest first.
// An error names damaged files; the list is good regardless.
func (c *Coach) History(q Query) ([]Past, error) {
	isOpponent, err := c.catalog.Against(q.Against)
	if err != nil {
		return nil, err
	}
	played, damage := c.Played()
	imported, err := c.imported()
	all := slices.DeleteFunc(append(played, imported...), func(p Past) bool {
		return !q.fitsMatch(&p) || q.Against != "" && !isOpponent(p.Summary) && !p.names(q.Against)
	})
	slices.SortStableFunc(all, func(a, b Past) int { return b.Changed.Compare(a.Changed) })
	return all, errors.Join(damage, err)
}

// names reports whether some words are part of a name in a file, where people go by many.
func (p *Past) names(who string) bool {
	has := func(name string) bool { return strings.Contains(strings.ToLower(name), strings.ToLower(who)) }
	return p.Imported() && (has(p.Opponent.Name) || has(p.First))
}

// Open returns a view of a match.
func (c *Coach) Open(p *Past) (*table.Record, error) {
	if !p.Imported() {
		return c.look(p.ID)
	}
	v, err := c.Library.Open(p.entry)
	if err != nil {
		return nil, err
	}
	return v.From(p.seat), nil
}

// OpenImported returns the imported match whose id begins with some digits, or else the latest against someone.
func (c *Coach) OpenImported(name string) (*table.Record, error) {
	all, _ := c.imported() // a list of them tells of damage
	slices.SortStableFunc(all, func(a, b Past) int { return b.Changed.Compare(a.Changed) })
	byID := slices.DeleteFunc(slices.Clone(all), func(p Past) bool {
		return name == "" || !strings.HasPrefix(p.ID.String(), strings.ToLower(name))
	})
	switch i := slices.IndexFunc(all, func(p Past) bool { return p.names(name) }); {
	case len(byID) == 1 && (i < 0 || len(name) >= 4):
		return c.Open(&byID[0])
	case i >= 0:
		return c.Open(&all[i])
	case len(byID) > 1:
		return nil, fault.Hint(fmt.Errorf("%d imported matches fit %q", len(byID), name), "give more of the id")
	}
	return nil, store.ErrNotFound
}

// Import takes matches into the library, and positions into the bookmarks, until ctx ends. It tells of each file.
func (c *Coach) Import(ctx context.Context, files []string, report func(library.Outcome)) error {
	var positions []Bookmark
	err := c.Library.Import(ctx, files, c.likenesses(), func(o library.Outcome) {
		if v := o.Position; v != nil {
			positions = append(positions, BookmarkIn(v, &v.Match.State, v.Note))
		}
		report(o)
	})
	return errors.Join(err, c.addBookmarks(positions, false))
}

// likenesses returns those of the matches that are played here, so that an export of one is not taken for another.
func (c *Coach) likenesses() (played []library.Likeness) {
	all, _ := c.store.All() // a damaged one cannot be compared
	for _, s := range all {
		if v, err := c.look(s.ID); err == nil && v.Match.LastEvent() != nil {
			played = append(played, library.Likeness{Print: v.Match.Print(), Names: v.Players()})
		}
	}
	return played
}

// CommonestName returns the one that most of the matches between other people have, and how many do.
func CommonestName(matches []Past) (name string, count int) {
	counts := map[string]int{}
	for _, p := range matches {
		for _, player := range []string{p.First, p.Opponent.Name} {
			if p.Ours() {
				break
			} else if counts[player]++; counts[player] > count {
				name, count = player, counts[player]
			}
		}
	}
	return name, count
}

// Standing tells in a few words how a match has ended.
func (p *Past) Standing() string {
	switch {
	case !p.Imported():
		return tell.Standing(&p.Summary)
	case p.State != table.Over:
		return "unfinished"
	case !p.Ours():
		return "not yours"
	case p.Score[0] == p.Score[1]:
		return "level"
	}
	return tell.Standing(&p.Summary)
}

// Players names the opponent, or both players of a match between other people.
func (p *Past) Players() string {
	if p.Ours() {
		return p.Opponent.Called()
	}
	return p.First + " - " + p.Opponent.Name
}

// PRs returns ours in a match and the opponent's, once it has been analysed.
func (c *Coach) PRs(p *Past) [2]string {
	if r := c.reportOn(p); r != nil {
		return [2]string{PR(r.Mine().Overall()), PR(r.Theirs().Overall())}
	}
	return [2]string{}
}
