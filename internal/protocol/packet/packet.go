// Package packet encodes, signs and armors what two players send each other.
// docs/protocol.md is the specification.
//
// [Fields] are what a packet says. [Sign] turns them into a [Packet], [Armor]
// makes that fit for mail, and [Find] gets it back out of any text.
package packet

import (
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/protocol/dice"
)

// Limits on a packet, in bytes.
const (
	MaxPayload = 8192
	MaxName    = 128
	MaxComment = 1024
	MaxPage    = 5000
	MaxHeader  = 256
	MaxChat    = 1000 // as ldb writes one
)

const signingDomain = "ldb packet\n"

// The ways in which a packet can be unreadable.
var (
	ErrDamaged   = errors.New("the packet was damaged on the way")
	ErrForged    = errors.New("the packet's signature is wrong: it was forged or altered")
	ErrMalformed = errors.New("the packet is malformed")
	ErrTooLarge  = fmt.Errorf("the packet is larger than the limit of %d bytes", MaxPayload)
	ErrNewer     = errors.New("the packet needs a newer ldb")
)

// Fields are what a packet says. A zero value is left out of the payload.
type Fields struct {
	Kind    Kind
	Match   ID
	Key     Key // the signer
	From    plain.Address
	Time    time.Time
	Seq     int
	Prev    Hash // the packet before; in a request, the last one held
	Link    dice.Link
	Play    string
	Aided   bool // the player's program chose this play
	Asked   bool // a guest who could have doubled was asked before this play
	Forfeit bool // a quit or a claim costs its loser the game in progress, and the match
	Stake   board.Stake
	Comment string

	// The rest set up a match.
	Name        string
	To          plain.Address
	ToKey       Key
	Invitee     plain.Address // whom an order tells To to invite
	Terms       Terms
	Anchor      dice.Link
	Salt        Salt
	AutoDoubles int
	Colors      Colors          // the inviter's
	Direction   board.Direction // the inviter's

	// These bind a guest's dice: see package seal.
	Seal   Hash
	Yes    Yes
	Secret Secret
	Mix    bool // every roll depends on the guest's decisions so far

	// These are a club's.
	InviteeKey Key
	Players    string // both names, a line each
	Ask        Key    // the player who has not asked for this match, and so must be asked
	Deadline   time.Time
	Allowance  time.Duration // of the other player's next turn
	Verdict    Verdict
	Winner     Key
	Page       string // see package report
}

// A Yes is what a guest's own mail program wrote on the reply that accepted a match.
type Yes struct{ MessageID, Date string }

// A Packet is Fields with the exact bytes that were signed.
type Packet struct {
	Fields
	Hash      Hash
	Stamp     Stamp // of the mail that has just brought it, if any; neither signed nor kept
	payload   string
	signature [ed25519.SignatureSize]byte
}

// A Stamp is when a mail reached its reader, by a mail server's account. A packet's own time is only its sender's word.
type Stamp struct {
	Time time.Time // zero if the mail does not say
	Own  bool      // it was found in the reader's own mailbox, so its sender cannot have made the time up
}

// Payload returns the signed text.
func (p *Packet) Payload() string { return p.payload }

// Bytes returns the payload followed by the signature.
func (p *Packet) Bytes() []byte { return slices.Concat([]byte(p.payload), p.signature[:]) }

// Sign makes a packet of f, whose Key it sets.
func Sign(f Fields, key ed25519.PrivateKey) (*Packet, error) {
	f.Key = Key(key[ed25519.SeedSize:])
	payload := []byte(f.encode())
	// Reading it back ensures that we never send what we would refuse.
	return Restore(append(payload, ed25519.Sign(key, slices.Concat([]byte(signingDomain), payload))...))
}

// Parse reads the result of [Packet.Bytes] and checks the signature.
func Parse(data []byte) (*Packet, error) {
	p, err := Restore(data)
	if err != nil {
		return nil, err
	}
	if p.Key.weak() || !ed25519.Verify(p.Key[:], []byte(signingDomain+p.payload), p.signature[:]) {
		return nil, ErrForged
	}
	return p, nil
}

// Restore is [Parse] for a packet whose signature was checked before it was saved.
func Restore(data []byte) (*Packet, error) {
	size := len(data) - ed25519.SignatureSize
	if size > MaxPayload {
		return nil, ErrTooLarge
	}
	if size <= 0 {
		return nil, fmt.Errorf("%w: it is too short", ErrMalformed)
	}
	p := &Packet{payload: string(data[:size]), Hash: sha256.Sum256(data[:size])}
	copy(p.signature[:], data[size:])
	if err := p.decode(p.payload); errors.Is(err, ErrNewer) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	if p.Kind == RemoteStart {
		if p.Match != (ID{}) {
			return nil, fmt.Errorf("%w: a remote start cannot name its match", ErrMalformed)
		}
		p.Match = deriveID("ldb order", data[:size])
	}
	return p, nil
}

func (p *Packet) String() string {
	if p.Kind.Chained() {
		return fmt.Sprintf("packet %d (%s)", p.Seq, p.Kind)
	}
	return fmt.Sprintf("%s packet", p.Kind)
}

// CleanName makes a name fit for a packet.
func CleanName(name string) string { return plain.Clip(plain.Line(name), MaxName) }
