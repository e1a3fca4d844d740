package matfile

import (
	"errors"
	"slices"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// An actor is who a file says did something.
type actor struct {
	seat match.Seat
	sure bool // or it is a guess from a column that may have drifted
}

// cube applies a double or an answer. A double on a double is a beaver.
func (t *transcript) cube(who actor, act match.Act) error {
	switch err := t.count(); {
	case err != nil:
		return err
	case t.derailed:
		t.cubeAlone(act)
		return nil
	case t.decided():
		return errors.New("the game is already over")
	}
	t.heed(who)
	switch m := &t.Match; {
	case act == match.Beaver || act == match.Double && m.Phase == match.Doubled:
		if m.Length > 0 {
			t.warn(t.line, "this answers a double with a double; ldb reads it as a beaver, though a match has none")
		}
		return m.RecordBeaver()
	case act == match.Double:
		if m.CrawfordGame && t.game == 0 { // the record begins after that game
			m.RecordPostCrawford()
		}
		return m.RecordDouble()
	default:
		return m.AnswerDouble(act == match.Take)
	}
}

// cubeAlone keeps the cube's value, which the result needs, where the moves are lost.
func (t *transcript) cubeAlone(act match.Act) {
	if m := &t.Match; (act == match.Take || act == match.Beaver) && m.Cube < match.MaxCube {
		m.Cube *= 2
	}
}

// heed settles whose turn it is, where the file and the rules disagree.
func (t *transcript) heed(who actor) {
	m := &t.Match
	if !who.sure || who.seat == m.Actor() {
		return
	}
	switch m.Phase {
	case match.Rolling:
		t.warn(t.line, "a turn of %s is missing before this line; ldb goes on as if it had no move", t.name(m.Actor()))
		m.RecordMissingTurn()
	case match.Doubled:
		t.warn(t.line, "this answer is given to %s, who has just doubled; ldb gives it to %s",
			t.name(who.seat), t.name(m.Actor()))
	default:
	}
}

// move applies a roll and its play. An empty text is no play.
func (t *transcript) move(who actor, roll board.Roll, text string) error {
	if err := t.count(); err != nil || t.derailed {
		return err
	}
	if err := t.throw(who, roll.Sorted()); err != nil {
		return err
	}
	m := &t.Match
	if text == "" && len(m.Position.Plays(nil, roll)) > 0 {
		return nil // the player rolled, and then resigned or the record stops
	}
	err := m.Move(text)
	if ambiguous, ok := errors.AsType[board.AmbiguousError](err); ok {
		// Those who shorten a play write out any hit on the way.
		return m.Move(slices.MinFunc(ambiguous.Choices,
			func(a, b board.Play) int { return a.Hits() - b.Hits() }).String())
	} else if err == nil {
		return nil
	}
	play, impossible := board.Literal(m.Position, text)
	if impossible == nil {
		t.warn(t.line, "%q is an illegal play of %v (%v); it stands as written, and is not analysed",
			plain.Clip(text, 40), m.Roll, err)
		return m.RecordIllegal(play)
	}
	t.warn(t.line, "%q cannot be played at all (%v), so the rest of this game's moves are left out",
		plain.Clip(text, 40), impossible)
	t.derailed, t.Partial = true, true
	return nil
}

func (t *transcript) throw(who actor, roll board.Roll) (err error) {
	switch m := &t.Match; {
	case t.decided():
		return errors.New("the game is already over")
	case m.Phase == match.Opening:
		if who.seat == 1 {
			roll[0], roll[1] = roll[1], roll[0]
		}
		return m.Open(roll, max(t.ties, 0))
	case m.Phase == match.Doubled && m.Redoubles > 0: // most programs do not write that a beaver was taken
		err = m.AnswerDouble(true)
	case m.Phase == match.Moving:
		t.warn(t.line, "the roll before, %v, was not played, though it could be; that turn is not analysed", m.Roll)
		err = m.RecordIllegal(board.Play{Result: m.Position})
	}
	if err != nil {
		return err
	}
	t.heed(who)
	return t.Match.Throw(roll)
}
