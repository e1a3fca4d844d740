// Package board holds the rules of moving checkers: positions, rolls, legal
// plays, notation and GNU Backgammon's Position ID.
//
// A [Position] is a small value seen from the mover's side: the mover travels
// from point 24 down to point 1. A [Play] is a whole turn, made of moves of
// one die each. [Position.Plays] lists the legal plays, a [Draft] builds one
// move by move, and [ParsePlay] reads one as people write it.
package board

import (
	"encoding/binary"

	"ldb/internal/base/lang"
)

// Checkers is the most checkers that a side has, in any [Variant].
const Checkers = 15

// A Point is a place for a checker, numbered from its owner's side.
type Point uint8

// The two places that are not on the board, and the edge of the home board.
const (
	Off     Point = 0
	HomeTop Point = 6
	Bar     Point = 25
)

// Opposite returns the other player's number for a point on the board.
func (p Point) Opposite() Point { return Bar - p }

// A Side counts one player's checkers on each Point, Off and Bar included.
type Side [Bar + 1]uint8

// Pips returns the distance that the side has left to travel.
func (s *Side) Pips() int {
	// Multiplying adds up eight points in the top byte, each times its weight.
	// Fifteen checkers are too few for a carry.
	const ones, weights = 0x0101010101010101, 0x0102030405060708
	near := binary.LittleEndian.Uint64(s[1:])
	middle := binary.LittleEndian.Uint64(s[9:])
	far := binary.LittleEndian.Uint64(s[17:])
	return int((near+middle+far)*weights>>56) + 8*int((middle+2*far)*ones>>56) + int(Bar)*int(s[Bar])
}

// Checkers counts the side's checkers, those borne off too.
func (s *Side) Checkers() int {
	const ones = 0x0101010101010101
	word := binary.LittleEndian.Uint64
	return int((word(s[1:])+word(s[9:])+word(s[17:]))*ones>>56) + int(s[Off]+s[Bar])
}

// Done reports whether the side has borne off every checker.
func (s *Side) Done() bool {
	word := binary.LittleEndian.Uint64
	return word(s[1:])|word(s[9:])|word(s[17:])|uint64(s[Bar]) == 0
}

// Rearmost returns the point of the checker that has farthest to go.
func (s *Side) Rearmost() Point {
	p := Bar
	for p > Off && s[p] == 0 {
		p--
	}
	return p
}

// A Position is where the checkers stand. Mine is the mover's side.
type Position struct{ Mine, Theirs Side }

// Start returns the opening position of the standard game.
func Start() Position { return Standard.Start() }

// Flip returns the position as the other player sees it.
func (p Position) Flip() Position { return Position{p.Theirs, p.Mine} }

// Won reports whether the mover has borne off every checker.
func (p *Position) Won() bool { return p.Mine.Done() }

// Contact reports whether a checker can still be hit.
func (p *Position) Contact() bool { return p.Mine.Rearmost()+p.Theirs.Rearmost() > Bar }

// A Stake is the size of a win, as a multiple of the cube.
type Stake uint8

// The three sizes of a win.
const (
	Single Stake = 1 + iota
	Gammon
	Backgammon
)

func (s Stake) String() string {
	return [...]string{"nothing", "single", "gammon", "backgammon"}[s]
}

// Phrase names a size of win for a reader.
func (s Stake) Phrase() lang.Phrase { return lang.Of("stake." + lang.Key(s.String())) }

// ParseStake is the inverse of [Stake.String].
func ParseStake(word string) (Stake, bool) {
	for s := Single; s <= Backgammon; s++ {
		if s.String() == word {
			return s, true
		}
	}
	return 0, false
}

// Loss returns what the side loses if the game ends now.
func (s *Side) Loss() Stake {
	switch {
	case s[Off] > 0:
		return Single
	case s.Rearmost() >= HomeTop.Opposite():
		return Backgammon
	}
	return Gammon
}

// move moves one checker, which must be free to go.
func (p *Position) move(from Point, die Die) Move {
	m := Move{From: from, Die: die}
	to := m.To()
	p.Mine[from]--
	p.Mine[to]++
	if to != Off && p.Theirs[to.Opposite()] == 1 {
		p.Theirs[to.Opposite()] = 0
		p.Theirs[Bar]++
		m.Hit = true
	}
	return m
}
