package dialogue

import (
	"cmp"
	"fmt"
	"slices"

	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// A moment is a position that can be asked about.
type moment struct {
	state  *match.State
	view   render.Viewpoint
	hint   string // in place of the computer's, if there is one
	unfair error  // why there may be no advice, if there may not
}

// position tells where the checkers stand.
func (m moment) position() string { return m.view.InWords(m.state) }

func (m moment) inWords(play board.Play) string {
	return cmp.Or(m.view.Moves(m.state.Turn, new(play.Sorted(m.state.Position)).Moves()), "no move")
}

// questions are the words that only tell something of the present moment.
func (d *Dialogue) questions(now func() moment) []command {
	return []command{
		{"board", "tells where all the checkers stand, and the cube.", func(string) {
			m := now()
			d.say(m.position(), m.view.Cube(m.state)+".")
		}},
		{"pips", "tells how far each side has to go.", func(string) {
			m := now()
			pos := m.state.SeenBy(m.view.Seat)
			d.say(fmt.Sprintf("You have %d pips to go, and %s %d.",
				pos.Mine.Pips(), m.view.Name(m.view.Seat.Other()), pos.Theirs.Pips()))
		}},
		{"score", "tells the score.", func(string) {
			m := now()
			d.say(m.view.Score(m.state.Score) + ", in " + render.A(render.Rules(m.state.Rules)) + ".")
		}},
		{"plays", "names the legal plays; with a point's number after it, those that move from there.",
			func(from string) { d.plays(now(), from) }},
		{"hint", "gives the computer's advice.", func(string) { d.hint(now()) }},
	}
}

func (d *Dialogue) plays(m moment, from string) {
	if m.state.Phase != match.Moving || m.state.Turn != m.view.Seat {
		d.say("You have no dice to play.")
		return
	}
	plays := slices.DeleteFunc(m.state.Position.Plays(nil, m.state.Roll), func(p board.Play) bool {
		movesFrom := func(move board.Move) bool { return m.view.Direction.Label(move.From) == from }
		return from != "" && !slices.ContainsFunc(p.Moves(), movesFrom)
	})
	d.say(render.Count(len(plays), "play") + ".")
	const many = 12
	if len(plays) > many && from == "" {
		d.say("Type plays and a point's number to hear only those from there.")
	}
	for _, p := range plays {
		d.say(m.inWords(p) + ".")
	}
}

func (d *Dialogue) hint(m moment) {
	if m.hint != "" || !d.check(m.unfair) {
		d.say(m.hint)
		return
	}
	numbers := m.view.Numbering(m.state.Turn)
	advice, err := coach.Advise(d.ctx, m.state, nil, bot.Effort{Level: bot.Expert}, numbers)
	if !d.check(err) {
		return
	}
	if advice.Cube != nil {
		d.say(cubeAdvice(m.state, *advice.Cube), advice.Why.String())
		return
	}
	const told = 3
	best := advice.Plays[0]
	d.say("Best is " + m.inWords(best.Play) + ".")
	whys := coach.Explain(bot.Cubeful(m.state), advice.Plays, numbers, func(rank int) bool { return rank < told })
	for i := 1; i < min(len(advice.Plays), told); i++ {
		c := advice.Plays[i]
		d.say(fmt.Sprintf("Then %s, which loses %.3f. %v", m.inWords(c.Play), best.Equity-c.Equity, whys[i]))
	}
}

// cubeAdvice tells only the part of whoever must act.
func cubeAdvice(s *match.State, v bot.CubeVerdict) string {
	switch {
	case s.Phase != match.Rolling:
		return "Best is to " + render.Better(bot.BestAnswer(v.Answers(s)), "") + "."
	case s.CanDouble() == nil && v.ShouldDouble():
		return "Best is to double."
	}
	return "Best is to roll, with no double."
}
