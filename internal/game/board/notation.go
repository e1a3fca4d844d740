package board

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
)

// A Direction is a way of numbering the points for one player.
type Direction uint8

// Down is the standard numbering, from 24 to 1. Up runs from 1 to 24.
const (
	Down Direction = iota
	Up
)

func (d Direction) String() string { return [...]string{"down", "up"}[d] }

// Opposite returns the other direction.
func (d Direction) Opposite() Direction { return 1 - d }

// MarshalText writes "down" or "up".
func (d Direction) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads "down" or "up".
func (d *Direction) UnmarshalText(text []byte) error {
	for *d = Down; *d <= Up; *d++ {
		if d.String() == string(text) {
			return nil
		}
	}
	*d = Down
	return fmt.Errorf("%q is not a direction: choose up or down", text)
}

// Number converts between a point and its number in this direction, either way.
func (d Direction) Number(p Point) Point {
	if d == Up {
		return p.Opposite()
	}
	return p
}

// Label names a point: "bar", "off" or its number.
func (d Direction) Label(p Point) string {
	switch p {
	case Bar:
		return "bar"
	case Off:
		return "off"
	}
	return strconv.Itoa(int(d.Number(p)))
}

// Example returns a play that shows how one is written in this direction.
func (d Direction) Example() string { return d.Label(Bar-1) + "/" + d.Label(13) }

// Renumber turns the text of [Play.String] into that of [Play.Format], without the position.
func (d Direction) Renumber(play string) string {
	legs, err := parseLegs(play, Down)
	if err != nil {
		return play
	}
	var words []string
	for _, l := range legs {
		words = append(words, d.Label(l.from)+"/"+d.Label(l.to))
	}
	return strings.Join(words, " ")
}

// Format writes the move as "bar/20*".
func (m Move) Format(d Direction) string {
	s := d.Label(m.From) + "/" + d.Label(m.To())
	if m.Hit {
		s += "*"
	}
	return s
}

// Format writes one move for each die, so the text has only one reading.
// A pass is empty.
func (p Play) Format(d Direction) string {
	words := make([]string, p.count())
	for i, m := range p.Moves() {
		words[i] = m.Format(d)
	}
	return strings.Join(words, " ")
}

func (p Play) String() string { return p.Format(Down) }

// An AmbiguousError reports a shortened play whose routes give different results.
type AmbiguousError struct {
	Choices   []Play
	Direction Direction // in which the play was written
}

func (e AmbiguousError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the error as a [lang.Phrase].
func (e AmbiguousError) Unwrap() error {
	plays := lang.Phrase(e.Choices[0].Format(e.Direction))
	for _, p := range e.Choices[1:] {
		plays = lang.Of("problem.or", lang.Part("first", plays), lang.Text("second", p.Format(e.Direction)))
	}
	return lang.Of("problem.route", lang.Part("plays", plays))
}

// A leg is a stretch that one checker travels, using one die or several.
type leg struct{ from, to Point }

// ParsePlay reads a play as people write it, in either direction, and checks
// that it is legal. Empty text is a pass.
func ParsePlay(pos Position, roll Roll, text string) (Play, error) {
	if min(roll[0], roll[1]) < 1 {
		return Play{}, errors.New("the dice have not been rolled")
	}
	draft := NewDraft(pos, roll)
	var problem error
	nearest := -1
	for _, d := range []Direction{Down, Up} {
		legs, err := parseLegs(text, d)
		if err != nil {
			if problem == nil {
				problem = err
			}
			continue
		}
		var r router
		r.route(draft, legs)
		switch len(r.found) {
		case 0:
		case 1:
			return r.found[0], nil
		default:
			return Play{}, AmbiguousError{r.found, d}
		}
		// "bar/5" and "19/off" parse both ways; blame the shorter reading.
		if pips := distance(legs); nearest < 0 || pips < nearest {
			nearest, problem = pips, r.problem.Explain(d)
		}
	}
	return Play{}, problem
}

func distance(legs []leg) (pips int) {
	for _, l := range legs {
		pips += int(l.from - l.to)
	}
	return pips
}

// These bring the ways of writing a play to one.
var (
	punctuation = strings.NewReplacer(",", " ", "*", "", "-", "/", "\u2013", "/")
	spacing     = strings.NewReplacer(" (", "(", " /", "/", "/ ", "/")
)

func parseLegs(text string, d Direction) ([]leg, error) {
	text = punctuation.Replace(strings.ToLower(text))
	text = spacing.Replace(strings.Join(strings.Fields(text), " "))
	var legs []leg
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "/ ", "/")) {
		path, times := word, 1
		if n := len(word) - len("(2)"); n > 0 && word[n] == '(' && word[n+2] == ')' {
			path, times = word[:n], int(word[n+1])-'0'
		}
		stops, ok := parsePath(path, d)
		if !ok || times < 1 || times > 4 {
			return nil, lang.Of("problem.not-a-move", lang.Text("word", plain.Line(word)))
		}
		for range times {
			for i := range stops[1:] {
				legs = append(legs, leg{stops[i], stops[i+1]})
			}
		}
		if len(legs) > 4 {
			return nil, lang.Of("problem.too-many-moves")
		}
	}
	return legs, nil
}

// parsePath reads "24/18/13", which must run forwards.
func parsePath(path string, d Direction) ([]Point, bool) {
	var stops []Point
	for name := range strings.SplitSeq(path, "/") {
		var p Point
		switch name {
		case "bar", "b":
			p = Bar
		case "off", "o":
			p = Off
		default:
			n, err := strconv.ParseUint(name, 10, 8)
			if err != nil || Point(n) > Bar {
				return nil, false
			}
			p = d.Number(Point(n))
		}
		if len(stops) > 0 && p >= stops[len(stops)-1] {
			return nil, false
		}
		stops = append(stops, p)
	}
	return stops, len(stops) > 1
}

// A router finds the legal plays that cover some legs.
type router struct {
	found   []Play
	problem IllegalError // what stopped the attempt that got farthest
	depth   int
}

func (r *router) fail(depth int, err error) {
	if depth > r.depth {
		r.depth = depth
		errors.As(err, &r.problem)
	}
}

func (r *router) route(d Draft, legs []leg) {
	depth := 2*d.play.count() + 1
	if len(legs) == 0 {
		switch {
		case !d.Done():
			r.fail(depth+1, d.shortfall())
		case d.play.Result.Won() && len(r.found) > 0: // routes to a win do not differ
		case !reaches(r.found, &d.play.Result):
			r.found = append(r.found, d.play)
		}
		return
	}
	r.fail(depth, IllegalError{fault: wrongDistance})
	for i, l := range legs {
		for _, die := range slices.Compact(d.Left()) {
			to := Move{From: l.from, Die: die}.To()
			if to < l.to {
				continue
			}
			next, err := d.step(l.from, die)
			if err != nil {
				if to == l.to || len(legs) < len(d.Left()) {
					r.fail(depth+1, err)
				}
				continue
			}
			rest := slices.Clone(legs)
			rest[i].from = to
			if to == l.to {
				rest = slices.Delete(rest, i, i+1)
			}
			if len(rest) <= len(next.Left()) {
				r.route(next, rest)
			}
		}
	}
}
