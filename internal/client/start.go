package client

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// ErrNoAddress reports that we cannot tell an opponent where to reply.
var ErrNoAddress = errors.New("ldb does not know your mail address")

// A Challenge is what a new match should be like.
type Challenge struct {
	Terms       packet.Terms
	Colors      packet.Colors
	Direction   board.Direction
	Insisted    bool // Direction beats the setting
	Comment     string
	Level       int  // of an opponent that is a program
	NeedsDomain bool // no local mailer could deliver to a name without an @
}

// resolve turns an alias or an address into an opponent, and our address for them.
func (t *tx) resolve(who string, ch Challenge) (store.Opponent, plain.Address, error) {
	person := cmp.Or(t.people.ByAlias(who), t.people.ByAddress(plain.Address(who)))
	if person != nil {
		return person.Opponent, t.myAddressFor(person), nil
	}
	address, err := plain.ParseAddress(who)
	if err == nil && ch.NeedsDomain && !strings.Contains(who, "@") {
		err = fault.Hint(fmt.Errorf("%q is neither a mail address nor an alias in %s", who, t.people.Path), t.people.Suggest(who))
	}
	return store.Opponent{Address: address}, t.myAddressFor(nil), err
}

// newMatch returns an empty match with someone else.
func (t *tx) newMatch(who string, ch Challenge) (*store.Match, error) {
	opponent, mine, err := t.resolve(who, ch)
	switch {
	case err != nil:
		return nil, err
	case mine == "":
		return nil, fault.Hint(ErrNoAddress, "set myaddr in "+t.policy.Path+", or give -myaddr")
	}
	return &store.Match{Notes: store.Notes{MyAddress: mine}, Heading: store.Heading{Opponent: opponent, Holders: store.Against(store.Remote), Changed: t.now}}, nil
}

// Start invites an address or an alias to a match.
func (c *Client) Start(who string, ch Challenge) (packet.ID, error) {
	return c.start(ch, func(t *tx) (*store.Match, error) { return t.newMatch(who, ch) })
}

// StartHere invites an opponent for whom this store signs. That needs no address.
func (c *Client) StartHere(holder store.Holder, name string, ch Challenge) (packet.ID, error) {
	return c.start(ch, func(t *tx) (*store.Match, error) {
		opponent := store.Opponent{Name: name, Address: plain.Address(holder), Key: t.signer(holder).Key()}
		return &store.Match{
			Heading: store.Heading{Opponent: opponent, Holders: store.Against(holder)},
			Notes:   store.Notes{MyAddress: cmp.Or(t.myAddressFor(nil), "player"), Level: ch.Level},
		}, nil
	})
}

func (c *Client) start(ch Challenge, empty func(*tx) (*store.Match, error)) (id packet.ID, err error) {
	err = c.locked(func(t *tx) error {
		m, err := empty(t)
		if err != nil {
			return err
		}
		salt, err := t.salt()
		if err != nil {
			return err
		}
		id = packet.ID(salt)
		m.ID = id
		if err := t.invite(m, ch, false); err != nil {
			return err
		}
		return t.commit(m)
	})
	return id, err
}

func (t *tx) invite(m *store.Match, ch Challenge, automatic bool) error {
	opponent := m.Opponent
	if opponent.Address.Is(m.MyAddress) || opponent.Address.Is(t.policy.MyAddress) || opponent.Key == t.me.Key() {
		return fmt.Errorf("%s is your own address, and you cannot play yourself", opponent.Address)
	}
	if err := t.mayWriteTo(opponent); err != nil {
		return err
	}
	m.Colors, m.Direction, m.Insisted = ch.Colors, ch.Direction, ch.Insisted
	return t.introduce(m, packet.Fields{
		Kind: packet.Invite, Name: t.policy.MyName, AutoDoubles: t.policy.AutoDouble, To: opponent.Address, ToKey: opponent.Key,
		Terms: ch.Terms, Colors: ch.Colors, Direction: ch.Direction, Comment: ch.Comment,
	}, automatic)
}

// introduce sends an invitation or an acceptance. Where another of our machines
// might send it too, both must commit to the same dice, or the opponent could choose.
func (t *tx) introduce(m *store.Match, f packet.Fields, automatic bool) (err error) {
	if cause := causeOf(m); cause != nil && m.Holders == store.Against(store.Remote) {
		f.Salt = cause.Hash.Salt()
		return t.say(m, f, automatic)
	}
	f.Salt, err = t.salt()
	if err != nil {
		return err
	}
	return t.say(m, f, automatic)
}

// RemoteStart tells one person's ldb to invite another, and returns the id that
// their match will have.
func (c *Client) RemoteStart(inviter, invitee string, ch Challenge) (id packet.ID, err error) {
	err = c.locked(func(t *tx) error {
		m, err := t.newMatch(inviter, ch)
		if err != nil {
			return err
		}
		second, _, err := t.resolve(invitee, ch)
		if err != nil {
			return err
		}
		if err := cmp.Or(t.mayWriteTo(m.Opponent), t.mayWriteTo(second)); err != nil {
			return err
		}
		if second.Address.Is(m.Opponent.Address) {
			return fmt.Errorf("%s cannot play both sides", second.Address)
		}
		if m.MyAddress.Is(second.Address) || m.MyAddress.Is(m.Opponent.Address) {
			return fault.Hint(errors.New("a remote start is for two other people"), "-start begins a match of your own")
		}
		salt, err := t.salt()
		if err != nil {
			return err
		}
		order, err := t.player(m).Sign(packet.Fields{
			Kind: packet.RemoteStart, Name: t.policy.MyName, To: m.Opponent.Address, Invitee: second.Address, Salt: salt,
			Terms: ch.Terms, Colors: ch.Colors, Direction: ch.Direction, Comment: tidy(ch.Comment),
		}, t.now)
		if err != nil {
			return err
		}
		// We take no part: the file only carries the order until it is sent.
		id = order.Match
		m.ID, m.Deleted = id, true
		m.Queue(false, order)
		return t.store.Save(m)
	})
	return id, err
}
