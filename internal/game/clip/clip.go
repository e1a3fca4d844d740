package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/words/plain"
)

var (
	// idLabels is what programs print round their IDs.
	idLabels = plain.Pattern(`(?i)(\bgnu\s*(backgammon|bg)(\s*id\b)?|\b(position|match)[\s_-]*id\b)\s*[:=]?|\bxgid\s*:|[\x{feff}\x{a0},;]`)
	// halfAnID is the first of the two lines over GNU Backgammon's board.
	halfAnID  = plain.Pattern(`(?i)position[\s_-]*id\s*:\s*\S{14}$`)
	otherHalf = plain.Pattern(`(?i)^match[\s_-]*id`)
)

// maxProblem is several times the longest.
const maxProblem = 1000

// A problem is a position to advise on.
type problem struct {
	match.State
	cubeless bool
}

// parseProblem reads a Position ID, with or without a Match ID, or an XGID, and
// then dice unless the ID holds them.
func (o *options) parseProblem(text string) (p problem, err error) {
	if len(text) > maxProblem {
		return p, fmt.Errorf("it is longer than any position, at over %d bytes", maxProblem)
	}
	words := strings.Fields(idLabels().ReplaceAllString(text, " "))
	if n := len(words) - 2; n > 0 && len(words[n]+words[n+1]) == len("31") {
		words = append(words[:n], words[n]+words[n+1])
	}
	var roll board.Roll
	if n := len(words) - 1; n > 0 && len(words[n]) <= len("3-1") {
		roll, err = board.ParseRoll(words[n])
		if err != nil {
			return p, err
		}
		words = words[:n]
	}
	switch ids := strings.FieldsFunc(strings.Join(words, ":"), func(r rune) bool { return r == ':' }); {
	case len(words) == 1 && len(ids) > 2:
		p.State, err = match.ParseXGID(words[0])
	case len(ids) == 2:
		p.State, err = match.ParseGNUID(ids[0], ids[1])
	case len(ids) == 1:
		p.cubeless = true
		p.Position, err = board.ParseID(ids[0])
	default:
		err = fmt.Errorf("%q is not a position and dice, like '%s 31'", plain.Clip(text, 80), board.Start().ID())
	}
	if roll != (board.Roll{}) {
		p.Roll, p.Phase = roll, match.Moving
	}
	if err == nil {
		p.Variant, p.Beavers = o.terms.Variant, p.Beavers || o.terms.Beavers
		p.Position, err = p.Variant.Adopt(p.Position)
	}
	switch {
	case err != nil:
	case p.Position.Won() || p.Position.Theirs.Done():
		err = errors.New("that game is over")
	case p.Phase == match.Moving || p.Phase == match.Doubled:
	case p.cubeless:
		err = errors.New("the dice are missing: add them after the position, like 31, " +
			"or a Match ID for advice on the cube")
	case p.CanDouble() != nil:
		err = fmt.Errorf("the dice are missing, and there is no double to weigh (%w): "+
			"add them after the position, like 31", p.CanDouble())
	}
	return p, err
}

// problemLines yields each line with its number, whatever ends it. Of one that is
// overlong it keeps only enough to show that.
func problemLines(in io.Reader, failed *error) iter.Seq2[int, string] {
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

// problemTexts leaves out empty lines and comments, and joins a Match ID to the Position ID above it.
func problemTexts(lines iter.Seq2[int, string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		held, heldAt := "", 0
		for n, line := range lines {
			text := strings.TrimSpace(strings.Trim(line, "\ufeff\x1a"))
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
