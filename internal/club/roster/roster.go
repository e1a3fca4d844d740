// Package roster reads a list of people as organisers save one: an address a
// line, "Name <address>", or a spreadsheet's export.
package roster

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"ldb/internal/words/plain"
)

// A Person is one entry. The name may be empty.
type Person struct {
	Name    string
	Address plain.Address
}

// Read returns each person once. An error names the line, and then nobody is returned.
func Read(data []byte) ([]Person, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("it is a spreadsheet's own file: save it as CSV")
	}
	if err := plain.CheckText(data); err != nil {
		return nil, err
	}
	var people []Person
	var header columns
	for i, line := range rows(plain.FileLines(data)) {
		comma := cmp.Or(header.comma, separator(line))
		cells := split(line, comma)
		switch {
		case len(cells) == 0 || strings.HasPrefix(strings.TrimSpace(line), "#"):
		case !strings.Contains(line, "@"):
			if found := columnsOf(cells); found.address > 0 {
				header = found
				if len(cells) > 1 {
					header.comma = comma
				}
			} else if len(people) > 0 && isRow(cells) {
				return nil, fmt.Errorf("line %d: %q has no mail address", i+1, plain.Clip(plain.Line(line), 40))
			}
		default:
			found, err := header.people(cells)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
			people = append(people, found...)
		}
	}
	if len(people) == 0 {
		return nil, errors.New("it holds no mail address")
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(people, func(p Person) bool {
		key := strings.ToLower(string(p.Address))
		repeat := seen[key]
		seen[key] = true
		return repeat
	}), nil
}

// isRow tells a person from a sheet's last line, such as a total.
func isRow(cells []string) bool {
	first := strings.ToLower(cells[0])
	return !strings.HasPrefix(first, "total") && strings.ContainsFunc(strings.Join(cells, ""), unicode.IsLetter)
}

// rows joins the lines of a cell that has line breaks in it, and leaves blanks so that the numbers stay.
func rows(lines []string) []string {
	unbalanced := func(line string) bool { return strings.Count(line, `"`)%2 == 1 }
	for i := range lines {
		if !unbalanced(lines[i]) || !openCell().MatchString(lines[i]) {
			continue
		}
		if n := slices.IndexFunc(lines[i+1:], unbalanced); n >= 0 {
			lines[i] = strings.Join(lines[i:i+n+2], " ")
			clear(lines[i+1 : i+n+2])
		}
	}
	return lines
}

func separator(line string) rune {
	unquoted := quotedText().ReplaceAllString(line, "")
	if i := strings.IndexAny(unquoted, "\t;|"); i >= 0 {
		return rune(unquoted[i])
	}
	return ','
}

// split returns a line's cells, or none if all are empty.
func split(line string, comma rune) []string {
	if comma == ',' && namedAddress().MatchString(line) { // the comma of "Brown, Bob <bob@example.org>" parts nothing
		return []string{strings.Trim(line, " ,")}
	}
	r := csv.NewReader(strings.NewReader(line))
	r.LazyQuotes, r.Comma = true, comma
	cells, _ := r.Read() // a lazy reader has no errors but an empty line
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	if strings.Join(cells, "") == "" {
		return nil
	}
	return cells
}

var (
	quotedText   = plain.Pattern(`"[^"]*"`)
	openCell     = plain.Pattern(`(^|[,;\t])"[^"@]*$`)
	namedAddress = plain.Pattern(`^[^@]*<[^<>]*>[ ,]*$`)
)

// columns are where a sheet's heading puts things, counted from 1.
type columns struct {
	comma   rune
	address int
	names   []int
}

func columnsOf(cells []string) (c columns) {
	var first, last, whole int
	for i, cell := range cells {
		title := strings.Join(strings.FieldsFunc(strings.ToLower(cell),
			func(r rune) bool { return !unicode.IsLetter(r) }), "")
		switch title {
		case "email", "mail", "emailaddress", "mailaddress", "emailvalue", "courriel", "correo":
			c.address = cmp.Or(c.address, i+1)
		case "firstname", "givenname", "first", "vorname":
			first = i + 1
		case "lastname", "surname", "familyname", "last", "nachname":
			last = i + 1
		case "name", "fullname", "displayname", "player", "member", "nom", "nombre":
			whole = cmp.Or(whole, i+1)
		}
	}
	if c.address == 0 {
		c.address = 1 + slices.IndexFunc(cells, func(cell string) bool { return strings.EqualFold(cell, "address") })
	}
	c.names = []int{first, cmp.Or(last, whole)}
	return c
}

// people reads a row. Without a heading, a lone address has the words before it as its name, or else those after.
func (c columns) people(cells []string) (people []Person, err error) {
	if c.address > 0 && c.address <= len(cells) && strings.Contains(cells[c.address-1], "@") {
		var name []string
		for _, column := range c.names {
			if column > 0 && column <= len(cells) {
				name = append(name, cells[column-1])
			}
		}
		people, err = inCell(cells[c.address-1])
		return named(people, name), err
	}
	var before, after []string
	for _, cell := range cells {
		found, err := inCell(cell)
		switch {
		case err != nil:
			return nil, err
		case len(found) > 0:
			people = append(people, found...)
		case !strings.ContainsFunc(cell, unicode.IsLetter):
		case len(people) == 0:
			before = append(before, cell)
		default:
			after = append(after, cell)
		}
	}
	if len(before) == 0 {
		before = after[:min(len(after), 1)]
	}
	return named(people, before), nil
}

func named(people []Person, words []string) []Person {
	if len(people) == 1 {
		people[0].Name = cmp.Or(people[0].Name, tidy(words))
	}
	return people
}

func tidy(words []string) string {
	return strings.Join(strings.Fields(strings.Trim(plain.Line(strings.Join(words, " ")), ` "“”'()`)), " ")
}

// inCell returns the addresses in some text, and the rest as the name of a lone one.
func inCell(cell string) (people []Person, err error) {
	var rest []string
	for word := range strings.FieldsSeq(strings.NewReplacer("<", " ", ">", " ").Replace(cell)) {
		if !strings.Contains(word, "@") {
			rest = append(rest, word)
			continue
		}
		text := strings.TrimPrefix(strings.Trim(word, `"“”'(),;.`), "mailto:")
		address, err := plain.ParseAddress(text)
		_, domain, _ := strings.Cut(text, "@")
		if err != nil || !strings.Contains(domain, ".") || strings.Contains(domain, "..") {
			return nil, fmt.Errorf("%q is not a mail address, like bob@example.org", plain.Clip(word, 60))
		}
		people = append(people, Person{Address: address})
	}
	return named(people, rest), nil
}
