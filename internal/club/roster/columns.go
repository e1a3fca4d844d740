package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ldb/internal/base/plain"
)

// A name becomes public and an address gets mail, so each is taken from one column, and never by a guess.

// columns are where a sheet has things. Without an address column, the rows are a plain list.
type columns struct {
	address int // -1 in a list
	names   []int
	headed  bool
	ratings []int // one at most
}

// A topic is what a column's title says that it holds.
type topic uint8

const (
	other topic = iota
	address
	wholeName
	firstName
	lastName
	rating
)

var (
	someoneElses = plain.Pattern(`emergency|parent|guardian|partner|spouse|kin|club|team|user|alt|second|other|backup|old|2`)
	mailWords    = plain.Pattern(`mail|courriel|correo|^(contact)?address$`)
	firstWords   = plain.Pattern(`^(firstname|givenname|forename|first|vorname|prénom)$`)
	lastWords    = plain.Pattern(`^(lastname|surname|familyname|last|nachname)$`)
	ratingWords  = plain.Pattern(`^(start(ing)?|initial|current|fibs|club)?(rating|elo)$`)
	nameWords    = plain.Pattern(`^((full|display|player|member|your)s?)?name$|^(player|member|nom|nombre)$`)
)

func topicOf(title string) topic {
	title = strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "")
	switch {
	case firstWords().MatchString(title):
		return firstName
	case lastWords().MatchString(title):
		return lastName
	case ratingWords().MatchString(title):
		return rating
	case nameWords().MatchString(title):
		return wholeName
	case mailWords().MatchString(title) && !someoneElses().MatchString(title):
		return address
	}
	return other
}

func isHeading(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return topicOf(cell) != other })
}

// where returns the columns in which some row has a cell of some kind.
func where(rows []row, is func(cell string) bool) (found []int) {
	for _, r := range rows {
		for i, cell := range r.cells {
			if is(cell) {
				found = append(found, i)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func hasAddress(cell string) bool { return strings.Contains(cell, "@") }
func hasWords(cell string) bool {
	return !hasAddress(cell) && strings.ContainsFunc(cell, unicode.IsLetter)
}

func columnsOf(heading []string, rows []row) (columns, error) {
	if len(heading) > 1 {
		return byHeading(heading, rows)
	}
	// A line that is no table's row, such as a lone "Name <address>", may stand among them.
	tabled := slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return len(r.cells) == 1 || !hasAddress(r.text)
	})
	addresses, words := where(tabled, hasAddress), where(tabled, hasWords)
	alike := len(tabled) > 1 && len(tabled) == len(rows) && !slices.ContainsFunc(rows, func(r row) bool {
		return len(r.cells) != len(rows[0].cells)
	})
	switch {
	case len(addresses) > 1 && (len(words) > 0 || alike):
		return columns{}, doubt("address", "Email", nil, addresses)
	case len(words) > 1:
		return columns{}, doubt("name", "Name", nil, words)
	case len(words) == 1:
		return columns{address: addresses[0], names: words}, nil
	}
	return columns{address: -1}, nil
}

func byHeading(heading []string, rows []row) (columns, error) {
	titled := func(t topic) []int {
		return where([]row{{cells: heading}}, func(title string) bool { return topicOf(title) == t })
	}
	filled, addresses := where(rows, hasAddress), titled(address)
	addresses = slices.DeleteFunc(addresses, func(i int) bool { return !slices.Contains(filled, i) })
	if len(addresses) == 0 {
		addresses = filled
	}
	switch {
	case len(addresses) == 0:
		return columns{}, errNobody
	case len(addresses) > 1:
		return columns{}, doubt("address", "Email", heading, addresses)
	case addresses[0] < len(heading) && someoneElses().MatchString(strings.ToLower(heading[addresses[0]])):
		return columns{}, fmt.Errorf("the only addresses are in %q, and may be other people's: "+
			"put each person's own in a column called Email", plain.Clip(heading[addresses[0]], 40))
	}
	first, last, whole := titled(firstName), titled(lastName), titled(wholeName)
	if len(last) == 0 {
		last = whole // "Name" beside "First name" is the last
	} else if len(first) == 0 {
		first = whole
	}
	if len(first) > 1 || len(last) > 1 {
		return columns{}, doubt("name", "Name", heading, slices.Concat(first, last))
	}
	ratings := titled(rating)
	if len(ratings) > 1 {
		return columns{}, doubt("rating", "Rating", heading, ratings)
	}
	return columns{address: addresses[0], names: slices.Concat(first, last), headed: true, ratings: ratings}, nil
}

// doubt names the columns that could hold something.
func doubt(what, title string, heading []string, candidates []int) error {
	var names []string
	for _, i := range candidates[:min(len(candidates), 8)] {
		if i < len(heading) && heading[i] != "" {
			names = append(names, strconv.Quote(plain.Clip(heading[i], 40)))
		} else {
			names = append(names, fmt.Sprint("column ", i+1))
		}
	}
	return fmt.Errorf("it is not clear whether each person's %s is in %s: in a first row of titles, call that "+
		"column %s, and no other", what, strings.Join(names, " or "), title)
}

// people reads a row.
func (c columns) people(r row) (people []Person, err error) {
	cells := r.cells
	if c.address >= 0 && (c.headed || len(cells) > 1) {
		cells = cells[min(c.address, len(cells)):min(c.address+1, len(cells))]
	}
	for _, cell := range cells {
		found, err := inCell(cell)
		if err != nil {
			return nil, err
		}
		people = append(people, found...)
	}
	switch {
	case len(people) == 0:
		return nil, fmt.Errorf("%q has no mail address of its own", plain.Clip(plain.Line(r.text), 40))
	case c.address < 0 || !c.headed && len(r.cells) == 1:
		return people, nil
	case len(people) > 1:
		return nil, fmt.Errorf("%q holds more than one address", plain.Clip(plain.Line(cells[0]), 80))
	case !namedAddress().MatchString(cells[0]):
		people[0].Name = "" // other words in that cell are a note
	}
	var name []string
	for _, column := range c.names {
		if column < len(r.cells) && !hasAddress(r.cells[column]) {
			name = append(name, r.cells[column])
		}
	}
	people[0].Name = cmp.Or(tidy(name), people[0].Name)
	for _, column := range c.ratings {
		if column < len(r.cells) && r.cells[column] != "" {
			people[0].Rating, err = ratingIn(r.cells[column])
		}
	}
	return people, err
}

// ratingForm allows a sheet's separator of thousands, and its decimals after a point or a comma.
var ratingForm = plain.Pattern(`^(\d[ ,.'\x{a0}\x{202f}]?\d{3}|\d{3})(?:[.,](\d{1,2}))?$`)

func ratingIn(cell string) (int, error) {
	found := ratingForm().FindStringSubmatch(cell)
	if found == nil {
		return 0, fmt.Errorf("%q is not a rating, like 1520: leave the cell empty for none",
			plain.Clip(plain.Line(cell), 30))
	}
	whole, _ := strconv.Atoi(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, found[1]))
	if found[2] >= "5" {
		whole++
	}
	return whole, nil
}
