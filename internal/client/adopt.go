package client

import (
	"cmp"
	"errors"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

var errUnknownMatch = fault.Hint(
	errors.New("it belongs to a match that is not here, with someone you have not played"),
	"read the invitation first; after restoring an old backup, have your opponent run ldb -export match.ldb, "+
		"and read that with ldb -read match.ldb")

// adopt seats the players of a match that we do not hold, or says why we will not take it on.
func (t *Tx) adopt(batch []*packet.Packet, strangers *lobby) error {
	m, p, me := t.Match, batch[0], t.me()
	if p.Kind == packet.Pairing {
		return t.adoptPairing(p)
	}
	m.Seats[0].Signer = table.Owner // until [Tx.takeSeat] knows better
	home, away := t.home(), t.away()
	switch {
	case opens(p) && p.Key == me: // from another machine, or from before a restore
		home.Address, away.Player = p.From, table.Player{Address: p.To, Key: p.ToKey}
		m.Elsewhere = t.client.policy.CopySelf && !away.HasKey()
		return nil
	case opens(p), p.Kind == packet.RemoteStart && p.Key != me:
		if t.people.ByKey(p.Key) == nil && !t.signedAny(batch) {
			if err := strangers.admit(&t.Snapshot, p); err != nil {
				return err
			}
		}
		away.Player = table.Player{Address: p.From, Key: p.Key}
	default:
		i := slices.IndexFunc(batch, func(p *packet.Packet) bool { return t.people.ByKey(p.Key) != nil })
		if i < 0 || m.ID == (packet.ID{}) {
			return errUnknownMatch
		}
		away.Key = batch[i].Key
	}
	person := t.people.ByKey(away.Key)
	if p.Kind == packet.RemoteStart {
		m.Origin = p
		home.Display = table.Display{Colors: p.Colors}
		away.Player, person = table.Player{Address: p.Invitee}, t.people.ByAddress(p.Invitee)
	}
	if person != nil {
		away.Player = person.Player
	}
	var err error
	home.Address, err = t.client.required(cmp.Or(t.client.myAddressFor(t.people.Of(away.Player)), p.To))
	return err
}

// stray judges a packet for a match that we will not take on.
func stray(p *packet.Packet, me packet.Key, why error) exchange.Outcome {
	if p.Key == me && !p.Kind.Chained() {
		return exchange.Outcome{Packet: p, Fate: exchange.Duplicate}
	}
	return exchange.Outcome{Packet: p, Fate: exchange.Rejected, Reason: why}
}

// opens reports whether a packet is a sound invitation.
func opens(p *packet.Packet) bool { return new(exchange.Log).Append(p) == nil }

func (t *Tx) signedAny(batch []*packet.Packet) bool {
	return slices.ContainsFunc(batch, func(p *packet.Packet) bool { return p.Key == t.me() })
}

// takeSeat works out which side of an empty log is the owner's.
func (t *Tx) takeSeat(batch []*packet.Packet) {
	for _, p := range batch {
		if mine := p.Key == t.me(); p.Kind.Chained() && (mine || p.Key == t.away().Key) {
			if fromHome := match.Seat(p.Seq%2) == t.Match.Home(); fromHome != mine {
				slices.Reverse(t.Match.Seats[:])
			}
			return
		}
	}
}

// unconsented removes what a stranger says beyond the invitation. It would count
// as a gap, and make us write to an address of their choosing.
func (t *Tx) unconsented(batch []*packet.Packet) (rest []*packet.Packet, refused []exchange.Outcome) {
	m := t.Match
	consented := m.Begun() || m.Home() == 0 || m.IsPaired() || t.signedAny(batch)
	if consented || m.Deleted || t.people.ByKey(t.away().Key) != nil {
		return batch, nil
	}
	for _, p := range batch {
		if p.Seq > 0 || p.Kind == packet.Chat {
			refused = append(refused, stray(p, t.me(), errors.New("the invitation has not been accepted")))
		} else {
			rest = append(rest, p)
		}
	}
	return rest, refused
}
