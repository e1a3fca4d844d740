package client

import (
	"errors"
	"fmt"

	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// A Repair is what has become of one damaged match.
type Repair struct {
	ID   packet.ID
	Kept int  // packets
	Lost bool // none of it could be read
}

// Repair keeps what can be read of each damaged match, and has the mail read again for the rest.
func (c *Client) Repair() (repairs []Repair, err error) {
	ids, err := c.store.IDs(true)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		err := c.store.Lock(func() error {
			m, err := c.store.Salvage(id)
			switch {
			case errors.Is(err, store.ErrNotFound):
				return nil
			case err == nil && m == nil:
				repairs = append(repairs, Repair{ID: id, Lost: true})
			case err == nil:
				repairs = append(repairs, Repair{ID: id, Kept: m.Len()})
			}
			return err
		})
		if err != nil {
			return repairs, err
		}
	}
	if len(repairs) == 0 {
		return nil, nil
	}
	return repairs, c.store.ForgetPlaces()
}

func (r Repair) String() string {
	if r.Lost {
		return fmt.Sprintf("Nothing of match %s could be read, so it is set aside.", r.ID.Short())
	}
	return fmt.Sprintf("Match %s keeps its first %s.", r.ID.Short(), render.Count(r.Kept, "packet"))
}
