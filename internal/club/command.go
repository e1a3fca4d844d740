package club

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
)

// MaxLength is the longest match that a club pairs.
const MaxLength = 25

// A verb is a command, declared once for parsing and for help.
type verb struct {
	word, args, help string
	changes          bool // so a guest must show a token
	run              func(*errand) error
}

// An errand is one command being carried out. It collects the facts that it would add.
type errand struct {
	*Club
	who    Who // empty for the organiser
	args   []string
	cause  string // tells this command from any other
	facts  []Fact
	answer Letter
}

func (o *errand) add(facts ...Fact) { o.facts = append(o.facts, facts...) }

func (o *errand) say(format string, args ...any) { o.answer.Text = fmt.Sprintf(format, args...) }

func (v verb) usage() string { return strings.TrimSpace(v.word + " " + v.args) }

// fits reports whether a verb can take so many words. Only a name or a text has several.
func (v verb) fits(args []string) bool {
	least, most := 0, 0
	for arg := range strings.FieldsSeq(v.args) {
		if arg[0] != '[' {
			least++
		}
		most++
		if slices.Contains([]string{"NAME", "WHO", "TEXT", "EVENT", "ADDRESS...", "OPTION...", "LOW-HIGH"},
			strings.Trim(arg, "[]")) {
			most = math.MaxInt / 2
		}
	}
	return least <= len(args) && len(args) <= most
}

var errNear = errors.New("the nearest is")

// lookUp finds the verb of a command, and its arguments.
func lookUp(verbs []verb, text string) (verb, []string, error) {
	words := strings.Fields(plain.Line(text))
	if len(words) == 0 {
		return verb{}, nil, errors.New("there is no command in it: help lists them")
	}
	word := strings.ToLower(strings.Trim(words[0], `.,:!"'`))
	var known []string
	for _, v := range verbs {
		known = append(known, v.word)
		switch {
		case v.word != word:
		case !v.fits(words[1:]):
			return v, nil, fmt.Errorf("that command is written: %s", v.usage())
		default:
			return v, words[1:], nil
		}
	}
	if nearest, ok := plain.Nearest(word, known); ok {
		return verb{}, nil, fmt.Errorf("there is no command %q: %w %s",
			plain.Clip(word, 30), errNear, verbs[slices.Index(known, nearest)].usage())
	}
	return verb{}, nil, fmt.Errorf("there is no command %q: help lists them", plain.Clip(word, 30))
}

// carryOut works out a command's facts and answer. With an error there are no facts.
func (c *Club) carryOut(verbs []verb, who Who, text, cause string) (*errand, error) {
	v, args, err := lookUp(verbs, text)
	o := &errand{Club: c, who: who, args: args, cause: cause, answer: Letter{Kind: answer}}
	if err == nil {
		err = v.run(o)
	}
	if err != nil {
		o.facts = nil
	}
	return o, err
}

func number(word, what string, low, high int) (int, error) {
	n, err := strconv.Atoi(strings.TrimRight(word, ".!"))
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%q is not %s from %d to %d", plain.Clip(word, 30), what, low, high)
	}
	return n, nil
}

func length(word string) (int, error) { return number(word, "a match length", 1, MaxLength) }

const variantNames = "nackgammon or hypergammon"

// cutVariant takes out the first word that names a variant, from some index on.
func cutVariant(words []string, from int) (rest []string, v board.Variant) {
	for i := from; i < len(words); i++ {
		if v, err := board.ParseVariant(strings.TrimRight(words[i], ".!")); err == nil {
			return slices.Concat(words[:i], words[i+1:]), v
		}
	}
	return words, board.Standard
}

// lastLength reads a length that a variant might have followed.
func lastLength(words []string) (int, error) {
	n, err := length(words[len(words)-1])
	if err != nil {
		return 0, fmt.Errorf("%w, nor %s", err, variantNames)
	}
	return n, nil
}

// phrase joins words into a name, without the quotes and stops around it.
func phrase(words []string) string {
	return strings.TrimRight(plain.Unquote(strings.TrimRight(strings.Join(words, " "), ".!")), ".! ")
}

// find returns the one member that an address, a name or a first name means.
func (s *State) find(words []string) (*Member, error) {
	text := phrase(words)
	if m := s.member(whoOf(plain.Address(text))); m != nil {
		return m, nil
	}
	var names, fitting []string
	var found *Member
	for _, m := range s.Ranking() {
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

func (s *State) findEvent(words []string) (*Event, error) {
	name := phrase(words)
	if e := cmp.Or(s.Event(name), s.Event(strings.TrimPrefix(strings.ToLower(name), "the "))); e != nil {
		return e, nil
	}
	var names []string
	for _, e := range s.current() {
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

// findMatch returns the one match whose id begins with some digits.
func (c *Club) findMatch(digits string) (packet.ID, error) {
	const fewest = 4
	ids, err := c.store.Starting(strings.ToLower(phrase([]string{digits})))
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
