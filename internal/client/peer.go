package client

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/plain"
)

// A Holding is how much of a match one side has.
type Holding struct {
	ID      packet.ID   `json:"id"`
	Packets int         `json:"packets"`
	Head    packet.Hash `json:"head"`
	Quit    bool        `json:"quit,omitzero"` // it is abandoned or deleted there
	Deleted bool        `json:"deleted,omitzero"`
	Over    bool        `json:"over,omitzero"`
	Heard   packet.Hash `json:"heard,omitzero"` // the last message that came from the other side
}

// Myself returns us as a peer should know us. Live play needs no mail address,
// so one that leads nowhere stands in for a missing one.
func (c *Client) Myself() (store.Opponent, error) {
	id, err := c.Identity()
	if err != nil {
		return store.Opponent{}, err
	}
	standIn := plain.Address("player-" + strings.ToLower(id.Key().Fingerprint()[:9]) + store.Nowhere)
	return store.Opponent{Name: c.policy.MyName, Address: cmp.Or(c.myAddressFor(nil), standIn), Key: id.Key()}, nil
}

// Trust pins a key that the player has confirmed.
func (c *Client) Trust(peer store.Opponent) error {
	me, err := c.Myself()
	if err != nil {
		return err
	}
	if err := c.locked(func(t *tx) error { return t.pin(peer, me.Address) }); err != nil {
		return err
	}
	// An invitation that is out to their address is now known to be for this key.
	list, _ := c.store.Current()
	for _, s := range list {
		if s.Opponent.Key == (packet.Key{}) && s.Opponent.Address.Is(peer.Address) {
			err = errors.Join(err, c.update(s.ID, func(_ *tx, m *store.Match) error {
				m.Opponent.Key = cmp.Or(m.Opponent.Key, peer.Key)
				return nil
			}))
		}
	}
	return err
}

// Compare sets a peer's holding against ours. It returns ours and the packets
// that they lack, and takes what they have out of the outbox. A match that is not
// theirs gives nothing.
func (c *Client) Compare(peer packet.Key, theirs Holding) (ours Holding, lacking []*packet.Packet, err error) {
	m, err := c.store.Load(theirs.ID)
	if errors.Is(err, store.ErrNotFound) || err == nil && m.Opponent.Key != peer {
		return ours, nil, nil
	} else if err != nil {
		return ours, nil, err
	}
	ours = Holding{ID: m.ID, Packets: m.Len(), Head: m.Head(), Quit: m.Deleted || m.Quit != nil, Deleted: m.Deleted, Over: m.Over()}
	if heard := m.ChatsBy(peer); len(heard) > 0 {
		ours.Heard = heard[len(heard)-1].Hash
	}
	// A peer who is ahead sends, and one who has left wants nothing.
	if !theirs.Quit && (theirs.Packets <= m.Len() || ours.Quit) {
		lacking = m.Lacking(theirs.Head)
	}
	if !theirs.Deleted {
		lacking = slices.Concat(lacking, unheard(m, peer, theirs))
	}
	arrived := func(l exchange.Bundle) bool { return hasArrived(l, m, peer, theirs) }
	if slices.ContainsFunc(m.Outbox, arrived) {
		err = c.update(m.ID, func(_ *tx, now *store.Match) error {
			now.Outbox, now.Trouble = slices.DeleteFunc(now.Outbox, arrived), ""
			return nil
		})
	}
	return ours, lacking, err
}

// unheard returns our messages after the last one that a peer has.
func unheard(m *store.Match, peer packet.Key, theirs Holding) []*packet.Packet {
	ours := slices.DeleteFunc(slices.Clone(m.Chats), func(p *packet.Packet) bool { return p.Key == peer })
	last := slices.IndexFunc(ours, func(p *packet.Packet) bool { return p.Hash == theirs.Heard })
	return ours[last+1:]
}

// hasArrived reports whether a peer has no more use for a letter.
func hasArrived(l exchange.Bundle, m *store.Match, peer packet.Key, theirs Holding) bool {
	if l.IsChat() {
		is := func(p *packet.Packet) bool { return p.Hash == l.Packets[0].Hash }
		// One written since m was loaded is not among its messages at all.
		heard := slices.ContainsFunc(m.Chats, is) && !slices.ContainsFunc(unheard(m, peer, theirs), is)
		return heard || m.Deleted || theirs.Deleted
	}
	if theirs.Quit || m.Deleted && theirs.Over {
		return true
	}
	return m.Holds(theirs.Head) && !slices.ContainsFunc(l.Packets, func(p *packet.Packet) bool {
		return p.Kind == packet.Quit || p.Seq >= theirs.Packets
	})
}
