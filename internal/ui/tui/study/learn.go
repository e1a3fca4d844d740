package study

import (
	"fmt"
	"strconv"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/coach"
	"ldb/internal/coach/lesson"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// A learning is the page of the lessons.
type learning struct {
	*Pages
	courses        []lesson.Course
	course, number int
	decision       *decision
	typed          string       // of a figure
	mark           *lesson.Mark // of the last try, until the next begins
}

// Learn opens the first exercise that has not been done.
func (ps *Pages) Learn() {
	l := &learning{Pages: ps, courses: lesson.Courses()}
	learnt, _ := ps.Coach.Learnt() // a damaged list only begins again
	l.course, l.number = lesson.Next(learnt)
	l.pose()
	ps.ui.Page = l
}

func (l *learning) Refresh() {}

func (l *learning) exercise() *lesson.Exercise { return &l.courses[l.course].Exercises[l.number] }

func (l *learning) solved() bool { return l.mark != nil && l.mark.Right }

func (l *learning) pose() {
	l.mark, l.typed = nil, ""
	l.decision = l.newDecision(l.exercise().State, board.Down, func(a coach.Answer) {
		l.marked(l.exercise().TryAct(l.ui.Lifetime, a.Act))
	})
	l.decision.stepped = func() {
		if mark, complete := l.exercise().TryMoves(l.ui.Lifetime, l.decision.entry.Play()); complete {
			l.marked(mark)
		}
	}
}

// marked shows a mark. After a wrong try the board is as it was, for the next.
func (l *learning) marked(mark lesson.Mark) {
	if mark.Right {
		l.ui.Check(l.Coach.Learn(l.exercise().Title))
	} else {
		l.pose()
	}
	l.mark = &mark
}

func (l *learning) step(n int) {
	switch next := l.number + n; {
	case next >= len(l.courses[l.course].Exercises):
		l.graduate()
	case next >= 0:
		l.number = next
		l.pose()
	case l.course > 0:
		l.course--
		l.number = len(l.courses[l.course].Exercises) - 1
		l.pose()
	}
}

func (l *learning) graduate() {
	choices := tui.Commands{tui.Keyed("p\r", "Play the computer, with a tutor", "", l.PlayBeginner)}
	if l.course+1 < len(l.courses) {
		choices = append(choices, tui.Item("Go on to the next course: "+l.courses[l.course+1].Title, "", func() {
			l.course, l.number = l.course+1, 0
			l.pose()
		}))
	}
	l.ui.Ask("That was the last exercise of this course. What now?",
		append(choices, tui.Item("List of matches", "", l.ShowList))...)
}

func (l *learning) menu() (cs tui.Commands) {
	next := tui.Item("Next", "skip this exercise", func() { l.step(1) })
	switch e := l.exercise(); {
	case l.solved():
		next = tui.Keyed("n\r ", "Next", "the next exercise; also Return", next.Run)
	case e.Plays == nil && e.Figure == nil:
		cs = l.decision.menu()
	case e.Plays != nil:
		cs = tui.Commands{tui.Item("Show me", "name the moves to make", func() { l.ui.Say(e.Shown()) })}
	}
	return append(cs, next, tui.Item("Back", "the exercise before", func() { l.step(-1) }),
		tui.Item("List", "the list of matches", l.ShowList), tui.Item("Quit", "leave ldb; your place is kept", l.ui.Quit))
}

func (l *learning) Key(ev *tcell.EventKey) {
	const intro = "Do what the exercise asks. A wrong try costs nothing."
	switch r := ev.Rune(); {
	case l.solved():
		l.ui.Dispatch(ev, intro, l.menu())
	case l.exercise().Figure == nil:
		l.decision.Key(ev, intro, l.menu())
	case ev.Key() == tcell.KeyRune && r >= '0' && r <= '9' && len(l.typed) < 3:
		l.typed += string(r)
	case tui.IsErase(ev):
		l.typed = ""
	case ev.Key() == tcell.KeyEnter && l.typed != "":
		n, _ := strconv.Atoi(l.typed) // they are digits
		l.marked(l.exercise().TryFigure(n))
	default:
		l.ui.Dispatch(ev, intro, l.menu())
	}
}

// howTo says which keys answer the exercise.
func (l *learning) howTo() string {
	switch e := l.exercise(); {
	case l.solved():
		return "Press Return to go on."
	case e.Figure != nil:
		return "Type the number, and press Return: " + l.typed
	case e.State.Position.Mine[board.Bar] > 0:
		return "Click the checker on the bar and then where it goes. Or type just the die."
	case e.Plays != nil:
		return "Click a checker and then where it goes. Or type the die, and then the point to move from."
	}
	return ""
}

func (l *learning) Draw(c *tui.Canvas) {
	e, course := l.exercise(), &l.courses[l.course]
	view := l.viewpointOf(0).ForStudy()
	s := &boardview.Scene{View: view, Colors: l.Config.Colors, State: &e.State, Position: e.State.SeenBy(0), Rows: 6}
	if e.Plays != nil {
		s.State = &match.State{Rules: match.Rules{Length: 1}} // which has no cube to wonder about
	}
	blocks := [2]boardview.Block{{Title: "You"}, {Title: "Opponent"}}
	l.decision.dress(s, &blocks[0])
	told := tui.Notice{Text: e.Task}
	if l.solved() {
		told.Text, s.ClickPoint, s.ClickDie = l.mark.Words, nil, nil
	}
	layout := boardview.Draw(c, s, boardview.Header{
		Title: course.Title + ": " + e.Title, Terms: fmt.Sprintf("%d of %d", l.number+1, len(course.Exercises)),
		NoPips: l.course == 0 || e.Figure != nil && !l.solved(), // the first course does not explain them
	}, blocks[:]...)
	tui.DrawNotice(c, layout.Footer(0, 3), told)
	switch {
	case l.ui.Notice.Text != "":
		tui.DrawNotice(c, layout.Footer(3, 3), l.ui.Notice)
	case l.mark != nil && !l.mark.Right && l.typed == "":
		tui.DrawNotice(c, layout.Footer(3, 3), tui.Alarming(l.mark.Words))
	default:
		c.Paragraph(layout.Footer(3, 3), c.Accent(), l.howTo())
	}
	l.menu().DrawBar(c, layout.Whole.X)
}
