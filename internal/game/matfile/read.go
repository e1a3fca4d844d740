// Package matfile reads and writes matches as other programs keep them: in the .mat
// text format, which Jellyfish began and most speak in a dialect of their own, in
// GNU Backgammon's .sgf, and for reading only in eXtreme Gammon's .xg and .xgp.
package matfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// rightColumn is where an entry that stands alone counts as the right player's.
const rightColumn = 18

const maxLine = 1000

var (
	tagLine    = plain.Pattern(`^;\s*\[(.+?)\s+"(.*)"\]`)
	lengthLine = plain.Pattern(`(?i)^(\d+)\s+points?\s+match`)
	gameLine   = plain.Pattern(`(?i)^game\s+\d+$`)
	scoreLine  = plain.Pattern(`^(.*?)\s*:\s*(\d+)\s+(.*?)\s*:\s*(\d+)$`)
	turnNumber = plain.Pattern(`^\s*\d+\)`)
	innerTurn  = plain.Pattern(`\s\d+\)(\s|$)`)
	entryStart = plain.Pattern(`(?i)\b(\d\d:|doubles|takes|accepts|drops|rejects|passes|beavers|raccoons|` +
		`wins|losses|loses|resign)`)
	fullRow = plain.Pattern(`(?i)\b(\d\d:|doubles).*\b(\d\d:|doubles|takes|accepts|drops|rejects|passes|beavers)`)
	number  = plain.Pattern(`\d+`)
	noMove  = plain.Pattern(`(?i)^(\?*|can.?t move|cannot move|no move|\(no move\))$`)
)

type reader struct {
	transcript
	tags      map[string]string
	begun     bool         // the length is known
	wantScore bool         // a game's heading has just been read
	games     int          // headings so far
	next      string       // the line after this one
	setUp     *match.State // of the next entry, from the left player's side
	money     *match.Rules // to read a stake by, in place of a length
}

// Read reads a .mat or .sgf match, checking every move. An error names its line.
func Read(data []byte) (*File, error) {
	lines := plain.FileLines(data)
	if IsSGF(data) {
		return readSGF(strings.Join(lines, "\n"))
	}
	r := &reader{tags: map[string]string{}}
	if err := r.read(lines); err != nil {
		return nil, err
	}
	if r.givesAStake() {
		again := &reader{tags: map[string]string{}, money: &match.Rules{Jacoby: r.lenient}}
		if again.read(lines) == nil {
			r = again
		}
	}
	r.Date, _ = time.Parse("2006.01.02", r.tags["eventdate"]) // it is optional
	return &r.File, nil
}

func (r *reader) read(lines []string) error {
	for i, line := range lines {
		r.line, r.next = i+1, ""
		if r.line < len(lines) {
			r.next = plain.Clip(lines[r.line], maxLine)
		}
		if len(line) > maxLine {
			line = plain.Clip(line, maxLine) // only a comment or junk is that long
		}
		if err := r.take(expandTabs(line)); err != nil {
			return fmt.Errorf("line %d: %w", r.line, err)
		}
	}
	if r.games == 0 || r.wantScore && r.games == 1 {
		return errors.New(`line 1: this is not a match file: it has no lines like "7 point match" and "Game 1"`)
	}
	if err := r.closeGame(nil); err != nil {
		return fmt.Errorf("line %d: %w", r.line, err)
	}
	return nil
}

// givesAStake reports whether the file is one money game, whose stake stands where a
// match has its length. Backgammon Galaxy writes those, and never half a match.
func (r *reader) givesAStake() bool {
	m := &r.Match
	alone := r.games == 1 && r.before == [2]int{} && len(m.Games) == 1 && r.decided()
	return alone && m.Length > 0 && m.Phase != match.Over && strings.Contains(r.tags["site"], "galaxy")
}

func expandTabs(line string) string {
	for {
		before, after, ok := strings.Cut(line, "\t")
		if !ok {
			return line
		}
		line = before + strings.Repeat(" ", 8-utf8.RuneCountInString(before)%8) + after
	}
}

func (r *reader) take(line string) error {
	text := strings.TrimSpace(line)
	if m := tagLine().FindStringSubmatch(text); m != nil {
		r.tags[strings.ToLower(m[1])] = strings.ToLower(m[2])
	}
	switch {
	case setUpLine().MatchString(text) && r.begun:
		return r.readSetUp(text)
	case text == "" || text[0] == ';' || text[0] == '#':
	case lengthLine().MatchString(text):
		return r.begin(lengthLine().FindStringSubmatch(text)[1])
	case !r.begun && gameLine().MatchString(text):
		return errors.New(`a line like "7 point match" must come before the first game`)
	case !r.begun: // a title
	case gameLine().MatchString(text):
		r.wantScore = true
		r.games++
	case r.wantScore:
		r.wantScore = false
		return r.score(text)
	case r.games > 0:
		return r.rows(line)
	}
	return nil
}

func (r *reader) begin(length string) error {
	n, err := strconv.Atoi(length)
	variant, unknown := parseVariation(r.tags["variation"])
	switch {
	case r.begun:
		return errors.New("a second match begins here; put each in a file of its own")
	case err != nil || n > match.MaxLength:
		return fmt.Errorf("ldb knows matches of up to %d points", match.MaxLength)
	case unknown != nil:
		return unknown
	}
	rules := match.Rules{Length: n, Crawford: n > 1 && r.tags["crawford"] != "off"}
	if r.money != nil {
		rules = *r.money
		r.warn(r.line, "the file has one game and no end of a match, "+
			"so ldb reads it as a money game with a stake of %d", n)
	}
	rules.Jacoby = rules.Jacoby || r.tags["jacoby"] == "on" && (rules.Length == 0 || r.isOurs())
	rules.European = r.tags["european"] == "on"
	rules.Variant = variant
	rules.Beavers = r.tags["beaver"] == "on" && rules.Length == 0
	rules.AutoDoubles = match.MaxAutoDoubles
	r.begun, r.Match = true, match.New(rules)
	return nil
}

// isOurs reports whether a match's tags are just those that ldb writes. Only ldb plays a match by the Jacoby
// rule: others write that tag over every file.
func (r *reader) isOurs() bool {
	for name := range r.tags {
		if !slices.Contains([]string{"eventdate", "crawford", "jacoby", "european", "variation"}, name) {
			return false
		}
	}
	return r.tags["eventdate"] != ""
}

func (r *reader) score(text string) error {
	f := scoreLine().FindStringSubmatch(text)
	if f == nil {
		return errors.New(`a game must begin with the names and the score, like "Alice : 0   Bob : 0"`)
	}
	var score [2]int
	for seat := range score {
		r.Names[seat] = plain.Line(f[1+2*seat])
		score[seat], _ = strconv.Atoi(plain.Clip(f[2+2*seat], 9))
	}
	r.ties, _ = strconv.Atoi(r.tags["automaticdoubles"]) // it is optional, and holds for one game
	delete(r.tags, "automaticdoubles")
	return r.startGame(score)
}

// rows reads a line of the table, to which some programs join the next.
func (r *reader) rows(line string) error {
	from := len(turnNumber().FindString(line))
	at := innerTurn().FindStringIndex(line[from:])
	if at == nil {
		return r.entries(line)
	}
	if err := r.entries(line[:from+at[0]]); err != nil {
		return err
	}
	return r.rows(line[from+at[0]:])
}

func (r *reader) entries(line string) error {
	from := len(turnNumber().FindString(line))
	starts := entryStart().FindAllStringIndex(line[from:], -1)
	first := len(line)
	if starts != nil {
		first = from + starts[0][0]
	}
	if junk := strings.TrimSpace(line[from:first]); !noMove().MatchString(junk) {
		if from == 0 && (r.decided() || len(r.claims) > 0) {
			return nil // a signature after the last game
		}
		return fmt.Errorf("%q is not a roll, a cube action or a result", plain.Clip(junk, 40))
	}
	for i, start := range starts {
		end := len(line)
		if i+1 < len(starts) {
			end = from + starts[i+1][0]
		}
		c := cell{
			word: strings.ToLower(line[from+start[0] : from+start[1]]),
			text: strings.TrimSpace(line[from+start[0] : end]),
		}
		if i > 0 || len(starts) == 1 && (from+start[0] >= rightColumn || r.opensOnTheRight()) {
			c.seat = 1
		}
		c.sure = from > 0 && len(starts) <= 2 && r.Match.Redoubles == 0 // each program lays a beaver out in its own way
		c.wrapped = from == 0 && len(starts) == 1 && c.seat == 0
		if err := r.entry(c); err != nil {
			return fmt.Errorf("%q: %w", plain.Clip(c.text, 60), err)
		}
	}
	return nil
}

// opensOnTheRight reports whether a game's first row, which has one entry, is followed by a full
// one. The entry is then the right player's, even if a mail program has eaten the spaces before it.
func (r *reader) opensOnTheRight() bool {
	return r.Match.Phase == match.Opening && !r.decided() && turnNumber().MatchString(r.next) &&
		fullRow().MatchString(r.next)
}

// A cell is one entry of the table.
type cell struct {
	actor
	word, text string
	wrapped    bool // it begins a line without a number, so it may be the end of the one before
}

func (r *reader) entry(c cell) error {
	points, _ := strconv.Atoi(plain.Clip(number().FindString(c.text), 9))
	if err := r.applySetUp(c.seat); err != nil {
		return err
	}
	switch c.word {
	case "wins":
		r.claims = append(r.claims, claim{
			line: r.line, winner: c.seat, points: points, whole: strings.Contains(strings.ToLower(c.text), "match"),
		})
	case "losses", "loses":
		r.claims = append(r.claims, claim{line: r.line, winner: c.seat.Other(), points: points, vague: c.wrapped})
	case "resign", "00:": // the second gives up before rolling; either way the result follows
	case "doubles":
		return r.cube(c.actor, match.Double)
	case "takes", "accepts":
		return r.cube(c.actor, match.Take)
	case "drops", "rejects", "passes":
		return r.cube(c.actor, match.Drop)
	case "beavers", "raccoons":
		return r.cube(c.actor, match.Beaver)
	default:
		roll, err := board.ParseRoll(c.word[:2])
		if err != nil {
			return err
		}
		text := strings.TrimSpace(c.text[len(c.word):])
		if noMove().MatchString(text) {
			text = ""
		}
		if dump := illegalDump().FindStringSubmatch(text); dump != nil {
			return r.moveTo(c.actor, roll, dump[1])
		}
		return r.move(c.actor, roll, text)
	}
	return nil
}
