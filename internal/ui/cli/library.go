package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/game/render"
	"ldb/internal/store/library"
	"ldb/internal/table"
	"ldb/internal/ui/format"
)

// importFiles takes files in, and on a terminal goes on to analyse the library.
func (s *session) importFiles() error {
	if err := s.rememberNames(); err != nil {
		return err
	}
	if len(s.Files) > 0 {
		if err := s.takeIn(); err != nil {
			return err
		}
	}
	all := s.importedMatches()
	if len(all) == 0 && len(s.Files) == 0 {
		return errors.New("the library is empty: give -import some files or folders")
	}
	s.tellOwnership(all)
	if len(s.Files) > 0 && !isTerminal(s.Stderr) {
		s.note("ldb -import, without files, analyses them")
		return nil
	}
	ours := slices.DeleteFunc(slices.Clone(all), func(p coach.Past) bool { return !p.Ours() })
	s.study(append(ours, slices.DeleteFunc(all, func(p coach.Past) bool { return p.Ours() })...))
	return nil
}

func (s *session) takeIn() error {
	files, err := library.Files(s.Files)
	if s.fail(err); len(files) == 0 {
		return fmt.Errorf("no .mat, .txt, .sgf, .xg, .xgp or .ldb file is in %s", strings.Join(s.Files, ", "))
	}
	ctx, stop := signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	bar, told, counts := s.progressBar("importing"), []format.ImportJSON{}, map[library.Fate]int{}
	err = s.runner.Coach.Import(ctx, files, func(o library.Outcome) {
		if o.Fate == library.Known && o.Kept {
			counts[anotherCopy]++
		} else {
			counts[o.Fate]++
		}
		entry := format.ImportJSON{File: o.Path, Fate: o.Fate, Warnings: o.Warnings}
		if o.Err != nil {
			bar.clear()
			entry.Error = o.Err.Error()
			s.fail(o.Err)
		} else if len(o.Warnings) > 0 && o.Fate != library.Known {
			bar.clear()
			s.note("warning: %s: %s", o.Path, o.Warnings[0])
		}
		told = append(told, entry)
		bar.show(int64(len(told)), int64(len(files)))
	})
	bar.clear()
	if s.JSON {
		s.fail(printJSON(s, told))
	} else {
		printLines(&s.out, importSummary(counts))
	}
	if err == nil && ctx.Err() != nil {
		return errors.New("stopped: the same command goes on from here")
	}
	return err
}

// anotherCopy counts the known files that differ from every copy so far.
const anotherCopy library.Fate = "copy"

func importSummary(counts map[library.Fate]int) string {
	parts := []string{"Imported " + render.Count(counts[library.Added], "match")}
	for _, part := range []struct {
		fate       library.Fate
		noun, what string
	}{
		{library.Fuller, "match", "got a fuller record"},
		{anotherCopy, "file", "joined the copies of a match that you have"},
		{library.Known, "file", "had nothing new"},
		{library.Positional, "position", "went to the bookmarks"}, {library.Bad, "file", "could not be read"},
	} {
		if n := counts[part.fate]; n > 0 {
			parts = append(parts, render.Count(n, part.noun)+" "+part.what)
		}
	}
	return strings.Join(parts, "; ") + "."
}

// tellOwnership says how many imported matches are the player's, and who else they might be.
func (s *session) tellOwnership(imported []coach.Past) {
	if len(imported) == 0 {
		return
	}
	others := slices.DeleteFunc(slices.Clone(imported), func(p coach.Past) bool { return p.Ours() })
	own := len(imported) - len(others)
	s.note("the library has %s, and you play in %d", render.Count(len(imported), "match"), own)
	const habit = 3 // matches, in fewer of which any name may be the commonest
	if name, count := coach.CommonestName(others); own == 0 || count >= habit && 2*count > len(others) {
		s.note("hint: -as NAME says who you are; %q plays in %d that are not yours", name, count)
	}
	players, _ := s.runner.Coach.Library.Players()
	for _, name := range s.Names {
		if players.Has(name) {
			continue
		}
		s.note("warning: nobody in the library is called %q", name)
		if nearest, near := plain.Nearest(name, players); near {
			s.note("hint: the nearest is %q", nearest)
		}
	}
}

func (s *session) importedMatches() []coach.Past {
	all, damage := s.runner.Coach.History(coach.Query{})
	s.fail(damage)
	return slices.DeleteFunc(all, func(p coach.Past) bool { return !p.Imported() })
}

// doImported is -do for a match that was not played here, if there is one.
func (s *session) doImported(notPlayed error) error {
	if s.Game == "" {
		return notPlayed
	}
	v, _, err := s.playedOrImported(s.Game)
	switch {
	case err != nil || !v.Imported:
		return notPlayed
	case s.Action.Verb != table.Delete || !strings.HasPrefix(v.ID.String(), strings.ToLower(s.Game)):
		return fault.Hint(fmt.Errorf("match %s is imported, and cannot be played", v.ID.Short()),
			fmt.Sprintf("ldb -game %s -do delete takes it out of the library", v.ID.Short()))
	}
	if err := s.runner.Coach.Library.Remove(v.ID); err != nil {
		return err
	}
	s.note("match %s is out of the library", v.ID.Short())
	return nil
}

func (s *session) rememberNames() error {
	if len(s.Names) == 0 {
		return nil
	}
	return s.runner.Coach.Library.Remember(s.Names...)
}

// beKnownAs is -as by itself.
func (s *session) beKnownAs() error {
	if err := s.rememberNames(); err != nil {
		return err
	}
	s.note("that is remembered, in %s", s.runner.Coach.Library.NamesPath())
	s.tellOwnership(s.importedMatches())
	return nil
}

// study analyses what is left of some matches. Ctrl-C ends that, and not the command.
func (s *session) study(matches []coach.Past) {
	ctx, stop := signal.NotifyContext(s.ctx, os.Interrupt)
	defer stop()
	bar := s.progressBar("analysing (Ctrl-C stops)")
	bar.counts = true
	err := s.runner.Coach.CatchUp(ctx, matches, bar.show)
	bar.clear()
	if ctx.Err() != nil {
		s.note("the analysis has stopped; what is done is kept, and the same command goes on from there")
		return
	}
	s.fail(err)
}

// studyFor analyses what is left of the matches in which a search looks for mistakes, and returns them.
func (s *session) studyFor(q coach.Query) []coach.Past {
	q.Mistakes = true
	matches, damage := s.runner.Coach.History(q)
	if s.fail(damage); len(matches) == 0 && damage == nil {
		s.tellOwnership(s.importedMatches())
	}
	s.study(matches)
	return matches
}
