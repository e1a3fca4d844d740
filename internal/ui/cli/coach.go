package cli

import (
	"cmp"
	"os"
	"strings"

	"ldb/internal/coach"
	"ldb/internal/ui/format"
	"ldb/internal/ui/tui/app"
)

func (s *session) progress() error {
	s.studyFor(s.Query)
	p, damage := s.runner.Coach.Progress(s.Query)
	defer s.fail(damage)
	if !s.JSON {
		printLines(&s.out, strings.Join(p.Chart(s.bars()), "\n"))
		if kind := p.Weakness.Kind; kind != "" && isTerminal(s.Stdout) {
			s.note("to practise %s: ldb -drill -find \"%[1]s\"", kind)
		}
		return nil
	}
	return printJSON(s, format.NewProgressJSON(&p))
}

// bars returns what the locale can show.
func (s *session) bars() coach.Bars {
	if s.isPlain() {
		return coach.NoBars
	}
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	if strings.Contains(strings.ReplaceAll(locale, "-", ""), "utf8") {
		return coach.Blocks
	}
	return coach.PlainBars
}

// practise sets some problems, or says that there are none.
func (s *session) practise(problems []coach.Problem, nothing string) error {
	switch {
	case s.JSON:
		return printJSON(s, append([]coach.Problem{}, problems...))
	case len(problems) == 0:
		s.note("%s", nothing)
		return nil
	}
	return s.screen(app.Options{Drills: problems})
}

func (s *session) mendDeck() {
	if notice, err := s.runner.Coach.MendDeck(); err == nil && notice != "" {
		s.note("%s", notice)
	}
}

func (s *session) drillFound() error {
	s.mendDeck()
	return s.practise(coach.ProblemsOf(s.findings()), "no mistake fits that")
}

func (s *session) drillBookmarks() error {
	s.mendDeck()
	bookmarks, err := s.runner.Coach.Bookmarks()
	if err != nil {
		return err
	}
	return s.practise(s.runner.Coach.Drillable(bookmarks), "no bookmark has a decision that may be studied")
}

func (s *session) drill() error {
	s.mendDeck()
	if s.Game != "" || len(s.Files) > 0 {
		return s.drillMatches()
	}
	s.studyFor(coach.Query{})
	problems, next, err := s.runner.Coach.Drills()
	if err != nil {
		return err
	}
	return s.practise(problems, coach.NothingDue(next))
}

func (s *session) drillMatches() error {
	var problems []coach.Problem
	names := s.Files
	if s.Game != "" {
		names = append(names, s.Game)
	}
	for _, name := range names {
		v, err := s.recordNamed(name)
		if err == nil {
			err = v.MayStudy()
		}
		if err != nil {
			return err
		}
		bar := s.progressBar("analysing")
		more, err := s.runner.Coach.DrillsOf(s.ctx, v, bar.show)
		bar.clear()
		if err != nil {
			return err
		}
		problems = append(problems, more...)
	}
	return s.practise(problems, "the computer finds no mistake there")
}
