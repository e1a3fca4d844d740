// Package lesson is the courses for someone who has never played, and for someone who has just begun.
package lesson

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/coach"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// A Course is some exercises in a row.
type Course struct {
	Title     string
	Exercises []Exercise
}

// An Exercise is one thing to find on a board, on which the learner is to act.
type Exercise struct {
	Title, Task string
	Praise      string // what to remember, once it is found
	Hint        string // what a wrong try lacks
	State       match.State

	// The answer is one of these.
	Plays  []string // any will do; one may be only the start of a play
	Act    match.Act
	Figure *Figure
}

// A Figure is something to count on a board.
type Figure struct {
	Of      func(board.Position) int
	Working func(board.Position) string
}

var (
	shots = &Figure{board.Position.Shots, func(p board.Position) string {
		var rolls []string
		for _, roll := range p.HittingRolls() {
			rolls = append(rolls, roll.String())
		}
		return "These hit: " + strings.Join(rolls, ", ") + ". A double counts once, and any other roll twice."
	}}
	pips = &Figure{func(p board.Position) int { return p.Mine.Pips() }, func(p board.Position) string {
		var terms []string
		for point := board.Bar; point > board.Off; point-- {
			if n := p.Mine[point]; n > 0 {
				terms = append(terms, fmt.Sprintf("%d x %d", n, point))
			}
		}
		return "Add up " + strings.Join(terms, ", ") + "."
	}}
)

// A Mark is what a try has come to.
type Mark struct {
	Right bool
	Words string
}

func (e *Exercise) mark(right bool, why string) Mark {
	if right {
		return Mark{true, "Right. " + e.Praise}
	}
	return Mark{false, strings.TrimSpace("Not that. " + cmp.Or(why, e.Hint))}
}

// answers returns the accepted plays, whole or begun.
func (e *Exercise) answers() (plays []board.Play) {
	for _, text := range e.Plays {
		draft := board.NewDraft(e.State.Position, e.State.Roll)
		for move := range strings.FieldsSeq(text) {
			var from, die int
			_, _ = fmt.Sscanf(move, "%d-%d", &from, &die) // a test holds that each is a legal move
			draft, _ = draft.Move(board.Point(from), board.Die(die))
		}
		plays = append(plays, draft.Play())
	}
	return plays
}

// Solution returns a play that is accepted, if the answer is one.
func (e *Exercise) Solution() board.Play { return append(e.answers(), board.Play{})[0] }

// Shown names the moves of the solution.
func (e *Exercise) Shown() string {
	return "Move " + render.Viewpoint{}.Moves(0, new(e.Solution()).Moves()) + "."
}

// TryMoves marks some moves, once there are as many as the answer has.
func (e *Exercise) TryMoves(ctx context.Context, made board.Play) (m Mark, complete bool) {
	answers := e.answers()
	if len(made.Moves()) < len(answers[0].Moves()) {
		return m, false
	}
	if slices.ContainsFunc(answers, func(p board.Play) bool { return p.Result == made.Result }) {
		return e.mark(true, ""), true
	}
	return e.mark(false, e.why(ctx, coach.Answer{Act: match.Play, Result: made.Result})), true
}

// TryText is [Exercise.TryMoves] for moves that are typed in one go. Only a whole play can be told why it is illegal.
func (e *Exercise) TryText(ctx context.Context, text string) (Mark, error) {
	solution := e.Solution()
	if strings.EqualFold(text, strings.TrimSuffix(solution.Book(), "*")) || strings.EqualFold(text, solution.Book()) {
		return e.mark(true, ""), nil
	}
	play, err := board.ParsePlay(e.State.Position, e.State.Roll, text)
	if moves := solution.Moves(); len(moves) == 1 {
		return e.mark(err == nil && slices.Contains(play.Moves(), moves[0]), ""), nil
	}
	if err != nil {
		return Mark{}, err
	}
	mark, _ := e.TryMoves(ctx, play)
	return mark, nil
}

// TryAct marks a decision about the cube.
func (e *Exercise) TryAct(ctx context.Context, act match.Act) Mark {
	if act == e.Act {
		return e.mark(true, "")
	}
	return e.mark(false, e.why(ctx, coach.Answer{Act: act}))
}

// TryFigure marks a count.
func (e *Exercise) TryFigure(n int) Mark {
	return e.mark(n == e.Figure.Of(e.State.Position), e.Figure.Working(e.State.Position))
}

// why has the engine explain a wrong answer, unless the exercise is about the rules and so has its own hint.
func (e *Exercise) why(ctx context.Context, a coach.Answer) string {
	if e.Hint != "" {
		return ""
	}
	return cmp.Or(coach.Judge(ctx, &e.State, a, board.Down).Why.String(), "There is a better play.")
}

// Next returns the place of the first exercise that has not been done, or the very first.
func Next(learnt []string) (course, exercise int) {
	for i, c := range Courses() {
		for j, e := range c.Exercises {
			if !slices.Contains(learnt, e.Title) {
				return i, j
			}
		}
	}
	return 0, 0
}

// stacks says how many checkers a side has on each of its points. Any others are off.
type stacks map[board.Point]uint8

func (s stacks) side() (side board.Side) {
	side[board.Off] = board.Checkers
	for p, n := range s {
		side[p], side[board.Off] = n, side[board.Off]-n
	}
	return side
}

// onRoll returns a money game before our roll.
func onRoll(mine, theirs stacks) match.State {
	position := board.Position{Mine: mine.side(), Theirs: theirs.side()}
	return match.State{Position: position, Phase: match.Rolling, Cube: 1, Owner: match.Nobody}
}

// toPlay returns one in which we have rolled.
func toPlay(mine, theirs stacks, high, low board.Die) match.State {
	s := onRoll(mine, theirs)
	s.Phase, s.Roll = match.Moving, board.Roll{high, low}
	return s
}

// doubled returns one in which the opponent has doubled us.
func doubled(mine, theirs stacks) match.State {
	s := onRoll(theirs, mine)
	s.Phase, s.Turn = match.Doubled, 1
	return s
}
