package bot

import (
	"cmp"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// A sieve says which plays go on to the next ply.
type sieve struct {
	width  int
	margin float32
}

var sieves = [Grandmaster]sieve{{8, 0.16}, {4, 0.06}, {4, 0.04}}

// A Choice is a play and what it is worth to the player who makes it.
type Choice struct {
	board.Play
	Chances Chances
	Equity  float32 // scaled so that a single game at the present cube is 1
	Plies   int
	Trials  int     // of a rollout, which gave the equity; at level 4, together with the search
	Turns   int     // after which its trials were cut short; 0 if they were played to the end
	Margin  float32 // half the width of the trials' own 95% interval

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
	return Problem{pos: pos, ladder: noCube}
}

// Cubeful returns the problem of the player whose turn it is.
func Cubeful(s *match.State) Problem {
	var table *equityTable
	if s.Length > 0 {
		table = matchEquities()
	}
	beavers := s.Beavers && s.Length == 0 && s.Redoubles < 2 && 4*s.Cube <= match.MaxCube
	return Problem{s.Position, newLadder(stakesOf(s, s.Turn), table, rungs), beavers}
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
	Level Level
	Also  *board.Position // the result of a play to search fully, however poor
	Rows  int             // how many plays to search fully in any case, because they will be shown
	Lazy  bool            // stop as soon as only one play is left
}

// HintRows is how many plays a hint searches to its full depth, however poor.
const HintRows = 4

// Hint returns the search behind a table of plays. made is the one that was made, or nil.
func Hint(level Level, made *board.Position) Search {
	return Search{Level: level, Also: made, Rows: HintRows}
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
	if solved := e.solveSmall(&p.pos, search.Level); solved != nil {
		return solved.rank(p, choices, search.Level.plies())
	}
	e.sift(p, choices, search)
	return choices
}

// RankResults is [Engine.Rank] without a cube, for plays of which only the results are known.
// As there, one pair of nets weighs them all.
func (e *Engine) RankResults(results []board.Position, search Search) (choices []Choice) {
	for _, result := range results {
		e.anchorAs(&result, KindOf(&results[0]))
		play := board.Play{Result: result}
		choices = append(choices, Choice{Play: play, node: node{pos: result.Flip(), chances: e.after(e.judge, &play)}})
	}
	e.cache.forget()
	e.sift(Problem{ladder: noCube}, choices, search)
	return choices
}

// sift ranks some plays, looking a ply deeper at fewer of them each time.
func (e *Engine) sift(p Problem, choices []Choice, search Search) {
	alive, theirs := choices, p.ladder.other
	for ply := 0; len(alive) > 0; ply++ {
		for i := range alive {
			c := &alive[i]
			c.Chances, c.Plies = e.prospects(&c.node, theirs, ply).Flip(), ply
			c.Equity = p.scale(-e.cubeful(&c.node, theirs, ply))
		}
		p.order(alive)
		if ply == search.Level.plies() {
			break
		}
		alive = sieves[ply].widened(search.Level).keep(alive, search)
		if search.Lazy && len(alive) == 1 {
			break
		}
	}
	holdBack(choices, search.Also)
	if search.Level == WorldClass && len(alive) > 1 {
		e.settlePlays(p, choices, search)
	}
}

// order sorts plays that were searched alike. Those that all end in a pass go by
// their cubeless equity, since the opponent may fail to double.
func (p Problem) order(choices []Choice) {
	slices.SortStableFunc(choices, func(a, b Choice) int {
		return cmp.Or(cmp.Compare(b.Equity, a.Equity), cmp.Compare(p.ladder.of(&b.Chances), p.ladder.of(&a.Chances)))
	})
}

func sortChoices(choices []Choice) {
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Equity, a.Equity) })
}

// holdBack keeps a play that was left behind from ranking above one that earned a deeper search.
// The play that was made had that however poor, so it holds none back, and sinks to its own place.
func holdBack(choices []Choice, made *board.Position) {
	bound := 0
	for i := range choices {
		c := &choices[i]
		c.Equity = min(c.Equity, choices[bound].Equity)
		if made == nil || c.Result != *made {
			bound = i
		}
	}
	sortChoices(choices)
}

// widened lets more plays through on the way to a costly look, beside which they cost little.
func (s sieve) widened(l Level) sieve {
	if l > Expert && s != sieves[len(sieves)-1] {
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

// Luck returns how much better a roll is than the average roll, at 0 plies.
// An opening roll is compared with those that either player could have won.
func (e *Engine) Luck(p Problem, roll board.Roll, opening bool) float32 {
	n, rolls := e.root(p.pos), board.Rolls()
	mean := e.rolled(n, p.ladder, 1)
	if opening {
		mean = (p.ladder.won[0] + p.ladder.lost[0]) / 2
	}
	return p.scale(e.afterRoll(n, slices.Index(rolls[:], roll.Sorted()), p.ladder, 0)) - p.scale(mean)
}

// Swing is [Engine.Luck] for a duel: a ply deeper, which leaves less luck unseen, and in points, or in
// a match from -1 for losing it to 1 for winning it. An opening roll is compared with the mover's others.
func (e *Engine) Swing(p Problem, roll board.Roll, opening bool) (swing float32) {
	n := e.root(p.pos)
	var sum, ways float32
	for i, r := range board.Rolls() {
		worth := e.afterRoll(n, i, p.ladder, 1)
		if !opening || !r.Double() {
			sum, ways = sum+worth*shares[i], ways+shares[i]
		}
		if r == roll.Sorted() {
			swing = worth
		}
	}
	return swing - sum/ways
}
