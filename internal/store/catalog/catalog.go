// Package catalog answers questions about all of a store's matches and people,
// from their summaries. It changes nothing.
package catalog

import (
	"time"

	"ldb/internal/config"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Catalog reads one store.
type Catalog struct {
	store  *store.Store
	policy *config.Policy
	now    func() time.Time
}

// New returns the catalog of a store.
func New(s *store.Store, policy *config.Policy, now func() time.Time) *Catalog {
	return &Catalog{s, policy, now}
}

// Current returns every match that is not archived, in no order. An error names
// damaged files; the list is good regardless.
func (c *Catalog) Current() ([]table.Summary, error) { return c.store.Current() }

// People returns the people file as it is now.
func (c *Catalog) People() (*store.People, error) { return c.store.People() }
