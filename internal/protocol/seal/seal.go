// Package seal is what a host can prove to a guest, and ask of one. The guest
// has no program, so the host keeps both sides' dice. A seal binds the host to
// the guest's dice before they can be known, and a [Token] shows that a reply
// comes from someone who got our mail. docs/protocol.md is the specification.
package seal

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/packet"
)

func hash(parts ...[]byte) [sha256.Size]byte { return sha256.Sum256(slices.Concat(parts...)) }

func mac(key []byte, parts ...[]byte) [sha256.Size]byte {
	h := hmac.New(sha256.New, key)
	h.Write(slices.Concat(parts...))
	return [sha256.Size]byte(h.Sum(nil))
}

// Secret returns the secret of one match, from the host's dice secret.
func Secret(host [32]byte, id packet.ID) packet.Secret {
	return mac(host[:], []byte("ldb guest secret"), id[:])
}

// Of returns the seal that an invitation shows. invitation is the hash of its packet, or a [Pair].
func Of(secret packet.Secret, invitation packet.Hash) packet.Hash {
	return hash([]byte("ldb seal"), secret[:], invitation[:])
}

// Pair stands for the invitation of two guests, whose packets follow both their yeses.
func Pair(id packet.ID) packet.Hash { return hash([]byte("ldb pair"), id[:]) }

// Both returns what the dice of one of two guests follow from.
func Both(first, second packet.Yes, seat uint8) packet.Yes {
	return packet.Yes{
		MessageID: fmt.Sprintf("%d|%s|%s", seat, first.MessageID, second.MessageID),
		Date:      first.Date + "|" + second.Date,
	}
}

// Dice returns the guest's dice secret and salt.
func Dice(secret packet.Secret, yes packet.Yes) ([32]byte, packet.Salt) {
	said := []byte(visible(yes.MessageID) + "\n" + visible(yes.Date))
	salt := hash([]byte("ldb guest salt"), secret[:], said)
	return hash([]byte("ldb guest dice"), secret[:], said), packet.Salt(salt[:len(packet.Salt{})])
}

// visible keeps only what a guest can compare by eye. Otherwise a host could add spaces until the dice suited.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' || r > '~' {
			return -1
		}
		return r
	}, text)
}

// Spell writes a seal or a secret for people to compare.
func Spell(value [32]byte) string {
	var groups []string
	for group := range slices.Chunk(value[:], 4) {
		groups = append(groups, hex.EncodeToString(group))
	}
	return strings.Join(groups, " ")
}

// A State is how far a match's seal can be checked.
type State string

// The states of a seal.
const (
	None     State = ""         // there is no guest
	Unsealed State = "unsealed" // the yes was pasted, so the host could have chosen the dice
	Closed   State = "closed"   // the secret is shown when the match ends
	Good     State = "good"
)

// Check holds each guest's dice to the seal. log must have been audited. ending
// is the packet that ended the match, or nil.
func Check(log []*packet.Packet, ending *packet.Packet) (State, error) {
	if len(log) < 2 || log[1].Seal == (packet.Hash{}) {
		return None, nil
	}
	invite, accept := log[0], log[1]
	sealed, guests := invite.Hash, map[uint8]packet.Yes{1: accept.Yes}
	if invite.Seal != (packet.Hash{}) {
		sealed = Pair(invite.Match)
		guests = map[uint8]packet.Yes{0: Both(invite.Yes, accept.Yes, 0), 1: Both(invite.Yes, accept.Yes, 1)}
	}
	state := Closed
	if ending != nil {
		state = Good
	}
	for seat, yes := range guests {
		if visible(log[seat].Yes.MessageID) == "" {
			state = Unsealed
		}
		if ending == nil {
			continue
		}
		secret, salt := Dice(ending.Secret, yes)
		switch chain := dice.NewChain(dice.Owner{Match: invite.Match, Seat: seat}, secret, salt); {
		case ending.Secret == packet.Secret{}:
			return None, errors.New("the match has ended without showing the secret of the guest's dice")
		case Of(ending.Secret, sealed) != log[seat].Seal:
			return None, errors.New("the secret of the guest's dice is not the one that was sealed")
		case salt != log[seat].Salt || chain.Link(0) != log[seat].Anchor:
			return None, errors.New("the guest's dice do not follow from the secret and the guest's yes")
		}
	}
	return state, nil
}

// Lot draws a number from 0 up to 1 for one roll of a match. Nobody can foresee it without the secret.
func Lot(secret packet.Secret, roll int) float64 {
	drawn := mac(secret[:], []byte("ldb lot"), binary.BigEndian.AppendUint32(nil, uint32(roll)))
	return float64(binary.BigEndian.Uint32(drawn[:])) / (1 << 32)
}
