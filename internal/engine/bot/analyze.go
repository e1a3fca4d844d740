package bot

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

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
	Better      match.Act  // Play, Double, Take or Drop; PlayOn stands for not doubling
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

// A Rating is how one side played. Equities are on the scale of a [Choice].
type Rating struct {
	Plays, CubeDecisions int // that offered a real choice
	PlayLoss, CubeLoss   float32
	Luck                 float32
}

// ErrorRate returns the equity given up in a decision, on average and in thousandths.
func (r Rating) ErrorRate() float32 {
	return 1000 * (r.PlayLoss + r.CubeLoss) / float32(max(r.Plays+r.CubeDecisions, 1))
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

// Analyze rates every decision of a match, on all cores. progress is called
// from one goroutine at a time. If ctx ends, the result is incomplete.
func Analyze(ctx context.Context, m *match.Match, plies int, progress func(done, total int64)) *Analysis {
	var verdicts []verdict
	for i := range m.Games {
		for j := range m.Games[i].Events {
			e := &m.Games[i].Events[j]
			verdicts = append(verdicts, verdict{Mistake: Mistake{Game: i, Event: j, Seat: e.Seat()}, event: e})
		}
	}
	var next atomic.Int64
	var mu sync.Mutex
	var wg sync.WaitGroup
	done, total := int64(0), int64(len(verdicts))
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			e := New()
			for i := next.Add(1) - 1; i < total && ctx.Err() == nil; i = next.Add(1) - 1 {
				e.review(&verdicts[i], plies)
				mu.Lock()
				done++
				progress(done, total)
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	a := &Analysis{}
	for _, v := range verdicts {
		r := &a.Ratings[v.Seat]
		r.Plays, r.CubeDecisions = r.Plays+v.rating.Plays, r.CubeDecisions+v.rating.CubeDecisions
		r.PlayLoss, r.CubeLoss, r.Luck = r.PlayLoss+v.rating.PlayLoss, r.CubeLoss+v.rating.CubeLoss, r.Luck+v.rating.Luck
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
	case match.Take:
		v.cube(e.Cube(p, plies).Take-1, match.Drop)
	case match.Drop:
		v.cube(1-e.Cube(p, plies).Take, match.Take)
	case match.Play:
		opening := v.Event == 0
		if !opening && p.ladder.up != nil {
			e.reviewNoDouble(v, p, plies)
		}
		v.rating.Luck = e.Luck(p, s.Roll, opening)
		played := &v.event.Play.Result
		if choices := e.Rank(p, s.Roll, Search{Plies: plies, Lazy: true, Also: played}); len(choices) > 1 {
			made := choices[max(0, slices.IndexFunc(choices, func(c Choice) bool { return c.Result == *played }))]
			v.rating.Plays, v.rating.PlayLoss = 1, v.lose(choices[0].Equity-made.Equity, match.Play, choices[0].Sorted(s.Position))
		}
	default: // concessions are not rated
	}
}

func (e *Engine) reviewNoDouble(v *verdict, p Problem, plies int) {
	if c := e.Cube(p, 0); c.Doubled() < c.NoDouble-farCube {
		return
	}
	if c := e.Cube(p, plies); c.Doubled() > c.NoDouble-closeCube {
		v.cube(c.Doubled()-c.NoDouble, match.Double)
	}
}
