package bot

import (
	"context"

	"ldb/internal/game/board"
)

// An Effort is how hard to look at one decision. If a context ends, the result is worthless.
type Effort struct {
	Level    Level
	Trials   int                     // of a rollout that follows the search, if any
	Progress func(done, total int64) // of any rollout; may be nil
}

// rollout has a fixed seed, so that anyone can repeat it.
func (f Effort) rollout() Rollout { return Rollout{Trials: f.Trials, Seed: 1, Progress: f.Progress} }

func (f Effort) engine(ctx context.Context) *Engine { return New().Until(ctx).Showing(f.Progress) }

// Plays ranks those of a roll. made is the result of one that must be looked at as hard as the best, or nil.
func (f Effort) Plays(ctx context.Context, p Problem, roll board.Roll, made *board.Position) []Choice {
	choices := f.engine(ctx).Rank(p, roll, Hint(f.Level, made))
	if f.Trials > 0 {
		f.rollout().Plays(ctx, p, choices, made)
	}
	return choices
}

// Cube weighs a double.
func (f Effort) Cube(ctx context.Context, p Problem) CubeVerdict {
	if f.Trials > 0 {
		return f.rollout().Cube(ctx, p)
	}
	return f.engine(ctx).Cube(p, f.Level)
}
