package bot

import (
	"cmp"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// The depths of search.
const (
	UsualPlies = 2
	MaxPlies   = 3
)

// A sieve says which plays go on to the next ply.
type sieve struct {
	width  int
	margin float32
}

var sieves = [MaxPlies]sieve{{8, 0.16}, {4, 0.06}, {4, 0.04}}

// A Choice is a play and what it is worth to the player who makes it.
type Choice struct {
	board.Play
	Chances Chances
	Equity  float32 // scaled so that a single game at the present cube is 1
	Plies   int
	Trials  int     // of a rollout, whose result the equity then is
	Margin  float32 // half the width of its 95% interval

	node node
}

// A Problem is a moment at which one player must decide.
type Problem struct {
	pos     board.Position
	ladder  *ladder
	beavers bool
}

// Cubeless returns the problem of a position in money play without a cube.
func Cubeless(pos board.Position) Problem {
	return Problem{pos: pos, ladder: newLadder(cubeless, nil, 0)}
}

// Cubeful returns the problem of the player whose turn it is.
func Cubeful(s *match.State) Problem {
	var table *equityTable
	if s.Length > 0 {
		table = matchEquities()
	}
	return Problem{
		s.Position, newLadder(stakesOf(s, s.Turn), table, rungs), s.Beavers && s.Length == 0 &&
			4*s.Cube <= match.MaxCube,
	}
}

// scale puts an equity on the scale on which a single game is worth 1.
func (p Problem) scale(equity float32) float32 {
	won, lost := p.ladder.won[0], p.ladder.lost[0]
	return (2*equity - won - lost) / max(won-lost, 1e-9)
}

// MatchChance returns the chance of winning a match that an equity on the scale of a [Choice] stands for.
func (p Problem) MatchChance(equity float32) float32 {
	won, lost := p.ladder.won[0], p.ladder.lost[0]
	return (2 + equity*(won-lost) + won + lost) / 4
}

// A Search says how hard to look.
type Search struct {
	Plies int
	Also  *board.Position // the result of a play to search fully, however poor
	Rows  int             // how many plays to search fully in any case, because they will be shown
	Lazy  bool            // stop as soon as only one play is left
}

// HintRows is how many plays a hint searches to its full depth, however poor.
const HintRows = 4

// Hint returns the search behind a table of plays. made is the one that was made, or nil.
func Hint(plies int, made *board.Position) Search {
	return Search{Plies: plies, Also: made, Rows: HintRows}
}

// Place returns the index of the play with some result, or -1.
func Place(choices []Choice, result *board.Position) int {
	return slices.IndexFunc(choices, func(c Choice) bool { return result != nil && c.Result == *result })
}

// Behind returns what the play with some result gives up.
func Behind(choices []Choice, result *board.Position) float32 {
	return choices[0].Equity - choices[max(Place(choices, result), 0)].Equity
}

// Rank returns every legal play of a roll, best first. Only the promising ones
// are searched to the full depth.
func (e *Engine) Rank(p Problem, roll board.Roll, search Search) []Choice {
	e.cache.forget()
	e.anchor(&p.pos)
	e.plays = p.pos.Plays(e.plays, roll)
	choices := make([]Choice, len(e.plays))
	for i := range e.plays {
		play := &e.plays[i]
		choices[i] = Choice{Play: *play, node: node{pos: play.Result.Flip(), chances: e.after(e.judge, play)}}
	}
	if solved := solveSmall(&p.pos); solved != nil && search.Plies > 0 {
		return solved.rank(p, choices, search.Plies)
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
		alive = sieves[ply].widened(search.Plies).keep(alive, search)
		if search.Lazy && len(alive) == 1 {
			break
		}
	}
	holdBack(choices)
	return choices
}

// holdBack keeps a play that was left behind from ranking above one that was searched.
func holdBack(choices []Choice) {
	for i := 1; i < len(choices); i++ {
		choices[i].Equity = min(choices[i].Equity, choices[i-1].Equity)
	}
}

// widened lets more plays through for the deepest search, beside which they cost little.
func (s sieve) widened(plies int) sieve {
	if plies == MaxPlies && s != sieves[MaxPlies-1] {
		return sieve{2 * s.width, 1.5 * s.margin}
	}
	return s
}

func (s sieve) keep(choices []Choice, search Search) []Choice {
	n := min(max(search.Rows, 1), len(choices))
	for n < min(len(choices), s.width) && choices[n].Equity >= choices[0].Equity-s.margin {
		n++
	}
	if i := Place(choices, search.Also); i >= n {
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
	Beavers        bool    // the opponent may beaver
	Plies          int
	Trials         int        // of a rollout, whose results these then are
	Margins        [2]float32 // of NoDouble and Take
}

// ShouldTake reports whether the opponent does better to take.
func (v CubeVerdict) ShouldTake() bool { return v.Take < 1 }

// Doubled returns the doubler's equity after the best answer.
func (v CubeVerdict) Doubled() float32 {
	if v.ShouldBeaver() {
		return v.Beavered()
	}
	return min(v.Take, 1)
}

// ShouldBeaver reports whether the opponent may beaver, and gains by it: a favourite
// does, unless so great a one that the doubler would be glad to pass.
func (v CubeVerdict) ShouldBeaver() bool { return v.Beavers && v.Beavered() < v.Take }

// Beavered returns the doubler's equity after a beaver, which can be passed for two points.
func (v CubeVerdict) Beavered() float32 { return max(2*v.Take, -2) }

// TakeBeaver returns what taking is worth to a doubler who has been beavered. A drop is worth -1.
func (v CubeVerdict) TakeBeaver() float32 { return 2 * v.NoDouble }

// ShouldDouble reports whether doubling does as well as rolling. Where waiting
// costs nothing, it gains nothing either.
func (v CubeVerdict) ShouldDouble() bool { return v.Doubled() > v.NoDouble-1e-4 }

// Answers returns what each answer to a double or a beaver is worth to the player who must give it.
func (v CubeVerdict) Answers(s *match.State) map[match.Act]float32 {
	if s.Beavered() {
		return map[match.Act]float32{match.Take: v.TakeBeaver(), match.Drop: -1}
	}
	worth := map[match.Act]float32{match.Take: -v.Take, match.Drop: -1}
	if v.Beavers {
		worth[match.Beaver] = -v.Beavered()
	}
	return worth
}

// BestAnswer picks from [CubeVerdict.Answers], and of two equals the lower stake.
func BestAnswer(worth map[match.Act]float32) match.Act {
	best := match.Drop
	for _, act := range []match.Act{match.Take, match.Beaver} {
		if value, open := worth[act]; open && value > worth[best] {
			best = act
		}
	}
	return best
}

// Cube weighs a double by the player on roll, who must be able to double.
func (e *Engine) Cube(p Problem, plies int) CubeVerdict {
	if solved := solveSmall(&p.pos); solved != nil && plies > 0 {
		v := solved.cube(p)
		v.Plies = plies
		return v
	}
	e.cache.forget()
	n := node{pos: p.pos, chances: e.Evaluate(p.pos)}
	at := func(plies int) CubeVerdict {
		e.deepen(&n, plies, &p.ladder.payoff)
		return CubeVerdict{
			Chances: n.chances, NoDouble: p.scale(n.rolled(p.ladder)),
			Take: p.scale(n.rolled(cmp.Or(p.ladder.up, p.ladder))), Beavers: p.beavers,
		}
	}
	v := at(min(plies, UsualPlies))
	if plies > UsualPlies {
		// A net errs one way with one side on roll at the leaves, and the other way with
		// the other. Between two plays that cancels, but a double is judged by its level.
		deeper := at(plies)
		v.Chances, v.NoDouble, v.Take = deeper.Chances, (v.NoDouble+deeper.NoDouble)/2, (v.Take+deeper.Take)/2
	}
	v.Plies = plies
	return v
}

// Luck returns how much better a roll is than the average roll, at 0 plies.
// An opening roll is compared with those that either player could have won.
func (e *Engine) Luck(p Problem, roll board.Roll, opening bool) float32 {
	e.cache.forget()
	n := node{pos: p.pos}
	e.deepen(&n, 1, &p.ladder.payoff)
	mean := n.rolled(p.ladder)
	if opening {
		mean = (p.ladder.won[0] + p.ladder.lost[0]) / 2
	}
	rolls := board.Rolls()
	return p.scale(-n.replies[slices.Index(rolls[:], roll.Sorted())].cubeful(p.ladder.other)) - p.scale(mean)
}
