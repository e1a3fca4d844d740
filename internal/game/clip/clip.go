// Package clip reads positions as people type them, and as other programs put them on the clipboard.
package clip

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

var (
	// idLabels is what programs print round their IDs.
	idLabels = plain.Pattern(`(?i)(\bgnu\s*(backgammon|bg)(\s*id\b)?|\b(position|match)[\s_-]*id\b)\s*[:=]?|\bxgid\s*:|[\x{feff}\x{a0},;]`)
	hasID    = plain.Pattern(`(?i)xgid|position[\s_-]*id|backgammon\s*id`)
)

// maxProblem is several times the longest.
const maxProblem = 1000

// A Problem is a position with whatever was given of its score, cube and dice.
type Problem struct {
	match.State
	Cubeless bool // a Position ID came alone
}

// Terms are what an ID does not tell.
type Terms struct {
	Variant board.Variant
	Beavers bool
}

// Parse reads a Position ID, with or without a Match ID, or an XGID, and
// then dice unless the ID holds them.
func (t Terms) Parse(text string) (p Problem, err error) {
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
		p.Cubeless, p.Phase, p.Cube, p.Owner = true, match.Rolling, 1, match.Nobody
		p.Position, err = board.ParseID(ids[0])
	default:
		err = fmt.Errorf("%q is not a position and dice, like '%s 31'", plain.Clip(text, 80), board.Start().ID())
	}
	if roll != (board.Roll{}) {
		p.Roll, p.Phase = roll, match.Moving
	}
	if err == nil {
		p.Variant, p.Beavers = t.Variant, p.Beavers || t.Beavers
		p.Position, err = p.Variant.Adopt(p.Position)
	}
	return p, err
}

// ParseOne is [Terms.Parse] for a text of any length that holds one position.
func (t Terms) ParseOne(text string) (Problem, error) {
	var found []string
	for _, one := range Texts(strings.NewReader(text), new(error)) {
		found = append(found, one)
	}
	if len(found) > 1 && !slices.ContainsFunc(found, func(text string) bool { return !isPosition(text) }) {
		return Problem{}, fmt.Errorf("it holds %d positions, not one", len(found))
	} else if i := slices.IndexFunc(found, hasID().MatchString); i >= 0 {
		return t.Parse(found[i])
	}
	return t.Parse(strings.Join(found, " "))
}

func isPosition(text string) bool {
	_, err := Terms{}.Parse(text)
	return err == nil
}

// Unaskable says why there is nothing to advise on, or returns nil. A program may want a bare position's chances.
func (p *Problem) Unaskable(forProgram bool) error {
	switch {
	case p.Position.Won() || p.Position.Theirs.Done():
		return errors.New("that game is over")
	case p.Cubeless && p.Phase != match.Moving && !forProgram:
		return errors.New("the dice are missing: add them after the position, like 31, " +
			"or a Match ID for advice on the cube")
	}
	return nil
}
