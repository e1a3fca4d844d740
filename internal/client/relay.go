package client

import (
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// A relay is a club, as its member's ldb sees it: it pairs a match, passes its packets on, times it and rules on it.

// adoptPairing seats the players of a match that one of the owner's relays has paired.
func (t *Tx) adoptPairing(p *packet.Packet) error {
	if t.client.Vouch == nil {
		return exchange.ErrStranger
	}
	relay, err := t.client.Vouch(p)
	if err != nil {
		return err
	}
	m := t.Match
	m.Origin = p
	for seat := range match.Nobody {
		m.Seats[seat].Player = m.PairedPlayer(seat)
	}
	seat, _ := m.PairedSeat(t.me())
	m.Seats[seat].Signer = table.Owner
	m.Seats[seat].Relay = &table.Relay{Player: relay, Event: plain.Line(p.Name)}
	return nil
}

// followPairing invites or accepts as the relay has arranged, unless the owner is to be asked.
func (t *Tx) followPairing() error {
	m := t.Match
	if m.StateOf(m.Home()) != table.Invited || m.Origin.Ask == t.me() || m.OnlyInvited() && !m.Fits(m.Last()) {
		return nil
	}
	return t.answerByItself(table.Accept)
}

func (t *Tx) fromRelay(p *packet.Packet) bool {
	return t.home().Relay != nil && t.home().Relay.Key == p.Key
}

// splitOffRelay parts the players' packets from those that only a relay signs.
// It notes which log the relay holds, since that one never gives way.
func (t *Tx) splitOffRelay(batch []*packet.Packet) (players, relays []*packet.Packet) {
	for _, p := range batch {
		if p.Kind == packet.Clock && t.fromRelay(p) {
			t.Match.Follow(p, t.Now)
		}
		if p.Kind == packet.Pairing || p.Kind == packet.Clock || p.Kind == packet.Ruling || t.fromRelay(p) {
			relays = append(relays, p)
		} else {
			players = append(players, p)
		}
	}
	return players, relays
}

// heedRelay takes in what a relay says of a match, and reports whether the clocks have changed.
func (t *Tx) heedRelay(batch []*packet.Packet) (outcomes []exchange.Outcome, timed bool) {
	for _, p := range batch {
		o := exchange.Outcome{Packet: p, Fate: exchange.Duplicate}
		switch {
		case !t.fromRelay(p):
			o.Fate, o.Reason = exchange.Rejected, exchange.ErrStranger
		case p.Kind == packet.Ruling:
			o.Fate = t.Match.Rule(p)
		case p.Kind == packet.Request:
			t.Match.Remedy(p)
		case p.Kind == packet.Clock && !p.Time.Before(t.home().Relay.Told):
			t.Match.Remedy(p)
			if !t.Match.Ended() {
				timed = true
				t.heedClock(p)
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, timed
}

func (t *Tx) heedClock(p *packet.Packet) {
	m, relay := t.Match, t.home().Relay
	// A reminder of a turn that we have played means that our packet was lost.
	reminder := p.Time.After(relay.Told) && !p.Deadline.IsZero()
	if lacking := m.After(p.Prev); reminder && len(lacking) == 1 && !m.TurnOf(m.Home()) {
		m.Queue(true, lacking...)
	}
	relay.Told, relay.Deadline, relay.Allowance = p.Time, p.Deadline, p.Allowance
}
