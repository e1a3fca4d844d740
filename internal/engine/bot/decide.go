package bot

import (
	"cmp"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// MaxPlies is the deepest search.
const MaxPlies = 2

// A sieve says which plays go on to the next ply.
type sieve struct {
	width  int
	margin float32
}

var sieves = [MaxPlies]sieve{{8, 0.16}, {4, 0.06}}

// A Choice is a play and what it is worth to the player who makes it.
type Choice struct {
	board.Play
	Chances Chances
	Equity  float32 // scaled so that a single game at the present cube is 1
	Plies   int

	node node
}

// A Problem is a moment at which one player must decide.
type Problem struct {
	pos    board.Position
	ladder *ladder
}

// Cubeless returns the problem of a position in money play without a cube.
func Cubeless(pos board.Position) Problem { return Problem{pos, newLadder(cubeless, nil, 0)} }

// Cubeful returns the problem of the player whose turn it is.
func Cubeful(s *match.State) Problem {
	var table *equityTable
	if s.Length > 0 {
		table = matchEquities()
	}
	return Problem{s.Position, newLadder(stakesOf(s, s.Turn), table, rungs)}
}

// scale puts an equity on the scale on which a single game is worth 1.
func (p Problem) scale(equity float32) float32 {
	won, lost := p.ladder.won[0], p.ladder.lost[0]
	return (2*equity - won - lost) / max(won-lost, 1e-9)
}

// A Search says how hard to look.
type Search struct {
	Plies int
	Also  *board.Position // the result of a play to search fully, however poor
	Lazy  bool            // stop as soon as only one play is left
}

// Rank returns every legal play of a roll, best first. Only the promising ones
// are searched to the full depth.
func (e *Engine) Rank(p Problem, roll board.Roll, search Search) []Choice {
	e.anchor(&p.pos)
	e.plays = p.pos.Plays(e.plays, roll)
	choices := make([]Choice, len(e.plays))
	for i := range e.plays {
		play := &e.plays[i]
		choices[i] = Choice{Play: *play, node: node{pos: play.Result.Flip(), chances: e.after(e.judge, play)}}
	}
	alive := choices
	for ply := 0; len(alive) > 0; ply++ {
		for i := range alive {
			c := &alive[i]
			e.deepen(&c.node, ply, &p.ladder.other.payoff)
			c.Chances, c.Equity, c.Plies = c.node.chances.Flip(), p.scale(-c.node.cubeful(p.ladder.other)), ply
		}
		slices.SortStableFunc(alive, func(a, b Choice) int { return cmp.Compare(b.Equity, a.Equity) })
		if ply == search.Plies {
			break
		}
		alive = sieves[ply].keep(alive, search.Also)
		if search.Lazy && len(alive) == 1 {
			break
		}
	}
	// A play that was left behind is not ranked above one that was searched.
	for i := 1; i < len(choices); i++ {
		choices[i].Equity = min(choices[i].Equity, choices[i-1].Equity)
	}
	return choices
}

func (s sieve) keep(choices []Choice, also *board.Position) []Choice {
	n := 1
	for n < min(len(choices), s.width) && choices[n].Equity >= choices[0].Equity-s.margin {
		n++
	}
	if i := slices.IndexFunc(choices, func(c Choice) bool { return also != nil && c.Result == *also }); i >= n {
		extra := choices[i]
		copy(choices[n+1:i+1], choices[n:i])
		choices[n] = extra
		n++
	}
	return choices[:n]
}

// A CubeVerdict holds the doubler's equities, on the scale of a [Choice].
type CubeVerdict struct {
	Chances        Chances
	NoDouble, Take float32 // and a drop is worth 1
}

// ShouldTake reports whether the opponent does better to take.
func (v CubeVerdict) ShouldTake() bool { return v.Take < 1 }

// Doubled returns the doubler's equity after the best answer.
func (v CubeVerdict) Doubled() float32 { return min(v.Take, 1) }

// ShouldDouble reports whether doubling does as well as rolling. Where waiting
// costs nothing, it gains nothing either.
func (v CubeVerdict) ShouldDouble() bool { return v.Doubled() > v.NoDouble-1e-4 }

// Cube weighs a double by the player on roll, who must be able to double.
func (e *Engine) Cube(p Problem, plies int) CubeVerdict {
	n := node{pos: p.pos, chances: e.Evaluate(p.pos)}
	e.deepen(&n, plies, &p.ladder.payoff)
	return CubeVerdict{n.chances, p.scale(n.rolled(p.ladder)), p.scale(n.rolled(cmp.Or(p.ladder.up, p.ladder)))}
}

// Luck returns how much better a roll is than the average roll, at 0 plies.
// An opening roll is compared with those that either player could have won.
func (e *Engine) Luck(p Problem, roll board.Roll, opening bool) float32 {
	n := node{pos: p.pos}
	e.deepen(&n, 1, &p.ladder.payoff)
	mean := n.rolled(p.ladder)
	if opening {
		mean = (p.ladder.won[0] + p.ladder.lost[0]) / 2
	}
	rolls := board.Rolls()
	return p.scale(-n.replies[slices.Index(rolls[:], roll.Sorted())].cubeful(p.ladder.other)) - p.scale(mean)
}
