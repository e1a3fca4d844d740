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

// A Token names one question of one match, with a proof that only the host can make.
type Token [15]byte

// The parts of a token: the start of the match's id, the question, perhaps the board, and the proof.
const (
	idEnd       = 4
	questionEnd = 6
	boardEnd    = 9 // in a token that names a board
)

const tokenPrefix = "ldb-"

var spelling = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567")

// FirstSeat is added to the number of a question for seat 0, which is a guest's only in a club.
const FirstSeat = 1 << 15

// A Board tells the board of a question from any other that the match could have reached. Zero stands for none.
type Board [boardEnd - questionEnd]byte

// BoardToken returns the token of a question about a board. A host knows it for its own even without the match.
// It does not follow from the match's secret, which is shown in the end.
func BoardToken(host [32]byte, id packet.ID, question int, board Board) Token {
	t := NewToken(host, id, question)
	copy(t[questionEnd:], board[:])
	return t.proven(host)
}

func (t Token) proven(host [32]byte) Token {
	proof := mac(host[:], []byte("ldb board token"), t[:boardEnd])
	copy(t[boardEnd:], proof[:])
	return t
}

// Board returns the board of a token, if a host made it with one.
func (t Token) Board(host [32]byte) (Board, bool) {
	if want := t.proven(host); !hmac.Equal(t[:], want[:]) {
		return Board{}, false
	}
	return Board(t[questionEnd:boardEnd]), true
}

// NewToken returns a token that names no board.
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
	_, ours := t.Board(host)
	return hmac.Equal(t[:], want[:]) || ours && t.Match() == id.Short()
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
