package client

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// ErrNoAddress reports that we cannot tell an opponent where to reply.
var ErrNoAddress = errors.New("ldb does not know your mail address")

// A Challenge is what a new match should be like.
type Challenge struct {
	Terms          packet.Terms
	Colors         packet.Colors
	Direction      board.Direction
	Insisted       bool // Direction beats the setting
	Painted        bool // and so does Colors
	Comment        string
	Language       lang.Code // of the mail to the opponent, if it is chosen now
	table.Strength           // of an opponent that is a program
	NeedsDomain    bool      // no local mailer could deliver to a name without an @
}

func (ch Challenge) display() table.Display {
	return table.Display{Colors: ch.Colors, Direction: ch.Direction, Insisted: ch.Insisted, Painted: ch.Painted}
}

// resolve turns an alias or an address into a player, and our address for them.
func (t *Tx) resolve(who string, ch Challenge) (table.Player, plain.Address, error) {
	name, address, err := plain.ParsePasted(who)
	person := t.people.ByAlias(who)
	if person == nil && err == nil {
		person = t.people.ByAddress(address)
	}
	if person != nil {
		return person.Player, t.client.myAddressFor(person), nil
	}
	if err == nil && ch.NeedsDomain && !strings.Contains(who, "@") {
		err = fmt.Errorf("%q is neither a mail address nor an alias in %s", who, t.people.Path)
		err = fault.Hint(err, t.people.Suggest(who))
	}
	return table.Player{Name: packet.CleanName(name), Address: address}, t.client.myAddressFor(nil), err
}

// seatsWith returns the seats of the owner and of someone who has an alias or an address.
func (t *Tx) seatsWith(who string, ch Challenge) (seats [2]table.Seat, err error) {
	opponent, mine, err := t.resolve(who, ch)
	if err == nil {
		mine, err = t.client.required(mine)
	}
	return [2]table.Seat{ownersSeat(mine, ch.display()), {Player: opponent}}, err
}

func ownersSeat(address plain.Address, display table.Display) table.Seat {
	return table.Seat{Player: table.Player{Address: address}, Signer: table.Owner, Display: display}
}

// Start invites an address or an alias to a match.
func (c *Client) Start(who string, ch Challenge) (packet.ID, error) {
	return c.start(ch, func(t *Tx) ([2]table.Seat, error) { return t.seatsWith(who, ch) })
}

// StartHere invites an opponent for whom this store signs. That needs no address.
func (c *Client) StartHere(signer table.Signer, name string, ch Challenge) (packet.ID, error) {
	return c.start(ch, func(t *Tx) ([2]table.Seat, error) {
		key := t.Keys.Owner.Derive(string(signer)).Key()
		return [2]table.Seat{
			ownersSeat(cmp.Or(c.myAddressFor(nil), "player"), ch.display()),
			{Player: table.Player{Name: name, Address: plain.Address(signer), Key: key}, Signer: signer,
				Strength: ch.Strength},
		}, nil
	})
}

func (c *Client) start(ch Challenge, seat func(*Tx) ([2]table.Seat, error)) (id packet.ID, err error) {
	err = c.locked(func(t *Tx) error {
		seats, err := seat(t)
		if err != nil {
			return err
		}
		salt, err := c.Salt()
		if err != nil {
			return err
		}
		id = packet.ID(salt)
		return t.blank(id).run(func(t *Tx) error {
			t.Match.Seats = seats
			if err := t.invite(ch.Terms, ch.Comment, false); err != nil || ch.Language == "" {
				return err
			}
			return t.Speak(t.away().Address, ch.Language)
		})
	})
	return id, err
}

// invite writes the owner's invitation.
func (t *Tx) invite(terms packet.Terms, comment string, automatic bool) error {
	home, away, policy := t.home(), t.away(), t.client.policy
	if away.Address.Is(home.Address) || away.Address.Is(policy.MyAddress) || away.Key == t.me() {
		return fmt.Errorf("%s is your own address, and you cannot play yourself", away.Address)
	}
	if err := t.client.mayWriteTo(away.Player); err != nil {
		return err
	}
	return t.introduce(packet.Fields{
		Kind: packet.Invite, Name: policy.MyName, AutoDoubles: policy.AutoDouble, To: away.Address, ToKey: away.Key,
		Terms: terms, Colors: home.Display.Colors, Direction: home.Display.Direction, Comment: comment,
	}, automatic)
}

// mayWriteTo refuses an address that has said stop in any match.
func (c *Client) mayWriteTo(p table.Player) error {
	if p.HasKey() || len(c.store.Silenced(p.Address)) == 0 {
		return nil
	}
	return fault.Hint(fmt.Errorf("%s has asked for no more mail from your ldb", p.Address),
		"they can undo that by replying help to any of its mails")
}

// introduce writes an invitation or an acceptance. Where another of our machines
// might send it too, both must commit to the same dice, or the opponent could choose.
func (t *Tx) introduce(f packet.Fields, automatic bool) (err error) {
	if cause := t.Match.Cause(); cause != nil && t.Match.BetweenLDBs() {
		f.Salt = cause.Hash.Salt()
	} else if t.Match.Dealt() { // a store that is rebuilt must throw the same dice
		f.Salt = packet.Salt(t.Match.ID)
	} else if f.Salt, err = t.client.Salt(); err != nil {
		return err
	}
	return t.Write(f, automatic)
}

// RemoteStart tells one person's ldb to invite another, and returns the id that
// their match will have.
func (c *Client) RemoteStart(inviter, invitee string, ch Challenge) (id packet.ID, err error) {
	err = c.locked(func(t *Tx) error {
		seats, err := t.seatsWith(inviter, ch)
		if err != nil {
			return err
		}
		mine, first := seats[0].Address, seats[1].Player
		second, _, err := t.resolve(invitee, ch)
		switch err := cmp.Or(err, c.mayWriteTo(first), c.mayWriteTo(second)); {
		case err != nil:
			return err
		case second.Address.Is(first.Address):
			return fmt.Errorf("%s cannot play both sides", second.Address)
		case mine.Is(first.Address) || mine.Is(second.Address):
			return fault.Hint(errors.New("a remote start is for two other people"), "-start begins a match of your own")
		}
		salt, err := c.Salt()
		if err != nil {
			return err
		}
		p, err := (&exchange.Player{Identity: t.Keys.Owner, Address: mine}).Sign(packet.Fields{
			Kind: packet.RemoteStart, Name: c.policy.MyName, To: first.Address, Invitee: second.Address, Salt: salt,
			Terms: ch.Terms, Colors: ch.Colors, Comment: tidy(ch.Comment),
		}, t.Now)
		if err != nil {
			return err
		}
		id = p.Match
		// We take no part: the file only carries the packet until it is sent.
		return t.create(id, func(t *Tx) error {
			t.Match.Seats, t.Match.Deleted = seats, true
			t.Match.Queue(false, p)
			return nil
		})
	})
	return id, err
}
