package matfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"ldb/internal/base/plain"
)

// An .sgf file is a list of games in brackets. Each is a list of nodes, each a list of
// properties such as W[31qtst]. The first node holds the rules and the result.

// A property is a name and its values.
type property struct {
	name   string
	values []string
}

// A node is one step of a game.
type node struct {
	line       int
	properties []property
}

func (n *node) all(name string) []string {
	for _, p := range n.properties {
		if p.name == name {
			return p.values
		}
	}
	return nil
}

func (n *node) get(name string) string { return strings.Join(n.all(name), "") }

// info returns a number of the match's, which is written as in MI[length:7].
func (n *node) info(name string) int {
	for _, value := range n.all("MI") {
		if text, ok := strings.CutPrefix(value, name+":"); ok {
			number, _ := strconv.Atoi(plain.Clip(text, 9)) // what is missing is 0
			return max(number, 0)
		}
	}
	return 0
}

// IsSGF reports whether a file begins as an .sgf file does.
func IsSGF(data []byte) bool {
	start := strings.Join(plain.FileLines(data[:min(len(data), 1<<12)]), "")
	return strings.HasPrefix(strings.Join(strings.Fields(start), ""), "(;")
}

// A scanner goes through the text of an .sgf file.
type scanner struct {
	rest  string
	line  int
	steps int // brackets, nodes and properties
}

// maxSteps is some ten for each turn that a file may hold.
const maxSteps = 1 << 20

var errTooManySteps = fmt.Errorf("it has more than the limit of %d nodes and properties", maxSteps)

func (s *scanner) step() error {
	s.steps++
	if s.steps > maxSteps {
		return errTooManySteps
	}
	return nil
}

func (s *scanner) skip(n int) {
	s.line += strings.Count(s.rest[:n], "\n")
	s.rest = s.rest[n:]
}

// peek returns the next byte that is no space, or 0 at the end.
func (s *scanner) peek() byte {
	s.skip(len(s.rest) - len(strings.TrimLeftFunc(s.rest, unicode.IsSpace)))
	if s.rest == "" {
		return 0
	}
	return s.rest[0]
}

// game passes on each node of a game's main line, and leaves its variations out.
func (s *scanner) game(take func(*node) error) error {
	for depth, main := 0, true; ; {
		if err := s.step(); err != nil {
			return err
		}
		switch s.peek() {
		case '(':
			depth++
			s.skip(1)
		case ')':
			depth, main = depth-1, false
			s.skip(1)
			if depth == 0 {
				return nil
			}
		case ';':
			n, err := s.node()
			if err == nil && main {
				err = take(n)
			}
			if err != nil {
				return err
			}
		case 0:
			return errors.New("the file is cut short")
		default:
			return s.misplaced()
		}
	}
}

func (s *scanner) misplaced() error {
	return fmt.Errorf("%q has no place in an .sgf file", plain.Clip(s.rest, 20))
}

func (s *scanner) node() (*node, error) {
	n := &node{line: s.line}
	for s.skip(1); unicode.IsLetter(rune(s.peek())) && s.rest[0] < utf8.RuneSelf; {
		size := len(s.rest) - len(strings.TrimLeftFunc(s.rest, func(r rune) bool {
			return r < utf8.RuneSelf && unicode.IsLetter(r)
		}))
		if err := s.step(); err != nil {
			return nil, err
		}
		p := property{name: s.rest[:size]}
		for s.skip(size); s.peek() == '['; {
			value, err := s.value()
			if err != nil {
				return nil, err
			}
			if len(p.values) < maxValues {
				p.values = append(p.values, value)
			}
		}
		if len(n.properties) < maxValues {
			n.properties = append(n.properties, p)
		}
	}
	return n, nil
}

// maxValues bounds a node. Only an analysis, which is not read, has more.
const maxValues = 64

func (s *scanner) value() (string, error) {
	var b strings.Builder
	for i := 1; i < len(s.rest); i++ {
		c := s.rest[i]
		if c == ']' {
			s.skip(i + 1)
			return b.String(), nil
		}
		if c == '\\' && i+1 < len(s.rest) {
			i++
			c = s.rest[i]
			if c == '\n' {
				continue
			}
		}
		b.WriteByte(c)
	}
	return "", errors.New("a [ is never closed")
}
