package cli

import (
	"fmt"

	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/game/render"
	"ldb/internal/words/tell"
)

func (s *session) history() error {
	return s.listMatches(coach.Query{Against: s.who}, "there are no finished matches")
}

func (s *session) listMatches(q coach.Query, none string) error {
	list, damage := s.runner.Coach.History(q)
	defer s.fail(damage)
	entries, rows := []pastJSON{}, [][]string{{"DATE", "MATCH", "OPPONENT", "TERMS", "SCORE", "RESULT"}}
	for i := range list {
		m := &list[i]
		e, who := newPastJSON(m), tell.Who(m.Opponent)
		if m.Imported() {
			who = m.Players()
		}
		entries = append(entries, e)
		rows = append(rows, []string{
			e.Date, m.ID.Short(), who, e.Terms, fmt.Sprintf("%d-%d", m.Score[0], m.Score[1]), m.Standing(),
		})
	}
	switch {
	case s.json:
		return printJSON(s, entries)
	case len(list) == 0:
		s.note("%s", none)
		return nil
	}
	return s.table(rows...)
}

// findings returns the mistakes that the search asks for, once its matches are analysed.
func (s *session) findings() []coach.Finding {
	found, _ := s.runner.Coach.Find(s.query, s.studyFor(s.query))
	return found
}

func (s *session) find() error {
	if !s.query.Mistakes {
		return s.listMatches(s.query, "no match fits that")
	}
	entries := []findingJSON{}
	rows := [][]string{{"LOSS", "MATCH", "OPPONENT", "GAME", "TURN", "DECISION", "BETTER"}}
	for _, f := range s.findings() {
		play := f.BetterPlay()
		entries = append(entries, newFindingJSON(&f))
		rows = append(rows, []string{
			fmt.Sprintf("%.3f", f.Loss), f.In.ID.Short(), plain.Clip(f.In.Players(), 14),
			fmt.Sprint(f.Game + 1), fmt.Sprint(f.Event + 1), f.What(), render.Better(f.Better, play.Book()),
		})
	}
	switch {
	case s.json:
		return printJSON(s, entries)
	case len(entries) == 0:
		s.note("no mistake fits that")
		return nil
	}
	return s.table(rows...)
}
