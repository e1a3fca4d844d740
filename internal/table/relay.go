package table

import (
	"strings"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A Relay is the club through which a member's match is played.
type Relay struct {
	Player                  // the club's name, address and key
	Event     string        `json:"event,omitzero"`
	Told      time.Time     `json:"told,omitzero"`      // when the club last spoke of the clocks
	Deadline  time.Time     `json:"deadline,omitzero"`  // of our turn
	Allowance time.Duration `json:"allowance,omitzero"` // of the opponent's next
}

// Deadline returns about when the player on turn runs out of time, or zero.
func (s *Summary) Deadline() time.Time {
	switch {
	case s.State.MyTurn():
		return s.Relay.Deadline
	case s.State == Waiting && s.Relay.Allowance > 0:
		return s.Changed.Add(s.Relay.Allowance)
	}
	return time.Time{}
}

// Relayed reports whether the match is played through a club.
func (s *Summary) Relayed() bool { return s.Relay.Address != "" }

// A Feed is how much of a match a club has sent to a member's ldb.
type Feed struct {
	Packets  int  `json:"packets,omitzero"`
	Chats    int  `json:"chats,omitzero"`
	Owed     bool `json:"owed,omitzero"`     // a mail is due even if nothing is new
	Silenced bool `json:"silenced,omitzero"` // the member wants no more mail
}

// Unfed returns the messages that a seat's feed has yet to carry.
func (m *Match) Unfed(seat match.Seat) []*packet.Packet {
	return m.chatsFor(seat, m.Seats[seat].Feed.Chats)
}

// PairedPlayer returns a seat's player as the club's pairing names them.
func (m *Match) PairedPlayer(seat match.Seat) Player {
	first, second, _ := strings.Cut(m.Origin.Players, "\n")
	if seat == 0 {
		return Player{Name: packet.CleanName(first), Address: m.Origin.To, Key: m.Paired(0)}
	}
	return Player{Name: packet.CleanName(second), Address: m.Origin.Invitee, Key: m.Paired(1)}
}

// IsPaired reports whether a club has arranged the match.
func (m *Match) IsPaired() bool { return m.Origin != nil && m.Origin.Kind == packet.Pairing }

// Introduction returns the packet with which a seat agrees to play, but for its salt.
func (m *Match) Introduction(seat match.Seat) packet.Fields {
	if !m.IsPaired() {
		return packet.Fields{Kind: packet.Accept, Name: m.Seats[seat].Name}
	}
	name := m.PairedPlayer(seat).Name
	if seat == 1 {
		return packet.Fields{Kind: packet.Accept, Name: name}
	}
	invitee := m.PairedPlayer(1)
	return packet.Fields{
		Kind: packet.Invite, Name: name, To: invitee.Address, ToKey: invitee.Key, Terms: m.Origin.Terms,
	}
}
