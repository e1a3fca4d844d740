package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"ldb/internal/coach"
	"ldb/internal/game/render"
	"ldb/internal/store/library"
)

type importJSON struct {
	File     string       `json:"file"`
	Fate     library.Fate `json:"fate"`
	Error    string       `json:"error,omitzero"`
	Warnings []string     `json:"warnings,omitzero"`
}

// importFiles takes files in, and on a terminal goes on to analyse the library.
func (s *session) importFiles() error {
	if err := s.rememberNames(); err != nil {
		return err
	}
	if len(s.files) > 0 {
		if err := s.takeIn(); err != nil {
			return err
		}
	}
	all, damage := s.runner.Coach.History(coach.Query{})
	s.fail(damage)
	all = slices.DeleteFunc(all, func(p coach.Past) bool { return !p.Imported() })
	if len(all) == 0 && len(s.files) == 0 {
		return errors.New("the library is empty: give -import some files or folders")
	}
	s.tellOwnership(all)
	if len(s.files) > 0 && !isTerminal(s.Stderr) {
		s.note("ldb -import, without files, analyses them")
		return nil
	}
	ours := slices.DeleteFunc(slices.Clone(all), func(p coach.Past) bool { return !p.Ours() })
	s.study(append(ours, slices.DeleteFunc(all, func(p coach.Past) bool { return p.Ours() })...))
	return nil
}

func (s *session) takeIn() error {
	files, err := library.Files(s.files)
	if s.fail(err); len(files) == 0 {
		return fmt.Errorf("no .mat, .txt, .sgf, .xg, .xgp or .ldb file is in %s", strings.Join(s.files, ", "))
	}
	ctx, stop := signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	bar, told, counts := s.progressBar("importing"), []importJSON{}, map[library.Fate]int{}
	err = s.runner.Coach.Import(ctx, files, func(o library.Outcome) {
		counts[o.Fate]++
		entry := importJSON{File: o.Path, Fate: o.Fate, Warnings: o.Warnings}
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
	if s.json {
		s.fail(printJSON(s, told))
	} else {
		printLines(&s.out, importSummary(counts))
	}
	if err == nil && ctx.Err() != nil {
		return errors.New("stopped: the same command goes on from here")
	}
	return err
}

func importSummary(counts map[library.Fate]int) string {
	parts := []string{"Imported " + render.Count(counts[library.Added], "match")}
	for _, part := range []struct {
		fate       library.Fate
		noun, what string
	}{
		{library.Fuller, "match", "got a fuller record"}, {library.Known, "file", "had nothing new"},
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
	others := slices.DeleteFunc(slices.Clone(imported), func(p coach.Past) bool { return p.Ours() })
	if len(imported) == 0 {
		return
	}
	s.note("the library has %s, and you play in %d", render.Count(len(imported), "match"), len(imported)-len(others))
	if name, count := coach.CommonestName(others); 2*count > len(others) {
		s.note("hint: if you are %q, who plays in %d of the others, say so with -as", name, count)
	}
}

func (s *session) rememberNames() error {
	if len(s.names) == 0 {
		return nil
	}
	return s.runner.Coach.Library.Remember(s.names...)
}

// beKnownAs is -as by itself.
func (s *session) beKnownAs() error {
	if err := s.rememberNames(); err != nil {
		return err
	}
	all, damage := s.runner.Coach.History(coach.Query{})
	s.note("that is remembered, in %s", s.runner.Coach.Library.NamesPath())
	s.tellOwnership(slices.DeleteFunc(all, func(p coach.Past) bool { return !p.Imported() }))
	return damage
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

// studyOurs analyses whatever the background has not got to, and our imported matches.
func (s *session) studyOurs() {
	ours, damage := s.runner.Coach.History(coach.Query{Mistakes: true})
	s.fail(damage)
	s.study(ours)
}
