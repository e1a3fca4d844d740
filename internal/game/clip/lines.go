package clip

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ldb/internal/base/plain"
)

var (
	// halfAnID is the first of the two lines over GNU Backgammon's board.
	halfAnID  = plain.Pattern(`(?i)position[\s_-]*id\s*:\s*\S{14}$`)
	otherHalf = plain.Pattern(`(?i)^match[\s_-]*id`)
	// diagram is a line with which a program begins what it prints round an ID: the names, the score or a board.
	diagram = plain.Pattern(`^([XO]\s?:.*\s[XO]\s?:|\+-?1[23]-|\+-?[12]-|\+24-|Score is |The score \(after |Move number \d)`)
	border  = plain.Pattern(`^\+[-+\d]{12}`)
	word    = plain.Pattern(`(^|\s)\pL{1,11}[.,!?]?(\s|$)`)
	// runOn is the same where the line ends were lost.
	runOn = plain.Pattern(`\s([XO]\s?:|\+-?1[23]-).*`)
)

// Texts yields each position's text in some input, with the number of its line. failed gets any error in reading.
func Texts(in io.Reader, failed *error) iter.Seq2[int, string] {
	return undressed(joined(lines(in, failed)))
}

// lines yields each line with its number, whatever ends it. Of one that is
// overlong it keeps only enough to show that.
func lines(in io.Reader, failed *error) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		r := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
		var line []byte
		for n, last := 1, byte(0); ; {
			c, err := r.ReadByte()
			switch {
			case err != nil:
				if yield(n, string(line)) && !errors.Is(err, io.EOF) {
					*failed = err
				}
				return
			case c == '\r' || c == '\n' && last != '\r':
				if !yield(n, string(line)) {
					return
				}
				n, line = n+1, line[:0]
			case c != '\n' && len(line) <= maxProblem:
				line = append(line, c)
			}
			last = c
		}
	}
}

// joined leaves out empty lines and comments, and joins a Match ID to the Position ID above it.
func joined(lines iter.Seq2[int, string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		held, heldAt := "", 0
		for n, line := range lines {
			text := strings.TrimSpace(strings.Trim(line, "\ufeff\x1a"))
			if hasID().MatchString(text) {
				text = runOn().ReplaceAllString(text, "")
			}
			switch {
			case text == "" || text[0] == '#':
				continue
			case held != "" && otherHalf().MatchString(text):
				n, text = heldAt, held+" "+text
			case held != "" && !yield(heldAt, held):
				return
			}
			held = ""
			if halfAnID().MatchString(text) {
				held, heldAt = text, n
			} else if !yield(n, text) {
				return
			}
		}
		if held != "" {
			yield(heldAt, held)
		}
	}
}

// undressed leaves out the diagram, analysis and notes that go with an ID on a clipboard.
// Elsewhere a line that is no position is kept, so that it gets its error.
func undressed(lines iter.Seq2[int, string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		inDiagram, above := false, ""
		for n, text := range lines {
			before := above
			above = text
			switch {
			case diagram().MatchString(text):
				inDiagram = true
				continue
			case inDiagram && (isProse(text) || samePosition(before, text)):
				continue
			}
			inDiagram = inDiagram && border().MatchString(before) // some programs put the IDs under the board
			if !yield(n, text) {
				return
			}
		}
	}
}

// isProse reports whether a line is no position, nor a faulty ID of one. It may mention an ID.
func isProse(text string) bool {
	faultyID := hasID().MatchString(text) && !word().MatchString(idLabels().ReplaceAllString(text, " "))
	return !faultyID && !isPosition(text)
}

// samePosition reports whether two IDs show one board and roll. They may seat the players differently.
func samePosition(a, b string) bool {
	p, err := Terms{}.Parse(a)
	q, other := Terms{}.Parse(b)
	return err == nil && other == nil && p.Position == q.Position && p.Roll == q.Roll
}
