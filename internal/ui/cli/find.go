package cli

import (
	"fmt"

	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/game/render"
	"ldb/internal/ui/format"
	"ldb/internal/words/tell"
)

func (s *session) history() error {
	return s.listMatches(coach.Query{Against: s.Who}, "there are no finished matches")
}

func (s *session) listMatches(q coach.Query, none string) error {
	list, damage := s.runner.Coach.History(q)
	defer s.fail(damage)
	entries, rows := []format.PastJSON{}, [][]string{{"DATE", "MATCH", "OPPONENT", "TERMS", "SCORE", "RESULT", "PR"}}
	for i := range list {
		m := &list[i]
		e, who := format.NewPastJSON(m), tell.Who(m.Opponent)
		if m.Imported() {
			who = m.Players()
		}
		entries = append(entries, e)
		rows = append(rows, []string{
			e.Date, m.ID.Short(), who, e.Terms, fmt.Sprintf("%d-%d", m.Score[0], m.Score[1]), m.Standing(),
			s.runner.Coach.PRs(m)[0],
		})
	}
	switch {
	case s.JSON:
		return printJSON(s, entries)
	case len(list) == 0:
		s.note("%s", none)
		return nil
	}
	return s.table(rows...)
}

// findings returns the mistakes that the search asks for, once its matches are analysed.
func (s *session) findings() []coach.Finding {
	found, _ := s.runner.Coach.Find(s.Query, s.studyFor(s.Query))
	return found
}

func (s *session) find() error {
	if !s.Query.Mistakes {
		return s.listMatches(s.Query, "no match fits that")
	}
	entries := []format.FindingJSON{}
	rows := [][]string{{"LOSS", "MATCH", "OPPONENT", "GAME", "TURN", "DECISION", "BETTER"}}
	for _, f := range s.findings() {
		play := f.BetterPlay()
		entries = append(entries, format.NewFindingJSON(&f))
		rows = append(rows, []string{
			fmt.Sprintf("%.3f", f.Loss), f.In.ID.Short(), plain.Clip(f.In.Players(), 14),
			fmt.Sprint(f.Game + 1), fmt.Sprint(f.Event + 1), f.What(), render.Better(f.Better, play.Book()),
		})
	}
	switch {
	case s.JSON:
		return printJSON(s, entries)
	case len(entries) == 0:
		s.note("no mistake fits that")
		return nil
	}
	return s.table(rows...)
}
