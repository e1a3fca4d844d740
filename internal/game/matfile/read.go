// Package matfile reads and writes matches in the .mat text format, which
// Jellyfish began and most programs speak in a dialect of their own.
package matfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/plain"
)

// A File is a match and who played it. Seat 0 has the left column.
type File struct {
	Names [2]string
	Date  time.Time
	Match match.Match
}

// rightColumn is where an entry that stands alone counts as the right player's.
const rightColumn = 18

var (
	tagLine    = regexp.MustCompile(`^;\s*\[(.+?)\s+"(.*)"\]`)
	lengthLine = regexp.MustCompile(`(?i)^(\d+)\s+points?\s+match`)
	gameLine   = regexp.MustCompile(`(?i)^game\s+\d+$`)
	scoreLine  = regexp.MustCompile(`^(.*?)\s*:\s*(\d+)\s+(.*?)\s*:\s*(\d+)$`)
	turnNumber = regexp.MustCompile(`^\s*\d+\)`)
	entryStart = regexp.MustCompile(`(?i)\b(\d\d:|doubles|takes|accepts|drops|rejects|passes|beavers|raccoons|wins|losses|loses|resigns)`)
	number     = regexp.MustCompile(`\d+`)
	noMove     = regexp.MustCompile(`(?i)^(\?*|can.?t move|cannot move|no move|\(no move\))$`)
)

type reader struct {
	File
	tags      map[string]string
	begun     bool // the length is known
	wantScore bool // a game's heading has just been read
	games     int  // headings so far
}

// Read reads a match, checking every move. An error names its line.
func Read(data []byte) (*File, error) {
	r := &reader{tags: map[string]string{}}
	for i, line := range plain.FileLines(data) {
		if err := r.line(expandTabs(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if r.games == 0 || r.wantScore && r.games == 1 {
		return nil, errors.New(`line 1: this is not a match file: it has no lines like "7 point match" and "Game 1"`)
	}
	r.Date, _ = time.Parse("2006.01.02", r.tags["eventdate"]) // it is optional
	return &r.File, nil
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

func (r *reader) line(line string) error {
	text := strings.TrimSpace(line)
	if m := tagLine.FindStringSubmatch(text); m != nil {
		r.tags[strings.ToLower(m[1])] = strings.ToLower(m[2])
	}
	switch {
	case text == "" || text[0] == ';' || text[0] == '#':
	case lengthLine.MatchString(text):
		return r.begin(lengthLine.FindStringSubmatch(text)[1])
	case !r.begun && gameLine.MatchString(text):
		return errors.New(`a line like "7 point match" must come before the first game`)
	case !r.begun: // a title
	case gameLine.MatchString(text):
		r.wantScore = true
		r.games++
	case r.wantScore:
		r.wantScore = false
		return r.score(text)
	case r.games > 0:
		return r.entries(line)
	}
	return nil
}

func (r *reader) begin(length string) error {
	n, err := strconv.Atoi(length)
	switch variation := r.tags["variation"]; {
	case r.begun:
		return errors.New("a second match begins here; put each in a file of its own")
	case err != nil || n > match.MaxLength:
		return fmt.Errorf("ldb knows matches of up to %d points", match.MaxLength)
	case variation != "" && variation != "backgammon":
		return fmt.Errorf("the variation %q is not backgammon", variation)
	}
	r.begun = true
	r.Match = match.New(match.Rules{
		Length: n, Crawford: n > 1 && r.tags["crawford"] != "off",
		Jacoby: r.tags["jacoby"] == "on", European: r.tags["european"] == "on", AutoDoubles: match.MaxAutoDoubles,
	})
	return nil
}

func (r *reader) score(text string) error {
	f, m := scoreLine.FindStringSubmatch(text), &r.Match
	if f == nil {
		return errors.New(`a game must begin with the names and the score, like "Alice : 0   Bob : 0"`)
	}
	var score [2]int
	for seat := range score {
		r.Names[seat] = plain.Line(f[1+2*seat])
		score[seat], _ = strconv.Atoi(plain.Clip(f[2+2*seat], 9))
	}
	switch {
	case len(m.Games) > 0 && !r.decided():
		return errors.New("the game before this one has no result")
	case m.Length > 0 && max(score[0], score[1]) >= m.Length:
		return errors.New("the match is already over at this score")
	case len(m.Games) > 0 && score != m.Score:
		return fmt.Errorf("the score is given as %d-%d, but the games add up to %d-%d", score[0], score[1], m.Score[0], m.Score[1])
	}
	r.games = len(m.Games) + 1
	m.RecordScore(score)
	return nil
}

// decided reports whether the latest game has its result.
func (r *reader) decided() bool { return r.Match.Games[len(r.Match.Games)-1].Result.Points > 0 }

func (r *reader) entries(line string) error {
	from := len(turnNumber.FindString(line))
	starts := entryStart.FindAllStringIndex(line[from:], -1)
	first := len(line)
	if starts != nil {
		first = from + starts[0][0]
	}
	if junk := strings.TrimSpace(line[from:first]); !noMove.MatchString(junk) {
		if from == 0 && len(r.Match.Games) == r.games && r.decided() {
			return nil // a signature after the last game
		}
		return fmt.Errorf("%q is not a roll, a cube action or a result", plain.Clip(junk, 40))
	}
	for i, start := range starts {
		end := len(line)
		if i+1 < len(starts) {
			end = from + starts[i+1][0]
		}
		var seat match.Seat
		if i > 0 || len(starts) == 1 && from+start[0] >= rightColumn {
			seat = 1
		}
		text := strings.TrimSpace(line[from+start[0] : end])
		if err := r.entry(seat, strings.ToLower(line[from+start[0]:from+start[1]]), text); err != nil {
			return fmt.Errorf("%q: %w", plain.Clip(text, 60), err)
		}
	}
	return nil
}

// entry applies one cell of the table. Columns drift, so the seat counts only
// where the rules cannot tell it: for the first move and for a resignation.
func (r *reader) entry(seat match.Seat, word, text string) error {
	m := &r.Match
	points, _ := strconv.Atoi(plain.Clip(number.FindString(text), 9))
	over := len(m.Games) == r.games && r.decided()
	switch {
	case word == "wins":
		return r.result(seat, points, over)
	case word == "losses" || word == "loses":
		return r.result(seat.Other(), points, over)
	case word == "resigns":
		return nil // the result follows
	case over:
		return errors.New("the game is already over")
	case word == "doubles":
		return m.RecordDouble()
	case word == "takes" || word == "accepts":
		return m.AnswerDouble(true)
	case word == "drops" || word == "rejects" || word == "passes":
		return m.AnswerDouble(false)
	case word == "beavers" || word == "raccoons":
		return errors.New("ldb does not know beavers")
	}
	roll, err := board.ParseRoll(word[:2])
	if err != nil {
		return err
	}
	return r.move(seat, roll.Sorted(), strings.TrimSpace(text[len(word):]))
}

func (r *reader) result(winner match.Seat, points int, over bool) error {
	m := &r.Match
	switch {
	case over:
		r.revalue(points)
		return nil
	case m.Phase == match.Doubled && winner == m.Turn:
		return m.AnswerDouble(false)
	}
	// Some programs write thousands for a resigned match.
	stake := min(max((points+m.Cube-1)/m.Cube, int(board.Single)), int(board.Backgammon))
	return m.RecordResignation(winner.Other(), board.Stake(stake))
}

// revalue believes a file that scores a gammon for less, as under a Jacoby rule
// that it does not mention.
func (r *reader) revalue(points int) {
	m := &r.Match
	g := &m.Games[len(m.Games)-1]
	if m.Length == 0 && g.Result.By == match.Play && points >= g.End.Cube && points < g.Result.Points {
		m.Score[g.Result.Winner] -= g.Result.Points - points
		g.Result.Points, g.Result.Stake, g.End.Score = points, board.Stake(points/g.End.Cube), m.Score
	}
}

func (r *reader) move(seat match.Seat, roll board.Roll, text string) (err error) {
	m := &r.Match
	switch m.Phase {
	case match.Opening:
		if seat == 1 {
			roll[0], roll[1] = roll[1], roll[0]
		}
		ties, _ := strconv.Atoi(r.tags["automaticdoubles"])
		err = m.Open(roll, max(ties, 0))
	case match.Moving:
		err = fmt.Errorf("the roll before this one, %v, was not played", m.Roll)
	default:
		err = m.Throw(roll)
	}
	if err != nil {
		return err
	}
	if noMove.MatchString(text) {
		if len(m.Position.Plays(nil, roll)) > 0 {
			return nil // the player rolled, and then resigned or the record stops
		}
		text = ""
	}
	err = m.Move(text)
	if ambiguous, ok := errors.AsType[board.AmbiguousError](err); ok {
		// Those who shorten a play write out any hit on the way.
		return m.Move(slices.MinFunc(ambiguous.Choices, func(a, b board.Play) int { return a.Hits() - b.Hits() }).String())
	}
	return err
}
