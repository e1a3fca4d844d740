package store

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// A Person is a record of the people file.
type Person struct {
	table.Player
	Alias     string
	MyAddress plain.Address
	Language  lang.Code   // of their ordinary mail, if that has been chosen
	Score     match.Tally // from before the matches on record

	equiv plain.Address  // makes this only another address of that person
	lines map[string]int // where each field stands
	last  int            // the record's last field
}

// People is the people file. It keeps every line, so that saving loses nothing.
type People struct {
	Path     string
	Warnings []string

	lines   []string
	newline string
	records []*Person
	aliases map[string]*Person // in lower case, so that reading the file is linear
	unended bool               // the last record lacks its end line
}

// All returns everyone, in the order of the file.
func (p *People) All() []*Person {
	return slices.DeleteFunc(slices.Clone(p.records), func(r *Person) bool { return r.equiv != "" })
}

func (p *People) find(is func(*Person) bool) *Person {
	if i := slices.IndexFunc(p.records, is); i >= 0 {
		return p.records[i]
	}
	return nil
}

// ByKey returns the person whose key is pinned, or nil.
func (p *People) ByKey(key packet.Key) *Person {
	return p.find(func(r *Person) bool { return r.Key == key && key != packet.Key{} && r.equiv == "" })
}

// ByAddress returns the person with an address, or nil.
func (p *People) ByAddress(address plain.Address) *Person {
	r := p.find(func(r *Person) bool { return r.Address.Is(address) })
	if r != nil && r.equiv != "" {
		return p.find(func(main *Person) bool { return main.Address.Is(r.equiv) && main.equiv == "" })
	}
	return r
}

// LookingLike returns someone whose address could be mistaken for this one, or nil.
func (p *People) LookingLike(address plain.Address) *Person {
	outline := address.Outline()
	return p.find(func(r *Person) bool { return r.Address.Outline() == outline })
}

// ByAlias returns the person with an alias, or nil.
func (p *People) ByAlias(alias string) *Person {
	return p.find(func(r *Person) bool { return r.Alias != "" && strings.EqualFold(r.Alias, alias) })
}

// Of returns the person behind the opponent of a match, or nil.
func (p *People) Of(o table.Player) *Person { return cmp.Or(p.ByKey(o.Key), p.ByAddress(o.Address)) }

// Pin records that an opponent's key is trusted, and reports whether the file
// changed. It never changes a stored address.
func (p *People) Pin(o table.Player, myAddress plain.Address) (bool, error) {
	known := p.ByAddress(o.Address)
	switch holder := p.ByKey(o.Key); {
	case holder != nil:
		return false, nil
	case known != nil:
		if known.Name == "" {
			p.set(known, "name", o.Name)
		}
		if known.Alias == "" {
			p.set(known, "alias", p.freeAlias(o))
		}
		p.set(known, "key", o.Key.String())
	default:
		p.add("addr="+string(o.Address), "name="+plain.Line(o.Name), "alias="+p.freeAlias(o),
			"myaddr="+string(myAddress), "key="+o.Key.String())
	}
	return true, p.parse()
}

// SetLanguage records the language of someone's ordinary mail.
func (p *People) SetLanguage(address plain.Address, code lang.Code) error {
	if known := p.ByAddress(address); known != nil {
		p.set(known, "language", code.String())
	} else {
		p.add("addr="+string(address), "language="+code.String())
	}
	return p.parse()
}

// add begins a record after the last.
func (p *People) add(fields ...string) {
	if p.unended {
		p.lines = append(p.lines, "end")
	}
	p.lines = append(append(p.lines, fields...), "end")
}

// set changes a field's line, or adds one after the record's last field.
func (p *People) set(r *Person, name, value string) {
	line := name + "=" + plain.Line(value)
	if i, ok := r.lines[name]; ok {
		p.lines[i] = line
	} else {
		p.lines = slices.Insert(p.lines, r.last+1, line)
	}
}

// freeAlias makes an alias from the first name that nobody else has.
func (p *People) freeAlias(o table.Player) string {
	first, _, _ := strings.Cut(strings.TrimSpace(o.Name), " ")
	user, _, _ := strings.Cut(string(o.Address), "@")
	letters := func(s string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, s)
	}
	base := cmp.Or(letters(first), letters(user), "player")
	alias := base
	taken := func(r *Person) bool { return r.Address.Is(plain.Address(alias)) && !r.Address.Is(o.Address) }
	for n := 2; alias == table.ComputerAlias || p.ByAlias(alias) != nil || p.find(taken) != nil; n++ {
		alias = base + strconv.Itoa(n)
	}
	return alias
}

func (p *People) at(line int, problem string) string {
	return fmt.Sprintf("%s:%d: %s", p.Path, line+1, problem)
}

// Nowhere ends the address that stands in for a live player's missing one.
const Nowhere = "@live.invalid"

// IsStandIn reports whether no mail can reach an address.
func IsStandIn(a plain.Address) bool { return strings.HasSuffix(string(a), Nowhere) }

// Suggest returns a hint for a name that is nobody's alias.
func (p *People) Suggest(typed string) string {
	aliases := []string{table.ComputerAlias}
	for _, r := range p.All() {
		aliases = append(aliases, r.Alias)
	}
	if alias, ok := plain.Nearest(typed, aliases); ok {
		return fmt.Sprintf("did you mean %s?", alias)
	}
	return "give the alias of someone you have played, or an address like bob@example.org"
}
