package client

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
)

// A Comment is the last thing that one side said.
type Comment struct {
	Text  string
	Fresh bool // nothing has been played by that side since
}

// A View is a match as one seat may see it at one moment. The summary is always
// our side's, but for its State.
type View struct {
	store.Summary
	At        time.Time
	Match     match.Match // with the seat's dice, once they are rolled
	Viewpoint render.Viewpoint
	Holder    store.Holder // of the seat
	Colors    packet.Colors
	MyKey     packet.Key
	Actions   []Verb // of play, that are open now
	Log       []*packet.Packet
	Rivals    []*packet.Packet // set aside, each in favour of the log's packet with its seq
	Proposal  *packet.Packet   // the invitation or remote start that waits for an answer
	Quit      *packet.Packet
	Ruling    *packet.Packet // a club's
	Hosted    bool           // this store is that club
	File      string         // for a match that is read from one
	Warnings  []string       // about what that file says
	Partial   bool           // some of its moves could not be followed
	Level     int            // of an opponent that is a program

	Remarks        []Remark // the whole conversation
	Sent, Received Comment
	Messages       []string // the opponent's, that have not been shown
	News           int      // events that have not been shown
	Notice         string   // to show once
	Caution        Caution  // about the proposal
	GaveUp         bool     // the opponent is silent, and we no longer ask
	Waived         bool     // the seat has chosen to roll where it could have doubled, and no packet says so yet
	Stopped        bool     // the permanent series ends with this match

	Visit store.Visit // of a guest
	Posed bool        // the guest has been asked what the match waits for

	stamp   stamp
	refusal map[Verb]error
}

// A stamp changes whenever a seat's next action might mean something else.
type stamp struct {
	head  packet.Hash
	state store.State
}

func stampOf(m *store.Match, seat match.Seat) stamp { return stamp{m.Head(), m.StateOf(seat)} }

// Open returns our side's present view of a match.
func (c *Client) Open(id packet.ID) (*View, error) {
	v, err := c.Look(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && v.Deleted {
		return nil, fault.Hint(fmt.Errorf("there is no match %s", id.Short()), "ldb -list shows your matches")
	}
	return v, err
}

// Look is [Client.Open] for a match that may have been deleted.
func (c *Client) Look(id packet.ID) (*View, error) {
	m, err := c.store.Load(id)
	if err != nil {
		return nil, err
	}
	t, err := c.begin()
	if err != nil {
		return nil, err
	}
	return t.view(m, m.Seat), nil
}

// Turn returns the view of the seat that must act next, for an automatic action,
// or nil if this store holds no such seat. Dice that cost no double are rolled.
func (c *Client) Turn(id packet.ID) (*View, error) {
	m, err := c.store.Load(id)
	if err != nil || !heldTurn(m) {
		return nil, err
	}
	t, err := c.begin()
	if err != nil {
		return nil, err
	}
	m.Face(m.Writer())
	saved := stampOf(m, m.Writer())
	rollIfFree(m)
	v := t.view(m, m.Writer())
	v.stamp = saved
	return v, nil
}

func (t *tx) view(m *store.Match, seat match.Seat) *View {
	player := t.playerAt(m, seat)
	v := &View{
		Summary: m.Summary(), At: t.now, Match: m.Match, Holder: m.Holder(seat), MyKey: player.Key(),
		Colors: cmp.Or(m.Colors, t.policy.Colors), Log: m.Packets, Rivals: m.Rivals(), Quit: m.Quit, Level: m.Level,
		Notice: m.Notice, GaveUp: m.Timeouts > 0 && !m.Expecting(), Stopped: m.Stopped,
		Ruling: m.Ruling, Hosted: m.Hosted(), Visit: m.Visit, Posed: m.Posed(), stamp: stampOf(m, seat), refusal: map[Verb]error{},
	}
	v.State, v.News = m.StateOf(seat), exchange.Events(m.Packets, m.Seen)
	if person := t.people.ByKey(v.Opponent.Key); person != nil {
		v.Opponent.Address, v.Opponent.Name = person.Address, cmp.Or(person.Name, v.Opponent.Name)
	}
	v.Viewpoint = render.Viewpoint{Seat: seat, Direction: m.Direction, Inverted: m.Inverted, Marks: [2]byte([]byte(v.Colors))}
	if t.policy.Direction != nil && !m.Insisted {
		v.Viewpoint.Direction = *t.policy.Direction
	}
	v.Viewpoint.Names[m.Seat.Other()] = v.Opponent.Called()
	switch {
	case m.Len() == 0:
		v.Match = match.New(v.Terms.Rules)
	case v.State == store.ToMove && v.Holder != store.Remote:
		v.Match = player.Peek(&m.Log)
	}
	v.Waived = v.State == store.ToMove && m.Match.CanDouble() == nil && !m.Committed()
	if v.State == store.Invited {
		v.Proposal = proposal(m)
		if m.Club == (store.Dealer{}) {
			v.Caution = t.caution(v.Proposal)
		}
	}
	v.findRemarks(m)
	v.findActions(m)
	return v
}

func (v *View) findActions(m *store.Match) {
	v.Actions = []Verb{}
	for _, verb := range []Verb{Accept, Decline, Beaver, Roll, Double, Play, Concede} {
		v.refusal[verb] = allowed(m, v.Viewpoint.Seat, verb)
		if v.refusal[verb] != nil {
			continue
		}
		if verb == Play && len(v.Plays()) == 0 {
			verb = Pass
		}
		v.Actions = append(v.Actions, verb)
	}
	for _, verb := range []Verb{Say, Give, Resend, GetResend, Stop} {
		v.refusal[verb] = allowed(m, v.Viewpoint.Seat, verb)
	}
}

// Refusal says why a verb is not open now, or returns nil.
func (v *View) Refusal(verb Verb) error { return v.refusal[verb] }

// Same reports whether nobody has acted between two views.
func (v *View) Same(other *View) bool { return v.stamp == other.stamp }

// Head returns the hash of a stored match's last packet, or zero if it has none.
func (v *View) Head() packet.Hash { return v.stamp.head }

// Plays returns our legal plays, once we have rolled.
func (v *View) Plays() []board.Play {
	if v.State != store.ToMove {
		return nil
	}
	plays := v.Match.Position.Plays(nil, v.Match.Roll)
	for i := range plays {
		plays[i] = plays[i].Sorted(v.Match.Position)
	}
	return plays
}

// MayStudy says why the computer must not advise on this match, or returns nil.
func (v *View) MayStudy() error {
	if v.Holders.Theirs == store.Computer || v.State == store.Over || len(v.Log) == 0 && v.File != "" {
		return nil
	}
	return errors.New("the computer gives no advice on an unfinished match against a person")
}
