package packet

import (
	"encoding/hex"
	"slices"
)

// smallOrder are the encodings, without their sign bit, of the curve's points whose order divides 8.
var smallOrder = []string{
	"0000000000000000000000000000000000000000000000000000000000000000",
	"0100000000000000000000000000000000000000000000000000000000000000",
	"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
	"c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
	"ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
	"edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
	"eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
}

// weak reports whether anyone can sign with a key, so that its owner could deny any packet.
func (k Key) weak() bool {
	k[len(k)-1] &= 0x7f
	return slices.Contains(smallOrder, hex.EncodeToString(k[:]))
}
