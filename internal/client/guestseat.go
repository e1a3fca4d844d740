package client

import (
	"cmp"
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/store"
)

// A guestSeat is one guest's side of one match.
type guestSeat struct {
	id   packet.ID
	seat match.Seat
}

// guest returns who signs for a guest. The key is for this match alone, and is never pinned.
func (t *tx) guest(m *store.Match, seat match.Seat) *exchange.Player {
	at := guestSeat{m.ID, seat}
	if t.guests[at] == nil {
		t.guests[at] = &exchange.Player{Identity: t.me.Derive(fmt.Sprint("guest ", m.ID, " ", seat)), Chains: &t.chains}
		if m.Begun() {
			t.guests[at].Dice, _ = t.guestDice(m, seat, [2]packet.Yes{m.Packets[0].Yes, m.Packets[1].Yes})
		}
	}
	return t.guests[at]
}

// guestDice returns a guest's dice secret and salt, from the yes of each seat that has a guest.
func (t *tx) guestDice(m *store.Match, seat match.Seat, yeses [2]packet.Yes) ([32]byte, packet.Salt) {
	if m.Holder(0) == store.Guest {
		return seal.Dice(t.secret(m), seal.Both(yeses[0], yeses[1], uint8(seat)))
	}
	return seal.Dice(t.secret(m), yeses[1])
}

// seal returns what a guest's invitation shows, or zero if there is none yet.
func (t *tx) seal(m *store.Match) packet.Hash {
	switch {
	case m.Holder(0) == store.Guest:
		return seal.Of(t.secret(m), seal.Pair(m.ID))
	case m.Len() > 0:
		return seal.Of(t.secret(m), m.Packets[0].Hash)
	}
	return packet.Hash{}
}

func (t *tx) secret(m *store.Match) packet.Secret { return seal.Secret(t.me.Dice, m.ID) }

// reveal returns what the packet that ends a match must show.
func (t *tx) reveal(m *store.Match) packet.Secret {
	if m.Holder(1) != store.Guest || !m.Begun() {
		return packet.Secret{}
	}
	return t.secret(m)
}

// seatGuest gives an open invitation's other seat to a guest.
func (t *tx) seatGuest(m *store.Match) {
	m.Holders.Theirs = store.Guest
	m.Opponent.Key = t.guest(m, m.Seat.Other()).Key()
}

// acceptAsGuest notes a guest's yes. Once every guest has given one, it writes
// their first packets, with dice that follow from their own mail.
func (t *tx) acceptAsGuest(m *store.Match, a Action) error {
	m.Opponent.Name, m.Visit.Agreed = cmp.Or(m.Opponent.Name, a.Name), &a.Yes
	var yeses [2]packet.Yes
	for seat := m.Writer(); seat < match.Nobody; seat++ {
		if m.VisitOf(seat).Agreed == nil {
			return nil
		}
		yeses[seat] = *m.VisitOf(seat).Agreed
	}
	for seat := m.Writer(); seat < match.Nobody; seat++ {
		f := packet.Fields{Kind: packet.Accept, Name: m.Opponent.Name}
		if m.Hosted() {
			f = introduction(m, seat)
		}
		if seat != m.Seat {
			f.Comment = a.Comment
		}
		f.Yes, f.Seal = yeses[seat], t.seal(m)
		t.guest(m, seat).Dice, f.Salt = t.guestDice(m, seat, yeses)
		if err := t.say(m, f, false); err != nil {
			return err
		}
	}
	return nil
}

// tendVisits is [tendVisit] for each side that may have a guest.
func tendVisits(m *store.Match) {
	tendVisit(m)
	if theirs := m.Seat.Other(); m.Hosted() {
		m.Face(m.Seat)
		tendVisit(m)
		m.Face(theirs)
	}
}

// tendVisit makes the mail due that asks a guest for nothing: the result, or the host's words.
func tendVisit(m *store.Match) {
	v := &m.Visit
	decided := m.Ruling != nil && m.Ruling.Verdict != packet.Annulled
	switch {
	case v.Silenced:
		v.Due = store.Due{}
	case m.Holders.Theirs != store.Guest:
	case m.Hosted() && v.Question.State == "" && !decided: // not yet told of the match
		if m.StateOf(m.Seat.Other()) == store.Invited {
			v.Question.State = store.Invited
			v.Owe(store.ForTurn, "")
		}
	case m.Ended() && !v.Closed:
		v.Closed, v.Question.Repeated = true, false
		v.Question.State = cmp.Or(v.Question.State, store.Over)
		v.Owe(store.ForTurn, "")
	case len(unmailed(m)) > 0 && v.Due == store.Due{}:
		v.Owe(store.ForMessage, "")
	}
}

// unmailed returns the host's messages that the guest has not been sent.
func unmailed(m *store.Match) (texts []string) {
	for _, p := range m.Chats[min(max(m.Visit.Chats, 0), len(m.Chats)):] {
		if p.Key != m.Opponent.Key && m.Begun() {
			texts = append(texts, p.Comment)
		}
	}
	return texts
}

// GuestMail is what it takes to write to a guest.
type GuestMail struct {
	View     *View // from the guest's seat
	Token    seal.Token
	Seal     packet.Hash
	Secret   packet.Secret // once the match has ended
	Against  string        // in a club, the other player
	Messages []string      // the host's, since the last mail
}

// guestMail returns nil for a match with anyone else.
func (c *Client) guestMail(m *store.Match) (*GuestMail, error) {
	if !m.MayBeGuest() {
		return nil, nil
	}
	t, err := c.begin()
	if err != nil {
		return nil, err
	}
	question := m.Visit.Question.Number + seal.FirstSeat*int(m.Seat)
	g := &GuestMail{View: t.guestView(m), Token: seal.NewToken(t.me.Dice, m.ID, question), Seal: t.seal(m), Messages: unmailed(m)}
	if m.Hosted() {
		g.Against = m.Hosting.Player.Called()
	}
	if m.Ended() && (m.Begun() || m.Remains.Left != "") {
		g.Secret = t.secret(m)
	}
	return g, nil
}

// guestView is the view of someone who is a guest, or would be by answering.
func (t *tx) guestView(m *store.Match) *View {
	seated := *m
	t.seatGuest(&seated)
	return t.view(&seated, m.Seat.Other())
}

func mailedToGuest(m *store.Match, mail *GuestMail) {
	v := &m.Visit
	v.Version++
	v.Chats = max(v.Chats, mail.View.Chats)
	if v.Due.Serial == mail.View.Visit.Due.Serial {
		v.Due = store.Due{}
	}
	tendVisit(m) // the host may have written meanwhile
	if v.Bury && v.Due == (store.Due{}) && !m.Deleted {
		m.Delete(m.Packets[m.Seat].Key)
	}
}
