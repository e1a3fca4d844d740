package bot

import "ldb/internal/game/board"

// A Phase is a stage of a game.
type Phase uint8

// The phases.
const (
	Opening Phase = iota // each side's first four turns
	Middle
	Ending // one side is home, and there is still contact
	Race
	Phases
)

func (p Phase) String() string { return [...]string{"opening", "middle game", "end game", "race"}[p] }

// PhaseOf returns the phase of a game's event, by the position before it.
func PhaseOf(pos *board.Position, event int) Phase {
	const openingEvents = 8
	switch {
	case !pos.Contact():
		return Race
	case min(pos.Mine.Rearmost(), pos.Theirs.Rearmost()) <= board.HomeTop:
		return Ending
	case event < openingEvents:
		return Opening
	}
	return Middle
}

// A Cost is what some decisions gave up.
type Cost struct {
	Decisions int     `json:"decisions"`
	Loss      float32 `json:"loss"`
}

// Plus returns the sum of two costs.
func (c Cost) Plus(other Cost) Cost { return Cost{c.Decisions + other.Decisions, c.Loss + other.Loss} }

// ErrorRate returns the equity given up in a decision, on average and in thousandths.
func (c Cost) ErrorRate() float32 { return 1000 * c.Loss / float32(max(c.Decisions, 1)) }

// PR returns the same as a performance rating, as books and other programs give it.
func (c Cost) PR() float32 { return c.ErrorRate() / 2 }

// A Rating is how one side played. Equities are on the scale of a [Choice].
type Rating struct {
	Plays         int          `json:"plays"` // that offered a real choice
	CubeDecisions int          `json:"cubedecisions"`
	PlayLoss      float32      `json:"playloss"`
	CubeLoss      float32      `json:"cubeloss"`
	Luck          float32      `json:"luck"`
	ByPhase       [Phases]Cost `json:"phases"`
}

// Add sums another rating into r.
func (r *Rating) Add(other Rating) {
	r.Plays, r.CubeDecisions = r.Plays+other.Plays, r.CubeDecisions+other.CubeDecisions
	r.PlayLoss, r.CubeLoss, r.Luck = r.PlayLoss+other.PlayLoss, r.CubeLoss+other.CubeLoss, r.Luck+other.Luck
	for phase, cost := range other.ByPhase {
		r.ByPhase[phase] = r.ByPhase[phase].Plus(cost)
	}
}

// Checker returns the cost of the plays.
func (r Rating) Checker() Cost { return Cost{r.Plays, r.PlayLoss} }

// Cube returns the cost of the cube decisions.
func (r Rating) Cube() Cost { return Cost{r.CubeDecisions, r.CubeLoss} }

// Overall returns the cost of both.
func (r Rating) Overall() Cost { return r.Checker().Plus(r.Cube()) }

// ErrorRate returns the equity given up in a decision, on average and in thousandths.
func (r Rating) ErrorRate() float32 { return r.Overall().ErrorRate() }
