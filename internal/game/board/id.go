package board

import (
	"encoding/base64"
	"fmt"
)

const idBytes = 10

// ID returns GNU Backgammon's Position ID, with the mover on roll.
func (p Position) ID() string {
	var key [idBytes]byte
	bit := 0
	for _, side := range []Side{p.Theirs, p.Mine} {
		for _, n := range side[1:] {
			for range n {
				key[bit/8] |= 1 << (bit % 8)
				bit++
			}
			bit++
		}
	}
	return base64.RawStdEncoding.EncodeToString(key[:])
}

// ParseID reads a Position ID. Checkers that it does not place are borne off.
func ParseID(id string) (Position, error) {
	key, err := base64.RawStdEncoding.DecodeString(id)
	if err != nil || len(key) != idBytes {
		return Position{}, fmt.Errorf("%q is not a Position ID: it should be 14 letters and digits, like %s",
			id, Start().ID())
	}
	var sides [2]Side
	for bit, place := 0, 0; bit < 8*idBytes && place < 2*int(Bar); bit++ {
		if key[bit/8]>>(bit%8)&1 == 0 {
			place++
		} else {
			sides[place/int(Bar)][place%int(Bar)+1]++
		}
	}
	pos, err := NewPosition(sides[1], sides[0])
	if err != nil {
		return Position{}, fmt.Errorf("position %s is impossible: %w", id, err)
	}
	return pos, nil
}

// NewPosition is [Variant.NewPosition] for the standard game.
func NewPosition(mine, theirs Side) (Position, error) { return Standard.NewPosition(mine, theirs) }
