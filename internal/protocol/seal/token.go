package seal

import (
	"bytes"
	"crypto/hmac"
	"encoding/base32"
	"encoding/binary"
	"encoding/hex"
	"iter"

	"ldb/internal/protocol/packet"
)

// A Token names one question of one match, with 72 bits that only the host can make.
type Token [15]byte

// The parts of a token: the start of the match's id, the question, and the proof.
const (
	idEnd       = 4
	questionEnd = 6
)

const tokenPrefix = "ldb-"

var spelling = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567")

// FirstSeat is added to the number of a question for seat 0, which is a guest's only in a club.
const FirstSeat = 1 << 15

// NewToken returns the token of a question. It does not follow from the match's
// secret, which is shown in the end.
func NewToken(host [32]byte, id packet.ID, question int) (t Token) {
	copy(t[:idEnd], id[:])
	binary.BigEndian.PutUint16(t[idEnd:], uint16(question))
	proof := mac(host[:], []byte("ldb token"), id[:], t[idEnd:questionEnd])
	copy(t[questionEnd:], proof[:])
	return t
}

// Match returns the short id of the token's match.
func (t Token) Match() string { return hex.EncodeToString(t[:idEnd]) }

// Question returns the number of the question.
func (t Token) Question() int { return int(binary.BigEndian.Uint16(t[idEnd:])) }

// Genuine reports whether a host made the token for a match.
func (t Token) Genuine(host [32]byte, id packet.ID) bool {
	want := NewToken(host, id, t.Question())
	return hmac.Equal(t[:], want[:])
}

func (t Token) String() string { return tokenPrefix + spelling.EncodeToString(t[:]) }

// Tokens yields whatever has the form of a token in some text.
func Tokens(text []byte) iter.Seq[Token] {
	size := spelling.EncodedLen(len(Token{}))
	return func(yield func(Token) bool) {
		// The dash is the rarest of the prefix's bytes in base64, so the search is for that.
		for at := 0; ; {
			i := bytes.IndexByte(text[at:], '-')
			if i < 0 || at+i+1+size > len(text) {
				return
			}
			at += i + 1
			if !bytes.EqualFold(text[max(0, at-len(tokenPrefix)):at], []byte(tokenPrefix)) {
				continue
			}
			decoded, err := spelling.AppendDecode(nil, bytes.ToLower(text[at:at+size]))
			if err == nil && len(decoded) == len(Token{}) && !yield(Token(decoded)) {
				return
			}
		}
	}
}

// HasToken reports whether some text holds the form of a token.
func HasToken(text []byte) bool {
	for range Tokens(text) {
		return true
	}
	return false
}
