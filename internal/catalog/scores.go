package catalog

import (
	"slices"

	"ldb/internal/game/match"
	"ldb/internal/plain"
	"ldb/internal/store"
)

// A Score is our record against one opponent.
type Score struct {
	Opponent plain.Address `json:"opponent"`
	Name     string        `json:"name"`
	match.Tally
}

// Scores sums the matches on record on top of the people file's score lines.
// An error names damaged files, which are left out.
func (c *Catalog) Scores() ([]Score, error) {
	people, err := c.store.People()
	if err != nil {
		return nil, err
	}
	scores := []Score{}
	add := func(o store.Opponent, t match.Tally) {
		i := slices.IndexFunc(scores, func(s Score) bool { return s.Opponent.Is(o.Address) })
		if i < 0 {
			i, scores = len(scores), append(scores, Score{Opponent: o.Address, Name: o.Name})
		}
		scores[i].Add(t)
	}
	for _, p := range people.All() {
		add(p.Opponent, p.Score)
	}
	all, err := c.store.All()
	for _, s := range all {
		if p := people.Of(s.Opponent); p != nil {
			add(p.Opponent, s.Tally)
		} else if s.Tally != (match.Tally{}) {
			add(s.Opponent, s.Tally)
		}
	}
	return scores, err
}
