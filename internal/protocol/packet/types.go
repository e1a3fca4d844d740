package packet

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Values that packets carry. Each is written in lower-case hex, and its zero
// value means "absent".
type (
	// An ID names a match.
	ID [16]byte
	// A Salt makes a hash chain, or an order, unique.
	Salt [16]byte
	// A Key is an Ed25519 public key.
	Key [32]byte
	// A Secret is what a guest's dice are drawn from.
	Secret [32]byte
	// A Hash is the SHA-256 of a payload.
	Hash [32]byte
)

func (id ID) String() string { return hex.EncodeToString(id[:]) }

// Short returns the first digits of the id, which is how people refer to it.
func (id ID) Short() string { return id.String()[:8] }

// Next returns the id of the following match in a permanent series.
func (id ID) Next() ID { return deriveID("ldb next", id[:]) }

// Salt returns the salt of the invitation or acceptance that follows from the
// packet with this hash, which is the same on each of a player's machines.
func (h Hash) Salt() Salt { return Salt(deriveID("ldb salt", h[:])) }

func deriveID(domain string, data []byte) ID {
	sum := sha256.Sum256(append([]byte(domain), data...))
	return ID(sum[:len(ID{})])
}

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// Fingerprint returns a form of the key that people can read to each other.
func (k Key) Fingerprint() string {
	sum := sha256.Sum256(k[:])
	return fmt.Sprintf("%X-%X-%X-%X-%X-%X", sum[0:2], sum[2:4], sum[4:6], sum[6:8], sum[8:10], sum[10:12])
}

// MarshalText writes hex.
func (id ID) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, id[:]), nil }

// MarshalText writes hex.
func (k Key) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, k[:]), nil }

// MarshalText writes hex.
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText reads hex.
func (id *ID) UnmarshalText(text []byte) error { return unhex(id[:], text) }

// UnmarshalText reads hex.
func (k *Key) UnmarshalText(text []byte) error { return unhex(k[:], text) }

// UnmarshalText reads hex.
func (h *Hash) UnmarshalText(text []byte) error { return unhex(h[:], text) }

func unhex(dst, text []byte) error {
	if len(text) == 2*len(dst) {
		if _, err := hex.Decode(dst, text); err == nil {
			return nil
		}
	}
	return fmt.Errorf("want %d hex digits", 2*len(dst))
}

// A Kind says what a packet does.
type Kind string

// The kinds that form a match's chain.
const (
	Invite  Kind = "invite"
	Accept  Kind = "accept"
	Open    Kind = "open"
	Move    Kind = "move"
	Roll    Kind = "roll"
	Grant   Kind = "grant"
	Double  Kind = "double"
	Take    Kind = "take"
	Drop    Kind = "drop"
	Beaver  Kind = "beaver" // only where the terms allow it
	Concede Kind = "concede"
	Agree   Kind = "agree"
	PlayOn  Kind = "playon"
)

// The kinds outside the count.
const (
	Request     Kind = "request"
	Quit        Kind = "quit"
	Claim       Kind = "claim" // of the match, from a silent opponent
	RemoteStart Kind = "order"
	Chat        Kind = "chat"
)

// The kinds that pass between a club and its members, also outside the count.
const (
	Command Kind = "command" // a member's
	Report  Kind = "report"  // the answer, and the club's state
	Pairing Kind = "pairing" // begins a match
	Clock   Kind = "clock"   // a match's deadline
	Ruling  Kind = "ruling"  // ends a match
)

// A Verdict is how a club says that a match has ended.
type Verdict string

// The verdicts.
const (
	Played   Verdict = "played"
	Forfeit  Verdict = "forfeit"
	Awarded  Verdict = "awarded"
	Annulled Verdict = "annulled"
)

// Kinds returns every kind that this version knows.
func Kinds() []Kind {
	return append(chained(), Request, Quit, Claim, RemoteStart, Chat, Command, Report, Pairing, Clock, Ruling)
}

func chained() []Kind {
	return []Kind{Invite, Accept, Open, Move, Roll, Grant, Double, Take, Drop, Beaver, Concede, Agree, PlayOn}
}

// Chained reports whether packets of this kind have a place in the log.
func (k Kind) Chained() bool { return slices.Contains(chained(), k) }

// Abandons reports whether a player ends the match unplayed by a packet of this kind.
func (k Kind) Abandons() bool { return k == Quit || k == Claim }

// Colors are the characters that stand for one player's checkers, then the other's.
type Colors string

// DefaultColors is white against red, as a reader is in every picture.
const DefaultColors Colors = "wr"

// ParseColors accepts two printing ASCII characters that cannot be confused.
func ParseColors(s string) (Colors, error) {
	if len(s) != 2 || strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) ||
		strings.EqualFold(s[:1], s[1:]) {
		return "", fmt.Errorf("%q is not a pair of colours: give two different characters, yours first, like rw", s)
	}
	return Colors(s), nil
}

// Swap returns the colours as the other player has them.
func (c Colors) Swap() Colors {
	if len(c) != 2 {
		return c
	}
	return c[1:] + c[:1]
}

// IsEvent reports whether a packet of this kind is something that happens in a game.
func (k Kind) IsEvent() bool {
	return slices.Contains([]Kind{Move, Double, Take, Drop, Beaver, Concede, Agree, PlayOn}, k)
}
