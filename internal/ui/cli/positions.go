package cli

import (
	"cmp"
	"errors"
	"io"

	"ldb/internal/coach"
	"ldb/internal/game/clip"
	"ldb/internal/game/match"
	"ldb/internal/store/record"
	"ldb/internal/table"
	"ldb/internal/ui/format"
	"ldb/internal/ui/tui/app"
)

func (s *session) listBookmarks() error {
	all, err := s.runner.Coach.Bookmarks()
	switch {
	case err != nil:
		return err
	case s.JSON:
		return printJSON(s, append([]coach.Bookmark{}, all...))
	case len(all) == 0:
		s.note("there are no bookmarks: * makes one on any board")
		return nil
	}
	rows := [][]string{{"DATE", "POSITION", "DECISION", "NOTE"}}
	for _, b := range all {
		rows = append(rows, []string{format.Day(b.Made), b.ID, b.What(), cmp.Or(b.Note, b.Source)})
	}
	return s.table(rows...)
}

func (s *session) bookmark() error {
	v, err := s.record()
	if err != nil {
		return err
	} else if !v.HasBoard() {
		return errors.New("the match has not begun")
	}
	if err := s.runner.Coach.Bookmark(coach.BookmarkIn(v, v.Match.Showing(), s.Remark)); err != nil {
		return err
	}
	s.note("the position is bookmarked")
	return nil
}

// board opens the board to set up, on the position that is given or else on the first of a game.
func (s *session) board() error {
	start := clip.Problem{State: match.New(match.Rules{Variant: s.Terms.Variant, Beavers: s.Terms.Beavers}).State}
	start.Phase = match.Rolling
	text := s.Problem
	switch {
	case text == "-":
		data, err := io.ReadAll(io.LimitReader(s.Stdin, maxClipboard))
		if err != nil {
			return err
		}
		text = string(data)
	case record.HasExtension(text) || s.Game != "":
		r, own, err := s.open(cmp.Or(text, s.Game))
		if err == nil {
			err = r.MayStudy()
		}
		if err != nil {
			return err
		} else if own != nil && s.printsBoards() {
			return s.printView(own)
		}
		return s.openBoard(r)
	}
	if text != "" {
		var err error
		start, err = s.ClipTerms().ParseOne(text)
		if err != nil {
			return err
		}
	}
	return s.openBoard(record.OfPosition("The position", start.State, &s.config.Policy))
}

// maxClipboard is more than any program puts there for one position.
const maxClipboard = 1 << 20

func (s *session) openBoard(v *table.Record) error {
	if s.printsBoards() {
		return s.printRecord(v)
	}
	return s.screen(app.Options{Board: v})
}

func (s *session) printsBoards() bool { return !isTerminal(s.Stdout) || s.JSON || s.isPlain() }
