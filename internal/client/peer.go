package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/background"
	"ldb/internal/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// A Holding is how much of a match one side has.
type Holding struct {
	ID      packet.ID   `json:"id"`
	Packets int         `json:"packets"`
	Head    packet.Hash `json:"head"`
	Quit    bool        `json:"quit,omitzero"` // it is abandoned or deleted there
	Over    bool        `json:"over,omitzero"`
}

// Myself returns us as a peer should know us. Live play needs no mail address,
// so one that leads nowhere stands in for a missing one.
func (c *Client) Myself() (store.Opponent, error) {
	id, err := c.Identity()
	if err != nil {
		return store.Opponent{}, err
	}
	standIn := plain.Address("player-" + strings.ToLower(id.Key().Fingerprint()[:9]) + nowhere)
	return store.Opponent{Name: c.Config.MyName, Address: cmp.Or(c.myAddressFor(nil), standIn), Key: id.Key()}, nil
}

const nowhere = "@live.invalid"

func isStandIn(a plain.Address) bool { return strings.HasSuffix(string(a), nowhere) }

// Pinned returns the person with a key, if it is pinned.
func (c *Client) Pinned(key packet.Key) (store.Opponent, bool, error) {
	people, err := c.Store.People()
	if err != nil {
		return store.Opponent{}, false, err
	}
	if person := people.ByKey(key); person != nil {
		return person.Opponent, true, nil
	}
	return store.Opponent{}, false, nil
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
	// An invitation that is out to his address is now known to be for this key.
	list, _ := c.Store.Current()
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

// TrustQuestion words the question that [Client.Trust] needs a yes to.
func (c *Client) TrustQuestion(peer store.Opponent) string {
	me, _ := c.Myself() // the link could not have come up without it
	text := fmt.Sprintf("Someone who claims to be %s is on the line, with the key %s. Yours is %s. Do they read you the same two?",
		peer.Called(), peer.Key.Fingerprint(), me.Key.Fingerprint())
	if people, err := c.Store.People(); err == nil {
		if known := people.ByAddress(peer.Address); known != nil && known.Key != (packet.Key{}) {
			text = fmt.Sprintf("WARNING: you know %s by another key, which this one would replace. %s", peer.Address, text)
		}
	}
	return text
}

// Compare sets a peer's holding against ours. It returns ours and the packets
// that he lacks, and takes what he has out of the outbox. A match that is not
// his gives nothing.
func (c *Client) Compare(peer packet.Key, theirs Holding) (ours Holding, lacking []*packet.Packet, err error) {
	m, err := c.Store.Load(theirs.ID)
	if errors.Is(err, store.ErrNotFound) || err == nil && m.Opponent.Key != peer {
		return ours, nil, nil
	} else if err != nil {
		return ours, nil, err
	}
	ours = Holding{m.ID, m.Len(), m.Head(), m.Deleted || m.Quit != nil, m.Over()}
	// A peer who is ahead sends, and one who has left wants nothing.
	if !theirs.Quit && (theirs.Packets <= m.Len() || ours.Quit) {
		lacking = m.Lacking(theirs.Head)
	}
	known := m.Holds(theirs.Head)
	arrived := func(l exchange.Letter) bool {
		return theirs.Quit || m.Deleted && theirs.Over || !slices.ContainsFunc(l.Packets, func(p *packet.Packet) bool {
			return !known || p.Kind == packet.Quit || p.Seq >= theirs.Packets
		})
	}
	if slices.ContainsFunc(m.Outbox, arrived) {
		err = c.update(m.ID, func(_ *tx, now *store.Match) error {
			now.Outbox, now.Trouble = slices.DeleteFunc(now.Outbox, arrived), ""
			return nil
		})
	}
	return ours, lacking, err
}

// ReceiveFrom applies what a connected peer sends: his packets, and ours if we have lost them.
func (c *Client) ReceiveFrom(peer packet.Key, batch []*packet.Packet) (e background.Report) {
	me, err := c.Myself()
	if err != nil {
		return background.Report{Err: err}
	}
	batch = slices.DeleteFunc(batch, func(p *packet.Packet) bool { return p.Key != peer && p.Key != me.Key || p.Kind == packet.Order })
	for _, r := range c.Receive(batch) {
		e.News, e.Err, e.Changed = append(e.News, r.News...), errors.Join(e.Err, r.Err), true
		if i := slices.IndexFunc(r.Outcomes, func(o exchange.Outcome) bool { return o.Verdict == exchange.Rejected }); i >= 0 {
			e.Err = errors.Join(e.Err, notApplied(r.Outcomes[i].Packet, r.Outcomes[i].Reason))
		}
	}
	return e
}

func notApplied(p *packet.Packet, why error) error {
	return fmt.Errorf("%v of match %s is not applied: %w", p, p.Match.Short(), why)
}
