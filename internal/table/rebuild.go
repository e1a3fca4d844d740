package table

import (
	"cmp"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table/visit"
)

// Rebuild makes a match's notes anew from its packets, when they may be damaged. Of the old ones it keeps only
// what can do no harm if it is wrong: no address, no decision and no time. It reports false if too little is signed.
// listed is the match's summary, which may be damaged too.
func (m *Match) Rebuild(keys Keyring, listed *Summary, now time.Time) bool {
	if m.Len() == 0 && !m.IsPaired() {
		return m.agreesWith(listed)
	}
	for seat := range match.Nobody {
		m.Seats[seat] = m.rebuiltSeat(seat, keys, listed)
	}
	m.Changed, m.Had, m.Remains = now, 0, Result{}
	m.Recovery = exchange.Recovery{Handled: m.Handled, Nudged: now, OwnTime: exchange.OwnTime{Came: now}}
	if m.Rolled != m.RollNumber() {
		m.Rolled, m.RolledFor = 0, 0
	}
	return m.IsPaired() || !m.Dealt()
}

// agreesWith checks notes that nothing signed stands behind, as of a deleted match, by their copy in the summary.
func (m *Match) agreesWith(listed *Summary) bool {
	noted := m.Summary(m.Home())
	return noted.Opponent == listed.Opponent && noted.Result == listed.Result && noted.Against == listed.Against
}

func (m *Match) rebuiltSeat(seat match.Seat, keys Keyring, listed *Summary) Seat {
	old := &m.Seats[seat]
	s := Seat{Player: m.signedPlayer(seat, keys.Owner.Key())}
	s.Seen, s.Read = min(old.Seen, m.Len()), min(old.Read, len(m.Chats))
	s.Signer, s.RolledFor = keys.signerOf(s.Key, m.ID, seat), old.RolledFor
	s.Feed = Feed{Owed: m.IsPaired(), Silenced: old.Feed.Silenced}
	switch {
	case s.Signer == Computer:
		s.Strength = Strength{min(max(old.Level, 0), maxLevel), max(old.PR, 0)}
	case s.Signer == Owner && m.IsPaired():
		s.Relay = &Relay{Player: Player{Address: m.Origin.From, Key: m.Origin.Key}, Event: plain.Line(m.Origin.Name)}
	case s.Signer == Guest, s.Signer == Remote && !s.HasKey():
		s.Visit = m.rebuiltVisit(cmp.Or(old.Visit, &visit.Visit{}), listed.Visitor.Silenced && seat == 1)
	}
	return s
}

// maxLevel is the computer's highest.
const maxLevel = 4

// signedPlayer returns who the packets say sits in a seat. Mail goes to the address that was invited.
func (m *Match) signedPlayer(seat match.Seat, owner packet.Key) Player {
	if m.IsPaired() {
		return m.PairedPlayer(seat)
	}
	invite := m.Packets[0]
	if seat == 0 {
		return Player{Name: plain.Line(invite.Name), Address: invite.From, Key: invite.Key}
	}
	invited := Player{Address: invite.To, Key: invite.ToKey}
	switch {
	case m.Begun():
		invited.Name, invited.Key = plain.Line(m.Packets[1].Name), m.Packets[1].Key
	case invite.Key != owner:
		invited.Key = owner
	case m.Quit != nil && m.Quit.Key != owner:
		invited.Key = m.Quit.Key
	}
	return invited
}

// rebuiltVisit has the open question put again. A wish for no more mail holds if either copy of it does.
func (m *Match) rebuiltVisit(old *visit.Visit, silenced bool) *visit.Visit {
	v := old.Rebuilt(m.Len(), len(m.Chats))
	if silenced {
		v.Stop("")
	}
	if m.Ended() {
		v.Close()
	}
	return v
}
