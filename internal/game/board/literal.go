package board

import "fmt"

// Literal reads a play that the dice do not allow, as a transcription may hold one:
// each checker goes where the text says. It fails only if that cannot be done at all.
func Literal(pos Position, text string) (Play, error) {
	legs, err := parseLegs(text, Down)
	if err != nil {
		return Play{}, err
	}
	play := Play{Result: pos}
	for _, l := range legs {
		switch {
		case play.Result.Mine[l.from] == 0:
			return Play{}, fmt.Errorf("there is no checker on %s", Down.Label(l.from))
		case l.to != Off && play.Result.Theirs[l.to.Opposite()] > 1:
			return Play{}, fmt.Errorf("point %d is blocked", l.to)
		}
		play.add(l.from, Die(l.from-l.to))
	}
	return play, nil
}
