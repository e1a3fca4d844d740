package client

import (
	"cmp"
	"errors"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// answer accepts or declines an invitation, a remote start or a pairing, for a seat.
func (t *Tx) answer(seat match.Seat, a table.Action) error {
	m, s := t.Match, &t.Match.Seats[seat]
	p, f := m.Proposal(), m.Introduction(seat)
	switch {
	case a.Verb == table.Decline:
		return t.Abandon(seat, a)
	case isPeekable(p) && !m.IsPaired() && s.Signer == table.Owner:
		return fault.Hint(errors.New("cannot accept: with those dice a cheat can see a roll early"),
			"decline, and invite them yourself")
	case p.Kind == packet.RemoteStart:
		return t.invite(p.Terms.Renewed(), a.Comment, a.Automatic)
	case !m.MaySign(seat, t.Keys.For(m, seat).Key()):
		return fault.Hint(errors.New("cannot accept: the invitation is for another key than yours"),
			"if you have lost your old identity, decline, and invite "+string(p.From)+" yourself")
	case s.Signer != table.Owner:
		f.AutoDoubles = a.AutoDoubles
		return t.introduce(f, a.Automatic)
	case m.IsPaired(): // the relay vouches for the opponent, whom we do not pin
		return t.introduce(f, a.Automatic)
	}
	policy := t.client.policy
	s.Address = cmp.Or(t.client.myAddressFor(t.people.Of(t.away().Player)), s.Address)
	f.Name, f.AutoDoubles, f.Comment = policy.MyName, policy.AutoDouble, a.Comment
	if err := t.introduce(f, a.Automatic); err != nil {
		return err
	}
	return t.pin(t.away().Player, s.Address)
}

// isPeekable reports whether a packet invites to a match in which a look at the dice would pay.
func isPeekable(p *packet.Packet) bool {
	return p.Kind == packet.Invite && p.Terms.Dice == packet.Peekable
}

// pin trusts a player's key from now on. It comes before the match is saved,
// so that no saved match lacks its person.
func (t *Tx) pin(p table.Player, mine plain.Address) error {
	changed, err := t.people.Pin(p, mine)
	if err != nil || !changed {
		return err
	}
	return t.client.store.SavePeople(t.people)
}

func (s *Snapshot) caution(p *packet.Packet) table.Caution {
	c, sender, namesake := s.client, s.people.ByKey(p.Key), s.people.ByAddress(p.From)
	mine := []plain.Address{c.MyAddress, c.policy.MyAddress, c.myAddressFor(sender)}
	switch {
	case sender == nil && namesake != nil && namesake.HasKey():
		return table.NewKey
	case sender == nil && namesake == nil && s.people.LookingLike(p.From) != nil:
		return table.LookAlike
	case p.ToKey == s.me():
		return table.NoCaution
	case p.ToKey != packet.Key{}:
		return table.OtherKey
	case !slices.ContainsFunc(mine, p.To.Is) && cmp.Or(mine...) != "":
		return table.OtherAddress
	}
	return table.NoCaution
}

// withdrawals counts the invitations that a proposal's sender has taken back after the owner accepted them.
// Whoever has read the acceptance knows the opening roll.
func (s *Snapshot) withdrawals(p *packet.Packet) (n int) {
	sender := s.people.Of(table.Player{Address: p.From, Key: p.Key})
	if sender == nil {
		return 0 // an acceptance would have pinned them, so the archive need not be read
	}
	all, _ := s.client.store.All() // a damaged match is reported by lists
	for _, past := range all {
		if past.Withdrew == table.Them && s.people.Of(past.Opponent) == sender {
			n++
		}
	}
	return n
}

// answerByItself answers for the owner, who need not be asked.
func (t *Tx) answerByItself(verb table.Verb) error {
	return t.answer(t.Match.Home(), table.Action{Verb: verb, Automatic: true})
}

// consider answers a new invitation or remote start if it needs no person.
func (t *Tx) consider() error {
	m, p, other := t.Match, t.Match.Proposal(), t.away().Player
	known := t.people.ByKey(p.Key) != nil && other.HasKey()
	if isPeekable(p) && known && t.caution(p) == table.NoCaution {
		const why = "Please upgrade ldb, or invite me with -dice strict."
		return t.Abandon(m.Home(), table.Action{Comment: why, Automatic: true})
	} else if isPeekable(p) {
		return nil
	}
	setting := t.client.policy.AutoAccept
	covered := setting == config.AcceptAlways || setting == config.AcceptKnown && known
	if t.caution(p) != table.NoCaution || !covered && !p.Terms.Permanent {
		return nil // the owner is asked, so the archive need not be read
	}
	all, _ := t.client.store.All() // a damaged match only makes us ask
	past := slices.DeleteFunc(all, func(s table.Summary) bool {
		return s.Opponent.Key != other.Key && !s.Opponent.Address.Is(other.Address)
	})
	if i := slices.IndexFunc(past, func(s table.Summary) bool { return s.ID.Next() == m.ID }); i >= 0 {
		return t.continueSeries(past[i])
	}
	if !covered || p.Terms.Permanent || pastMakesUsAsk(past, p.Terms) || p.Invitee.Is(t.home().Address) {
		return nil
	}
	m.Wary = !known
	return t.answerByItself(table.Accept)
}

// pastMakesUsAsk reports whether earlier matches with someone make us ask first.
func pastMakesUsAsk(past []table.Summary, terms packet.Terms) bool {
	var last table.Summary
	for _, s := range past {
		if s.State == table.Waiting && s.AcceptanceUnanswered() {
			return true
		}
		if s.Left == table.Them || s.Withdrew == table.Them {
			return true // leaving is a way to keep only the openings that one likes
		}
		if played := s.Begun() || s.Tally.Games != [2]int{}; played && !s.Changed.Before(last.Changed) {
			last = s
		}
	}
	return last.Terms.Dice == packet.Strict && terms.Dice != packet.Strict
}

func (t *Tx) continueSeries(last table.Summary) error {
	p := t.Match.Proposal()
	finished := last.State == table.Over && !last.Abandoned
	if !finished || !last.Terms.Permanent || last.Terms.Renewed() != p.Terms || last.Opponent.Key != p.Key {
		return nil
	}
	old, err := t.client.store.Load(last.ID)
	if err != nil {
		return nil //nolint:nilerr // without the old match, the invitation waits for a yes
	}
	if old.Stopped {
		return t.answerByItself(table.Decline)
	}
	t.home().Display = old.Seats[old.Home()].Display
	return t.answerByItself(table.Accept)
}
