// Package bot is the computer's backgammon: a neural net, a search over the
// dice, and the cube. It sees only positions and scores, never dice secrets.
//
// Plies are counted as GNU Backgammon does: 0 is the bare net, and each further
// ply averages over the 21 rolls of the player on roll.
package bot

import (
	"context"

	"ldb/internal/engine/neural"
	"ldb/internal/game/board"
)

// Inside a search, the scout passes on this many plays at most, and only those
// within this much equity of its favourite.
const (
	scoutWidth  = 5
	scoutMargin = 0.12
)

// An Engine evaluates positions. It is not safe for concurrent use.
type Engine struct {
	runners                   // for all plays from the anchor, so that no two are weighed on different scales
	full, few  thinker        // for 15 checkers a side, and for three
	from       board.Position // whose plays the runners are anchored for
	nearlyOver bool           // a play from there may end the game, or leave a side bearing off
	features   features       // of the anchor
	input      neural.Sparse
	plays      []board.Play
	cache      cache
	ctx        context.Context
}

type runners struct{ judge, scout *neural.Runner }

// A thinker runs one brain, which it asks for when first needed.
type thinker struct {
	brain  func() Brain
	byKind [Kinds]runners
}

func (t *thinker) runners(k Kind) runners {
	if t.byKind[k].judge == nil {
		b := t.brain()
		pair := b[b.For(k)]
		t.byKind[k] = runners{neural.NewRunner(pair.Judge), neural.NewRunner(pair.Scout)}
	}
	return t.byKind[k]
}

// NewEngine returns an engine that thinks with b.
func NewEngine(b Brain) *Engine {
	t := thinker{brain: func() Brain { return b }}
	return &Engine{full: t, few: t, ctx: context.Background()}
}

// Until makes searches end early once ctx has. Their results are then worthless.
func (e *Engine) Until(ctx context.Context) *Engine {
	e.ctx = ctx
	return e
}

// anchor prepares for evaluating the plays from a position.
func (e *Engine) anchor(pos *board.Position) {
	checkers := pos.Mine.Checkers()
	t := &e.full
	if checkers < board.Checkers {
		t = &e.few
	}
	e.from, e.runners = *pos, t.runners(KindOf(pos))
	e.nearlyOver = min(pos.Mine.Rearmost(), pos.Theirs.Rearmost()) <= board.HomeTop ||
		int(pos.Mine[board.Off]) >= checkers-4
	flipped := pos.Flip()
	Encode(&e.input, &flipped)
	e.scout.Anchor(&e.input)
	e.features.measure(&flipped)
	e.features.addChange(&e.input, &features{})
	e.judge.Anchor(&e.input)
}

// exact returns the chances of the side on roll, where no net is needed.
func exact(pos *board.Position) (Chances, bool) {
	switch {
	case pos.Theirs.Done():
		return lost(&pos.Mine), true
	case bearingOff(pos):
		return bearoffTable().chances(pos), true
	}
	return Chances{}, false
}

// after returns the chances of the opponent, who is on roll after a play.
func (e *Engine) after(r *neural.Runner, play *board.Play) (c Chances) {
	next := play.Result.Flip()
	if e.nearlyOver {
		if c, ok := exact(&next); ok {
			return c
		}
	}
	encodePlay(&e.input, &e.from, play)
	if r == e.judge {
		var f features
		f.measure(&next)
		f.addChange(&e.input, &e.features)
	}
	for i, logit := range r.Run(&e.input)[:outcomes] {
		c[i] = neural.Sigmoid(logit)
	}
	if e.nearlyOver {
		c.boundRace(&next)
	}
	c.settle(&next)
	return c
}

// Evaluate returns the bare net's chances for the side on roll.
func (e *Engine) Evaluate(pos board.Position) Chances {
	if c, ok := exact(&pos); ok {
		return c
	}
	before := pos.Flip()
	e.anchor(&before)
	return e.after(e.judge, &board.Play{Result: before})
}

// A node is a position and the chances of the side on roll there.
type node struct {
	pos     board.Position
	chances Chances
	replies *[21]node // the best play of each roll, once searched
}

// reply returns the result of the best play from the anchor. theirs is the
// opponent's payoff.
func (e *Engine) reply(roll board.Roll, theirs *payoff) node {
	e.plays = e.from.Plays(e.plays, roll)
	if len(e.plays) == 0 {
		e.plays = append(e.plays, board.Play{Result: e.from})
	}
	var best node
	var least float32
	picks, n := e.shortlist(theirs)
	for i, pick := range picks[:n] {
		c := e.judged(pick.play)
		if value := theirs.of(&c); i == 0 || value < least {
			best, least = node{pos: pick.play.Result.Flip(), chances: c}, value
		}
	}
	return best
}

type pick struct {
	play  *board.Play
	value float32 // to the opponent
}

func (e *Engine) shortlist(theirs *payoff) (picks [scoutWidth + 1]pick, n int) {
	if len(e.plays) == 1 {
		picks[0].play = &e.plays[0]
		return picks, 1
	}
	for i := range e.plays {
		c := e.after(e.scout, &e.plays[i])
		p, at := pick{&e.plays[i], theirs.of(&c)}, n
		for ; at > 0 && picks[at-1].value > p.value; at-- {
			picks[at] = picks[at-1]
		}
		picks[at], n = p, min(n+1, scoutWidth)
	}
	margin := scoutMargin * (theirs.won[0] - theirs.lost[0]) / 2
	for n > 2 && picks[n-1].value > picks[0].value+margin {
		n--
	}
	return picks, n
}

// deepen searches a node to some plies, reusing what has been searched. mine is
// the payoff of the side on roll.
func (e *Engine) deepen(n *node, plies int, mine *payoff) {
	if plies == 0 || n.pos.Theirs.Done() || plies > 1 && e.ctx.Err() != nil {
		return
	}
	theirs, rolls := mine.flip(), board.Rolls()
	if n.replies == nil {
		n.replies = new([21]node)
		e.anchor(&n.pos)
		for i, roll := range rolls {
			n.replies[i] = e.reply(roll, &theirs)
		}
	}
	var sum Chances
	for i, roll := range rolls {
		e.deepen(&n.replies[i], plies-1, &theirs)
		sum.add(&n.replies[i].chances, float32(roll.Ways())/36)
	}
	n.chances = sum.Flip()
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
	e.cache.forget()
	n := node{pos: pos}
	e.deepen(&n, 1, &money)
	for i := range next {
		next[i] = Sequel{n.replies[i].pos, n.replies[i].chances}
	}
	return n.chances, next
}

// Step makes the best cubeless play of one roll at 0 plies. It returns the new
// position and its chances, both for the opponent.
func (e *Engine) Step(pos board.Position, roll board.Roll) (board.Position, Chances) {
	e.cache.forget()
	e.anchor(&pos)
	n := e.reply(roll, &money)
	return n.pos, n.chances
}

// Decided reports whether the chances in a position need no net.
func Decided(pos board.Position) bool {
	return pos.Theirs.Done() || bearingOff(&pos)
}
