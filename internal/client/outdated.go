package client

import (
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// pleaseUpgrade fits the two lines in which an older ldb shows a comment.
const pleaseUpgrade = "Please upgrade ldb: yours lets a player peek at a roll.\nThen invite me again, " +
	"or do so now with -dice strict."

// maxTurnedAway is how many strangers a day are told to upgrade. The address on an invitation may be anyone's.
const maxTurnedAway = 10

// outdated reports whether a packet invites to a match in which a peek would pay.
func outdated(p *packet.Packet) bool {
	return p.Kind == packet.Invite && p.Terms.Dice == packet.Peekable
}

// turnAway declines an outdated invitation. A stranger is told why only once.
func (t *Tx) turnAway(known bool) error {
	if c := t.caution(t.Match.Proposal()); c == table.OtherKey || c == table.OtherAddress {
		return nil // it may not be ours to decline
	}
	if err := t.answerUnasked(table.Decline); err != nil {
		return err
	}
	t.home().Notice = "It came from an older ldb, whose quick dice let a cheat see a roll early."
	if !known && t.turnedAwayEnough() {
		t.Match.Outbox, t.Match.Discarded = nil, true
		return nil
	}
	t.home().Notice += " Its player has been asked to upgrade."
	return nil
}

func (t *Tx) turnedAwayEnough() bool {
	today := 0
	all, _ := t.client.store.All() // a damaged match only costs a mail
	for _, s := range all {
		if !s.Abandoned || !s.OnlyInvited() || s.Terms.Dice != packet.Peekable {
			continue
		}
		if s.Opponent.Address.Is(t.away().Address) {
			return true
		}
		if t.Now.Sub(s.Changed) < config.Day {
			today++
		}
	}
	return today >= maxTurnedAway
}
