package live

import (
	"errors"
	"slices"

	"ldb/internal/client"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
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

// Compare sets a peer's holding against ours. It returns ours and the packets
// that they lack, and takes what they have out of the outbox. A match that is not
// theirs gives nothing.
func Compare(c *client.Client, peer packet.Key, theirs Holding) (ours Holding, lacking []*packet.Packet, err error) {
	s, err := c.Inspect(theirs.ID)
	if errors.Is(err, store.ErrNotFound) {
		return ours, nil, nil
	} else if err != nil {
		return ours, nil, err
	}
	m := s.Match
	seat := m.Home().Other()
	if m.Seats[seat].Key != peer {
		return ours, nil, nil
	}
	ours = Holding{
		ID: m.ID, Packets: m.Len(), Head: m.Head(),
		Quit: m.Deleted || m.Quit != nil, Deleted: m.Deleted, Over: m.Over(),
	}
	if heard := m.ChatsBy(peer); len(heard) > 0 {
		ours.Heard = heard[len(heard)-1].Hash
	}
	// A peer who is ahead sends, and one who has left wants nothing.
	if !theirs.Quit && (theirs.Packets <= m.Len() || ours.Quit) {
		lacking = m.Lacking(m.Home(), theirs.Head)
	}
	if !theirs.Deleted {
		lacking = slices.Concat(lacking, unheard(m, peer, theirs))
	}
	arrived := func(b exchange.Bundle) bool { return hasArrived(b, m, peer, theirs) }
	if slices.ContainsFunc(m.Outbox, arrived) {
		err = c.Update(m.ID, func(t *client.Tx) error {
			t.Match.Outbox = slices.DeleteFunc(t.Match.Outbox, arrived)
			t.Match.Seats[seat].Trouble = ""
			if t.Match.Wait.Since.IsZero() && theirs.Head == t.Match.Head() {
				t.Match.Delivered(seat, t.Now)
			}
			return nil
		})
	}
	return ours, lacking, err
}

// unheard returns our messages after the last one that a peer has.
func unheard(m *table.Match, peer packet.Key, theirs Holding) []*packet.Packet {
	ours := slices.DeleteFunc(slices.Clone(m.Chats), func(p *packet.Packet) bool { return p.Key == peer })
	last := slices.IndexFunc(ours, func(p *packet.Packet) bool { return p.Hash == theirs.Heard })
	return ours[last+1:]
}

// hasArrived reports whether a peer has no more use for a bundle.
func hasArrived(b exchange.Bundle, m *table.Match, peer packet.Key, theirs Holding) bool {
	if b.IsChat() {
		is := func(p *packet.Packet) bool { return p.Hash == b.Packets[0].Hash }
		// One written since m was loaded is not among its messages at all.
		heard := slices.ContainsFunc(m.Chats, is) && !slices.ContainsFunc(unheard(m, peer, theirs), is)
		return heard || m.Deleted || theirs.Deleted
	}
	if theirs.Quit || m.Deleted && theirs.Over {
		return true
	}
	return m.Holds(theirs.Head) && !slices.ContainsFunc(b.Packets, func(p *packet.Packet) bool {
		return p.Kind.Abandons() || p.Seq >= theirs.Packets
	})
}
