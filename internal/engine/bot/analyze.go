package bot

import (
	"cmp"
	"context"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

const (
	// Doubtful is the loss from which a decision is worth marking.
	Doubtful = 0.04
	// closeCube is how near a double must be to count as a decision, and
	// farCube how far off it must be at 0 plies to need no search.
	closeCube = 0.16
	farCube   = 0.25
)

// A Mistake is a decision that gave up equity.
type Mistake struct {
	Game, Event int
	Seat        match.Seat
	Loss        float32
	Better      match.Act  // Play, Double, Take, Drop or Beaver; PlayOn stands for not doubling
	Play        board.Play // the better one, for Play
}

// Grade names the size of a mistake as books do.
func (m Mistake) Grade() string {
	switch {
	case m.Loss >= 4*Doubtful:
		return "blunder"
	case m.Loss >= 2*Doubtful:
		return "error"
	}
	return "doubtful"
}

// An Analysis is the verdict on a match.
type Analysis struct {
	Ratings  [2]Rating
	Mistakes []Mistake // that are at least Doubtful, in the order made
}

// Worst returns a seat's n greatest mistakes.
func (a *Analysis) Worst(seat match.Seat, n int) []Mistake {
	own := slices.DeleteFunc(slices.Clone(a.Mistakes), func(m Mistake) bool { return m.Seat != seat })
	slices.SortStableFunc(own, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	return own[:min(n, len(own))]
}

// A verdict is the work on one event.
type verdict struct {
	Mistake // where, and who
	event   *match.Event
	rating  Rating
	found   []Mistake
}

// Analyze rates every decision of a match, on all cores. progress, if not nil, is called
// from one goroutine at a time. If ctx ends, the result is incomplete.
func Analyze(ctx context.Context, m *match.Match, plies int, progress func(done, total int64)) *Analysis {
	var verdicts []verdict
	for i := range m.Games {
		for j := range m.Games[i].Events {
			e := &m.Games[i].Events[j]
			verdicts = append(verdicts, verdict{Mistake: Mistake{Game: i, Event: j, Seat: e.Seat()}, event: e})
		}
	}
	onAllCores(ctx, len(verdicts), progress, func(e *Engine, i int) { e.review(&verdicts[i], plies) })
	a := &Analysis{}
	for _, v := range verdicts {
		v.rating.ByPhase[phaseOf(&v.event.Before.Position, v.Event)] = v.rating.Overall()
		a.Ratings[v.Seat].Add(v.rating)
		a.Mistakes = append(a.Mistakes, v.found...)
	}
	return a
}

// lose notes a loss, if it is one, and returns it.
func (v *verdict) lose(loss float32, better match.Act, play board.Play) float32 {
	if m := v.Mistake; loss >= Doubtful {
		m.Loss, m.Better, m.Play = loss, better, play
		v.found = append(v.found, m)
	}
	return max(loss, 0)
}

func (v *verdict) cube(loss float32, better match.Act) {
	v.rating.CubeDecisions, v.rating.CubeLoss = 1, v.lose(loss, better, board.Play{})
}

func (e *Engine) review(v *verdict, plies int) {
	s := &v.event.Before
	p := Cubeful(s)
	switch v.event.Act {
	case match.Double:
		c := e.Cube(p, plies)
		v.cube(c.NoDouble-c.Doubled(), match.PlayOn)
	case match.Take, match.Drop, match.Beaver:
		if s.Redoubles < 2 { // what follows a raccoon is not rated
			worth := e.Cube(p, plies).Answers(s)
			best := BestAnswer(worth)
			if made, rated := worth[v.event.Act]; rated {
				v.cube(worth[best]-made, best)
			}
		}
	case match.Play:
		opening := v.Event == 0
		if !opening && !v.event.Unasked && p.ladder.up != nil {
			e.reviewNoDouble(v, p, plies)
		}
		v.rating.Luck = e.Luck(p, s.Roll, opening)
		if !v.event.Illegal && !v.event.Aided {
			e.reviewPlay(v, p, plies)
		}
	default: // concessions are not rated
	}
}

func (e *Engine) reviewPlay(v *verdict, p Problem, plies int) {
	s, played := &v.event.Before, &v.event.Play.Result
	choices := e.Rank(p, s.Roll, Search{Plies: plies, Lazy: true, Also: played})
	if len(choices) < 2 {
		return
	}
	if Behind(choices, played) >= Doubtful/2 { // it may be marked, so the figure must be the hint's
		choices = e.Rank(p, s.Roll, Hint(plies, played))
	}
	v.rating.Plays, v.rating.PlayLoss = 1, v.lose(Behind(choices, played), match.Play, choices[0].Sorted(s.Position))
}

func (e *Engine) reviewNoDouble(v *verdict, p Problem, plies int) {
	if c := e.Cube(p, 0); c.Doubled() < c.NoDouble-farCube {
		return
	}
	if c := e.Cube(p, plies); c.Doubled() > c.NoDouble-closeCube {
		v.cube(c.Doubled()-c.NoDouble, match.Double)
	}
}
