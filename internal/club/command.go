package club

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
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
