package command

import (
	"cmp"
	"fmt"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/protocol/packet"
)

// phrase joins words into a name, without the quotes and stops around it.
func phrase(words []string) string {
	return strings.TrimRight(plain.Unquote(strings.TrimRight(strings.Join(words, " "), ".!")), ".! ")
}

// find returns the one member that an address, a name or a first name means.
func (it Interpreter) find(words []string) (*book.Member, error) {
	text := phrase(words)
	if m := it.Member(book.WhoOf(plain.Address(text))); m != nil {
		return m, nil
	}
	var names, fitting []string
	var found *book.Member
	for _, m := range it.Ranking() {
		if strings.EqualFold(strings.TrimRight(m.Name, ".!"), text) {
			return m, nil
		}
		first, _, _ := strings.Cut(m.Name, " ")
		first = strings.TrimRight(first, ",")
		if strings.EqualFold(first, text) {
			found, fitting = m, append(fitting, m.Name)
		}
		names = append(names, m.Name, first)
	}
	switch nearest, near := plain.Nearest(text, names); {
	case len(fitting) == 1:
		return found, nil
	case len(fitting) > 1:
		return nil, fmt.Errorf("%q could be %s", text, strings.Join(fitting[:min(len(fitting), 5)], " or "))
	case near:
		return nil, fmt.Errorf("no member is called %q: %w %s", plain.Clip(text, 40), errNear, nearest)
	}
	return nil, fmt.Errorf("no member is called %q", plain.Clip(text, 40))
}

func (it Interpreter) findEvent(words []string) (*book.Event, error) {
	name := phrase(words)
	if e := cmp.Or(it.Event(name), it.Event(strings.TrimPrefix(strings.ToLower(name), "the "))); e != nil {
		return e, nil
	}
	var names []string
	for _, e := range it.CurrentEvents() {
		names = append(names, e.Name)
	}
	if nearest, ok := plain.Nearest(name, names); ok {
		return nil, fmt.Errorf("there is no event %q: %w %s", plain.Clip(name, 40), errNear, nearest)
	}
	if len(names) > 0 {
		const most = 5
		if len(names) > most+1 {
			names = append(names[:most], fmt.Sprint("and ", len(names)-most, " more"))
		}
		return nil, fmt.Errorf("there is no event %q: there is %s", plain.Clip(name, 40), strings.Join(names, ", "))
	}
	return nil, fmt.Errorf("there is no event %q", plain.Clip(name, 40))
}

// FindMatch returns the one match whose id begins with some digits.
func (it Interpreter) FindMatch(digits string) (packet.ID, error) {
	const fewest = 4
	ids, err := it.Starting(strings.ToLower(phrase([]string{digits})))
	switch {
	case err != nil:
		return packet.ID{}, err
	case len(ids) == 0 || len(digits) < fewest:
		return packet.ID{}, fmt.Errorf("no match has the id %q", plain.Clip(digits, 40))
	case len(ids) > 1:
		return packet.ID{}, fmt.Errorf("%d matches have an id that begins %s: give more of it", len(ids), digits)
	}
	return ids[0], nil
}
