package match

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/game/board"
)

// Resume returns a match whose first game begins at some moment.
func Resume(s State) Match { return Match{s, []Game{{Start: s}}} }

// IsSetUp reports whether a game begins from another position than its variant's.
func (g *Game) IsSetUp() bool { return g.Start.Position != g.Start.Variant.Start() }

// Check says why a moment that was set up by hand cannot arise, or returns nil.
func (s *State) Check() error {
	if _, err := s.Variant.Adopt(s.Position); err != nil {
		return err
	}
	oneAway := s.Length > 1 && slices.Contains(s.Score[:], s.Length-1)
	switch pos := &s.Position; {
	case pos.Mine.Done() || pos.Theirs.Done():
		return errors.New("a side has no checkers on the board, so that game is over")
	case isShutOut(pos) && isShutOut(new(pos.Flip())):
		return errors.New("both sides are on the bar against a closed board")
	case s.Cube > MaxCube:
		return fmt.Errorf("the cube stops at %d", MaxCube)
	case min(s.Score[0], s.Score[1]) < 0 || s.Wins(0, 0) || s.Wins(1, 0):
		return fmt.Errorf("the score %d-%d is not one of a match to %d in progress", s.Score[0], s.Score[1], s.Length)
	case s.CrawfordGame && (!oneAway || s.Score[0] == s.Score[1]):
		return errors.New("in the Crawford game, just one player is a point from winning")
	case s.CrawfordGame && s.Cube > 1:
		return errors.New("the cube is not turned in the Crawford game")
	case s.Cube == 1 && s.Owner != Nobody:
		return errors.New("nobody owns a cube that has not been turned")
	case s.Cube > 1 && s.Owner == Nobody && s.Length > 0:
		return errors.New("in a match, a cube that has been turned has an owner")
	}
	return nil
}

func isShutOut(pos *board.Position) bool {
	home := pos.Theirs[board.Off+1 : board.HomeTop+1]
	return pos.Mine[board.Bar] > 0 && slices.Min(home) > 1
}
