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
	"unicode/utf8"

	"ldb/internal/base/plain"
)

// A Person is one entry. The name may be empty.
type Person struct {
	Name    string
	Address plain.Address
	Rating  int // to begin with; zero if none is given
}

// MaxMegabytes is the size of the largest roster.
const MaxMegabytes = 1

// A row is a line that holds something.
type row struct {
	number int
	text   string
	cells  []string
}

// Read returns each person once. An error names the line or the columns, and then nobody is returned.
func Read(data []byte) ([]Person, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("it is a spreadsheet's own file: save it as CSV")
	}
	if err := plain.CheckText(data); err != nil {
		return nil, err
	}
	if !bytes.Contains(data, []byte("@")) {
		return nil, errNobody
	}
	heading, rows := rowsOf(joinCells(plain.FileLines(data)))
	layout, err := columnsOf(heading, rows)
	if err != nil {
		return nil, err
	}
	isWestern := !utf8.Valid(plain.UTF8(data)) // as far as can be told
	var people []Person
	for _, r := range rows {
		found, err := layout.people(r)
		if err == nil && isWestern {
			err = checkWestern(found)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", r.number, err)
		}
		people = append(people, found...)
	}
	if len(people) == 0 {
		return nil, errNobody
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(people, func(p Person) bool {
		key := strings.ToLower(string(p.Address))
		repeat := seen[key]
		seen[key] = true
		return repeat
	}), nil
}

// foreign finds what names in other code pages look like in Windows-1252: accents in a row, or a sign for a letter.
var foreign = plain.Pattern(`[^\x00-\x7f]{3}|[£¥©®¯³¹¼½¾¿¡¬±¶×÷]`)

// checkWestern refuses a name that would become public as nonsense.
func checkWestern(people []Person) error {
	for _, p := range people {
		if foreign().MatchString(p.Name) {
			return fmt.Errorf("the name reads %q, so the file may be in another alphabet's code page: "+
				"save it as CSV UTF-8", plain.Clip(p.Name, 40))
		}
	}
	return nil
}

var errNobody = errors.New("it holds no mail address")

// rowsOf returns a sheet's heading, if it has one, and the rows of people.
func rowsOf(lines []string) (heading []string, rows []row) {
	var comma rune
	for i, line := range lines {
		if !strings.ContainsAny(line, ",\t;|<") { // columns may be lined up with spaces
			line = columnGap().ReplaceAllString(strings.TrimSpace(line), "\t")
		}
		cells := split(line, cmp.Or(comma, separator(line)))
		switch {
		case len(cells) == 0 || strings.HasPrefix(strings.TrimSpace(line), "#") && !isHeading(cells[1:]):
		case strings.Contains(line, "@"):
			rows = append(rows, row{i + 1, line, cells})
		case len(rows) == 0 && isHeading(cells):
			heading = cells
			if len(cells) > 1 {
				comma = separator(line)
			}
		case (len(rows) > 0 || len(heading) > 1) && isPerson(cells) && !slices.Equal(cells, heading):
			rows = append(rows, row{i + 1, line, cells})
		}
	}
	return heading, rows
}

// isPerson tells a person from a sheet's last line, such as a total.
func isPerson(cells []string) bool {
	first := strings.ToLower(cells[0])
	return !strings.HasPrefix(first, "total") && strings.ContainsFunc(strings.Join(cells, ""), unicode.IsLetter)
}

// joinCells joins the lines of a cell that has line breaks in it, and leaves blanks so that the numbers stay.
func joinCells(lines []string) []string {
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
	quoted := false
	for _, r := range line {
		quoted = quoted != (r == '"')
		if !quoted && strings.ContainsRune("\t;|", r) {
			return r
		}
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
	openCell     = plain.Pattern(`(^|[,;\t])"[^"@]*$`)
	columnGap    = plain.Pattern(`  +`)
	namedAddress = plain.Pattern(`^[^@]*<[^<>]*>[ ,]*$`)
)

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
