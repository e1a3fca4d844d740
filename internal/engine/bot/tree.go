package bot

import "ldb/internal/game/board"

// A node is a position with a side on roll. The tree below it grows as it is asked for. It keeps
// every play that may be the best, because which one is depends on the stakes, and a double changes them.
type node struct {
	pos     board.Position
	chances Chances     // by the bare net
	hasty   bool        // its plays count for so little that a narrower look will do
	replies *[21][]node // for each of board.Rolls
}

// contenders appends the results of a roll's better plays from the anchor. theirs guides the opponent.
func (e *Engine) contenders(results []node, roll board.Roll, theirs *guide, b breadth) []node {
	e.plays = e.from.Plays(e.plays, roll)
	if len(e.plays) == 0 {
		e.plays = append(e.plays, board.Play{Result: e.from})
	}
	for _, pick := range e.shortlist(theirs, b) {
		results = append(results, node{pos: pick.play.Result.Flip(), chances: e.judged(pick.play), hasty: true})
	}
	return results
}

// worstFor returns the result that the side on roll there likes least.
func worstFor(g *guide, results []node) *node {
	worst, least := &results[0], g.of(&results[0].chances)
	for i := 1; i < len(results); i++ {
		if value := g.of(&results[i].chances); value < least {
			worst, least = &results[i], value
		}
	}
	return worst
}

// reply returns the result of the best play at some stakes. roll is an index of [board.Rolls].
func (e *Engine) reply(n *node, roll int, l *ladder) *node {
	if n.replies == nil {
		b := careful
		if n.hasty {
			b = hasty
		}
		e.anchor(&n.pos)
		n.replies = new([21][]node)
		all := make([]node, 0, len(n.replies)*b.judged)
		for i, roll := range board.Rolls() {
			before := len(all)
			all = e.contenders(all, roll, &l.other.guide, b)
			n.replies[i] = all[before:]
		}
	}
	return worstFor(&l.other.guide, n.replies[roll])
}

// shares holds how likely each of [board.Rolls] is.
var shares = func() (s [21]float32) {
	for i, roll := range board.Rolls() {
		s[i] = float32(roll.Ways()) / 36
	}
	return s
}()

func (e *Engine) stops(n *node, plies int) bool {
	return plies == 0 || n.pos.Theirs.Done() || plies > 1 && e.ctx.Err() != nil
}

// cubeful returns the equity of the side on roll, who may double first.
func (e *Engine) cubeful(n *node, l *ladder, plies int) float32 {
	keep := e.rolled(n, l, plies)
	if l.up == nil || n.pos.Theirs.Done() {
		return keep
	}
	return max(keep, min(e.rolled(n, l.up, plies), l.won[0]))
}

// rolled returns the equity of the side on roll, who does not double now.
func (e *Engine) rolled(n *node, l *ladder, plies int) (equity float32) {
	switch {
	case n.pos.Theirs.Done():
		return l.of(&n.chances)
	case e.stops(n, plies):
		return l.equity(&n.chances, &n.pos)
	}
	for roll, share := range shares {
		equity += share * e.afterRoll(n, roll, l, plies-1)
	}
	return equity
}

// afterRoll returns the equity of the side on roll, once it has played a roll.
func (e *Engine) afterRoll(n *node, roll int, l *ladder, plies int) float32 {
	return -e.cubeful(e.reply(n, roll, l), l.other, plies)
}

// prospects returns the chances of the side on roll, if the stakes stay as they are.
func (e *Engine) prospects(n *node, l *ladder, plies int) Chances {
	if e.stops(n, plies) {
		return n.chances
	}
	var sum Chances
	for roll, share := range shares {
		theirs := e.prospects(e.reply(n, roll, l), l.other, plies-1)
		sum.add(&theirs, share)
	}
	return sum.Flip()
}

// root begins a search.
func (e *Engine) root(pos board.Position) *node {
	e.cache.forget()
	return &node{pos: pos, chances: e.Evaluate(pos)}
}

// A Sequel is the position after a play and its chances at 0 plies, both for
// the opponent, who is then on roll.
type Sequel struct {
	Position board.Position
	Chances  Chances
}

// Lookahead returns the cubeless chances at 1 ply, and what the best play of
// each of [board.Rolls] leads to.
func (e *Engine) Lookahead(pos board.Position) (c Chances, next [21]Sequel) {
	n := e.root(pos)
	for roll := range next {
		best := e.reply(n, roll, noCube)
		next[roll] = Sequel{best.pos, best.chances}
	}
	return e.prospects(n, noCube, 1), next
}

// Step makes the best cubeless play of one roll at 0 plies. It returns the new
// position and its chances, both for the opponent.
func (e *Engine) Step(pos board.Position, roll board.Roll) (board.Position, Chances) {
	e.cache.forget()
	e.anchor(&pos)
	best := worstFor(&noCube.guide, e.contenders(nil, roll, &noCube.guide, careful))
	return best.pos, best.chances
}
