package bot

import (
	"math"

	"ldb/internal/game/board"
)

// A breadth says how many plays pass each sieve on their way to the judge, inside a search.
// The scout's slope at the anchor rates them for next to nothing, and then the scout itself does.
type breadth struct {
	scouted, judged int
	margin          float32 // the most that a judged play is behind the scout's favourite
}

var (
	careful = breadth{scouted: math.MaxInt, judged: 5, margin: 0.12}
	hasty   = breadth{scouted: 12, judged: 3, margin: 0.08}
	// In a race the slope is all but right, and the plays are all but equal.
	racing = breadth{scouted: 4, judged: 2, margin: 0.08}
)

type pick struct {
	play  *board.Play
	value float32 // to the opponent
}

// shortlist returns the plays in hand that are worth the judge's time. theirs guides the opponent.
func (e *Engine) shortlist(theirs *guide, b breadth) []pick {
	picks := e.picks[:0]
	for i := range e.plays {
		picks = append(picks, pick{play: &e.plays[i]})
	}
	e.picks = picks
	if len(picks) == 1 {
		return picks
	}
	if b == hasty && e.race {
		b = racing
	}
	if len(picks) > b.scouted && !e.ending {
		if e.slopes == nil {
			e.slopes = e.slope.Of(theirs[:])
		}
		for i := range picks {
			picks[i].value = alongSlopes(e.slopes, &e.from, picks[i].play)
		}
		picks = least(picks, b.scouted)
	}
	for i := range picks {
		c := e.after(e.scout, picks[i].play)
		picks[i].value = theirs.of(&c)
	}
	picks = least(picks, b.judged)
	for len(picks) > 2 && picks[len(picks)-1].value > picks[0].value+b.margin {
		picks = picks[:len(picks)-1]
	}
	return picks
}

// least moves the n picks of least value to the front, in order, and returns them.
func least(picks []pick, n int) []pick {
	n = min(n, len(picks))
	for i, p := range picks {
		if i >= n && p.value >= picks[n-1].value {
			continue
		}
		at := min(i, n-1)
		for ; at > 0 && picks[at-1].value > p.value; at-- {
			picks[at] = picks[at-1]
		}
		picks[at] = p
	}
	return picks[:n]
}
