package boardview

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/game/board"
)

// An Entry is a play being typed or clicked.
type Entry struct {
	board.Draft
	Direction board.Direction
	Die       board.Die   // chosen, and waiting for its point
	Typed     string      // the first digit of that point
	held      board.Point // picked up with the mouse
}

// Position returns the board after the moves so far.
func (e *Entry) Position() board.Position { return e.Play().Result }

// Moves returns those.
func (e *Entry) Moves() []board.Move {
	play := e.Play()
	return play.Moves()
}

// Cancel drops a die or a checker that has been picked up.
func (e *Entry) Cancel() { e.Die, e.Typed, e.held = 0, "", board.Off }

// Set replaces the moves so far.
func (e *Entry) Set(d board.Draft) {
	e.Draft = d
	e.Cancel()
}

func (e *Entry) move(from board.Point, die board.Die) error {
	next, err := e.Move(from, die)
	e.Cancel()
	if err != nil {
		if illegal, ok := errors.AsType[board.IllegalError](err); ok {
			return fmt.Errorf("cannot play the %d from %s: %w",
				die, e.Direction.Label(from), illegal.Explain(e.Direction))
		}
		return err
	}
	e.Draft = next
	return nil
}

// Digit takes a die, or the point to move it from.
func (e *Entry) Digit(r rune) error {
	if e.Die == 0 {
		return e.choose(board.Die(r - '0'))
	}
	e.Typed += string(r)
	if len(e.Typed) == 1 {
		for p, n := range e.Position().Mine {
			label := e.Direction.Label(board.Point(p))
			if n > 0 && len(label) == 2 && strings.HasPrefix(label, e.Typed) {
				return nil // a second digit may follow
			}
		}
	}
	return e.endPoint()
}

func (e *Entry) choose(die board.Die) error {
	e.Cancel()
	switch {
	case len(e.Left()) == 0:
		return errors.New("all the dice are played: Send the move, or take it back with u or Reset")
	case !slices.Contains(e.Left(), die):
		return fmt.Errorf("there is no %d left to play: type a die first, then the point to move from", die)
	case e.Position().Mine[board.Bar] > 0:
		return e.move(board.Bar, die)
	case len(e.Movable(die)) == 0:
		return fmt.Errorf("the %d cannot be played now", die)
	}
	e.Die = die
	return nil
}

func (e *Entry) endPoint() error {
	n, _ := strconv.Atoi(e.Typed)
	if n < 1 || n >= int(board.Bar) {
		e.Cancel()
		return fmt.Errorf("there is no point %d", n)
	}
	return e.move(e.Direction.Number(board.Point(n)), e.Die)
}

// first plays the chosen die, or else the first unused one that can be, from
// the point that source gives for it.
func (e *Entry) first(source func(board.Die) (board.Point, error)) error {
	dice := e.Left()
	if e.Die != 0 {
		dice = []board.Die{e.Die}
	}
	var problem error
	for _, die := range dice {
		from, err := source(die)
		if err == nil {
			err = e.move(from, die)
		}
		if err == nil {
			return nil
		}
		problem = cmp.Or(problem, err)
	}
	e.Cancel()
	return cmp.Or(problem, errors.New("all the dice are played: press s to send"))
}

// follow plays a shortcut that depends on the last move.
func (e *Entry) follow(source func(last board.Move, die board.Die) board.Point) error {
	if e.Typed != "" {
		return e.endPoint()
	}
	moves := e.Moves()
	if len(moves) == 0 {
		return errors.New("that key follows a move: type a die, then the point to move from")
	}
	return e.first(func(die board.Die) (board.Point, error) {
		from := source(moves[len(moves)-1], die)
		if from == board.Off || from > board.Bar {
			return 0, fmt.Errorf("no checker can do that with the %d", die)
		}
		return from, nil
	})
}

// Repeat plays the next die from the point of the last move.
func (e *Entry) Repeat() error {
	return e.follow(func(last board.Move, _ board.Die) board.Point { return last.From })
}

// CarryOn plays it with the same checker.
func (e *Entry) CarryOn() error {
	return e.follow(func(last board.Move, _ board.Die) board.Point { return last.To() })
}

// MakePoint plays it to the point that the last move went to.
func (e *Entry) MakePoint() error {
	e.Typed = ""
	return e.follow(func(last board.Move, die board.Die) board.Point { return last.To() + board.Point(die) })
}

// BearOff bears a checker off with it.
func (e *Entry) BearOff() error {
	return e.first(func(die board.Die) (board.Point, error) {
		mine := e.Position().Mine
		if mine.Rearmost() > board.HomeTop {
			return 0, errors.New("all checkers must be home before bearing off")
		}
		return min(board.Point(die), mine.Rearmost()), nil
	})
}

// routes returns where the checker on a point can go, each by its fewest dice.
func routes(d board.Draft, from board.Point) map[board.Point]board.Draft {
	found := map[board.Point]board.Draft{}
	for _, die := range slices.Compact(d.Left()) {
		next, err := d.Move(from, die)
		if err != nil {
			continue
		}
		to := board.Move{From: from, Die: die}.To()
		onward := routes(next, to)
		onward[to] = next
		for p, end := range onward {
			if known, ok := found[p]; !ok || len(end.Left()) > len(known.Left()) {
				found[p] = end
			}
		}
	}
	return found
}

// click picks a checker up or puts it down. A second click on it, or a first
// with a die chosen, moves it at once.
func (e *Entry) click(p board.Point) error {
	if end, ok := routes(e.Draft, e.held)[p]; ok {
		e.Set(end)
		return nil
	}
	if e.held != board.Off && e.Position().Mine[p] == 0 {
		e.Cancel()
		return errors.New("the checker cannot go there with these dice")
	}
	if p != board.Off && e.Die == 0 && p != e.held && len(routes(e.Draft, p)) > 0 {
		e.held = p
		return nil
	}
	if p == board.Off {
		return e.BearOff()
	}
	return e.first(func(board.Die) (board.Point, error) { return p, nil })
}

// MakeOnlyPlay enters the play of a turn that offers no choice.
func (e *Entry) MakeOnlyPlay() {
	if len(e.Legal()) != 1 || e.Done() {
		return
	}
	d := e.Reset()
	for _, m := range e.Legal()[0].Moves() {
		d, _ = d.Move(m.From, m.Die) // these moves are legal
	}
	e.Set(d)
}
