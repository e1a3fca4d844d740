package client

import (
	"errors"
	"slices"
	"strings"
	"time"

	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// adoptPairing makes a record of a match that one of our clubs has paired.
func (t *tx) adoptPairing(m *store.Match, p *packet.Packet) error {
	clubs, err := t.store.Clubs()
	if err != nil {
		return err
	}
	m.Origin = p
	i := slices.IndexFunc(clubs, func(c store.Membership) bool { return c.Club.Key == p.Key })
	seat, ours := m.PairedSeat(t.me.Key())
	if i < 0 || !ours || p.ToKey == p.InviteeKey {
		return fault.Hint(errors.New("it is from a club that you have not joined with this key"), "ldb -club ADDRESS -do join asks to")
	}
	m.Seat, m.Club = seat, store.Dealer{Opponent: clubs[i].Club, Event: plain.Line(p.Name)}
	m.MyAddress, m.Opponent = pairedPlayer(m, seat).Address, pairedPlayer(m, seat.Other())
	return nil
}

// pairedPlayer returns a seat's player as the pairing names them.
func pairedPlayer(m *store.Match, seat match.Seat) store.Opponent {
	first, second, _ := strings.Cut(m.Origin.Players, "\n")
	if seat == 0 {
		return store.Opponent{Name: config.CleanName(first), Address: m.Origin.To, Key: m.Paired(0)}
	}
	return store.Opponent{Name: config.CleanName(second), Address: m.Origin.Invitee, Key: m.Paired(1)}
}

// introduction returns a seat's first packet in a paired match, but for its salt.
func introduction(m *store.Match, seat match.Seat) packet.Fields {
	name := pairedPlayer(m, seat).Name
	if seat == 1 {
		return packet.Fields{Kind: packet.Accept, Name: name}
	}
	return packet.Fields{Kind: packet.Invite, Name: name, To: m.Origin.Invitee, ToKey: m.Paired(1), Terms: m.Origin.Terms}
}

// followPairing invites or accepts as the club has arranged, unless we are to be asked.
func (t *tx) followPairing(m *store.Match) error {
	if m.State() != store.Invited || m.Origin.Ask == t.me.Key() || m.Len() == 1 && !m.Fits(m.Packets[0]) {
		return nil
	}
	return t.answer(m, m.Seat, Action{Verb: Accept, Automatic: true})
}

// splitOffClub parts the players' packets from those that a club signs.
func splitOffClub(m *store.Match, batch []*packet.Packet) (players, club []*packet.Packet) {
	for _, p := range batch {
		if p.Kind == packet.Pairing || p.Kind == packet.Clock || p.Kind == packet.Ruling || p.Key == m.Club.Key {
			club = append(club, p)
		} else {
			players = append(players, p)
		}
	}
	return players, club
}

// followClub notes which log the club holds, since that one never gives way.
func followClub(m *store.Match, batch []*packet.Packet, now time.Time) {
	for _, p := range batch {
		if p.Kind == packet.Clock && p.Key == m.Club.Key {
			m.Follow(p, now)
		}
	}
}

// heedClub takes in what a club says of a match, and reports whether the clocks have changed.
func heedClub(m *store.Match, batch []*packet.Packet) (outcomes []exchange.Outcome, timed bool) {
	for _, p := range batch {
		o := exchange.Outcome{Packet: p, Fate: exchange.Duplicate}
		switch {
		case p.Key != m.Club.Key:
			o.Fate, o.Reason = exchange.Rejected, exchange.ErrStranger
		case p.Kind == packet.Ruling:
			o.Fate = m.Rule(p)
		case p.Kind == packet.Clock && !m.Ended() && !p.Time.Before(m.Club.Told):
			timed = true
			heedClock(m, p)
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, timed
}

func heedClock(m *store.Match, p *packet.Packet) {
	// A reminder of a turn that we have played means that our packet was lost.
	if lacking := m.After(p.Prev); p.Time.After(m.Club.Told) && len(lacking) == 1 && !p.Deadline.IsZero() && !m.MyTurn() {
		m.Queue(true, lacking...)
	}
	m.Club.Told, m.Club.Deadline, m.Club.Allowance = p.Time, p.Deadline, p.Allowance
}
