package letter

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

const maxStory = 80 // events

// story tells what has happened since the guest's last decision, and quotes the host.
func (w *writer) story(v *table.View) {
	for g, events := range v.Match.Latest(min(exchange.Events(v.Log, v.Visit.Since()), maxStory)) {
		if g.Result.Points == 0 {
			w.Lead(w.hits(events))
		}
		w.Lines(w.turns(events)...)
		if g.Result.Points > 0 {
			w.result(g, v.State == table.Over)
		}
	}
	for _, p := range append(slices.Clip(v.Log[min(v.Visit.Since(), len(v.Log)):]), v.Quit) {
		if p != nil && p.Key != v.MyKey && p.Kind != packet.Invite {
			w.Quote(w.me, p.Comment)
		}
	}
	for _, message := range w.Match.Unmailed(w.Reader) {
		w.Quote(w.me, message)
	}
}

// result tells the end of a game, which must stand out if the match goes on.
func (w *writer) result(g *match.Game, last bool) {
	r := g.Result
	won := fmt.Sprintf("%s won the game, and %s.", w.viewpoint().Subject(r.Winner), render.Count(r.Points, "point"))
	if r.Stake != board.Single {
		won = strings.Replace(won, "the game,", "the game with a "+render.Stake(r.Stake)+",", 1)
	}
	if last {
		w.Para(won)
		return
	}
	w.Lead(won, "A new game begins.")
}

// hits tells how many of the reader's checkers have been hit, or returns "".
func (w *writer) hits(events []match.Event) string {
	n := 0
	for i := range events {
		if events[i].Seat() != w.Reader {
			n += events[i].Play.Hits()
		}
	}
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%s hit %s of your checkers.", w.me, spelled(n))
}

func staysOnBar(e *match.Event) bool {
	return e.Act == match.Play && len(e.Play.Moves()) == 0 && e.Before.Position.Mine[board.Bar] > 0
}

// turns tells some events, a line each. The turns on which the reader could not come in are one line.
func (w *writer) turns(events []match.Event) (lines []string) {
	isShutOut := func(e match.Event) bool { return e.Seat() == w.Reader && staysOnBar(&e) }
	shutOut := len(events) - len(slices.DeleteFunc(slices.Clone(events), isShutOut))
	first := slices.IndexFunc(events, isShutOut)
	for i := range events {
		switch {
		case shutOut < 2 || !isShutOut(events[i]):
			lines = append(lines, w.event(&events[i]))
		case i == first:
			lines = append(lines, "You could not come in from the bar, "+times(shutOut)+".")
		}
	}
	return lines
}

func (w *writer) event(e *match.Event) string {
	view := w.viewpoint()
	who := view.Subject(e.Seat())
	winner, stake, decided := e.Before.Decided()
	switch {
	case e.Act == match.Concede && decided && winner != e.Seat() && stake == e.Stake:
		return "No dice could change the result, so the game ended there."
	case e.Act != match.Play:
		return view.Event(e)
	case staysOnBar(e):
		return fmt.Sprintf("%s rolled %v and could not come in from the bar.", who, e.Before.Roll)
	case len(e.Play.Moves()) == 0:
		return view.Event(e)
	}
	moves := inWordsBy(view.Numbering(e.Seat()), new(e.Play.Sorted(e.Before.Position)).Moves())
	if e.Aided {
		return fmt.Sprintf("%s rolled %v, and ldb moved %s.", who, e.Before.Roll, moves)
	}
	return fmt.Sprintf("%s rolled %v and moved %s.", who, e.Before.Roll, moves)
}

// spelled writes a small number as a word.
func spelled(n int) string {
	if words := strings.Fields("one two three four five six seven eight nine"); n <= len(words) {
		return words[n-1]
	}
	return fmt.Sprint(n)
}

func times(n int) string {
	if n == 2 {
		return "twice"
	}
	return spelled(n) + " times"
}

// inWords tells some of the reader's moves to someone who has never seen notation.
func inWords(moves []board.Move) string { return inWordsBy(board.Down, moves) }

// inWordsBy is that for a numbering of the points. A checker that goes on is followed, as in "24 to 18 to 13".
func inWordsBy(numbers board.Direction, moves []board.Move) string {
	var text string
	for i, alone := 0, false; i < len(moves); {
		m, goesOn, n := moves[i], alone && moves[i-1].To() == moves[i].From, 0
		for ; i < len(moves) && moves[i].From == m.From && moves[i].To() == m.To(); i++ {
			n++
		}
		if !goesOn || n > 1 {
			text += ", " + numbers.Label(m.From)
		}
		text += " to " + numbers.Label(m.To())
		if n > 1 {
			text += " " + times(n)
		}
		if m.Hit {
			text += " (hit)"
		}
		alone = n == 1
	}
	return strings.TrimPrefix(text, ", ")
}
