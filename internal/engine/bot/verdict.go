package bot

import (
	"cmp"

	"ldb/internal/game/match"
)

// A CubeVerdict holds the doubler's equities, on the scale of a [Choice].
type CubeVerdict struct {
	Chances        Chances
	NoDouble, Take float32 // and a drop is worth 1
	Beavers        bool    // the opponent may beaver
	Plies          int
	Trials         int        // of a rollout, whose results these then are
	Turns          int        // as for a Choice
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

// doubled returns the stakes after a take, or the present ones if there can be no double.
func (p Problem) doubled() *ladder { return cmp.Or(p.ladder.up, p.ladder) }

// verdict keeps a search's small errors from making it look better to wait than to have a free double taken.
func (p Problem) verdict(noDouble, take float32) CubeVerdict {
	if p.FreeDouble() {
		noDouble = min(noDouble, take)
	}
	return CubeVerdict{NoDouble: noDouble, Take: take, Beavers: p.beavers}
}

// Cube weighs a double by the player on roll, who must be able to double.
func (e *Engine) Cube(p Problem, level Level) CubeVerdict {
	if solved := e.solveSmall(&p.pos, level); solved != nil {
		return solved.cube(p, level.plies())
	}
	n := e.root(p.pos)
	at := func(plies int) CubeVerdict {
		v := p.verdict(p.scale(e.rolled(n, p.ladder, plies)), p.scale(e.rolled(n, p.doubled(), plies)))
		v.Chances, v.Plies = e.prospects(n, p.ladder, plies), plies
		return v
	}
	v := at(min(level, Expert).plies())
	switch {
	case level == Grandmaster:
		// A net errs one way with one side on roll at the leaves, and the other way with
		// the other. Between two plays that cancels, but a double is judged by its level.
		deeper := at(level.plies())
		deeper.NoDouble, deeper.Take = (v.NoDouble+deeper.NoDouble)/2, (v.Take+deeper.Take)/2
		return deeper
	case level == WorldClass && v.close() && !p.FreeDouble():
		return e.settleCube(p)
	}
	return v
}
