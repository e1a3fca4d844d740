package client

import (
	"cmp"
	"errors"
	"slices"

	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// proposal returns the invitation or the order that a match waits on.
func proposal(m *store.Match) *packet.Packet { return cmp.Or(m.Last(), m.Origin) }

// answer accepts or declines an invitation or a remote start, for a seat.
func (t *tx) answer(m *store.Match, seat match.Seat, a Action) error {
	p := proposal(m)
	switch {
	case a.Verb == Decline:
		return t.abandon(m, seat, a)
	case m.Holder(seat) == store.Guest:
		return t.acceptAsGuest(m, a)
	case p.Kind == packet.Pairing:
		return t.introduce(m, introduction(m, seat), a.Automatic)
	case p.Kind == packet.RemoteStart:
		return t.invite(m, Challenge{Terms: p.Terms, Colors: m.Colors, Direction: m.Direction, Comment: a.Comment}, a.Automatic)
	case !m.MaySign(seat, t.playerAt(m, seat).Key()):
		return fault.Hint(errors.New("cannot accept: the invitation is for another key than yours"),
			"if you have lost your old identity, decline, and invite "+string(p.From)+" yourself")
	}
	f := packet.Fields{Kind: packet.Accept, Comment: a.Comment, Name: m.Opponent.Name, AutoDoubles: a.AutoDoubles}
	if seat != m.Seat {
		return t.introduce(m, f, a.Automatic)
	}
	if m.Club != (store.Dealer{}) { // the club vouches for the opponent, whom we do not pin
		return t.introduce(m, introduction(m, seat), a.Automatic)
	}
	m.MyAddress = cmp.Or(t.myAddressFor(t.people.Of(m.Opponent)), m.MyAddress)
	f.Name, f.AutoDoubles = t.policy.MyName, t.policy.AutoDouble
	if err := t.introduce(m, f, a.Automatic); err != nil {
		return err
	}
	return t.pin(m.Opponent, m.MyAddress)
}

// pin trusts the opponent's key from now on. It comes before the match is saved,
// so that no saved match lacks its person.
func (t *tx) pin(o store.Opponent, mine plain.Address) error {
	changed, err := t.people.Pin(o, mine)
	if err != nil || !changed {
		return err
	}
	return t.store.SavePeople(t.people)
}

// A Caution is something odd about an invitation or a remote start.
type Caution uint8

// The cautions.
const (
	NoCaution    Caution = iota
	NewKey               // we know its sender's address by another key
	OtherKey             // it is meant for a key that is not ours
	OtherAddress         // it is meant for an address that is not ours
	LookAlike            // its sender's address only looks like one that we know
)

func (t *tx) caution(p *packet.Packet) Caution {
	known := t.people.ByAddress(p.From)
	mine := []plain.Address{t.MyAddress, t.policy.MyAddress, t.myAddressFor(t.people.ByKey(p.Key))}
	switch {
	case t.people.ByKey(p.Key) == nil && known != nil && known.Key != packet.Key{}:
		return NewKey
	case t.people.ByKey(p.Key) == nil && known == nil && t.people.LookingLike(p.From) != nil:
		return LookAlike
	case p.ToKey == t.me.Key():
		return NoCaution
	case p.ToKey != packet.Key{}:
		return OtherKey
	case !slices.ContainsFunc(mine, p.To.Is) && cmp.Or(mine...) != "":
		return OtherAddress
	}
	return NoCaution
}

// consider answers a new invitation or order if it needs no person.
func (t *tx) consider(m *store.Match) error {
	p := proposal(m)
	known := t.people.ByKey(p.Key) != nil
	if p.Kind == packet.RemoteStart {
		known = known && m.Opponent.Key != packet.Key{}
	}
	covered := t.policy.AutoAccept == config.AcceptAlways || t.policy.AutoAccept == config.AcceptKnown && known
	if t.caution(p) != NoCaution || !covered && !p.Terms.Permanent {
		return nil // the owner is asked, so the archive need not be read
	}
	all, _ := t.store.All() // a damaged match only makes us ask
	past := slices.DeleteFunc(all, func(s store.Summary) bool {
		return s.Opponent.Key != m.Opponent.Key && !s.Opponent.Address.Is(m.Opponent.Address)
	})
	if i := slices.IndexFunc(past, func(s store.Summary) bool { return s.ID.Next() == m.ID }); i >= 0 {
		return t.continueSeries(m, past[i].ID)
	}
	if !covered || p.Terms.Permanent || pastMakesUsAsk(past, p.Terms) || p.Invitee.Is(m.MyAddress) {
		return nil
	}
	m.Wary = !known
	return t.answer(m, m.Seat, Action{Verb: Accept, Automatic: true})
}

// pastMakesUsAsk reports whether earlier matches with someone make us ask first.
func pastMakesUsAsk(past []store.Summary, terms packet.Terms) bool {
	var last store.Summary
	for _, s := range past {
		if s.State == store.Waiting && s.Packets == 2 {
			return true // they have not answered our last acceptance
		}
		if s.Left == store.Them || s.Abandoned && s.Packets == 2 && s.Left == "" {
			return true // leaving is a way to keep only the openings that one likes
		}
		if played := s.Packets > 1 || s.Tally.Games != [2]int{}; played && !s.Changed.Before(last.Changed) {
			last = s
		}
	}
	return last.Terms.Dice == packet.Strict && terms.Dice == packet.Quick
}

func (t *tx) continueSeries(m *store.Match, previous packet.ID) error {
	old, err := t.store.Load(previous)
	if err != nil {
		return nil //nolint:nilerr // without the old match, the invitation waits for a yes
	}
	if s := old.Summary(); s.State != store.Over || s.Abandoned || !s.Terms.Permanent ||
		s.Terms != proposal(m).Terms || s.Opponent.Key != proposal(m).Key {
		return nil
	}
	if old.Stopped {
		return t.answer(m, m.Seat, Action{Verb: Decline, Automatic: true})
	}
	m.Colors, m.Direction, m.Insisted, m.Inverted = old.Colors, old.Direction, old.Insisted, old.Inverted
	return t.answer(m, m.Seat, Action{Verb: Accept, Automatic: true})
}
