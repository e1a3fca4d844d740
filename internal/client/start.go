package client

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"ldb/internal/engine/bot"
	"ldb/internal/fault"
	"ldb/internal/game/board"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// ErrNoAddress reports that we cannot tell an opponent where to reply.
var ErrNoAddress = errors.New("ldb does not know your mail address")

// A Challenge is what a new match should be like.
type Challenge struct {
	Terms     packet.Terms
	Colors    packet.Colors
	Direction board.Direction
	Insisted  bool // Direction beats the setting
	Comment   string
	Level     bot.Level // against the computer
}

// NewChallenge returns a money game in the player's usual colours and direction.
func (c *Client) NewChallenge() Challenge {
	return Challenge{
		Terms:     packet.Terms{Dice: packet.Quick},
		Colors:    c.Config.Colors,
		Direction: *cmp.Or(c.Config.Direction, new(board.Up)),
		Level:     bot.Expert,
	}
}

// resolve turns an alias or an address into an opponent, and our address for him.
func (t *tx) resolve(who string) (store.Opponent, plain.Address, error) {
	person := cmp.Or(t.people.ByAlias(who), t.people.ByAddress(plain.Address(who)))
	if person != nil {
		return person.Opponent, t.myAddressFor(person), nil
	}
	address, err := plain.ParseAddress(who)
	return store.Opponent{Address: address}, t.myAddressFor(nil), err
}

// newMatch returns an empty match with someone else.
func (t *tx) newMatch(who string) (*store.Match, error) {
	opponent, mine, err := t.resolve(who)
	switch {
	case err != nil:
		return nil, err
	case t.Config.SMTP != nil && !strings.Contains(string(opponent.Address), "@"):
		return nil, fmt.Errorf("%q is neither a mail address nor an alias in %s", who, t.people.Path)
	case mine == "":
		return nil, fault.Hint(ErrNoAddress, "set myaddr in "+t.Config.Path+", or give -myaddr")
	}
	return &store.Match{Notes: store.Notes{MyAddress: mine}, Heading: store.Heading{Opponent: opponent, Holders: store.Against(store.Remote), Changed: t.now}}, nil
}

// IsComputer reports whether a name means the built-in opponent.
func IsComputer(who string) bool { return strings.EqualFold(who, store.ComputerAlias) }

// Start invites an address, an alias or the computer to a match.
func (c *Client) Start(who string, ch Challenge) (id packet.ID, err error) {
	err = c.locked(func(t *tx) error {
		var m *store.Match
		if IsComputer(who) {
			m = t.computerMatch(ch.Level)
		} else if m, err = t.newMatch(who); err != nil {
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
	if opponent.Address.Is(m.MyAddress) || opponent.Address.Is(t.Config.MyAddress) || opponent.Key == t.me.Key() {
		return fmt.Errorf("%s is your own address, and you cannot play yourself", opponent.Address)
	}
	m.Colors, m.Direction, m.Insisted = ch.Colors, ch.Direction, ch.Insisted
	return t.introduce(m, packet.Fields{
		Kind: packet.Invite, To: opponent.Address, ToKey: opponent.Key,
		Terms: ch.Terms, Colors: ch.Colors, Direction: ch.Direction, Comment: ch.Comment,
	}, automatic)
}

// introduce sends an invitation or an acceptance.
func (t *tx) introduce(m *store.Match, f packet.Fields, automatic bool) (err error) {
	if f.Salt, err = t.salt(); err != nil {
		return err
	}
	f.Name, f.AutoDoubles = t.Config.MyName, t.Config.AutoDouble
	return t.say(m, f, automatic)
}

// RemoteStart tells one person's ldb to invite another, and returns the id that
// their match will have.
func (c *Client) RemoteStart(inviter, invitee string, ch Challenge) (id packet.ID, err error) {
	err = c.locked(func(t *tx) error {
		m, err := t.newMatch(inviter)
		if err != nil {
			return err
		}
		second, _, err := t.resolve(invitee)
		if err != nil {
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
			Kind: packet.Order, Name: t.Config.MyName, To: m.Opponent.Address, Invitee: second.Address, Salt: salt,
			Terms: ch.Terms, Colors: ch.Colors, Direction: ch.Direction, Comment: tidy(ch.Comment),
		}, t.now)
		if err != nil {
			return err
		}
		// We take no part: the file only carries the order until it is sent.
		id = order.Match
		m.ID, m.Deleted = id, true
		m.Queue(false, order)
		return t.Store.Save(m)
	})
	return id, err
}

// rematch sends the next invitation of a permanent series. The new id follows
// from the old, so doing this twice does no harm.
func (t *tx) rematch(old *store.Match) error {
	old.Rematch = false
	if _, err := t.Store.Load(old.ID.Next()); !errors.Is(err, store.ErrNotFound) || old.Stopped || old.Deleted {
		return nil
	}
	m := &store.Match{Heading: store.Heading{Opponent: old.Opponent, Holders: old.Holders}}
	m.ID, m.Inverted, m.Level = old.ID.Next(), old.Inverted, old.Level
	m.MyAddress = old.MyAddress
	if person := t.people.ByKey(m.Opponent.Key); person != nil {
		m.Opponent.Address, m.MyAddress = person.Address, cmp.Or(t.MyAddress, person.MyAddress, old.MyAddress)
	}
	if err := t.invite(m, Challenge{Terms: old.Terms(), Colors: old.Colors, Direction: old.Direction, Insisted: old.Insisted}, true); err != nil {
		return err
	}
	return t.commit(m)
}
