package catalog

import (
	"slices"

	"ldb/internal/table"
)

func scoreOf(r table.Result) table.Score {
	s := table.Score{Tally: r.Tally}
	switch r.Left {
	case table.Them:
		s.Forfeits[0] = 1
	case table.Us:
		s.Forfeits[1] = 1
	}
	return s
}

// Scores sums the matches on record on top of the people file's score lines.
// An error names damaged files, which are left out.
func (c *Catalog) Scores() ([]table.Score, error) {
	people, err := c.store.People()
	if err != nil {
		return nil, err
	}
	scores := []table.Score{}
	add := func(o table.Player, more table.Score) {
		i := slices.IndexFunc(scores, func(s table.Score) bool { return s.Opponent.Is(o.Address) })
		if i < 0 {
			i, scores = len(scores), append(scores, table.Score{Opponent: o.Address, Name: o.Name})
		}
		scores[i].Add(more)
	}
	for _, p := range people.All() {
		add(p.Player, table.Score{Tally: p.Score})
	}
	all, err := c.store.All()
	for _, s := range all {
		if p := people.Of(s.Opponent); p != nil {
			add(p.Player, scoreOf(s.Result))
		} else if scoreOf(s.Result) != (table.Score{}) {
			add(s.Opponent, scoreOf(s.Result))
		}
	}
	return scores, err
}
