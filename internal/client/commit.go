package client

import (
	"cmp"
	"strings"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/plain"
)

// A tx is one look at the store, or one turn at its lock.
type tx struct {
	*Client
	me      *exchange.Player
	players map[store.Holder]*exchange.Player
	guests  map[guestSeat]*exchange.Player
	people  *store.People
	now     time.Time
}

func (c *Client) begin() (*tx, error) {
	id, err := c.Identity()
	if err != nil {
		return nil, err
	}
	people, err := c.store.People()
	if err != nil {
		return nil, err
	}
	me := &exchange.Player{Identity: id, Chains: &c.chains}
	return &tx{
		Client: c, me: me, players: map[store.Holder]*exchange.Player{store.Owner: me},
		guests: map[guestSeat]*exchange.Player{}, people: people, now: c.now().UTC().Truncate(time.Second),
	}, nil
}

func (c *Client) locked(change func(*tx) error) error {
	// Making an identity takes the lock, so that comes first.
	if _, err := c.Identity(); err != nil {
		return err
	}
	return c.store.Lock(func() error {
		t, err := c.begin()
		if err != nil {
			return err
		}
		return change(t)
	})
}

// update changes the notes of one match and saves it.
func (c *Client) update(id packet.ID, change func(*tx, *store.Match) error) error {
	return c.locked(func(t *tx) error {
		m, err := t.store.Load(id)
		if err != nil {
			return err
		}
		if err := change(t, m); err != nil {
			return err
		}
		return t.store.Save(m)
	})
}

// signer returns the secrets of any holder but a remote one. They follow from
// the owner's, so that a backup of one identity holds them all.
func (t *tx) signer(holder store.Holder) *exchange.Player {
	if t.players[holder] == nil {
		t.players[holder] = &exchange.Player{Identity: t.me.Derive(string(holder)), Chains: &t.chains}
	}
	return t.players[holder]
}

// playerAt returns who signs for a seat that this store holds.
func (t *tx) playerAt(m *store.Match, seat match.Seat) *exchange.Player {
	pl := t.signer(m.Holder(seat))
	if m.Holder(seat) == store.Guest {
		pl = t.guest(m, seat)
	}
	pl.Address, pl.Reveal = m.MyAddress, t.reveal(m)
	if seat != m.Seat {
		pl.Address = m.Opponent.Address
	}
	return pl
}

// player returns who signs for our side.
func (t *tx) player(m *store.Match) *exchange.Player { return t.playerAt(m, m.Seat) }

// say writes the next packet, for the seat whose turn it is.
func (t *tx) say(m *store.Match, f packet.Fields, automatic bool) error {
	f.Comment = tidy(f.Comment)
	// Our own packets are no news to us, unless one was decided for us or ends a game.
	seen := m.Seen == m.Len() && m.Writer() == m.Seat && (!automatic || !f.Kind.IsEvent())
	ended := m.Match.GamesEnded()
	if m.Holder(m.Writer()) == store.Owner && !m.Holders.AllHere() && !m.Announced(m.Seat, packet.AllAbilities) {
		f.Can = packet.AllAbilities
	}
	if cause := causeOf(m); automatic && cause != nil && m.Holders == store.Against(store.Remote) {
		f.Time = cause.Time // so that each of our machines writes the same bytes
	}
	if err := m.Say(t.playerAt(m, m.Writer()), f, automatic, t.now); err != nil {
		return err
	}
	m.Changed = t.now
	if seen && ended == m.Match.GamesEnded() {
		m.Seen = m.Len()
	}
	return nil
}

// causeOf returns the packet that the next one follows from, or nil.
func causeOf(m *store.Match) *packet.Packet { return cmp.Or(m.Last(), m.Origin, m.Previous) }

func tidy(comment string) string {
	return plain.Clip(strings.TrimSpace(plain.Lines(comment)), packet.MaxComment)
}

// heldTurn reports whether this store writes the next packet.
func heldTurn(m *store.Match) bool {
	return m.TurnOf(m.Writer()) && m.Holder(m.Writer()) != store.Remote
}

// commit adds what needs no decision, and saves.
func (t *tx) commit(m *store.Match) error {
	if err := t.payOwed(m); err != nil {
		m.Notice = render.Sentence(err.Error()) // what came before must still be saved
	}
	if m.Holders.AllHere() || m.Hosted() {
		m.Outbox = nil
		m.Rematch = m.Over() && m.Terms().Permanent
	}
	m.Shared = m.Shared || t.policy.CopySelf && m.Holders == store.Against(store.Remote)
	m.LapseOrders()
	tendVisits(m)
	if t.policy.AutoRoll {
		rollIfFree(m)
	}
	return t.store.Save(m)
}

// payOwed writes the packets that the protocol demands of the seats held here.
func (t *tx) payOwed(m *store.Match) error {
	for heldTurn(m) {
		kind, owed := t.playerAt(m, m.Writer()).Owed(&m.Log)
		if !owed {
			break
		}
		if err := t.say(m, packet.Fields{Kind: kind}, true); err != nil {
			return err
		}
	}
	return nil
}

// rollIfFree shows the dice to a seat that gives up no double by seeing them.
func rollIfFree(m *store.Match) {
	if heldTurn(m) && m.StateOf(m.Writer()) == store.ToRoll && m.Match.CanDouble() != nil {
		m.Rolled = m.RollNumber()
	}
}
