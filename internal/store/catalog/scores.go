package catalog

import (
	"slices"

	"ldb/internal/game/match"
	"ldb/internal/store"
	"ldb/internal/words/plain"
)

// A Score is our record against one opponent.
type Score struct {
	Opponent plain.Address `json:"opponent"`
	Name     string        `json:"name"`
	match.Tally
	Forfeits [2]int `json:"forfeits"` // matches that they left, and that we left
}

// Add sums another score into s.
func (s *Score) Add(other Score) {
	s.Tally.Add(other.Tally)
	s.Forfeits[0] += other.Forfeits[0]
	s.Forfeits[1] += other.Forfeits[1]
}

func scoreOf(r store.Result) Score {
	s := Score{Tally: r.Tally}
	switch r.Left {
	case store.Them:
		s.Forfeits[0] = 1
	case store.Us:
		s.Forfeits[1] = 1
	}
	return s
}

// Scores sums the matches on record on top of the people file's score lines.
// An error names damaged files, which are left out.
func (c *Catalog) Scores() ([]Score, error) {
	people, err := c.store.People()
	if err != nil {
		return nil, err
	}
	scores := []Score{}
	add := func(o store.Opponent, more Score) {
		i := slices.IndexFunc(scores, func(s Score) bool { return s.Opponent.Is(o.Address) })
		if i < 0 {
			i, scores = len(scores), append(scores, Score{Opponent: o.Address, Name: o.Name})
		}
		scores[i].Add(more)
	}
	for _, p := range people.All() {
		add(p.Opponent, Score{Tally: p.Score})
	}
	all, err := c.store.All()
	for _, s := range all {
		if p := people.Of(s.Opponent); p != nil {
			add(p.Opponent, scoreOf(s.Result))
		} else if scoreOf(s.Result) != (Score{}) {
			add(s.Opponent, scoreOf(s.Result))
		}
	}
	return scores, err
}
