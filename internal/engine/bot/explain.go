package bot

import (
	"sort"

	"ldb/internal/game/board"
)

// What a teacher needs of a search, beside its verdict.

// A Reply is the opponent's best play of one roll.
type Reply struct {
	board.Play // without moves, if there is none
	Roll       board.Roll
	Equity     float32 // after it, for the player who is answered, on the scale of a [Choice]
}

// Replies returns one for each of [board.Rolls], to the play with some result. The game must go on after that.
// Each is weighed at some plies, so that together they are a search of one more, if the opponent does not double first.
func (e *Engine) Replies(p Problem, result board.Position, plies int) (replies [21]Reply) {
	n, theirs := e.root(result.Flip()), p.ladder.other
	var plays []board.Play
	for i, roll := range board.Rolls() {
		after := e.reply(n, i, theirs).pos.Flip()
		replies[i] = Reply{board.Play{Result: after}, roll, p.scale(-e.afterRoll(n, i, theirs, plies))}
		plays = n.pos.Plays(plays, roll)
		for _, play := range plays {
			if play.Result == after {
				replies[i].Play = play.Sorted(n.pos)
			}
		}
	}
	return replies
}

// Worth returns the equity of a play with some result, whether or not any roll leads there.
func (e *Engine) Worth(p Problem, result board.Position, plies int) float32 {
	return p.scale(-e.cubeful(e.root(result.Flip()), p.ladder.other, plies))
}

// Split says how much of the gap between two sets of chances lies in wins and in gammons, as they count at this score.
func (p Problem) Split(better, worse Chances) (wins, gammonsWon, gammonsLost float32) {
	var part Chances
	for i := range part {
		part[i] = p.ladder.guide[i] * (better[i] - worse[i])
	}
	return part[win], part[winGammon] + part[winBackgammon], part[loseGammon] + part[loseBackgammon]
}

// Gammons returns the chances of winning one or more, and of losing one.
func (c Chances) Gammons() (won, lost float32) { return c[winGammon], c[loseGammon] }

// FreeDouble reports whether a double risks nothing, as for the trailer after the Crawford game.
func (p Problem) FreeDouble() bool { return p.ladder.up != nil && p.ladder.up.lost == p.ladder.lost }

// TakePoints returns the chance of winning that a taker needs: with the gammons of a verdict, and without any.
// The cube's model is fitted to meet the verdict, so that the two never disagree.
func (p Problem) TakePoints(v CubeVerdict) (asItIs, withoutGammons float32) {
	dead := func(c *Chances) float32 { return p.scale(p.doubled().of(c)) }
	owning := func(c *Chances) float32 { return p.scale(p.doubled().equity(c, &p.pos)) - dead(c) }
	var life float32 // of the cube, as a share of the model's: none on the last roll
	if modelled := owning(&v.Chances); modelled != 0 {
		life = min(max((v.Take-dead(&v.Chances))/modelled, 0), 1)
	}
	taken := func(m mix, wins float32) float32 {
		var c Chances
		c.add(&m.won, wins)
		c.add(&m.lost, 1-wins)
		return dead(&c) + life*owning(&c)
	}
	shift := v.Take - taken(mixOf(&v.Chances), v.Chances.Win())
	needed := func(m mix) float32 {
		const steps = 10_000
		tooMany := sort.Search(steps, func(i int) bool { return taken(m, float32(i)/steps)+shift >= 1 })
		return 1 - float32(tooMany)/steps
	}
	return needed(mixOf(&v.Chances)), needed(mix{won: Chances{win: 1}})
}

// MarketLosers counts the 1,296 pairs of rolls, the doubler's and then the opponent's, after which a double is a pass.
func (e *Engine) MarketLosers(p Problem) (count int) {
	n := e.root(p.pos)
	for i, first := range board.Rolls() {
		next := e.reply(n, i, p.ladder)
		for j, second := range board.Rolls() {
			if next.pos.Theirs.Done() || p.scale(e.rolled(e.reply(next, j, p.ladder.other), p.doubled(), 0)) >= 1 {
				count += first.Ways() * second.Ways()
			}
		}
	}
	return count
}
