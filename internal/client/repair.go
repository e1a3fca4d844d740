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
	ID      packet.ID
	Kept    int  // packets
	Lost    bool // none of it could be read
	Rebuilt bool // see [store.Salvage]
}

// Repair keeps what can be read of each damaged match, and has the mail read again for the rest.
func (c *Client) Repair() (repairs []Repair, err error) {
	ids, err := c.store.IDs(true)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		err := c.locked(func(t *Tx) error {
			left, err := c.store.Salvage(id, t.Keys, t.Now)
			switch {
			case errors.Is(err, store.ErrNotFound):
				return nil
			case err == nil && left.Match == nil:
				repairs = append(repairs, Repair{ID: id, Lost: true})
			case err == nil:
				repairs = append(repairs, Repair{ID: id, Kept: left.Match.Len(), Rebuilt: left.Rebuilt})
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
		return fmt.Sprintf("Nothing of match %s could be checked, so it is set aside.", r.ID.Short())
	}
	text := fmt.Sprintf("Match %s keeps its first %s.", r.ID.Short(), render.Count(r.Kept, "packet"))
	switch {
	case r.Rebuilt && r.Kept == 0:
		text += " Its opponent and its result agree with their second copy, and no more of it could be checked."
	case r.Rebuilt:
		text += " Its notes could not be checked, and are made anew from those: standing orders, turns played ahead, " +
			"allowed addresses and the choice of display are gone, and the days for a claim begin again."
	}
	return text
}
