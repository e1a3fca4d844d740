package bot

import (
	_ "embed" // for what has been learnt
	"fmt"
	"slices"
	"strings"

	"ldb/internal/game/board"
)

// At a search's leaves, the cube is worth some share of what a perfectly live one would be. Janowski's
// formula gives that share, and self-play has taught what to add to it.

// A mix is the share of gammons and backgammons in each side's wins, held as
// the chances in a game that is certainly won and one that is certainly lost.
type mix struct{ won, lost Chances }

func mixOf(c *Chances) mix {
	const tiny = 1e-6
	w, l := c[win]+tiny, 1-c[win]+tiny
	return mix{
		Chances{win: 1, winGammon: c[winGammon] / w, winBackgammon: c[winBackgammon] / w},
		Chances{loseGammon: c[loseGammon] / l, loseBackgammon: c[loseBackgammon] / l},
	}
}

func (m *mix) flip() mix { return mix{m.lost.Flip(), m.won.Flip()} }

// A spot is a winning chance and the equity there.
type spot struct{ chance, equity float32 }

func between(a, b spot, chance float32) float32 {
	if b.chance <= a.chance {
		return b.equity
	}
	return a.equity + (b.equity-a.equity)*(chance-a.chance)/(b.chance-a.chance)
}

// ceiling returns where the player cashes with a perfectly live cube, or else
// a certain win.
func (l *ladder) ceiling(m *mix) spot {
	if l.up == nil {
		return spot{1, l.of(&m.won)}
	}
	flipped := m.flip()
	theirs := l.up.other.ceiling(&flipped)
	low, high := spot{1 - theirs.chance, -theirs.equity}, spot{1, l.up.of(&m.won)}
	if high.equity <= l.won[0] {
		return spot{1, l.won[0]}
	}
	share := (l.won[0] - low.equity) / (high.equity - low.equity)
	return spot{low.chance + max(share, 0)*(1-low.chance), l.won[0]}
}

// A CubeCurve has what is added to the share, at some knots: in a race and with contact, for each
// owner, and for places from below the opponent's cash point to above the player's.
type CubeCurve [2 * 3 * curveKnots]float32

const curveKnots = 7

//go:embed cubecurve.txt
var learntCurve string

var cubeCurve = func() (c CubeCurve) {
	numbers := strings.NewReader(learntCurve)
	for i := range c {
		if _, err := fmt.Fscan(numbers, &c[i]); err != nil {
			panic(err) // a broken build
		}
	}
	return c
}()

// String gives the form of cubecurve.txt.
func (c *CubeCurve) String() (text string) {
	for row := range slices.Chunk(c[:], curveKnots) {
		text += strings.Trim(fmt.Sprintf("%6.3f", row), "[]") + "\n"
	}
	return text
}

// A CubeEstimate is Janowski's, with its place on a [CubeCurve].
type CubeEstimate struct {
	Equity float32
	Gap    float32 // from a dead cube to a perfectly live one
	Knot   int
	Along  float32 // the way to the next knot, from 0 to 1
}

// By returns the equity with what a curve adds.
func (e *CubeEstimate) By(c *CubeCurve) float32 {
	return e.Equity + e.Gap*((1-e.Along)*c[e.Knot]+e.Along*c[e.Knot+1])
}

// equity returns that of the side on roll, who does not double now.
func (l *ladder) equity(c *Chances, pos *board.Position) float32 {
	if l.up == nil && l.other.up == nil {
		return l.of(c)
	}
	estimate := l.janowski(c, pos)
	return estimate.By(&cubeCurve)
}

func (l *ladder) janowski(c *Chances, pos *board.Position) CubeEstimate {
	m := mixOf(c)
	flipped := m.flip()
	theirs := l.other.ceiling(&flipped)
	low, high := spot{1 - theirs.chance, -theirs.equity}, l.ceiling(&m)
	// The knots are a quarter of the way between the cash points apart.
	place := min(max(1+4*(c[win]-low.chance)/max(high.chance-low.chance, 1e-6), 0), curveKnots-1.001)
	if c[win] < low.chance {
		low, high = spot{0, l.of(&m.lost)}, low
	} else if c[win] > high.chance {
		low, high = high, spot{1, l.of(&m.won)}
	}
	dead, contact := l.of(c), pos.Contact()
	gap := between(low, high, c[win]) - dead
	return CubeEstimate{
		Equity: dead + gap*efficiency(pos, contact), Gap: gap,
		Knot: l.curveRow(contact)*curveKnots + int(place), Along: place - float32(int(place)),
	}
}

func (l *ladder) curveRow(contact bool) (row int) {
	if l.other.up == nil {
		row = 1
	} else if l.up == nil {
		row = 2
	}
	if contact {
		row += 3
	}
	return row
}

// efficiency says how near to perfect a future double is likely to be. It is
// lower where few rolls remain and each swings the game.
func efficiency(pos *board.Position, contact bool) float32 {
	if contact {
		return 0.68
	}
	pips := float32(pos.Mine.Pips())
	return min(0.2+pips/50, 0.55+pips/800, 0.7)
}

// A CubeLesson is an estimate, and the equity that short rollouts have found.
type CubeLesson struct {
	CubeEstimate
	Found float32
}

// CubeLessons rolls a position out for money, with each owner of the cube. The estimates are from the
// chances that the same dice give without a cube, so that a net's error is not put down to the cube.
func (e *Engine) CubeLessons(pos board.Position, seed uint64) (lessons []CubeLesson) {
	const trials = 6
	mean := func(l *ladder) (sum outcome) {
		for trial := range trials {
			o := e.trial(start{pos: pos, ladder: l}, Rollout{Seed: seed}.dice(trial), shortTurns+trial%2)
			sum.equity += o.equity / trials
			sum.chances.add(&o.chances, 1.0/trials)
		}
		return sum
	}
	chances := mean(noCube).chances
	for i, c := range chances {
		chances[i] = min(max(c, 0), 1)
	}
	for _, may := range [][2]bool{{true, true}, {true, false}, {false, true}} {
		l := newLadder(stakes{cube: 1, may: may}, nil, rungs)
		lessons = append(lessons, CubeLesson{l.janowski(&chances, &pos), mean(l).equity})
	}
	return lessons
}
