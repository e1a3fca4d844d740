package client

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// The words that begin the commands by which a key is bound to an address.
const (
	JoinWord    = "join"
	ConfirmWord = "confirm"
)

// kept is how many joins and reports a membership remembers.
const kept = 50

// Clubs returns the clubs that the owner has written to.
func (c *Client) Clubs() ([]store.Membership, error) { return c.store.Clubs() }

func (c *Client) updateClubs(change func(*tx, *[]store.Membership) error) error {
	return c.locked(func(t *tx) error {
		clubs, err := t.store.Clubs()
		if err != nil {
			return err
		}
		if err := change(t, &clubs); err != nil {
			return err
		}
		return t.store.SaveClubs(clubs)
	})
}

// Command queues a command for a club.
func (c *Client) Command(address plain.Address, text string) error {
	text = strings.Join(strings.Fields(plain.Line(text)), " ")
	first, name, _ := strings.Cut(text, " ")
	joining := strings.EqualFold(first, JoinWord)
	return c.updateClubs(func(t *tx, clubs *[]store.Membership) error {
		i := slices.IndexFunc(*clubs, func(m store.Membership) bool { return m.Club.Address.Is(address) })
		switch {
		case text == "" || len(text) > packet.MaxComment:
			return fmt.Errorf("a command has from 1 to %d bytes", packet.MaxComment)
		case t.myAddressFor(nil) == "":
			return fault.Hint(ErrNoAddress, "set myaddr in "+t.policy.Path+", or give -myaddr")
		case !joining && (i < 0 || (*clubs)[i].Club.Key == packet.Key{}):
			return fault.Hint(fmt.Errorf("you have not joined %s, or it has not answered yet", address),
				fmt.Sprintf("ldb -club %s -do join asks to, and ldb -read takes in its answer", address))
		case i < 0:
			i, *clubs = len(*clubs), append(*clubs, store.Membership{Club: store.Opponent{Address: address}})
		}
		m := &(*clubs)[i]
		p, err := t.command(m, text)
		if err == nil && joining {
			m.Joining, m.Name = remembered(m.Joining, p.Hash), cmp.Or(name, t.policy.MyName)
		}
		return err
	})
}

func remembered(hashes []packet.Hash, h packet.Hash) []packet.Hash {
	return append(hashes[max(0, len(hashes)-kept+1):], h)
}

func (t *tx) command(m *store.Membership, text string) (*packet.Packet, error) {
	salt, err := t.salt()
	if err != nil {
		return nil, err
	}
	t.me.Address = t.myAddressFor(nil)
	p, err := t.me.Sign(packet.Fields{Kind: packet.Command, To: m.Club.Address, Name: t.policy.MyName, Comment: text, Salt: salt}, t.now)
	if err != nil {
		return nil, err
	}
	m.Outbox = append(m.Outbox, p.Bytes())
	return p, nil
}

// CommandMailed takes a command out of its club's outbox.
func (c *Client) CommandMailed(p *packet.Packet) error {
	return c.updateClubs(func(_ *tx, clubs *[]store.Membership) error {
		for i := range *clubs {
			m := &(*clubs)[i]
			m.Outbox = slices.DeleteFunc(m.Outbox, func(data []byte) bool { return bytes.Equal(data, p.Bytes()) })
		}
		return nil
	})
}

// receiveReports takes the packets that belong to no match.
func (t *tx) receiveReports(r *Receipt, batch []*packet.Packet) error {
	clubs, err := t.store.Clubs()
	if err != nil {
		return err
	}
	for _, p := range batch {
		o := exchange.Outcome{Packet: p, Fate: exchange.Duplicate}
		// Only the club that got our join can know its hash, which is how we learn its key.
		answersJoin := func(m store.Membership) bool { return slices.Contains(m.Joining, p.Prev) }
		i := slices.IndexFunc(clubs, func(m store.Membership) bool { return answersJoin(m) || m.Club.Key == p.Key })
		switch {
		case p.Key == t.me.Key(), i >= 0 && slices.Contains(clubs[i].Reports, p.Hash):
		case p.Kind != packet.Report || p.ToKey != t.me.Key() || i < 0:
			o.Fate, o.Reason = exchange.Rejected, fault.Hint(errors.New("it is for a club, or from one that you have not joined"), "nothing has changed")
		default:
			if err := t.takeReport(&clubs[i], p, answersJoin(clubs[i])); err != nil {
				return err
			}
			o.Fate = exchange.Applied
			r.Events = append(r.Events, Event{Kind: Reported, Text: clubs[i].Club.Called() + ": " + plain.Lines(p.Comment)})
		}
		r.Outcomes = append(r.Outcomes, o)
	}
	if len(r.Events) == 0 {
		return nil
	}
	return t.store.SaveClubs(clubs)
}

func (t *tx) takeReport(m *store.Membership, p *packet.Packet, answersJoin bool) (err error) {
	m.Club.Key, m.Club.Name, m.Reports = p.Key, plain.Line(p.Name), remembered(m.Reports, p.Hash)
	if !p.Time.Before(m.Heard) {
		m.Heard, m.Answer, m.Page = p.Time, plain.Lines(p.Comment), cmp.Or(p.Page, m.Page)
	}
	if answersJoin {
		m.Joining = nil
	}
	if answersJoin && p.Salt != (packet.Salt{}) {
		_, err = t.command(m, strings.TrimSpace(fmt.Sprintf("%s %x %s", ConfirmWord, p.Salt, m.Name)))
	}
	return err
}
