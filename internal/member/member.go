// Package member is a player's side of belonging to clubs: the commands that go
// to one, the reports that come back, and whose pairings to play.
package member

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

// kept is how many joins and reports a membership remembers.
const kept = 50

// A Membership is the owner's tie to one club.
type Membership struct {
	Club    table.Player  `json:"club"`             // without a key until the club has answered a join
	Joining []packet.Hash `json:"joining,omitzero"` // our joins that wait for the club's challenge
	Name    string        `json:"name,omitzero"`    // that we asked for
	Heard   time.Time     `json:"heard,omitzero"`   // the time of the last report
	Answer  string        `json:"answer,omitzero"`  // its words
	Page    string        `json:"page,omitzero"`    // and its state of the club
	Reports []packet.Hash `json:"reports,omitzero"` // the latest, so that each is told once
	Outbox  [][]byte      `json:"outbox,omitzero"`  // commands, as packets
}

// Clubs are the memberships of one store.
type Clubs struct {
	client *client.Client
	store  *store.Store
	policy *config.Policy
}

// New returns the memberships of a store.
func New(c *client.Client, s *store.Store, policy *config.Policy) *Clubs {
	return &Clubs{client: c, store: s, policy: policy}
}

// List returns the clubs that the owner has written to.
func (c *Clubs) List() (clubs []Membership, err error) {
	err = store.Read(c.store, store.ClubsFile(), &clubs)
	return clubs, err
}

// update changes the list under the lock. me is the owner's key.
func (c *Clubs) update(change func(clubs *[]Membership, me packet.Key) error) error {
	id, err := c.client.Identity()
	if err != nil {
		return err
	}
	return c.store.Lock(func() error {
		clubs, err := c.List()
		if err == nil {
			err = change(&clubs, id.Key())
		}
		if err == nil {
			return store.Write(c.store, store.ClubsFile(), &clubs)
		} else if errors.Is(err, client.ErrUnchanged) {
			return nil
		}
		return err
	})
}

// Command queues a command for a club.
func (c *Clubs) Command(address plain.Address, text string) error {
	text = strings.Join(strings.Fields(plain.Line(text)), " ")
	if text == "" || len(text) > packet.MaxComment {
		return fmt.Errorf("a command has from 1 to %d bytes", packet.MaxComment)
	}
	if _, err := c.client.Address(); err != nil {
		return err
	}
	first, name, _ := strings.Cut(text, " ")
	joining := strings.EqualFold(first, report.JoinWord)
	return c.update(func(clubs *[]Membership, _ packet.Key) error {
		i := slices.IndexFunc(*clubs, func(m Membership) bool { return m.Club.Address.Is(address) })
		if !joining && (i < 0 || !(*clubs)[i].Club.HasKey()) {
			return fault.Hint(fmt.Errorf("you have not joined %s, or it has not answered yet", address),
				fmt.Sprintf("ldb -club %s -do join asks to, and ldb -read takes in its answer", address))
		}
		if i < 0 {
			i = len(*clubs)
			*clubs = append(*clubs, Membership{Club: table.Player{Address: address}})
		}
		m := &(*clubs)[i]
		p, err := c.queue(m, text)
		if err == nil && joining {
			m.Joining = remembered(m.Joining, p.Hash)
			m.Name = cmp.Or(name, c.policy.MyName)
		}
		return err
	})
}

func remembered(hashes []packet.Hash, h packet.Hash) []packet.Hash {
	return append(hashes[max(0, len(hashes)-kept+1):], h)
}

func (c *Clubs) queue(m *Membership, text string) (*packet.Packet, error) {
	salt, err := c.client.Salt()
	if err != nil {
		return nil, err
	}
	p, err := c.client.Sign(packet.Fields{
		Kind: packet.Command, To: m.Club.Address, Name: c.policy.MyName, Comment: text, Salt: salt,
	})
	if err != nil {
		return nil, err
	}
	m.Outbox = append(m.Outbox, p.Bytes())
	return p, nil
}

// Unsent returns the commands that wait to be mailed.
func (c *Clubs) Unsent() (commands []*packet.Packet, err error) {
	clubs, err := c.List()
	for _, m := range clubs {
		for _, data := range m.Outbox {
			p, err := packet.Restore(data)
			if err != nil {
				return nil, err
			}
			commands = append(commands, p)
		}
	}
	return commands, err
}

// Mailed takes a command out of its club's outbox.
func (c *Clubs) Mailed(p *packet.Packet) error {
	return c.update(func(clubs *[]Membership, _ packet.Key) error {
		for i := range *clubs {
			m := &(*clubs)[i]
			m.Outbox = slices.DeleteFunc(m.Outbox, func(data []byte) bool { return bytes.Equal(data, p.Bytes()) })
		}
		return nil
	})
}

// Vouch returns the club that has signed a pairing of the owner's, if the owner belongs to it.
func (c *Clubs) Vouch(pairing *packet.Packet) (table.Player, error) {
	clubs, listErr := c.List()
	me, err := c.client.Identity()
	if err := cmp.Or(listErr, err); err != nil {
		return table.Player{}, err
	}
	i := slices.IndexFunc(clubs, func(m Membership) bool { return m.Club.Key == pairing.Key })
	inOneSeat := (pairing.ToKey == me.Key()) != (pairing.InviteeKey == me.Key())
	if i < 0 || !inOneSeat {
		return table.Player{}, fault.Hint(errors.New("it is from a club that you have not joined with this key"),
			"ldb -club ADDRESS -do join asks to")
	}
	return clubs[i].Club, nil
}
