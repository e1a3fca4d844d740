package catalog

import (
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/table"
)

// List returns the current matches: those that wait for us first, then the
// most urgent, then the longest waiting. An error names damaged files; the list is good regardless.
func (c *Catalog) List() ([]table.Summary, error) {
	now := c.now()
	list, err := c.store.Current()
	list = slices.DeleteFunc(list, func(s table.Summary) bool { return !s.Listed(now, c.policy.KeepOld) })
	rank := func(s table.State) int { return 1 + slices.Index([]table.State{table.Waiting, table.Over}, s) }
	order := make([]*table.Summary, len(list)) // summaries are too large to sort in place
	for i := range list {
		order[i] = &list[i]
	}
	slices.SortFunc(order, func(a, b *table.Summary) int {
		if rank(a.State) != rank(b.State) {
			return rank(a.State) - rank(b.State)
		}
		if urgency := compareDeadlines(a.Deadline(), b.Deadline()); urgency != 0 {
			return urgency
		}
		if !a.Changed.Equal(b.Changed) {
			return a.Changed.Compare(b.Changed)
		}
		return slices.Compare(a.ID[:], b.ID[:])
	})
	sorted := make([]table.Summary, len(list))
	for i, s := range order {
		sorted[i] = *s
	}
	return sorted, err
}

// compareDeadlines puts a match without a deadline last.
func compareDeadlines(a, b time.Time) int {
	if a.IsZero() || b.IsZero() {
		return b.Compare(a)
	}
	return a.Compare(b)
}

// History returns the finished matches, newest first, against anyone if who is empty.
func (c *Catalog) History(who string) ([]table.Summary, error) {
	against, err := c.Against(who)
	if err != nil {
		return nil, err
	}
	all, err := c.store.All()
	all = slices.DeleteFunc(all, func(s table.Summary) bool {
		played := s.Tally != match.Tally{} || s.Begun() || s.Left != ""
		return s.State != table.Over || !played || who != "" && !against(s)
	})
	slices.SortStableFunc(all, func(a, b table.Summary) int { return b.Changed.Compare(a.Changed) })
	return all, err
}
