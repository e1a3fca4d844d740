// Package exchange is the protocol: whether a packet is acceptable, and what
// we owe in return. docs/protocol.md is the specification.
//
// A [Log] is a match as anyone can replay it from the packets. A [Player] adds
// one side's secrets, to see the dice and write the next packet. A [Record] is
// all that one side keeps: the log, its notes and the mail not yet sent.
package exchange

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/game/match"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/packet"
)

// ErrNoLinks reports a match that has used every roll.
var ErrNoLinks = fmt.Errorf("the match has used all %d rolls and cannot go on", dice.Last)

// noLink is the link due from a packet that shows none.
const noLink = -1

// A Log is a chain of packets and the match that they play out.
type Log struct {
	Packets []*packet.Packet
	Match   match.Match // as far as both players' links have made it public
	Coins   Coins

	roll      int      // the number of the roll pending or being played
	shown     [2]shown // each seat's latest link
	held      bool     // the last move kept back the link of the pending roll
	waived    bool     // and the roller has since declined to double
	decisions decisions
	toss      bool // a double has been taken, so a coin picks between this roll and the one before
}

type shown struct {
	n    int
	link dice.Link
}

// Replay builds the log of some packets.
func Replay(packets []*packet.Packet) (Log, error) { return new(Log).Continued(packets...) }

// Continued returns a copy of the log, with any further packets applied.
func (l *Log) Continued(packets ...*packet.Packet) (Log, error) {
	c := l.clone()
	for _, p := range packets {
		if err := c.apply(p); err != nil {
			return Log{}, fmt.Errorf("%v: %w", p, err)
		}
	}
	return c, nil
}

// Append adds the next packet, or says why not and changes nothing.
func (l *Log) Append(p *packet.Packet) error {
	next := l.clone()
	if err := next.apply(p); err != nil {
		return err
	}
	*l = next
	return nil
}

// extend is Append in constant time, for a log that shares no memory with another.
func (l *Log) extend(p *packet.Packet) error {
	held := l.Packets
	err := l.apply(p)
	if err != nil && l.Len() > len(held) {
		*l, _ = Replay(held) // they were applied before
	}
	return err
}

func (l *Log) clone() Log {
	c := *l
	c.Packets, c.Match = slices.Clip(l.Packets), l.Match.Clone()
	return c
}

// Len returns the number of packets, which is also the next seq.
func (l *Log) Len() int { return len(l.Packets) }

// Last returns the latest packet, or nil.
func (l *Log) Last() *packet.Packet {
	if l.Len() == 0 {
		return nil
	}
	return l.Packets[l.Len()-1]
}

// Head returns the hash of the latest packet, or zero.
func (l *Log) Head() packet.Hash {
	if l.Len() == 0 {
		return packet.Hash{}
	}
	return l.Last().Hash
}

// After returns the packets that follow one, or all if it is not in the log.
func (l *Log) After(h packet.Hash) []*packet.Packet {
	return slices.Clip(l.Packets[1+slices.IndexFunc(l.Packets, func(p *packet.Packet) bool { return p.Hash == h }):])
}

// Holds reports whether a packet is in the log.
func (l *Log) Holds(h packet.Hash) bool { return len(l.After(h)) < l.Len() }

// logged is Holds in constant time, for a packet of the count.
func (l *Log) logged(p *packet.Packet) bool {
	return p.Seq < l.Len() && l.Packets[p.Seq].Hash == p.Hash
}

// Writer returns the seat that writes the next packet.
func (l *Log) Writer() match.Seat { return match.Seat(l.Len() % 2) }

// Begun reports whether the invitation has been accepted.
func (l *Log) Begun() bool { return l.Len() >= 2 }

// BegunSince reports whether it was accepted after the log held so many packets.
func (l *Log) BegunSince(held int) bool { return held < 2 && l.Begun() }

// AcceptanceUnanswered reports whether nothing has followed the acceptance.
func (l *Log) AcceptanceUnanswered() bool { return l.Len() == 2 }

// OnlyInvited reports whether the log holds an invitation and no more.
func (l *Log) OnlyInvited() bool { return l.Len() == 1 }

// Sealed reports whether a seat's first packet shows that it is a guest's.
func (l *Log) Sealed(seat match.Seat) bool {
	return int(seat) < l.Len() && l.Packets[seat].Seal != packet.Hash{}
}

// Over reports whether the match was played to its end.
func (l *Log) Over() bool { return l.Match.Phase == match.Over }

// Terms returns the terms of a log that is not empty.
func (l *Log) Terms() packet.Terms { return l.Packets[0].Terms }

// RollNumber returns the number of the roll pending or being played.
func (l *Log) RollNumber() int { return l.roll }

// MaySign reports whether key is a seat's, or could be while the seat is open.
func (l *Log) MaySign(seat match.Seat, key packet.Key) bool {
	switch {
	case int(seat) < l.Len():
		return key == l.Packets[seat].Key
	case l.Len() == 1:
		invite := l.Packets[0]
		return key != invite.Key && (invite.ToKey == packet.Key{} || invite.ToKey == key)
	}
	return true
}

func (l *Log) owner(seat match.Seat) dice.Owner {
	return dice.Owner{Match: l.Packets[0].Match, Seat: uint8(seat)}
}

func (l *Log) apply(p *packet.Packet) error {
	seat := l.Writer()
	switch {
	case !p.Kind.Chained() || p.Seq != l.Len() || p.Prev != l.Head():
		return fmt.Errorf("it is out of order: packet %d should come next", l.Len())
	case l.Len() > 0 && p.Match != l.Packets[0].Match:
		return errors.New("it belongs to another match")
	case !l.MaySign(seat, p.Key):
		return errors.New("it is not signed by the player whose turn it is")
	case (p.Kind == packet.Invite) != (p.Seq == 0) || (p.Kind == packet.Accept) != (p.Seq == 1):
		return errors.New("a match begins with one invitation and one acceptance")
	case l.Over():
		return errors.New("the match is over")
	}
	l.Packets = append(l.Packets, p)
	if p.Seq < len(l.shown) && p.Seal != (packet.Hash{}) && !p.Mix && l.Terms().Dice == packet.Coin {
		return errors.New("a guest's dice must follow from the guest's decisions")
	}
	if !l.Begun() {
		l.shown[seat], l.Match = shown{link: p.Anchor}, match.New(p.Terms.Rules)
		return checkLink(p, noLink, noLink)
	}
	if p.Kind == packet.Accept {
		l.shown[seat], l.roll = shown{link: p.Anchor}, 1
		l.Match.AutoDoubles = min(l.Packets[0].AutoDoubles, p.AutoDoubles)
	}
	got, err := l.learn(seat, p.Link)
	if err != nil {
		return err
	}
	due, err := l.step(seat, &p.Fields, func() bool { return got < l.roll })
	if err != nil {
		return err
	}
	return checkLink(p, got, due)
}

func checkLink(p *packet.Packet, got, due int) error {
	switch {
	case got == due && (due != noLink || p.Link == dice.Link{}):
		return nil
	case due == noLink:
		return errors.New("it shows a dice link where none is due")
	}
	return fmt.Errorf("it does not show dice link %d, which is due", due)
}

// learn finds the place of a link in a seat's chain, and returns its number.
func (l *Log) learn(seat match.Seat, link dice.Link) (int, error) {
	if link == (dice.Link{}) {
		return noLink, nil
	}
	known := l.shown[seat]
	for n := max(l.roll, known.n); n <= min(l.roll+1, dice.Last); n++ {
		if l.owner(seat).Rewind(link, n, known.n) == known.link {
			l.shown[seat] = shown{n, link}
			return n, nil
		}
	}
	return noLink, errors.New("its dice link is not the one that the sender committed to")
}

// Events counts what has happened in the games since a log held some packets.
func Events(log []*packet.Packet, since int) (events int) {
	for _, p := range log[min(max(since, 0), len(log)):] {
		if p.Kind.IsEvent() {
			events++
		}
	}
	return events
}

// Joined returns the log with the chain in some sorted packets, in place of any that they contradict.
func (l *Log) Joined(packets []*packet.Packet) (joined Log, ok bool) {
	chain := slices.DeleteFunc(slices.Clone(packets), func(p *packet.Packet) bool { return !p.Kind.Chained() })
	fresh := slices.IndexFunc(chain, func(p *packet.Packet) bool { return !l.logged(p) })
	var err error
	switch {
	case fresh < 0:
		return *l, true
	case chain[fresh].Seq == l.Len():
		joined, err = l.Continued(chain[fresh:]...)
	case chain[fresh].Seq < l.Len():
		joined, err = Replay(slices.Concat(l.Packets[:chain[fresh].Seq], chain[fresh:]))
	default:
		return Log{}, false
	}
	return joined, err == nil
}
