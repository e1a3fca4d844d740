package dialogue

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ldb/internal/coach"
	"ldb/internal/coach/lesson"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/words/intent"
)

// studyView is that of the player who must act in a position.
func studyView(s *match.State) render.Viewpoint {
	view := render.Viewpoint{Seat: s.Actor()}.ForStudy()
	view.Names[view.Seat.Other()] = "Opponent"
	return view
}

var cubeWords = map[match.Phase]map[string]match.Act{
	match.Rolling: {"roll": match.PlayOn, "double": match.Double},
	match.Doubled: {"take": match.Take, "pass": match.Drop, "drop": match.Drop, "beaver": match.Beaver},
}

const someMoves = "your moves on one line, with commas between them, like 13 to 8, bar to 21, or 6 to off"

func question(s *match.State) string {
	switch s.Phase {
	case match.Moving:
		return fmt.Sprintf("You rolled %v. Type %s.", s.Roll, someMoves)
	case match.Doubled:
		return fmt.Sprintf("You are offered the cube at %d. Type take or pass.", 2*s.Cube)
	default:
		return "Type roll or double."
	}
}

func cubeAnswer(s *match.State, line string) (match.Act, error) {
	act, known := cubeWords[s.Phase][strings.ToLower(line)]
	switch {
	case !known:
		return 0, errors.New(question(s))
	case act == match.Beaver:
		return act, s.CanBeaver()
	}
	return act, nil
}

// pose asks about a position until try takes a line for the last, and reports whether the player wants another.
func (d *Dialogue) pose(s *match.State, intro, hint string, try func(line string) (done bool)) (goesOn bool) {
	m, done := moment{state: s, view: studyView(s), hint: hint}, false
	d.say(m.position(), intro)
	goesOn = true
	commands := append(d.questions(func() moment { return m }),
		command{"next", "skips this one.", func(string) { done = true }},
		command{"stop", "ends these exercises.", func(string) { done, goesOn = true, false }})
	d.converse(intro, commands, func(line string) { done = try(line) }, func() bool { return done })
	return goesOn && !d.ended
}

// Learn sets the exercises from the first that has not been done, and offers a game after each course.
func (d *Dialogue) Learn() {
	learnt, _ := d.Runner.Coach.Learnt() // a damaged list only begins again
	course, first := lesson.Next(learnt)
	for _, c := range lesson.Courses()[course:] {
		for i := first; i < len(c.Exercises); i++ {
			e, asked := &c.Exercises[i], "Type the number."
			if e.Figure == nil {
				asked = question(&e.State)
			}
			d.say(fmt.Sprintf("%s, exercise %d of %d: %s.", c.Title, i+1, len(c.Exercises), e.Title))
			if !d.pose(&e.State, e.Task+" "+asked, hintFor(e), func(line string) bool { return d.try(e, line) }) {
				return
			}
		}
		first = 0
		if !d.graduate() {
			return
		}
	}
}

// hintFor returns the help of an exercise, unless the computer's advice is that.
func hintFor(e *lesson.Exercise) string {
	switch {
	case e.Figure != nil:
		return e.Figure.Working(e.State.Position)
	case e.Plays != nil:
		return e.Shown()
	}
	return ""
}

// graduate offers a game, and reports whether the player would rather go on.
func (d *Dialogue) graduate() (goesOn bool) {
	const offer = "Type play for a game against the computer, or next to go on."
	d.say("That was the last exercise of this course. " + offer)
	plays := false
	d.converse("The course is over.", []command{
		{"play", "begins a game, with a tutor.", func(string) { plays = true }},
		{"next", "goes on.", func(string) { goesOn = true }},
	}, func(string) { d.say(offer) }, func() bool { return plays || goesOn })
	if plays {
		d.start(d.Runner.FirstGame())
	}
	return goesOn
}

func (d *Dialogue) try(e *lesson.Exercise, line string) (right bool) {
	mark, err := d.mark(e, line)
	if d.check(err) {
		d.say(mark.Words)
	}
	if mark.Right {
		d.check(d.Runner.Coach.Learn(e.Title))
	}
	return mark.Right
}

func (d *Dialogue) mark(e *lesson.Exercise, line string) (mark lesson.Mark, err error) {
	switch {
	case e.Figure != nil:
		n, err := strconv.Atoi(line)
		if err != nil {
			return mark, errors.New("type a number")
		}
		return e.TryFigure(n), nil
	case e.Plays != nil:
		return e.TryText(d.ctx, intent.InNotation(line))
	}
	act, err := cubeAnswer(&e.State, line)
	if err != nil {
		return mark, err
	}
	return e.TryAct(d.ctx, act), nil
}

func (d *Dialogue) drillDue() {
	problems, next, err := d.Runner.Coach.Drills()
	if d.check(err) && len(problems) == 0 {
		d.say(render.Sentence(coach.NothingDue(next)))
	}
	d.Drill(problems)
}

// Drill sets some problems.
func (d *Dialogue) Drill(problems []coach.Problem) {
	for i, p := range problems {
		s, err := p.State()
		if !d.check(err) {
			continue
		}
		view := studyView(&s)
		d.say(fmt.Sprintf("Problem %d of %d, in %s. %s. %s.",
			i+1, len(problems), render.A(render.Rules(s.Rules)), view.Score(s.Score), view.Cube(&s)))
		if !d.pose(&s, question(&s), "", func(line string) bool { return d.judge(p, &s, line) }) {
			return
		}
		if i == len(problems)-1 {
			d.say("That was the last problem.")
		}
	}
}

func (d *Dialogue) judge(p coach.Problem, s *match.State, line string) (answered bool) {
	answer, err := coach.Answer{Act: match.Play}, error(nil)
	if s.Phase == match.Moving {
		var play board.Play
		play, err = board.ParsePlay(s.Position, s.Roll, intent.InNotation(line))
		answer.Result = play.Result
	} else {
		answer.Act, err = cubeAnswer(s, line)
	}
	if !d.check(err) {
		return false
	}
	v := coach.Judge(d.ctx, s, answer, board.Down)
	days, err := d.Runner.Coach.Note(p, v.Right())
	d.check(err)
	d.say(v.Words(moment{state: s, view: studyView(s)}.inWords(v.Play), days), v.Why.String(), p.Comment)
	return true
}
