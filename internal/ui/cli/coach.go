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

func (s *session) drill() error {
	problems, nothing, err := s.drills()
	switch {
	case err != nil:
		return err
	case s.json:
		return printJSON(s, append([]coach.Problem{}, problems...))
	case len(problems) == 0:
		s.note("%s", nothing)
		return nil
	}
	return s.screen(tui.Options{Drills: problems})
}

// drills returns the problems to set, and what to say if there are none.
func (s *session) drills() (problems []coach.Problem, nothing string, err error) {
	if notice, err := s.runner.Coach.MendDeck(); err == nil && notice != "" {
		s.note("%s", notice)
	}
	switch {
	case s.has("find"):
		return coach.ProblemsOf(s.findings()), "no mistake fits that", nil
	case s.has("bookmarks"):
		bookmarks, err := s.runner.Coach.Bookmarks()
		return s.runner.Coach.Drillable(bookmarks), "no bookmark has a decision that may be studied", err
	case s.game == "" && len(s.files) == 0:
		s.studyFor(coach.Query{})
		problems, next, err := s.runner.Coach.Drills()
		return problems, coach.NothingDue(next), err
	}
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
			return nil, "", err
		}
		bar := s.progressBar("analysing")
		more, err := s.runner.Coach.DrillsOf(s.ctx, v, bar.show)
		bar.clear()
		if err != nil {
			return nil, "", err
		}
		problems = append(problems, more...)
	}
	return problems, "the computer finds no mistake there", nil
}
