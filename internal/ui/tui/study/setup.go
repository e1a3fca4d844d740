package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/game/board"
	"ldb/internal/game/clip"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/ui/tui"
	"ldb/internal/ui/tui/boardview"
)

// A setup is the page on which a position is set up. It may be illegal on the way.
type setup struct {
	*Pages
	state   match.State
	view    render.Viewpoint
	note    string
	cursor  board.Point // by the numbers of the side at the bottom
	brush   match.Seat  // whose checkers are being placed
	earlier []match.State
	back    tui.Page // to return to; nil quits
}

// SetUp opens a position on a board of its own, to be edited and studied.
func (ps *Pages) SetUp(s match.State, view render.Viewpoint, note string) {
	if s.Phase != match.Moving && s.Phase != match.Doubled {
		s.Phase, s.Roll, s.Offer = match.Rolling, board.Roll{}, 0
	}
	view.Names[view.Seat], view.Names[view.Seat.Other()] = "Bottom", "Top"
	top, _ := view.Rows()
	ps.ui.Page = &setup{Pages: ps, state: s, view: view, note: note, cursor: top[0], brush: view.Seat, back: ps.ui.Page}
}

func (p *setup) Refresh() {}

// change makes one that can be undone.
func (p *setup) change(edit func(s *match.State)) {
	before := p.state
	if edit(&p.state); p.state != before {
		p.earlier = append(p.earlier, before)
	}
}

func (p *setup) undo() {
	if last := len(p.earlier) - 1; last >= 0 {
		p.state, p.earlier = p.earlier[last], p.earlier[:last]
	}
}

// sides returns the checkers of a seat, and those of its opponent.
func sides(s *match.State, seat match.Seat) (own, other *board.Side) {
	if seat == s.Turn {
		return &s.Position.Mine, &s.Position.Theirs
	}
	return &s.Position.Theirs, &s.Position.Mine
}

// point returns the cursor's, by the numbers of the side that is being placed.
func (p *setup) point() board.Point {
	if p.brush != p.view.Seat && p.cursor != board.Bar {
		return p.cursor.Opposite()
	}
	return p.cursor
}

func (p *setup) count() int {
	own, _ := sides(&p.state, p.brush)
	return int(own[p.point()])
}

// place puts so many checkers on the cursor's point, in place of all that were there.
func (p *setup) place(n int) {
	p.change(func(s *match.State) {
		own, other := sides(s, p.brush)
		own[p.point()] = uint8(min(max(n, 0), board.Checkers))
		if p.cursor != board.Bar {
			other[p.point().Opposite()] = 0
		}
		recount(s)
	})
}

// recount takes every checker that is not on the board to be off.
func recount(s *match.State) {
	for _, side := range []*board.Side{&s.Position.Mine, &s.Position.Theirs} {
		side[board.Off] = 0
		side[board.Off] = uint8(max(s.Variant.Checkers()-side.Checkers(), 0))
	}
}

// clickStack fills a point up to the place that is clicked. A click on its top checker takes that away.
func (p *setup) clickStack(side int, point board.Point, height int) {
	p.cursor = point
	if point == board.Bar {
		p.brush = p.view.Seat ^ match.Seat(side)
	}
	if height == p.count() {
		height--
	}
	p.place(height)
}

// walk moves the cursor through the points as a diagram is read: along the top, then along the bottom.
func (p *setup) walk(steps int) {
	top, bottom := p.view.Rows()
	order := slices.Concat(top[:], bottom[:])
	p.cursor = order[(max(slices.Index(order, p.cursor), 0)+steps+len(order))%len(order)]
}

// turnCube goes through the values, each with one owner and then with the other.
func (p *setup) turnCube(s *match.State) {
	const highest = 64
	switch {
	case s.Owner == p.view.Seat:
		s.Owner = p.view.Seat.Other()
	case s.Cube >= highest:
		s.Cube, s.Owner = 1, match.Nobody
	default:
		s.Cube, s.Owner = 2*s.Cube, p.view.Seat
	}
	s.Redoubles = 0
	if s.Phase == match.Doubled {
		s.Phase = match.Rolling
	}
}

func passTurn(s *match.State) {
	s.Turn, s.Position, s.Redoubles = s.Turn.Other(), s.Position.Flip(), 0
	if s.Phase == match.Doubled {
		s.Phase = match.Rolling
	}
}

func setDice(s *match.State, text string) (err error) {
	phase, roll := match.Rolling, board.Roll{}
	if text != "" {
		phase = match.Moving
		roll, err = board.ParseRoll(strings.ReplaceAll(text, " ", ""))
	}
	if err == nil {
		s.Phase, s.Roll, s.Redoubles = phase, roll.Sorted(), 0
	}
	return err
}

// asking returns a command's work: to ask for a line, and change the position by it.
func (p *setup) asking(title, text string, set func(s *match.State, typed string) error) func() {
	accept := func(typed string) (err error) {
		p.change(func(s *match.State) { err = set(s, typed) })
		return err
	}
	return func() { p.ui.Popup = &tui.Prompt{Title: title, Text: text, Low: true, Accept: accept} }
}

// readID takes a position, with the player who must act at the bottom.
func (p *setup) readID(s *match.State, text string) error {
	problem, err := clip.Terms{Variant: s.Variant}.ParseOne(text)
	if err != nil {
		return err
	}
	*s, p.note = problem.State, ""
	if s.Actor() != p.view.Seat {
		s.Turn, s.Score = s.Turn.Other(), [2]int{s.Score[1], s.Score[0]}
		if s.Owner != match.Nobody {
			s.Owner = s.Owner.Other()
		}
	}
	return nil
}

func (p *setup) Paste(text string) (err error) {
	p.change(func(s *match.State) { err = p.readID(s, text) })
	return err
}

func (p *setup) menu() tui.Commands {
	changing := func(edit func(*match.State)) func() { return func() { p.change(edit) } }
	setScore := func(s *match.State, text string) error { return clip.SetScore(s, p.view.Seat, text) }
	return tui.Commands{
		tui.Item("Dice", "set the roll, or none for the cube's decision",
			p.asking("Dice", "A roll like 31. Return alone leaves none, for the cube's decision.", setDice)),
		tui.Item("Cube", "the next value, or the other owner", changing(p.turnCube)),
		tui.Item("Score", "set it, with the length and the rules",
			p.asking("Score", "The bottom player's first, like "+clip.ScoreHelp+".", setScore)),
		tui.Item("Who Is On Roll", "the other player", changing(passTurn)),
		tui.Item("Empty Board", "take all checkers off", changing(func(s *match.State) {
			s.Position = board.Position{}
			recount(s)
		})),
		tui.Item("New Board", "the first position of a game",
			changing(func(s *match.State) { s.Position = s.Variant.Start() })),
		tui.Item("Quit", "leave this board", func() { p.ui.GoBack(p.back) }),
	}
}

// studies are the usual commands, which must wait until the position is legal.
func (p *setup) studies() tui.Commands {
	cs := p.studyCommands(Moment{state: p.state, view: p.view, source: "Set up on the board"})
	if err := p.state.Check(); err != nil {
		for i := range cs {
			cs[i].Run = func() { p.ui.Fail(err) }
		}
	}
	return slices.DeleteFunc(cs, func(c tui.Command) bool { return c.Keys == "e" })
}

func (p *setup) Key(ev *tcell.EventKey) {
	const row = 12
	steps := map[tcell.Key]int{tcell.KeyRight: 1, tcell.KeyLeft: -1, tcell.KeyUp: row, tcell.KeyDown: row}
	switch r := tui.ASCII(ev); {
	case steps[ev.Key()] != 0:
		p.walk(steps[ev.Key()])
	case '0' <= r && r <= '9':
		p.place(int(r - '0'))
		if p.cursor != board.Bar {
			p.walk(1)
		}
	default:
		p.ui.Dispatch(ev, "Click a point to fill it up to there, and its top checker to take that away. "+
			"Checkers that are not on the board are off.", slices.Concat(p.menu(), tui.Commands{
			tui.Keyed("", "0 to 9", "put so many checkers on the marked point, and mark the next", nil),
			tui.Keyed(" ", "Arrows, Space", "mark another point", func() { p.walk(1) }),
			tui.Keyed("b", "b", "mark the bar", func() { p.cursor = board.Bar }),
			tui.Keyed("+=", "+", "one checker more", func() { p.place(p.count() + 1) }),
			tui.Keyed("-", "-", "one fewer", func() { p.place(p.count() - 1) }),
			tui.Keyed("\t", "Tab", "place the other side's checkers", func() { p.brush = p.brush.Other() }),
			tui.Keyed(":", ":", "type an ID; or just paste one, or a program's clipboard", p.asking("Position",
				"An ID:", p.readID)),
			tui.Keyed("u", "u", "undo a change", p.undo),
		}, p.studies()))
	}
}

func (p *setup) standing() tui.Notice {
	who := p.view.Subject(p.state.Actor())
	switch err := p.state.Check(); {
	case err != nil:
		return tui.Alarming("Illegal: " + err.Error() + ".")
	case p.state.Phase == match.Moving:
		return tui.Notice{Text: fmt.Sprintf("%s has %v to play. %s", who, p.state.Roll, p.note)}
	case p.state.Phase == match.Doubled:
		return tui.Notice{Text: who + " is doubled. " + p.note}
	}
	return tui.Notice{Text: who + " is on roll. " + p.note}
}

func (p *setup) Draw(c *tui.Canvas) {
	state, bottom := &p.state, p.view.Seat
	s := &boardview.Scene{
		View: p.view, Colors: p.Config.Colors, State: state, Position: state.SeenBy(bottom),
		Landing: []board.Point{p.cursor}, ClickStack: p.clickStack, Rows: 6,
	}
	s.Dice[state.Turn^bottom] = (&boardview.Block{Roll: state.Roll}).Faces()
	var blocks [2]boardview.Block
	for side := range match.Seat(2) {
		own, _ := sides(state, bottom^side)
		blocks[side] = boardview.Block{
			Title: p.view.Subject(bottom ^ side),
			Note:  fmt.Sprintf("%d on the board", own.Checkers()-int(own[board.Off])),
		}
	}
	blocks[p.brush^bottom].Title += ": placing"
	l := boardview.Draw(c, s, boardview.Header{Title: "Board", Terms: render.Rules(state.Rules)}, blocks[:]...)
	for side := range match.Seat(2) {
		c.Clickable(l.BlockOf(side), func() { p.brush = bottom ^ side })
	}
	tui.DrawNotice(c, l.Footer(0, 3), cmp.Or(p.ui.Notice, p.standing()))
	if state.Check() == nil {
		c.Paragraph(l.Footer(3, 1), c.Normal(), state.XGID(bottom))
		c.Paragraph(l.Footer(4, 1), c.Normal(), "GNU Backgammon ID: "+state.GNUID(bottom))
	}
	c.Paragraph(l.Footer(5, 1), c.Faint(), "Digits or clicks place checkers. Tab changes sides, u undoes, t hints.")
	p.menu().DrawBar(c, l.Whole.X, tcell.KeyLeft, tcell.KeyRight, tcell.KeyTab)
}
