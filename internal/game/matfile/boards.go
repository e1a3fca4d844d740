package matfile

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// Some programs write a whole board into a .mat file, where its moves would not lead there.
var (
	setUpLine   = plain.Pattern(`(?i)^;\s*set\s+pos\s*=\s*(\S*?)(?:/(-?\d+))?$`)
	illegalDump = plain.Pattern(`(?i)^illegal\s+play\s*\((.*)\)$`)
)

// readSetUp takes a position as in an XGID, with the left player's checkers in capitals, and the cube as a
// power of two that is negative if that player owns it.
func (r *reader) readSetUp(line string) error {
	found := setUpLine().FindStringSubmatch(line)
	power, _ := strconv.Atoi(found[2]) // it is optional
	s, err := match.ParseXGID(fmt.Sprintf("%s:%d:%d:1:00:0:0:0:0", found[1], max(power, -power), cmp.Compare(0, power)))
	if err == nil {
		s.Position, err = r.Match.Variant.Adopt(s.Position)
	}
	if err != nil {
		return fmt.Errorf("the position that is set here cannot be read: %w", err)
	}
	r.setUp = &s
	return nil
}

// applySetUp puts any position that has been set on the board, now that it is known who is on roll there.
func (r *reader) applySetUp(onRoll match.Seat) error {
	m, given := &r.Match, r.setUp
	r.setUp = nil
	if given == nil || r.decided() || r.derailed {
		return nil
	}
	if asItStands := given.SeenBy(0) == m.SeenBy(0) && given.Cube == m.Cube; asItStands {
		return nil
	}
	s := m.State
	s.Phase, s.Turn, s.Roll = match.Rolling, onRoll, board.Roll{}
	s.Position, s.Cube, s.Owner = given.SeenBy(onRoll), given.Cube, given.Owner
	s.CrawfordGame = s.CrawfordGame && s.Cube == 1 && s.Score[0] != s.Score[1]
	if m.Phase == match.Opening {
		m.RecordSetUp(s)
	} else {
		r.warn(r.line, "the board was changed by hand before this turn, and play goes on from there")
		m.State, r.Partial = s, true
	}
	return s.Check()
}

// moveTo applies a roll whose play is given only by its result, in Snowie's form.
func (t *transcript) moveTo(who actor, roll board.Roll, dump string) error {
	if err := t.count(); err != nil || t.derailed {
		return err
	}
	if err := t.throw(who, roll.Sorted()); err != nil {
		return err
	}
	m := &t.Match
	next, err := parseDump(dump, m.Variant)
	if err != nil {
		return fmt.Errorf("the board in the brackets cannot be read: %w", err)
	}
	play := board.Play{Result: next.Flip()}
	t.warn(t.line, "the play of %v is marked as illegal; ldb goes on from the board that is given", m.Roll)
	t.Partial = true // no moves lead there, so an export would lose it
	return m.RecordIllegal(play)
}

// parseDump reads numbers between semicolons. Before the last two, the dice, stand the other's bar, the
// points and the bar of the player on roll, whose checkers count above zero.
func parseDump(dump string, variant board.Variant) (board.Position, error) {
	const dice, places = 2, int(board.Bar) + 1
	fields := strings.Split(strings.TrimRight(dump, "; "), ";")
	if len(fields) < places+dice {
		return board.Position{}, errors.New("it is too short")
	}
	var mine, theirs board.Side
	for i, field := range fields[len(fields)-dice-places:][:places] {
		n, err := strconv.ParseInt(strings.TrimSpace(field), 10, 8)
		if err != nil {
			return board.Position{}, fmt.Errorf("%q is not a number of checkers", plain.Clip(field, 20))
		}
		p, checkers := board.Point(i), uint8(max(n, -n))
		if p == board.Bar || p != board.Off && n > 0 {
			mine[p] = checkers
		} else {
			theirs[p.Opposite()] = checkers
		}
	}
	return variant.NewPosition(mine, theirs)
}
