package table

import (
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

// A Keyring holds the secrets of every seat that a store signs for. They all follow
// from the owner's, so that a backup of one identity holds them all.
type Keyring struct {
	Owner   exchange.Identity
	Chains  *dice.Memo
	Guard   exchange.Guard
	Machine string // tells this store from its owner's others
}

// For returns who signs for a seat that this store holds.
func (k Keyring) For(m *Match, seat match.Seat) *exchange.Player {
	s := &m.Seats[seat]
	pl := &exchange.Player{Identity: k.Owner, Seat: seat, Address: s.Address, Reveal: k.Reveal(m), Chains: k.Chains}
	// Only another ldb can peek. A club's guest has none, and the club refuses a member who poses as one.
	if other := seat.Other(); m.Seats[other].Signer == Remote && (!m.IsPaired() || !m.Sealed(other)) {
		pl.Guard = k.Guard
	}
	switch s.Signer {
	case Owner:
	case Guest, Remote: // whoever answers an open invitation. The key is for this match alone, and is never pinned
		pl.Identity = k.guest(m.ID, seat)
		pl.Dice, _ = k.GuestDice(m, seat)
	default:
		pl.Identity = k.Owner.Derive(string(s.Signer))
	}
	return pl
}

func (k Keyring) guest(id packet.ID, seat match.Seat) exchange.Identity {
	return k.Owner.Derive(fmt.Sprint("guest ", id, " ", seat))
}

// signerOf returns for whom this store signs with a key.
func (k Keyring) signerOf(key packet.Key, id packet.ID, seat match.Seat) Signer {
	switch key {
	case k.Owner.Key():
		return Owner
	case k.guest(id, seat).Key():
		return Guest
	case k.Owner.Derive(string(Computer)).Key():
		return Computer
	}
	return Remote
}

// GuestDice returns a guest's dice secret and salt, which follow from the yes of each seat that has a guest.
func (k Keyring) GuestDice(m *Match, seat match.Seat) ([32]byte, packet.Salt) {
	if m.twoGuests() {
		return seal.Dice(k.Secret(m), seal.Both(m.yes(0), m.yes(1), uint8(seat)))
	}
	return seal.Dice(k.Secret(m), m.yes(seat))
}

// yes returns the mail by which a seat agreed to play, or zero.
func (m *Match) yes(seat match.Seat) packet.Yes {
	if int(seat) < m.Len() {
		return m.Packets[seat].Yes
	}
	yes, _ := m.Seats[seat].Visit.Agreed()
	return yes
}

// Secret returns what the dice of a match's guests are drawn from.
func (k Keyring) Secret(m *Match) packet.Secret { return seal.Secret(k.Owner.Dice, m.ID) }

// Seal returns what a guest's invitation shows of that, or zero if there is no invitation yet.
func (k Keyring) Seal(m *Match) packet.Hash {
	switch {
	case m.twoGuests():
		return seal.Of(k.Secret(m), seal.Pair(m.ID))
	case m.Len() > 0:
		return seal.Of(k.Secret(m), m.Packets[0].Hash)
	}
	return packet.Hash{}
}

// Reveal returns what the packet that ends a match must show.
func (k Keyring) Reveal(m *Match) packet.Secret {
	if m.Seats[1].Signer != Guest || !m.Begun() {
		return packet.Secret{}
	}
	return k.Secret(m)
}

// Token returns what a reply to a visited seat's open question must bring back.
func (k Keyring) Token(m *Match, seat match.Seat) seal.Token {
	v := m.Seats[seat].Visit
	question := v.NumberToMail()
	if seat == 0 {
		question += seal.FirstSeat
	}
	return seal.BoardToken(k.Owner.Dice, m.ID, question, v.Question().Board)
}

// QuestionOf returns the seat and the question that a token was made for.
func QuestionOf(t seal.Token) (match.Seat, int) {
	if t.Question() >= seal.FirstSeat {
		return 0, t.Question() - seal.FirstSeat
	}
	return 1, t.Question()
}
