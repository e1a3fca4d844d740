package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/config"
	"ldb/internal/fault"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// MaxStrangers is how many invitations from unknown keys may wait at once.
const MaxStrangers = 200

var errCrowded = fault.Hint(fmt.Errorf("%d invitations from strangers are already waiting", MaxStrangers),
	"answer some, then read this mail again")

// proposal returns the invitation or the order that a match waits on.
func proposal(m *store.Match) *packet.Packet { return cmp.Or(m.Last(), m.Order) }

// answer accepts or declines an invitation or a remote start.
func (t *tx) answer(m *store.Match, a Action, automatic bool) error {
	p := proposal(m)
	if a.Verb == Decline {
		return t.abandon(m, a.Comment, automatic)
	}
	if p.Kind == packet.Order {
		return t.invite(m, Challenge{Terms: p.Terms, Colors: m.Colors, Direction: m.Direction, Comment: a.Comment}, automatic)
	}
	if !m.MaySign(m.Seat, t.me.Key()) {
		return fault.Hint(errors.New("cannot accept: the invitation is for another key than yours"),
			"if you have lost your old identity, decline, and invite "+string(p.From)+" yourself")
	}
	m.MyAddress = cmp.Or(t.myAddressFor(t.people.Of(m.Opponent)), m.MyAddress)
	if err := t.introduce(m, packet.Fields{Kind: packet.Accept, Comment: a.Comment}, automatic); err != nil {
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
	return t.Store.SavePeople(t.people)
}

// warning says what is odd about an invitation or an order, if anything is.
func (c *Client) warning(p *packet.Packet, me packet.Key, people *store.People) string {
	known := people.ByAddress(p.From)
	mine := []plain.Address{c.MyAddress, c.Config.MyAddress, c.myAddressFor(people.ByKey(p.Key))}
	switch {
	case people.ByKey(p.Key) == nil && known != nil && known.Key != packet.Key{}:
		return fmt.Sprintf("WARNING: %s has a new key. It may be an impostor: ask before you accept.", p.From)
	case p.ToKey == me:
	case p.ToKey != packet.Key{}:
		return "This is meant for another key than yours."
	case !slices.ContainsFunc(mine, p.To.Is) && cmp.Or(mine...) != "":
		return fmt.Sprintf("This is addressed to %s, which is not your address.", p.To)
	}
	return ""
}

// consider answers a new invitation or order if it needs no person.
func (t *tx) consider(m *store.Match) error {
	p := proposal(m)
	if t.warning(p, t.me.Key(), t.people) != "" {
		return nil
	}
	all, _ := t.Store.All() // a damaged match only makes us ask
	past := slices.DeleteFunc(all, func(s store.Summary) bool {
		return s.Opponent.Key != m.Opponent.Key && !s.Opponent.Address.Is(m.Opponent.Address)
	})
	if i := slices.IndexFunc(past, func(s store.Summary) bool { return s.ID.Next() == m.ID }); i >= 0 {
		return t.continueSeries(m, past[i].ID)
	}
	known := t.people.ByKey(p.Key) != nil
	if p.Kind == packet.Order {
		known = known && m.Opponent.Key != packet.Key{}
	}
	covered := t.Config.AutoAccept == config.AcceptAlways || t.Config.AutoAccept == config.AcceptKnown && known
	if !covered || p.Terms.Permanent || cautions(past, p.Terms) || p.Invitee.Is(m.MyAddress) {
		return nil
	}
	m.Wary = !known
	return t.answer(m, Action{Verb: Accept}, true)
}

// cautions reports whether earlier matches with someone make us ask first.
func cautions(past []store.Summary, terms packet.Terms) bool {
	var last store.Summary
	for _, s := range past {
		if s.State == store.Waiting && s.Packets == 2 {
			return true // he has not answered our last acceptance
		}
		if played := s.Packets > 1 || s.Tally.Games != [2]int{}; played && !s.Changed.Before(last.Changed) {
			last = s
		}
	}
	// He saw the opening roll first, so quitting then is a way to roll again.
	return last.Abandoned && last.Packets == 2 || last.Terms.Dice == packet.Strict && terms.Dice == packet.Quick
}

func (t *tx) continueSeries(m *store.Match, previous packet.ID) error {
	old, err := t.Store.Load(previous)
	if err != nil {
		return nil //nolint:nilerr // without the old match, the invitation waits for a yes
	}
	if s := old.Summary(); s.State != store.Over || s.Abandoned || !s.Terms.Permanent ||
		s.Terms != proposal(m).Terms || s.Opponent.Key != proposal(m).Key {
		return nil
	}
	if old.Stopped {
		return t.answer(m, Action{Verb: Decline}, true)
	}
	m.Colors, m.Direction, m.Insisted, m.Inverted = old.Colors, old.Direction, old.Insisted, old.Inverted
	return t.answer(m, Action{Verb: Accept}, true)
}

// crowded reports whether another invitation from a stranger would be too many.
func (t *tx) crowded() bool {
	list, _ := t.Store.Current()
	return len(slices.DeleteFunc(list, func(s store.Summary) bool {
		return s.State != store.Invited || t.people.ByKey(s.Opponent.Key) != nil && s.Packets > 0
	})) >= MaxStrangers
}
