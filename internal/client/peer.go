package client

import (
	"cmp"
	"errors"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/store"
	"ldb/internal/table"
)

// Myself returns us as a peer should know us. Live play needs no mail address,
// so one that leads nowhere stands in for a missing one.
func (c *Client) Myself() (table.Player, error) {
	id, err := c.Identity()
	if err != nil {
		return table.Player{}, err
	}
	standIn := plain.Address("player-" + strings.ToLower(id.Key().Fingerprint()[:9]) + store.Nowhere)
	return table.Player{Name: c.policy.MyName, Address: cmp.Or(c.myAddressFor(nil), standIn), Key: id.Key()}, nil
}

// Trust pins a key that the player has confirmed.
func (c *Client) Trust(peer table.Player) error {
	me, err := c.Myself()
	if err != nil {
		return err
	}
	if err := c.locked(func(t *Tx) error { return t.pin(peer, me.Address) }); err != nil {
		return err
	}
	// An invitation that is out to their address is now known to be for this key.
	list, _ := c.store.Current()
	for _, s := range list {
		if !s.Opponent.HasKey() && s.Opponent.Address.Is(peer.Address) {
			err = errors.Join(err, c.Update(s.ID, func(t *Tx) error {
				t.away().Key = cmp.Or(t.away().Key, peer.Key)
				return nil
			}))
		}
	}
	return err
}
