package coach

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
)

// QueryHelp tells what a search may hold.
const QueryHelp = "against NAME, from 2026-03, to 2026, length 7, money; and for mistakes: " +
	"blunders, errors, doubtful, loss 0.1, cube, doubles, takes, plays, opening, middle, ending, race, " +
	"back games, primes, blitzes, holding games, crawford, theirs, anyone"

// A Query picks matches, and perhaps mistakes in them. Its zero value picks every match.
type Query struct {
	Against     string
	From, Until time.Time
	Lengths     []int // 0 for money

	Mistakes bool // are wanted, not matches
	Least    float32
	Better   []match.Act // what should have been done
	Phases   []bot.Phase
	Kinds    []Kind
	Whose    Whose
}

// Whose says whose mistakes a query wants.
type Whose uint8

// The choices. Only the last looks into matches between other people.
const (
	Mine Whose = iota
	Theirs
	Anyones
)

// mistakeWords each narrow a search for mistakes. They may also end in s.
var mistakeWords = map[string]func(*Query){
	"mistake": func(*Query) {},
	"blunder": atLeast(bot.Blunder), "error": atLeast(bot.Error), "doubtful": atLeast(bot.Slip),
	"cube":   better(match.Double, match.PlayOn, match.Take, match.Drop, match.Beaver),
	"double": better(match.Double, match.PlayOn), "take": better(match.Take, match.Drop, match.Beaver),
	"play": better(match.Play), "checker": better(match.Play), "move": better(match.Play),
	"opening": during(bot.Opening), "middle": during(bot.Middle),
	"ending": during(bot.Ending), "race": during(bot.Race),
	"back": of(BackGame), "backgame": of(BackGame), "prime": of(Prime), "blitz": of(Blitz), "blitze": of(Blitz),
	"holding": of(HoldingGame), "crawford": of(Crawford),
	"their": func(q *Query) { q.Whose = Theirs }, "anyone": func(q *Query) { q.Whose = Anyones },
}

func atLeast(g bot.Grade) func(*Query) {
	return func(q *Query) { q.Least = min(cmp.Or(q.Least, g.Least()), g.Least()) }
}

func better(acts ...match.Act) func(*Query) {
	return func(q *Query) { q.Better = append(q.Better, acts...) }
}

func during(phase bot.Phase) func(*Query) {
	return func(q *Query) { q.Phases = append(q.Phases, phase) }
}

func of(kind Kind) func(*Query) {
	return func(q *Query) { q.Kinds = append(q.Kinds, kind) }
}

// valueWords are each followed by a value.
var valueWords = map[string]func(q *Query, value string) error{
	"against": func(q *Query, name string) error { q.Against = name; return nil },
	"from":    (*Query).setFrom, "since": (*Query).setFrom, "to": (*Query).setUntil, "until": (*Query).setUntil,
	"date": func(q *Query, date string) error { return cmp.Or(q.setFrom(date), q.setUntil(date)) },
	"length": func(q *Query, number string) error {
		n, err := strconv.Atoi(number)
		if err != nil || n < 0 || n > match.MaxLength {
			return fmt.Errorf("%q is not a match's length", plain.Clip(number, 30))
		}
		q.Lengths = append(q.Lengths, n)
		return nil
	},
	"loss": func(q *Query, number string) error {
		least, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 32)
		if err != nil || !(least >= 0) {
			return fmt.Errorf("%q is not a loss, like 0.1", plain.Clip(number, 30))
		}
		q.Mistakes, q.Least = true, float32(least)
		return nil
	},
}

var (
	fillers    = []string{"all", "my", "on", "in", "the", "and", "or", "of", "game", "games", "match", "matches"}
	queryWords = plain.Pattern(`"[^"]*"|'[^']*'|[^\s=]+`)
	pointsWord = plain.Pattern(`^(\d+)-?(point|pt)s?$`)
)

// period reads a year, a month or a day, and returns its start and its end.
func period(text string) (from, until time.Time, err error) {
	for i, layout := range []string{"2006", "2006-1", "2006-1-2"} {
		if from, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			var span [3]int
			span[i] = 1
			return from, from.AddDate(span[0], span[1], span[2]), nil
		}
	}
	return from, until, fmt.Errorf("%q is not a date, like 2026, 2026-03 or 2026-03-31", plain.Clip(text, 30))
}

func (q *Query) setFrom(date string) (err error) {
	q.From, _, err = period(date)
	return err
}

func (q *Query) setUntil(date string) (err error) {
	_, q.Until, err = period(date)
	return err
}

// ParseQuery reads words like "blunders on the cube against Bob from 2026".
func ParseQuery(text string) (q Query, err error) {
	words := queryWords().FindAllString(plain.Line(text), -1)
	for len(words) > 0 && err == nil {
		word := keyword(words[0])
		words = words[1:]
		set, takesValue := valueWords[word]
		switch {
		case !takesValue:
			err = q.narrow(word)
		case len(words) == 0:
			err = fmt.Errorf("something must follow %q", word)
		default:
			n := 1
			for word == "against" && n < len(words) && !isKeyword(words[n]) { // a name may have several
				n++
			}
			err = set(&q, plain.Unquote(strings.TrimRight(strings.Join(words[:n], " "), ",")))
			words = words[n:]
		}
	}
	if err == nil && !q.Until.IsZero() && !q.From.Before(q.Until) {
		err = errors.New("its last day comes before its first")
	}
	return q, err
}

func keyword(word string) string { return strings.ToLower(strings.TrimRight(word, ",")) }

func isKeyword(word string) bool {
	return valueWords[keyword(word)] != nil || new(Query).narrow(keyword(word)) == nil
}

// narrow takes a word that stands alone.
func (q *Query) narrow(word string) error {
	_, _, noDate := period(word)
	switch narrow, points := mistakeWords[strings.TrimSuffix(word, "s")], pointsWord().FindStringSubmatch(word); {
	case narrow != nil:
		q.Mistakes = true
		narrow(q)
	case word == "money":
		q.Lengths = append(q.Lengths, 0)
	case points != nil:
		return valueWords["length"](q, points[1])
	case noDate == nil:
		return cmp.Or(q.setFrom(word), q.setUntil(word))
	case !slices.Contains(fillers, word):
		known := slices.Concat(slices.Sorted(maps.Keys(mistakeWords)), slices.Sorted(maps.Keys(valueWords)))
		if nearest, near := plain.Nearest(word, known); near {
			return fmt.Errorf("a search does not know %q: the nearest is %s", plain.Clip(word, 30), nearest)
		}
		return fmt.Errorf("a search does not know %q: it takes %s", plain.Clip(word, 30), QueryHelp)
	}
	return nil
}

func (q *Query) fitsMatch(p *Past) bool {
	inTime := !p.Changed.Before(q.From) && (q.Until.IsZero() || p.Changed.Before(q.Until))
	wanted := !q.Mistakes || q.Whose == Anyones || p.Ours()
	return inTime && wanted && (q.Lengths == nil || slices.Contains(q.Lengths, p.Terms.Length))
}

func (q *Query) fitsMark(m *Mark, ours match.Seat) bool {
	switch {
	case m.Loss < q.Least, q.Whose == Mine && m.Seat != ours, q.Whose == Theirs && m.Seat == ours:
		return false
	case q.Better != nil && !slices.Contains(q.Better, m.Better):
		return false
	case q.Phases == nil && q.Kinds == nil:
		return true
	}
	s, err := m.State()
	inPhase := q.Phases == nil || slices.Contains(q.Phases, bot.PhaseOf(&s.Position, m.Event))
	ofKind := q.Kinds == nil || slices.ContainsFunc(q.Kinds, func(k Kind) bool { return k.fits(&s) })
	return err == nil && inPhase && ofKind
}

// A Finding is a mistake, and its match.
type Finding struct {
	Mark
	In *Past
}

// Find returns the mistakes that fit a query in some matches, the worst first, and how many of those are not analysed.
func (c *Coach) Find(q Query, matches []Past) (found []Finding, unanalysed int) {
	for i := range matches {
		r := c.reportOn(&matches[i])
		if r == nil {
			if !c.isAnalysed(&matches[i]) {
				unanalysed++
			}
			continue
		}
		for _, m := range r.Faults() {
			if q.fitsMark(&m, r.Seat) {
				found = append(found, Finding{m, &matches[i]})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(b.Loss, a.Loss) })
	return found, unanalysed
}

// ProblemsOf returns each of some mistakes once, to be drilled.
func ProblemsOf(found []Finding) []Problem {
	var marks []Mark
	for _, f := range found {
		marks = append(marks, f.Mark)
	}
	return worstFirst(marks)
}

// What tells the decision that was got wrong, without its answer.
func (p Problem) What() string {
	switch s, err := p.State(); {
	case err != nil:
		return "unreadable"
	case s.Phase == match.Moving:
		return fmt.Sprintf("%v to play", s.Roll)
	case s.Phase == match.Doubled:
		return "take or pass"
	case s.CanDouble() == nil:
		return "double or not"
	}
	return "on roll"
}
