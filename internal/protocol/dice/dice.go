// Package dice draws rolls that neither player can choose, bias or repeat.
//
// Each player commits to a hash chain by publishing its link 0, the anchor.
// Roll n is a hash of both players' link n. A link can be checked against any
// earlier one and cannot be guessed from it.
package dice

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"ldb/internal/game/board"
)

// Last is the number of the last link in a chain.
const Last = 16384

// A Link is one element of a chain.
type Link [sha256.Size]byte

// An Owner says whose chain a link belongs to, so that it fits no other.
type Owner struct {
	Match [16]byte
	Seat  uint8
}

// Rewind returns link number to, given the later link number from.
func (o Owner) Rewind(link Link, from, to int) Link {
	var buf [64]byte
	prefix := append(append(append(buf[:0], "ldb link"...), o.Match[:]...), o.Seat)
	for n := from; n > to; n-- {
		link = sha256.Sum256(append(binary.BigEndian.AppendUint32(prefix, uint32(n)), link[:]...))
	}
	return link
}

// stride trades a chain's memory against the hashing for one link.
const stride = 64

// A Chain is one player's secret links for one match.
type Chain struct {
	owner Owner
	marks [Last/stride + 1]Link
}

// NewChain derives a chain from a player's secret and a fresh, public salt.
func NewChain(owner Owner, secret [32]byte, salt [16]byte) *Chain {
	mac := hmac.New(sha256.New, secret[:])
	mac.Write(slices.Concat([]byte("ldb seed"), owner.Match[:], salt[:]))
	c := &Chain{owner: owner}
	c.marks[Last/stride] = Link(mac.Sum(nil))
	for i := Last / stride; i > 0; i-- {
		c.marks[i-1] = owner.Rewind(c.marks[i], i*stride, (i-1)*stride)
	}
	return c
}

// Link returns link n, for n from 0 to Last.
func (c *Chain) Link(n int) Link {
	mark := (n + stride - 1) / stride
	return c.owner.Rewind(c.marks[mark], mark*stride, n)
}

// A Stream is the endless run of dice behind one roll.
type Stream struct {
	seed  []byte
	block uint32
	bytes []byte
}

// NewStream returns stream n of a match, given link n of each seat.
// decisions is the digest of its guests' decisions, or empty if its dice take none in.
func NewStream(match [16]byte, n int, links [2]Link, decisions ...byte) *Stream {
	number := binary.BigEndian.AppendUint32(nil, uint32(n))
	return &Stream{seed: slices.Concat([]byte("ldb roll"), match[:], number, links[0][:], links[1][:], decisions)}
}

func (s *Stream) die() board.Die {
	for {
		if len(s.bytes) == 0 {
			sum := sha256.Sum256(binary.BigEndian.AppendUint32(s.seed, s.block))
			s.bytes = sum[:]
			s.block++
		}
		b := s.bytes[0]
		s.bytes = s.bytes[1:]
		// 256 is no multiple of 6: the four highest bytes would favour low faces.
		if b < 252 {
			return board.Die(b%6 + 1)
		}
	}
}

// Roll draws two dice.
func (s *Stream) Roll() board.Roll { return board.Roll{s.die(), s.die()} }

// Opening draws a die for each seat until they differ.
func (s *Stream) Opening() (roll board.Roll, ties int) {
	for roll = s.Roll(); roll.Double(); roll = s.Roll() {
		ties++
	}
	return roll, ties
}

// Stands tosses the coin that follows a taken double, from link n of each seat.
// It reports whether the roll that was pending stands, or else gives way to roll n.
func Stands(match [16]byte, n int, links [2]Link) bool {
	number := binary.BigEndian.AppendUint32(nil, uint32(n))
	return sha256.Sum256(slices.Concat([]byte("ldb coin"), match[:], number, links[0][:], links[1][:]))[0]%2 == 1
}
