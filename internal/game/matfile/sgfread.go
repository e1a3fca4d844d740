package matfile

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

var sgfResult = plain.Pattern(`^([WB])\+(\d{1,9})`)

const sgfSeats = "WB"

func readSGF(text string) (*File, error) {
	t, s := &transcript{}, &scanner{rest: text, line: 1}
	for games := 0; s.peek() == '('; games++ {
		root := true
		err := s.game(func(n *node) error {
			t.line = n.line
			if root {
				root = false
				return t.sgfGame(n, games == 0)
			}
			return t.sgfNode(n)
		})
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", s.line, err)
		}
	}
	if s.peek(); s.rest != "" && !t.open || strings.Contains(s.rest, ";") { // a signature may follow the last game
		return nil, fmt.Errorf("line %d: %w", s.line, s.misplaced())
	}
	if err := t.closeGame(nil); err != nil {
		return nil, fmt.Errorf("line %d: %w", s.line, err)
	}
	return &t.File, nil
}

func (t *transcript) sgfGame(n *node, first bool) error {
	if first {
		rules, err := sgfRules(n)
		if err != nil {
			return err
		}
		t.Match, t.Names = match.New(rules), [2]string{plain.Line(n.get("PW")), plain.Line(n.get("PB"))}
		t.Date, _ = time.Parse(time.DateOnly, n.get("DT")) // it is optional
	} else if n.info("length") != t.Match.Length {
		return errors.New("a second match begins here; put each in a file of its own")
	}
	if err := t.startGame([2]int{n.info("ws"), n.info("bs")}); err != nil {
		return err
	}
	if t.game == 0 && !strings.Contains(strings.ToLower(n.get("RU")), "crawfordgame") {
		t.Match.RecordPostCrawford()
	}
	if found := sgfResult().FindStringSubmatch(n.get("RE")); found != nil {
		points, _ := strconv.Atoi(found[2])
		t.claims = append(t.claims, claim{
			line: n.line, winner: match.Seat(strings.Index(sgfSeats, found[1])), points: points,
		})
	}
	t.ties = 0
	return t.sgfNode(n)
}

func sgfRules(n *node) (rules match.Rules, err error) {
	rules = match.Rules{Length: n.info("length"), AutoDoubles: match.MaxAutoDoubles}
	switch {
	case n.get("GM") != "6":
		return rules, errors.New("this .sgf file is of another game than backgammon")
	case rules.Length > match.MaxLength:
		return rules, fmt.Errorf("ldb knows matches of up to %d points", match.MaxLength)
	}
	for word := range strings.SplitSeq(strings.ToLower(n.get("RU")), ":") {
		rules.Crawford = rules.Crawford || word == "crawford" && rules.Length > 1
		rules.Jacoby, rules.European = rules.Jacoby || word == "jacoby", rules.European || word == "european"
		rules.Beavers = rules.Beavers || word == "beavers" && rules.Length == 0
		if strings.Contains(word, "gammon") {
			rules.Variant, err = parseVariation(word)
		}
	}
	rules.Jacoby = rules.Jacoby && (rules.Length == 0 || strings.HasPrefix(n.get("AP"), "ldb:")) // see [reader.isOurs]
	return rules, err
}

func (t *transcript) sgfNode(n *node) error {
	m := &t.Match
	if cube, err := strconv.ParseUint(n.get("CV"), 10, 16); err == nil && m.Phase == match.Opening && m.Length == 0 {
		t.ties = bits.Len64(cube) - 1
	} else if n.all("AW") != nil || n.all("AB") != nil || err == nil && int(cube) != m.Cube {
		return errors.New("the position is set up by hand here, " +
			"and ldb reads only games that are played from the start")
	}
	for seat := range match.Seat(2) {
		if values := n.all(sgfSeats[seat : seat+1]); values != nil {
			if err := t.sgfTurn(seat, values[0]); err != nil {
				return fmt.Errorf("%q: %w", plain.Clip(values[0], 20), err)
			}
		}
	}
	if comment := strings.TrimSpace(plain.Lines(n.get("C"))); comment != "" && t.game < len(m.Games) && !t.derailed {
		m.Annotate(plain.Clip(comment, maxLine))
	}
	return nil
}

func (t *transcript) sgfTurn(seat match.Seat, value string) error {
	who := actor{seat, true}
	switch value {
	case "double":
		return t.cube(who, match.Double)
	case "take":
		return t.cube(who, match.Take)
	case "drop":
		return t.cube(who, match.Drop)
	}
	roll, err := board.ParseRoll(value[:min(len(value), 2)])
	if err != nil {
		return err
	}
	var moves []string
	for pair := range slices.Chunk([]byte(value[2:]), 2) {
		if len(pair) < 2 || min(pair[0], pair[1]) < 'a' || max(pair[0], pair[1]) > 'z' {
			return errors.New("a move is two letters")
		}
		moves = append(moves, board.Down.Label(sgfPoint(seat, pair[0]))+"/"+board.Down.Label(sgfPoint(seat, pair[1])))
	}
	return t.move(who, roll, strings.Join(moves, " "))
}

// sgfPoint reads a letter. They run from White's ace point; then come the bar and the tray. A file
// with the colours the other way round reads too, since a play may be written in either direction.
func sgfPoint(seat match.Seat, letter byte) board.Point {
	switch p := board.Point(letter-'a') + 1; {
	case letter == 'y':
		return board.Bar
	case letter == 'z':
		return board.Off
	case seat == 1:
		return p.Opposite()
	default:
		return p
	}
}

func sgfLetter(seat match.Seat, p board.Point) byte {
	letter := byte('a')
	for sgfPoint(seat, letter) != p {
		letter++
	}
	return letter
}
