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

// An Engine evaluates positions. It is not safe for concurrent use.
type Engine struct {
	runners                   // for all plays from the anchor, so that no two are weighed on different scales
	full, few  thinker        // for 15 checkers a side, and for three
	from       board.Position // whose plays the runners are anchored for
	next       board.Position // after the play in hand; kept here, it needs no allocation
	nearlyOver bool           // a play from there may end the game, or leave a side bearing off
	race       bool           // there is no contact at the anchor
	ending     bool           // what counts after its plays may be exact, and no slope shows that
	features   features       // of the anchor
	slopes     []float32      // of the scout at the anchor; nil until needed
	picks      []pick
	input      neural.Sparse
	plays      []board.Play
	cache      cache
	progress   func(done, total int64) // of a rollout; may be nil
	ctx        context.Context
	whim       *whim // of an amateur; nil for an engine that does its best
}

type runners struct {
	judge, scout *neural.Runner
	slope        *neural.Slope // of the scout
}

// A thinker runs one brain, which it asks for when first needed.
type thinker struct {
	brain  func() Brain
	byKind [Kinds]runners
}

func (t *thinker) runners(k Kind) runners {
	if t.byKind[k].judge == nil {
		b := t.brain()
		pair := b[b.For(k)]
		scout := neural.NewRunner(pair.Scout)
		t.byKind[k] = runners{neural.NewRunner(pair.Judge), scout, neural.NewSlope(scout)}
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

// Showing makes the engine tell how far its rollouts have come.
func (e *Engine) Showing(progress func(done, total int64)) *Engine {
	e.progress = progress
	return e
}

// anchor prepares for evaluating the plays from a position.
func (e *Engine) anchor(pos *board.Position) { e.anchorAs(pos, KindOf(pos)) }

func (e *Engine) anchorAs(pos *board.Position, kind Kind) {
	checkers := pos.Mine.Checkers()
	t := &e.full
	if checkers < board.Checkers {
		t = &e.few
	}
	e.from, e.runners, e.slopes = *pos, t.runners(kind), nil
	mine, theirs := pos.Mine.Rearmost(), pos.Theirs.Rearmost()
	lastRoll := int(pos.Mine[board.Off]) >= checkers-4
	e.nearlyOver, e.race = lastRoll || min(mine, theirs) <= board.HomeTop, !pos.Contact()
	e.ending = lastRoll || theirs <= board.HomeTop && e.race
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
		return bearoffChances(pos), true
	}
	return Chances{}, false
}

// after returns the chances of the opponent, who is on roll after a play.
func (e *Engine) after(r *neural.Runner, play *board.Play) (c Chances) {
	next := &e.next
	next.Mine, next.Theirs = play.Result.Theirs, play.Result.Mine
	if e.nearlyOver {
		if c, ok := exact(next); ok {
			return c
		}
	}
	encodePlay(&e.input, &e.from, play)
	if r == e.judge {
		var f features
		f.measure(next)
		f.addChange(&e.input, &e.features)
	}
	copy(c[:], r.Probabilities(&e.input))
	if e.nearlyOver {
		c.boundRace(next)
	}
	c.settle(next)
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

// Decided reports whether the chances in a position need no net.
func Decided(pos board.Position) bool {
	return pos.Theirs.Done() || bearingOff(&pos)
}
