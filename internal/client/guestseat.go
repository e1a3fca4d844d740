package client

import (
	"cmp"

	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/store"
)

// guest returns who signs for a match's guest. The key is for this match alone, and is never pinned.
func (t *tx) guest(m *store.Match) *exchange.Player {
	if t.guests[m.ID] == nil {
		pl := &exchange.Player{Identity: t.me.Derive("guest " + m.ID.String())}
		if m.Begun() {
			pl.Dice, _ = seal.Dice(t.secret(m), m.Packets[1].Yes)
		}
		t.guests[m.ID] = pl
	}
	return t.guests[m.ID]
}

func (t *tx) secret(m *store.Match) packet.Secret { return seal.Secret(t.me.Dice, m.ID) }

// reveal returns what the packet that ends a match must show.
func (t *tx) reveal(m *store.Match) packet.Secret {
	if m.Holders.Theirs != store.Guest || !m.Begun() {
		return packet.Secret{}
	}
	return t.secret(m)
}

// seatGuest gives an open invitation's other seat to a guest.
func (t *tx) seatGuest(m *store.Match) {
	m.Holders.Theirs = store.Guest
	m.Opponent.Key = t.guest(m).Key()
}

// acceptAsGuest writes the acceptance, with dice that follow from the guest's own mail.
func (t *tx) acceptAsGuest(m *store.Match, f packet.Fields, a Action) error {
	m.Opponent.Name = cmp.Or(m.Opponent.Name, a.Name)
	f.Name, f.Yes, f.Seal = m.Opponent.Name, a.Yes, seal.Of(t.secret(m), m.Packets[0])
	t.guest(m).Dice, f.Salt = seal.Dice(t.secret(m), a.Yes)
	return t.say(m, f, false)
}

// tendVisit makes the mail due that asks a guest for nothing: the result, or the host's words.
func tendVisit(m *store.Match) {
	v := &m.Visit
	switch {
	case v.Silenced:
		v.Due = store.Due{}
	case m.Holders.Theirs != store.Guest:
	case m.Ended() && !v.Closed:
		v.Closed, v.Question.Repeated = true, false
		v.Owe(store.ForTurn, "")
	case len(unmailed(m)) > 0 && v.Due == store.Due{}:
		v.Owe(store.ForMessage, "")
	}
}

// unmailed returns the host's messages that the guest has not been sent.
func unmailed(m *store.Match) (texts []string) {
	for _, p := range m.Chats[min(max(m.Visit.Chats, 0), len(m.Chats)):] {
		if m.Len() > 0 && p.Key == m.Packets[0].Key {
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
	g := &GuestMail{View: t.guestView(m), Token: seal.NewToken(t.me.Dice, m.ID, m.Visit.Question.Number), Messages: unmailed(m)}
	if m.Len() > 0 {
		g.Seal = seal.Of(t.secret(m), m.Packets[0])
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
