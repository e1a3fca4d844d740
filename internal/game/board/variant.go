package board

import (
	"fmt"
	"slices"
	"strings"
)

// A Variant is a way of setting up the checkers. Nothing else differs: a position
// carries its own number of checkers, so the rules of moving need not ask.
type Variant uint8

// The variants.
const (
	Standard Variant = iota
	Nackgammon
	Hypergammon
)

var variantNames = []string{Standard: "standard", Nackgammon: "nackgammon", Hypergammon: "hypergammon"}

func (v Variant) String() string { return variantNames[v] }

// ParseVariant is the inverse of [Variant.String], in any case.
func ParseVariant(name string) (Variant, error) {
	i := slices.Index(variantNames, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("%q is not a variant: choose standard, nackgammon or hypergammon", name)
	}
	return Variant(i), nil
}

// MarshalText writes the name.
func (v Variant) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads it.
func (v *Variant) UnmarshalText(text []byte) (err error) {
	*v, err = ParseVariant(string(text))
	return err
}

// Start returns the opening position.
func (v Variant) Start() Position {
	side := [...]Side{
		Standard:    {6: 5, 8: 3, 13: 5, 24: 2},
		Nackgammon:  {6: 4, 8: 3, 13: 4, 23: 2, 24: 2},
		Hypergammon: {22: 1, 23: 1, 24: 1},
	}[v]
	return Position{side, side}
}

// Checkers returns how many each side has.
func (v Variant) Checkers() int {
	start := v.Start()
	return start.Mine.Checkers()
}

// NewPosition checks two sides and counts their missing checkers as borne off.
func (v Variant) NewPosition(mine, theirs Side) (Position, error) {
	pos := Position{mine, theirs}
	for _, side := range []*Side{&pos.Mine, &pos.Theirs} {
		total := 0
		for _, n := range side[1:] {
			total += int(n)
		}
		if total > v.Checkers() {
			return Position{}, fmt.Errorf("a side has more than %d checkers", v.Checkers())
		}
		side[Off] = uint8(v.Checkers() - total)
	}
	for p := Off + 1; p < Bar; p++ {
		if mine[p] > 0 && theirs[p.Opposite()] > 0 {
			return Position{}, fmt.Errorf("both sides are on point %d", p)
		}
	}
	return pos, nil
}

// Adopt recounts the checkers borne off in a position that was read as a standard one: an ID names no variant.
func (v Variant) Adopt(pos Position) (Position, error) { return v.NewPosition(pos.Mine, pos.Theirs) }
