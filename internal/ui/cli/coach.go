package cli

import (
	"cmp"
	"os"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
)

type costJSON struct {
	Decisions int     `json:"decisions"`
	ErrorRate float32 `json:"errorrate"`
	PR        float32 `json:"pr"`
}

func newCostJSON(c bot.Cost) costJSON { return costJSON{c.Decisions, c.ErrorRate(), c.PR()} }

type periodJSON struct {
	costJSON
	Games   int                 `json:"games"`
	Luck    float32             `json:"luck"`
	Checker costJSON            `json:"checker"`
	Cube    costJSON            `json:"cube"`
	Phases  map[string]costJSON `json:"phases"`
}

func newPeriodJSON(p coach.Period) periodJSON {
	out := periodJSON{
		newCostJSON(p.Overall()), p.Games, p.Luck, newCostJSON(p.Checker()), newCostJSON(p.Cube()),
		map[string]costJSON{},
	}
	for phase := range bot.Phases {
		out.Phases[phase.String()] = newCostJSON(p.ByPhase[phase])
	}
	return out
}

type progressJSON struct {
	periodJSON
	Matches   []analysedJSON `json:"matches"`
	Opponents []opponentJSON `json:"opponents"`
}

type analysedJSON struct {
	ID       packet.ID     `json:"id"`
	Date     string        `json:"date"`
	Opponent plain.Address `json:"opponent"`
	periodJSON
}

type opponentJSON struct {
	table.Score
	Yours  costJSON `json:"yours"`
	Theirs costJSON `json:"theirs"`
}

func (s *session) progress() error {
	s.studyFor(coach.Query{})
	p, damage := s.runner.Coach.Progress()
	defer s.fail(damage)
	if !s.json {
		printLines(&s.out, strings.Join(p.Chart(bars()), "\n"))
		return nil
	}
	out := progressJSON{newPeriodJSON(coach.Sum(p.Reports)), []analysedJSON{}, []opponentJSON{}}
	for i, r := range p.Reports {
		out.Matches = append(out.Matches, analysedJSON{
			r.ID, day(r.Ended), cmp.Or(r.Opponent.Address, plain.Address(r.Opponent.Name)),
			newPeriodJSON(coach.Sum(p.Reports[i : i+1])),
		})
	}
	for _, o := range p.Opponents {
		out.Opponents = append(out.Opponents, opponentJSON{
			o.Score, newCostJSON(o.Mine.Overall()), newCostJSON(o.Theirs.Overall()),
		})
	}
	return printJSON(s, out)
}

// bars returns what the locale can show.
func bars() coach.Bars {
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	if strings.Contains(strings.ReplaceAll(locale, "-", ""), "utf8") {
		return coach.Blocks
	}
	return coach.PlainBars
}

// practise sets some problems, or says that there are none.
func (s *session) practise(problems []coach.Problem, nothing string) error {
	switch {
	case s.json:
		return printJSON(s, append([]coach.Problem{}, problems...))
	case len(problems) == 0:
		s.note("%s", nothing)
		return nil
	}
	return s.screen(tui.Options{Drills: problems})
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
	if s.game != "" || len(s.files) > 0 {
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
	names := s.files
	if s.game != "" {
		names = append(names, s.game)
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
