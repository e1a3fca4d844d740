package exchange

import (
	"cmp"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/packet"
)

// An Identity is a player's two secrets.
type Identity struct {
	Signing ed25519.PrivateKey
	Dice    [32]byte
}

// Key returns the public key by which others know the player.
func (id Identity) Key() packet.Key { return packet.Key(id.Signing[ed25519.SeedSize:]) }

// Derive returns the identity of someone for whom this one signs.
func (id Identity) Derive(role string) Identity {
	secret := func(purpose string) []byte {
		mac := hmac.New(sha256.New, id.Dice[:])
		mac.Write([]byte("ldb " + role + " " + purpose))
		return mac.Sum(nil)
	}
	return Identity{Signing: ed25519.NewKeyFromSeed(secret("key")), Dice: [32]byte(secret("dice"))}
}

// A Guard reports whether the player on roll, who may double, would gain by seeing the roll first.
type Guard func(*match.State) bool

// A Player is one side of one match, able to see its dice and sign its packets.
type Player struct {
	Identity
	Seat    match.Seat
	Address plain.Address
	Reveal  packet.Secret // of a guest's dice, to show in the packet that ends the match
	Guard   Guard         // may be nil, if the opponent cannot peek
	Chains  *dice.Memo    // to share with other players; may be nil
}

func (pl *Player) link(owner dice.Owner, salt packet.Salt, n int) dice.Link {
	if pl.Chains == nil {
		pl.Chains = &dice.Memo{}
	}
	return pl.Chains.Chain(owner, pl.Dice, salt).Link(n)
}

// Sign fills in who speaks, and when unless f says so, for a packet outside the count.
func (pl *Player) Sign(f packet.Fields, now time.Time) (*packet.Packet, error) {
	f.From, f.Time = pl.Address, cmp.Or(f.Time, now)
	return packet.Sign(f, pl.Signing)
}

// private returns a copy of the log that also knows the writer's pending link.
func (pl *Player) private(l *Log) Log {
	c, seat := l.clone(), l.Writer()
	if c.Begun() && c.shown[seat].n < c.roll && c.roll <= dice.Last {
		c.shown[seat] = shown{c.roll, pl.link(c.owner(seat), c.Packets[seat].Salt, c.roll)}
	}
	return c
}

// Peek returns the match with the dice thrown, if the player, who must be the
// log's writer, can work them out.
func (pl *Player) Peek(l *Log) match.Match {
	c := pl.private(l)
	_ = c.throw() // without the opponent's link the match stays before the roll
	return c.Match
}

// Write signs f as the next packet of the log and appends it. An invitation
// needs its Match, and both it and an acceptance need a Salt.
func (pl *Player) Write(l *Log, f packet.Fields, now time.Time) (*packet.Packet, error) {
	seat := l.Writer()
	f.Seq, f.Prev = l.Len(), l.Head()
	if l.Len() > 0 {
		f.Match = l.Packets[0].Match
	}
	owner := dice.Owner{Match: f.Match, Seat: uint8(seat)}
	if l.Begun() {
		trial := pl.private(l)
		due, err := trial.step(seat, &f, func() bool { return pl.Guard != nil && pl.Guard(&trial.Match.State) })
		if err != nil {
			return nil, err
		}
		if trial.Over() {
			f.Secret = pl.Reveal
		}
		if due != noLink {
			f.Link = pl.link(owner, l.Packets[seat].Salt, due)
		}
	} else {
		f.Anchor = pl.link(owner, f.Salt, 0)
		if f.Kind == packet.Accept {
			f.Link = pl.link(owner, f.Salt, 1)
		}
	}
	p, err := pl.Sign(f, now)
	if err != nil {
		return nil, err
	}
	return p, l.Append(p)
}

// Owed returns the automatic packet that the log's writer must send, if any.
func (pl *Player) Owed(l *Log) (packet.Kind, bool) {
	if l.waived {
		return packet.Grant, true
	}
	if l.Match.OfferIsRepeated() {
		return packet.PlayOn, true
	}
	if l.Begun() && l.Match.Phase == match.Opening && pl.Peek(l).Turn != l.Writer() {
		return packet.Open, true
	}
	return "", false
}

// MustAsk reports whether the writer needs a roll packet to get the dice.
func (l *Log) MustAsk() bool { return l.Begun() && l.mustWaive() && !l.granted() }

// Committed reports whether the writer is past the point of doubling, by having
// the opening roll or having asked for the dice.
func (l *Log) Committed() bool {
	return l.Match.Phase == match.Opening || l.Match.Phase == match.Moving || l.granted()
}
