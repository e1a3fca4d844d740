package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

// Against returns a test for the matches against an alias, address or name.
func (c *Catalog) Against(who string) (func(table.Summary) bool, error) {
	people, err := c.store.People()
	if err != nil {
		return nil, err
	}
	person := cmp.Or(people.ByAlias(who), people.ByAddress(plain.Address(who)))
	return func(s table.Summary) bool {
		o := s.Opponent
		if person != nil && people.Of(o) == person {
			return true
		}
		user, _, _ := strings.Cut(string(o.Address), "@")
		first, _, _ := strings.Cut(o.Name, " ")
		return o.Address.Is(plain.Address(who)) ||
			person == nil && (strings.EqualFold(who, o.Name) || strings.EqualFold(who, first) ||
				strings.EqualFold(who, user))
	}, nil
}

// A noMatch is [store.ErrNotFound] in other words.
type noMatch string

func (e noMatch) Error() string        { return string(e) }
func (e noMatch) Is(target error) bool { return target == store.ErrNotFound }

// Select finds the one match meant by an id, the start of one, or an opponent.
// Unfinished matches come before finished ones. An empty name means any.
func (c *Catalog) Select(name string) (packet.ID, error) {
	var id packet.ID
	if id.UnmarshalText([]byte(name)) == nil {
		return id, nil
	}
	against, err := c.Against(name)
	if err != nil {
		return id, err
	}
	var damage error
	for _, source := range []func() ([]table.Summary, error){c.store.Current, c.store.All} {
		var list []table.Summary
		list, damage = source()
		list = slices.DeleteFunc(list, func(s table.Summary) bool { return s.Deleted || s.Dormant })
		if name != "" && slices.ContainsFunc(list, against) {
			return pick(name, slices.DeleteFunc(list, func(s table.Summary) bool { return !against(s) }), true)
		}
		list = slices.DeleteFunc(list, func(s table.Summary) bool {
			return !strings.HasPrefix(s.ID.String(), strings.ToLower(name))
		})
		if len(list) > 0 {
			return pick(name, list, name == "")
		}
	}
	if name == "" {
		return id, errors.Join(damage,
			fault.Hint(noMatch("you have no matches"), "ldb -start friend@example.org begins one"))
	}
	return id, errors.Join(damage,
		fault.Hint(noMatch(fmt.Sprintf("no match has the id or opponent %q", name)), "ldb -list shows your matches"))
}

// pick narrows several matches to one. If lenient, finished ones give way to
// an unfinished one, or else to the latest.
func pick(name string, list []table.Summary, lenient bool) (packet.ID, error) {
	if lenient {
		latest := slices.MaxFunc(list, func(a, b table.Summary) int { return a.Changed.Compare(b.Changed) })
		list = slices.DeleteFunc(list, func(s table.Summary) bool { return s.State == table.Over })
		if len(list) == 0 {
			return latest.ID, nil
		}
	}
	if len(list) == 1 {
		return list[0].ID, nil
	}
	var choices []string
	for _, s := range list[:min(len(list), 8)] {
		choices = append(choices, fmt.Sprintf("%s (%s)", s.ID.Short(), s.Opponent.Address))
	}
	err := fmt.Errorf("%d matches fit %q", len(list), name)
	if name == "" {
		err = fmt.Errorf("you have %d matches", len(list))
	}
	return packet.ID{}, fault.Hint(err, "choose one with -game: "+strings.Join(choices, ", "))
}
