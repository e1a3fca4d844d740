package table

import (
	"cmp"
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/table/visit"
)

// A View is a match as one seat may see it at one moment.
type View struct {
	Summary
	At        time.Time
	Player    Player // in the seat
	Signer    Signer
	MyKey     packet.Key
	Match     match.Match // with the seat's dice, once they are rolled
	Viewpoint render.Viewpoint
	Colors    packet.Colors
	Actions   []Verb // of play, that are open now
	Strength         // of the computer, if it plays

	Log      []*packet.Packet
	Rivals   []*packet.Packet // set aside, each in favour of the log's packet with its seq
	Proposal *packet.Packet   // the invitation, remote start or pairing that waits for an answer
	Quit     *packet.Packet
	Ruling   *packet.Packet // a club's
	Dealt    bool           // this store is that club
	Event    string         // of the club's, in which declining is a forfeit

	Remarks        []Remark // the whole conversation
	Sent, Received Comment
	Messages       []string // the opponent's, that have not been shown
	News           int      // events that have not been shown
	Notice         string   // to show once
	Caution        Caution  // about the proposal
	Withdrawals    int      // of earlier invitations, by whoever has proposed this match, after they were accepted
	GaveUp         bool     // the opponent is silent, and is no longer asked
	Waived         bool     // the seat has chosen to roll where it could have doubled, and no packet says so yet
	Stopped        bool     // the permanent series ends with this match

	Rules   visit.Rules
	Visit   visit.Visit  // the seat's own, if it has one
	Lot     float64      // drawn for that seat's pending roll, from 0 up to 1
	Unposed bool         // see [Match.Unposed]
	Held    *visit.Reply // that may be the opponent's, though it came from another address

	Foreseen *Foreseen // if this is the end of a line
	Dropped  *int      // see [Plan]
	NoAhead  error     // why the seat cannot play ahead, if it cannot

	refusals map[Verb]error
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

// View returns what a seat may see. The colours are left empty unless the seat has chosen some.
func (m *Match) View(seat match.Seat, keys Keyring, now time.Time) *View {
	own, other := &m.Seats[seat], &m.Seats[seat.Other()]
	v := &View{
		Summary: m.Summary(seat), At: now, Player: own.Player, Signer: own.Signer, MyKey: own.Key,
		Match: m.Match, Colors: own.Display.Colors, Strength: cmp.Or(own.Strength, other.Strength),
		Log: m.Packets, Rivals: m.Rivals(), Quit: m.Quit, Ruling: m.Ruling, Dealt: m.Dealt(),
		News: exchange.Events(m.Packets, own.Seen), Notice: own.Notice,
		GaveUp: m.Timeouts > 0 && !m.Expecting(seat), Stopped: m.Stopped, Unposed: m.Unposed(seat),
	}
	v.Viewpoint = render.Viewpoint{Seat: seat, Direction: own.Display.Direction, Inverted: own.Display.Inverted}
	if own.Signer != Remote {
		player := keys.For(m, seat)
		v.MyKey = player.Key()
		if v.State == ToMove {
			v.Match = player.Peek(&m.Log)
		}
	}
	if m.Len() == 0 {
		v.Match = match.New(v.Terms.Rules)
	}
	m.markUnasked(seat, &v.Match)
	v.Waived = v.State == ToMove && m.Match.CanDouble() == nil && !m.Committed()
	if v.State == Invited {
		v.Proposal = m.Proposal()
	}
	if m.IsPaired() {
		v.Event = m.Origin.Name
	}
	if own.Visit != nil {
		v.Visit = *own.Visit
	}
	v.Lot = seal.Lot(keys.Secret(m), m.RollNumber())
	v.Rules, v.Held = m.Rules(seat), other.Visit.Held()
	v.NoAhead, v.Dropped = m.AheadRefusal(seat), own.Plan.Dropped
	v.findRemarks(m)
	v.findActions(m)
	v.refusals[Claim] = m.ClaimRefusal(seat, now)
	if v.refusals[Claim] == nil {
		v.Actions = append(v.Actions, Claim)
	}
	return v
}

func (v *View) findActions(m *Match) {
	v.Actions, v.refusals = []Verb{}, map[Verb]error{}
	for _, verb := range []Verb{Accept, Decline, Beaver, Roll, Double, Play, Concede} {
		v.refusals[verb] = m.Refusal(v.Seat(), verb)
		if v.refusals[verb] != nil {
			continue
		}
		if verb == Play && len(v.Plays()) == 0 {
			verb = Pass
		}
		v.Actions = append(v.Actions, verb)
	}
	if v.Behind {
		v.Actions = append(v.Actions, Resume)
	}
	for _, verb := range []Verb{Say, Give, Resend, GetResend, Stop} {
		v.refusals[verb] = m.Refusal(v.Seat(), verb)
	}
}

// Seat returns the seat that the view is from.
func (v *View) Seat() match.Seat { return v.Viewpoint.Seat }

// Refusal says why a verb is not open now, or returns nil.
func (v *View) Refusal(verb Verb) error { return v.refusals[verb] }

// Head returns the hash of the last packet, or zero if there is none.
func (v *View) Head() packet.Hash { return headOf(v.Log) }

func headOf(log []*packet.Packet) packet.Hash {
	if len(log) == 0 {
		return packet.Hash{}
	}
	return log[len(log)-1].Hash
}

// Same reports whether nobody has acted between two views.
func (v *View) Same(other *View) bool { return v.Head() == other.Head() && v.State == other.State }

// Outdates reports whether an action that was chosen from a view could now mean something else.
func (m *Match) Outdates(v *View, a Action) bool {
	switch {
	case m.Deleted:
		return true
	case a.Verb.Timeless():
		return false
	case a.Automatic && m.Seats[v.Seat()].Plan.Orders != v.Orders:
		return true
	}
	return m.Head() != v.Head() || m.StateOf(v.Seat()) != v.State
}

// Plays returns the seat's legal plays, once it has rolled.
func (v *View) Plays() []board.Play {
	if v.State != ToMove {
		return nil
	}
	plays := v.Match.Position.Plays(nil, v.Match.Roll)
	for i := range plays {
		plays[i] = plays[i].Sorted(v.Match.Position)
	}
	return plays
}

// MayRematch reports whether a guest can ask for another match like this one. A series has its own way to go on.
func (v *View) MayRematch() bool {
	return v.State == Over && v.Begun() && v.Signer == Guest && !v.Terms.Permanent && !v.Deleted && !v.Claimed
}
