package board

import (
	"slices"

	"ldb/internal/base/lang"
)

type fault lang.Key

const (
	noChecker     fault = "problem.no-checker"
	noneOnBar     fault = "problem.none-on-bar"
	onBar         fault = "problem.on-bar"
	blockedPoint  fault = "problem.blocked"
	notHome       fault = "problem.not-home"
	notRearmost   fault = "problem.not-rearmost"
	dieUsed       fault = "problem.die-used"
	diceLeft      fault = "problem.dice-left"
	highDie       fault = "problem.high-die"
	wrongDistance fault = "problem.distance"
)

// An IllegalError says why a move or a play cannot be made.
type IllegalError struct {
	fault fault
	point Point
	die   Die
}

func (e IllegalError) Error() string { return e.Explain(Down).Error() }

// Explain words the error with points numbered in direction d.
func (e IllegalError) Explain(d Direction) lang.Phrase {
	return lang.Of(lang.Key(e.fault), lang.Text("point", d.Label(e.point)), lang.Number("die", int(e.die)))
}

// check says why a checker cannot move from a point by die, or returns nil.
func (p *Position) check(from Point, die Die) error {
	to, rear := Move{From: from, Die: die}.To(), p.Mine.Rearmost()
	switch {
	case from == Bar && rear != Bar:
		return IllegalError{fault: noneOnBar}
	case from == Off || from > Bar || p.Mine[from] == 0:
		return IllegalError{fault: noChecker, point: from}
	case rear == Bar && from != Bar:
		return IllegalError{fault: onBar}
	case to != Off && p.Theirs[to.Opposite()] > 1:
		return IllegalError{fault: blockedPoint, point: to}
	case to == Off && rear > HomeTop:
		return IllegalError{fault: notHome}
	case to == Off && Point(die) > from && rear > from:
		return IllegalError{fault: notRearmost, point: rear, die: die}
	}
	return nil
}

// A Draft is a play in the making, which can always be finished legally.
// It is a value: each step returns a new one.
type Draft struct {
	start Position
	roll  Roll
	legal []Play
	play  Play
}

// NewDraft begins a play.
func NewDraft(pos Position, roll Roll) Draft {
	return Draft{start: pos, roll: roll, legal: pos.Plays(nil, roll), play: Play{Result: pos}}
}

// Legal returns the plays that were open at the start of the turn.
func (d Draft) Legal() []Play { return d.legal }

// Play returns the moves made so far.
func (d Draft) Play() Play { return d.play }

// Left returns the dice not yet used.
func (d Draft) Left() []Die {
	left := d.roll.Dice()
	for _, m := range d.play.Moves() {
		i := slices.Index(left, m.Die)
		left = slices.Delete(left, i, i+1)
	}
	return left
}

// Done reports whether the moves made so far are a legal play. Bearing off the
// last checker always is, whatever dice remain.
func (d Draft) Done() bool {
	return len(d.legal) == 0 || d.play.Result.Won() || reaches(d.legal, &d.play.Result)
}

// Move adds a move, or returns an [IllegalError].
func (d Draft) Move(from Point, die Die) (Draft, error) {
	next, err := d.step(from, die)
	if err != nil {
		return d, err
	}
	if !next.finishable() {
		return d, next.shortfall()
	}
	return next, nil
}

// Undo takes back the last move, if there is one.
func (d Draft) Undo() Draft {
	made := d.play
	d = d.Reset()
	for _, m := range made.moves[:max(made.count(), 1)-1] {
		d.play.add(m.From, m.Die)
	}
	return d
}

// Reset takes back every move.
func (d Draft) Reset() Draft {
	d.play = Play{Result: d.start}
	return d
}

// Movable returns the points from which die can be played, rearmost first.
func (d Draft) Movable(die Die) []Point {
	var points []Point
	for from := Bar; from > Off; from-- {
		if _, err := d.Move(from, die); err == nil {
			points = append(points, from)
		}
	}
	return points
}

// step adds a move that is possible in itself, whatever it leaves.
func (d Draft) step(from Point, die Die) (Draft, error) {
	if !slices.Contains(d.Left(), die) {
		return d, IllegalError{fault: dieUsed, die: die}
	}
	if err := d.play.Result.check(from, die); err != nil {
		return d, err
	}
	d.play.add(from, die)
	return d, nil
}

func (d Draft) finishable() bool {
	if d.Done() {
		return true
	}
	for _, die := range slices.Compact(d.Left()) {
		for from := Bar; from > Off; from-- {
			if next, err := d.step(from, die); err == nil && next.finishable() {
				return true
			}
		}
	}
	return false
}

// shortfall says why the moves of an unfinished draft are not enough.
func (d Draft) shortfall() error {
	if d.play.count() == 1 && d.legal[0].count() == 1 {
		return IllegalError{fault: highDie, die: d.legal[0].moves[0].Die}
	}
	return IllegalError{fault: diceLeft}
}
