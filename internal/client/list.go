package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/fault"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

func (c *Client) listed(s *store.Summary) bool { return s.Listed(c.Now(), c.Config.KeepOld) }

// List returns the current matches: those that wait for us first, then the
// longest waiting. An error names damaged files; the list is good regardless.
func (c *Client) List() ([]store.Summary, error) {
	list, err := c.Store.Current()
	list = slices.DeleteFunc(list, func(s store.Summary) bool { return !c.listed(&s) })
	rank := func(s store.State) int { return 1 + slices.Index([]store.State{store.Waiting, store.Over}, s) }
	order := make([]*store.Summary, len(list)) // summaries are too large to sort in place
	for i := range list {
		order[i] = &list[i]
	}
	slices.SortFunc(order, func(a, b *store.Summary) int {
		if rank(a.State) != rank(b.State) {
			return rank(a.State) - rank(b.State)
		}
		if !a.Changed.Equal(b.Changed) {
			return a.Changed.Compare(b.Changed)
		}
		return slices.Compare(a.ID[:], b.ID[:])
	})
	sorted := make([]store.Summary, len(list))
	for i, s := range order {
		sorted[i] = *s
	}
	return sorted, err
}

// Against returns a test for the matches against an alias, address or name.
func (c *Client) Against(who string) (func(store.Summary) bool, error) {
	people, err := c.Store.People()
	if err != nil {
		return nil, err
	}
	person := cmp.Or(people.ByAlias(who), people.ByAddress(plain.Address(who)))
	return func(s store.Summary) bool {
		o := s.Opponent
		if person != nil && people.Of(o) == person {
			return true
		}
		user, _, _ := strings.Cut(string(o.Address), "@")
		first, _, _ := strings.Cut(o.Name, " ")
		return o.Address.Is(plain.Address(who)) ||
			person == nil && (strings.EqualFold(who, o.Name) || strings.EqualFold(who, first) || strings.EqualFold(who, user))
	}, nil
}

// Select finds the one match meant by an id, the start of one, or an opponent.
// Unfinished matches come before finished ones. An empty name means any.
func (c *Client) Select(name string) (packet.ID, error) {
	var id packet.ID
	if id.UnmarshalText([]byte(name)) == nil {
		return id, nil
	}
	against, err := c.Against(name)
	if err != nil {
		return id, err
	}
	var damage error
	for _, source := range []func() ([]store.Summary, error){c.Store.Current, c.Store.All} {
		var list []store.Summary
		list, damage = source()
		list = slices.DeleteFunc(list, func(s store.Summary) bool { return s.Deleted })
		if name != "" && slices.ContainsFunc(list, against) {
			return pick(name, slices.DeleteFunc(list, func(s store.Summary) bool { return !against(s) }), true)
		}
		list = slices.DeleteFunc(list, func(s store.Summary) bool { return !strings.HasPrefix(s.ID.String(), strings.ToLower(name)) })
		if len(list) > 0 {
			return pick(name, list, name == "")
		}
	}
	if name == "" {
		return id, errors.Join(damage, fault.Hint(errors.New("you have no matches"), "ldb -start friend@example.org begins one"))
	}
	return id, errors.Join(damage, fault.Hint(fmt.Errorf("no match has the id or opponent %q", name), "ldb -list shows your matches"))
}

// pick narrows several matches to one. If lenient, finished ones give way to
// an unfinished one, or else to the latest.
func pick(name string, list []store.Summary, lenient bool) (packet.ID, error) {
	if over := func(s store.Summary) bool { return s.State == store.Over }; lenient {
		latest := slices.MaxFunc(list, func(a, b store.Summary) int { return a.Changed.Compare(b.Changed) })
		if list = slices.DeleteFunc(list, over); len(list) == 0 {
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

// Standing tells in a few words whose turn it is.
func Standing(s *store.Summary) string {
	switch {
	case s.Deleted:
		return "deleted"
	case s.Abandoned:
		return "abandoned"
	case s.State == store.Over && s.Score[0] > s.Score[1]:
		return "you won"
	case s.Gap:
		return "mail missing"
	case s.State == store.Waiting && s.Packets == 1:
		return "invitation out"
	}
	return map[store.State]string{
		store.Invited: "invites you", store.ToRoll: "your roll", store.ToMove: "your move", store.Doubled: "doubles you",
		store.Conceded: "concedes", store.Waiting: "their turn", store.Over: "you lost",
	}[s.State]
}

// MailStanding tells in a word or two if our mail is held up.
func MailStanding(s *store.Summary) string {
	switch {
	case s.Trouble != "":
		return "not delivered"
	case s.Unsent > 0:
		return "unsent"
	}
	return ""
}

// ScoreText tells the score and the length of a match.
func ScoreText(s *store.Summary) string {
	if s.Terms.Length == 0 {
		return fmt.Sprintf("%d-%d money", s.Score[0], s.Score[1])
	}
	return fmt.Sprintf("%d-%d to %d", s.Score[0], s.Score[1], s.Terms.Length)
}
