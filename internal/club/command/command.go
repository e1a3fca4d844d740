// Package command turns the words of a member or the organiser into facts and an answer. It changes nothing.
//
// To add a command, give it a line in memberVerbs or organiserVerbs, and a method of request that adds facts
// and says the answer. Help and the copy for a restore follow from that line.
package command

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/club/roster"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
)

// MaxLength is the longest match that a club pairs.
const MaxLength = 25

// A verb is a command, declared once for parsing and for help.
type verb struct {
	word, args, help string
	run              func(*request) error
}

// An Interpreter works out what commands would do to a club. It changes nothing.
type Interpreter struct {
	clerk.Clerk
	// Starting returns the matches, of any age, whose ids begin with some digits.
	Starting func(digits string) ([]packet.ID, error)
	// Roster returns the people that an invitation's words name, perhaps by a file.
	Roster func(words []string) ([]roster.Person, error)
}

// An Outcome is all that a command does.
type Outcome struct {
	Facts  []book.Fact
	Answer book.Letter // without its reader
	Chore  Chore
	Match  packet.ID // that the chore is about
}

// A Chore is what a command needs done to files, which no fact can do.
type Chore string

// The chores.
const (
	Allow  Chore = "allow"
	Ignore Chore = "ignore"
	Repair Chore = "repair"
	Resume Chore = "resume"
)

// A request is one command while it is worked out.
type request struct {
	Interpreter
	Outcome
	who   book.Who // empty for the organiser
	args  []string
	cause string // tells this command from any other
}

func (r *request) add(facts ...book.Fact) { r.Facts = append(r.Facts, facts...) }

func (r *request) say(format string, args ...any) { r.Answer.Text = fmt.Sprintf(format, args...) }

func (v verb) usage() string { return strings.TrimSpace(v.word + " " + v.args) }

// MemberHelp returns how each of a member's commands is written, and what it does.
func MemberHelp() [][]string { return helpOn(memberVerbs()) }

// OrganiserHelp is [MemberHelp] for the organiser.
func OrganiserHelp() [][]string { return helpOn(organiserVerbs()) }

func helpOn(verbs []verb) (rows [][]string) {
	for _, v := range verbs {
		if v.help != "" {
			rows = append(rows, []string{v.usage(), v.help})
		}
	}
	return rows
}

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

// OfMember works out a member's command. cause tells it from any other.
func (it Interpreter) OfMember(who book.Who, text, cause string) (Outcome, error) {
	return carryOut(memberVerbs(), text, &request{Interpreter: it, who: who, cause: cause})
}

// OfOrganiser works out a command of the organiser's.
func (it Interpreter) OfOrganiser(text string) (Outcome, error) {
	return carryOut(organiserVerbs(), text, &request{Interpreter: it})
}

func carryOut(verbs []verb, text string, r *request) (Outcome, error) {
	v, args, err := lookUp(verbs, text)
	if err != nil {
		return Outcome{}, err
	}
	r.args, r.Answer.Kind = args, book.AnswerLetter
	if err := v.run(r); err != nil {
		return Outcome{}, err
	}
	return r.Outcome, nil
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
