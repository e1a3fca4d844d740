package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode"

	"ldb/internal/base/bounded"
	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
)

// People reads the people file, which need not exist. A fault in an address or
// a key is an error, since mail and trust depend on those; others are warnings.
func (s *Store) People() (*People, error) {
	data, err := bounded.ReadFile(s.peopleFile, 16)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := plain.CheckText(data); err != nil {
		return nil, fmt.Errorf("%s: %w", s.peopleFile, err)
	}
	p := &People{Path: s.peopleFile, lines: plain.FileLines(data), newline: "\n"}
	if bytes.Contains(data, []byte("\r\n")) {
		p.newline = "\r\n"
	}
	return p, p.parse()
}

// SavePeople writes the people file. The caller holds the lock.
func (s *Store) SavePeople(p *People) error {
	return Replace(s.disk, s.peopleFile, []byte(strings.Join(p.lines, p.newline)+p.newline))
}

func (p *People) parse() error {
	p.records, p.Warnings = nil, nil
	p.aliases = map[string]*Person{}
	var open *Person
	for i, line := range p.lines {
		name, value, isPair := strings.Cut(line, "=")
		name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
		switch {
		case name == "" && !isPair, strings.HasPrefix(name, "#"), strings.HasPrefix(name, ";"):
			continue
		case name == "end":
			open = nil
			continue
		case !isPair:
			p.warn(i, "this line is not name=value, and is ignored")
			continue
		case name == "addr" && open != nil && open.Address != "":
			p.warn(i, "the record before this line has no end line")
			open = nil
		}
		if open == nil {
			open = &Person{lines: map[string]int{}}
			p.records = append(p.records, open)
		}
		open.lines[name], open.last = i, i
		if err := p.assign(open, i, name, value); err != nil {
			return errors.New(p.at(i, name+": "+err.Error()))
		}
	}
	p.unended = open != nil
	p.prune()
	return nil
}

func (p *People) warn(line int, problem string) { p.Warnings = append(p.Warnings, p.at(line, problem)) }

func (p *People) assign(r *Person, line int, name, value string) (err error) {
	value = plain.Unquote(plain.Uncomment(value))
	if value == "" {
		return nil
	}
	switch name {
	case "addr":
		r.Address, err = plain.ParseAddress(value)
	case "myaddr":
		r.MyAddress, err = plain.ParseAddress(value)
	case "equiv":
		r.equiv, err = plain.ParseAddress(value)
	case "key":
		err = r.Key.UnmarshalText([]byte(value))
	case "name":
		r.Name = plain.Line(value)
	case "alias":
		if other := p.aliases[strings.ToLower(value)]; other != nil && other != r {
			p.warn(line, fmt.Sprintf("the alias %q already belongs to %s, and is ignored here", value, other.Address))
		} else {
			delete(p.aliases, strings.ToLower(r.Alias))
			r.Alias, p.aliases[strings.ToLower(value)] = plain.Line(value), r
		}
	case "language":
		var unknown error
		r.Language, unknown = lang.Parse(value)
		if unknown != nil {
			p.warn(line, "language: "+unknown.Error())
		}
	case "score":
		var ok bool
		r.Score, ok = parseScore(value)
		if !ok {
			p.warn(line, "score: want ten whole numbers; this line is not counted")
		}
	}
	return err
}

func parseScore(value string) (t match.Tally, ok bool) {
	words := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) != 2*len(t.Figures()) {
		return t, false
	}
	for i, word := range words {
		n, err := strconv.Atoi(word)
		if err != nil || n < 0 {
			return match.Tally{}, false
		}
		t.Figures()[i/2][i%2] = n
	}
	return t, true
}

// prune drops records that lead to nobody. Their lines stay in the file.
func (p *People) prune() {
	var kept []*Person
	for _, r := range p.records {
		switch {
		case r.Address == "":
			p.warn(r.last, "this record has no addr line, and is ignored")
		case r.equiv != "" &&
			p.find(func(main *Person) bool { return main.Address.Is(r.equiv) && main.equiv == "" }) == nil:
			p.warn(r.lines["equiv"], fmt.Sprintf("equiv: no record has addr=%s", r.equiv))
		default:
			kept = append(kept, r)
		}
	}
	p.records = kept
}
